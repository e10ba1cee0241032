"""The partition, as a problem for the runner of audits: its inputs, their simpler forms, and the comparison."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass
from fractions import Fraction
from itertools import combinations
from math import ceil, floor

from hypothesis import strategies as st

from costspace.model.predictors import Predictor
from costspace.model.pricing import MISC
from costspace.model.studies import Study
from costspace.partitions.partition import ENVELOPE, Partition, partition
from costspace.reports.records import predictor_record
from costspace.testing.degeneracies import degeneracies
from costspace.testing.protocol import Shares, config_text, rates_of
from costspace.testing.strategies import Rates, lettered_study, predictor_sets
from exactgeom.io.numbers import decimal_text
from exactgeom.io.terminal import text_table
from exactgeom.testing.implementations import written
from exactgeom.testing.runner import WRONG

__all__ = ["WRONG_TOTAL", "Partitioning"]

WRONG_TOTAL = "wrong-total"
"""Shares that do not add up to 1: part of the space is lost or counted twice, which is a fault of its own."""

_HALF = Fraction(1, 2)
_PLAIN = [("0.9", "0.7", "0.9"), ("0.6", "0.8", "0.7")]
_FEW = 6


def _shown(share: Fraction | float) -> str:
    return str(share) if isinstance(share, float) else decimal_text(share, 17)


def _rounder(value: Fraction) -> Iterator[Fraction]:
    for scale in (1, 10, 100):
        yield from (Fraction(rounding(value * scale), scale) for rounding in (round, floor, ceil))


@dataclass(frozen=True)
class Partitioning:
    """The settings of an audit, with the steps that the runner of audits asks of a problem."""

    model: str
    tolerance: Fraction
    max_size: int
    decimals: int
    min_rho: Fraction
    max_rho: Fraction

    @property
    def settings(self) -> Mapping[str, object]:
        return asdict(self)

    def as_given(self, study: Study) -> Study:
        """Return the study as the implementation gets it: in decimals, with a coverage if the model has one."""
        width = 2 if self.model == MISC else 3
        rows = ((one.name, *map(written, (*rates_of(one), Fraction(1))[:width])) for one in study.predictors)
        return Study(tuple(Predictor(*row) for row in rows), Fraction(written(study.rho or 0)))

    def inputs(self) -> st.SearchStrategy[Study]:
        bounds = {name: value for name, value in asdict(self).items() if name != "tolerance"}
        return predictor_sets(**bounds).map(self.as_given)

    def simplest(self) -> list[Study]:
        rho, rows = min(max(_HALF, self.min_rho), self.max_rho), [tuple(map(Fraction, row)) for row in _PLAIN]
        return [self.as_given(lettered_study(rows[:size], rho)) for size in (1, 2)[: self.max_size]]

    def simpler(self, case: Study) -> Iterator[Study]:
        """Propose simpler forms of a failing study: fewer predictors, a rounder rho, and rounder rates."""
        rows, rho = [rates_of(one) for one in case.predictors], case.rho or Fraction(0)
        # A few that fail alone may be found where no one predictor can be left out.
        sizes = [2, 3, len(rows) - 1] if len(rows) <= _FEW else [len(rows) - 1]
        for size in (size for size in sizes if 0 < size < len(rows)):
            yield from (lettered_study(kept, rho) for kept in combinations(rows, size))
        for other in (_HALF, *_rounder(rho)):
            if self.min_rho <= other <= self.max_rho:
                yield lettered_study(rows, other)
        for index, row in enumerate(rows):
            for column, rate in enumerate(row):
                for other in filter(lambda other: abs(other - rate) < Fraction(1, 10), _rounder(rate)):
                    changed: Rates = (*row[:column], other, *row[column + 1 :])
                    yield lettered_study([*rows[:index], changed, *rows[index + 1 :]], rho)

    def size(self, case: Study) -> tuple[int, ...]:
        return len(case.predictors), len(config_text(case)), case.rho != _HALF

    def _exact(self, case: Study) -> Partition:
        return partition(case, model=self.model, method=ENVELOPE)

    def compare(self, case: Study, got: Shares) -> tuple[str, str] | None:
        """Return the kind of failure and a sentence on it, or None if the shares are right.

        Tied predictors may split their share, or each have the whole of it. One that is left out has 0.
        """
        result, total, errors = self._exact(case), Fraction(0), []
        losers = [((name,), share) for name, share in result.shares.items() if not share]
        for names, share in [*((region.winners, region.share) for region in result.regions), *losers]:
            given = [got.get(name, Fraction(0)) for name in names]
            if not all(isinstance(part, Fraction) for part in given):
                return WRONG, f"{' = '.join(names)} should have {decimal_text(share)} but has no finite share"
            exact_shares = [Fraction(part) for part in given]
            whole = all(min(abs(part - share), abs(part)) <= self.tolerance for part in exact_shares)
            held = max(exact_shares) if whole else sum(exact_shares, Fraction(0))
            # Each printed part has its own rounding error.
            if abs(held - share) > self.tolerance * len(given) or min(given) < -self.tolerance:
                text = f"{' = '.join(names)} should have {decimal_text(share)} but has {decimal_text(held)}"
                errors.append((abs(held - share), text))
            total += held
        if not errors:
            return None
        if abs(total - 1) > self.tolerance * len(case.predictors):
            return WRONG_TOTAL, f"the shares add up to {decimal_text(total)}"
        return WRONG, max(errors, key=lambda error: error[0])[1]

    def record(self, case: Study, got: Shares | None) -> dict[str, object]:
        return {
            "rho": case.rho,
            "predictors": [predictor_record(one) for one in case.predictors],
            "expected": self._exact(case).shares,
            "got": got and {name: _shown(share) for name, share in got.items()},
        }

    def describe(self, case: Study, got: Shares | None) -> str:
        shares, printed = self._exact(case).shares, {name: _shown(v) for name, v in (got or {}).items()}
        header = ["Predictor", "Sensitivity", "Specificity"]
        if self.model != MISC:
            header.append("Coverage")
        rows = (
            [
                one.name,
                *map(written, rates_of(one)),
                decimal_text(shares[one.name]),
                printed.get(one.name, "-"),
            ]
            for one in case.predictors
        )
        table = text_table([*header, "Exact share", "Got"], rows)
        clues = list(degeneracies(case)) if len(case.predictors) <= _FEW else []
        return f"rho {written(case.rho or 0)}\n{table}" + "".join(f"{clue}\n" for clue in clues)
