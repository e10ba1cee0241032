"""A study as it is stated: its people, its targets, and how enriched its cases are."""

from copy import replace
from fractions import Fraction
from typing import NamedTuple

from exactgeom.errors import InputError
from exactgeom.io.numbers import Number, exact
from ps4.likelihood.inputs import Counts, Hypotheses

__all__ = ["Study", "enriched", "enrichment_factor"]


def enrichment_factor(value: Number) -> Fraction:
    """Read the factor by which the selection of cases has raised the frequency of pathogenic variants."""
    factor = exact(value)
    if factor <= 0:
        raise InputError("an enrichment factor must be above 0")
    return factor


def enriched(hypotheses: Hypotheses, enrichment: Fraction | None) -> Hypotheses:
    """Multiply the target of association alone: selecting cases does not make benign variants more frequent."""
    if enrichment is None:
        return hypotheses
    return replace(hypotheses, association=hypotheses.association * enrichment)


class Study(NamedTuple):
    """One study of a variant. Its `hypotheses` are as they were stated, before any `enrichment`."""

    counts: Counts
    hypotheses: Hypotheses
    enrichment: Fraction | None = None

    def at(self, association: Fraction) -> Study:
        """Return the same study under another target of association."""
        return self._replace(hypotheses=replace(self.hypotheses, association=association))
