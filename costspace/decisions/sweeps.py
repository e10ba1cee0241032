"""The shares as rho changes: a table and, where they exist, closed forms and the changes of the lead."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property, partial

from sympy import Expr, S

from costspace.decisions.curves import Curve, Lead, leads, share_curves, why_no_closed_form
from costspace.inputs import Source, as_study
from costspace.model.cautions import cautions_on
from costspace.model.checks import proportion
from costspace.model.display import few_names
from costspace.model.pricing import pricing_text
from costspace.model.ranges import CostRanges, within
from costspace.model.studies import reading_lines
from costspace.model.wording import caution_lines, tied
from costspace.partitions.partition import ENVELOPE, Partition, partition
from exactgeom.errors import InputError
from exactgeom.io.numbers import Number, fraction_text
from exactgeom.io.reading.records import Reading
from exactgeom.results import Columns, Result
from exactgeom.runtime.progress import Progress

__all__ = ["GRID", "Sweep", "sweep"]

GRID = ("0.001", "0.01", "0.05", "0.1", "0.25", "0.5", "0.75", "0.9")


@dataclass(frozen=True, repr=False)
class Sweep(Result):
    """How the shares of a study change with rho.

    `to_frame()` has a row for each rho of the grid and each predictor.

    Attributes
    ----------
    middle : Partition
        The partition at rho 1/2.
    curves : tuple of Curve, or None
        The closed form of each of its regions' shares. None where `why_no_closed_form` is not.
    leaders : tuple of Lead, or None
        Who has the largest share on each range of rho. None where `why_no_closed_form` is not.
    grid : tuple of Fraction
        The values of rho in `table`, rising.
    why_no_closed_form : str or None
        Why no closed forms are given. The winners may then change with rho.

    Examples
    --------
    >>> from costspace import Predictor
    >>> sweep([Predictor("A", 0.8, 0.9), Predictor("B", 0.9, 0.6)])
    <Sweep over 8 values of rho, won by A, B>
    """

    middle: Partition
    curves: tuple[Curve, ...] | None = field(repr=False)
    leaders: tuple[Lead, ...] | None
    grid: tuple[Fraction, ...]
    why_no_closed_form: str | None
    _partition_at: Callable[[Number], Partition] = field(repr=False, compare=False)

    @cached_property
    def shares(self) -> dict[str, Expr] | None:
        """Each share as a sympy expression in rho that holds for 0 < rho < 1, or None with no closed forms."""
        if self.curves is None:
            return None
        functions = (
            (one.winners, one.numerator.as_expr() / one.denominator.as_expr()) for one in self.curves
        )
        won = {name: function for winners, function in functions for name in winners}
        return dict.fromkeys(self.middle.shares, S.Zero) | won

    def partition_at(self, rho: Number) -> Partition:
        """Partition the same study under the same settings at this rho."""
        return self._partition_at(rho)

    def regions_at(self, rho: Number) -> dict[tuple[str, ...], Fraction]:
        """Return the exact share of each region at this rho, by its winners."""
        rho = proportion(rho, "rho")
        if self.curves is None or rho in (0, 1):  # At 0 and 1, regions can vanish or tie.
            return {region.winners: region.share for region in self.partition_at(rho).regions}
        return {curve.winners: curve.at(rho) for curve in self.curves}

    def at(self, rho: Number) -> dict[str, Fraction]:
        """Return the exact share of each predictor at this rho, by name."""
        won = {name: share for winners, share in self.regions_at(rho).items() for name in winners}
        return dict.fromkeys(self.middle.shares, Fraction(0)) | won

    @cached_property
    def table(self) -> dict[Fraction, dict[str, Fraction]]:
        """The shares at each rho of the grid."""
        return {rho: self.at(rho) for rho in self.grid}

    @cached_property
    def winners(self) -> tuple[str, ...]:
        """The predictors with a share in the table or, given closed forms, at any rho between 0 and 1."""
        won = {name for shares in self.table.values() for name, share in shares.items() if share}
        if self.curves is not None:
            won.update(self.middle.winners)
        return tuple(name for name in self.middle.shares if name in won)

    @cached_property
    def cautions(self) -> tuple[str, ...]:
        """Sentences on any winner that tells nothing apart, and on a pooled cost that the counts belie."""
        return cautions_on(self.middle.predictors, self.winners, self.middle.pricing)

    @property
    def reading(self) -> Reading | None:
        """How the table was read, if the predictors came from one."""
        return self.middle.reading

    def __repr__(self) -> str:
        return f"<Sweep over {len(self.grid):,} values of rho, won by {few_names(self.winners)}>"

    def _summary(self) -> list[str]:
        lines = reading_lines(self.reading) + pricing_text(self.middle.pricing, with_rho=False).splitlines()
        for lead in self.leaders or ():
            lines.append(
                f"Largest share from rho {lead.start.text(6)} to {lead.end.text(6)}: {tied(lead.winners)}"
            )
        if self.why_no_closed_form:
            lines.append(f"At another rho the winners may differ, since {self.why_no_closed_form}.")
        return [*lines, *caution_lines(self.cautions)]

    def _table(self) -> Columns:
        rows = (
            (rho, name, share, fraction_text(share))
            for rho, shares in self.table.items()
            for name, share in shares.items()
        )
        return dict(zip(("rho", "name", "share", "exact_share"), zip(*rows, strict=True), strict=True))


def sweep(
    study_or_predictors: Source,
    model: str | None = None,
    *,
    baselines: bool = False,
    where: str | Iterable[str] = (),
    costs: CostRanges | None = None,
    coverage: str | None = None,
    grid: Iterable[Number] = GRID,
    progress: Progress = None,
) -> Sweep:
    """Find each predictor's exact share at several values of rho, and as a function of rho where there is one.

    One rational function gives each share over the whole space, under the model "misc", under pooled coverage,
    and under per-class coverage if the classes' coverages differ by the same amount for every predictor.

    Parameters
    ----------
    study_or_predictors, model, baselines, where, costs, coverage, progress
        As for `partition`. The study's own rho is not used.
    grid : iterable of numbers
        The values of rho for the table.

    Returns
    -------
    Sweep
        The table, and any closed forms with the values of rho at which the lead changes hands.

    Examples
    --------
    >>> from costspace import Predictor
    >>> result = sweep([Predictor("A", 0.8, 0.9), Predictor("B", 0.9, 0.6)])
    >>> result.shares["B"]
    -rho/(2*rho - 3)
    >>> [(lead.start.text(), lead.end.text(), lead.winners) for lead in result.leaders]
    [('0', '0.75', ('A',)), ('0.75', '1', ('B',))]
    """
    if isinstance(grid, str | bytes) or not isinstance(grid, Iterable):
        raise InputError("give the grid as a list of values of rho, such as [0.1, 0.5]")
    points = tuple(sorted({proportion(rho, "rho") for rho in grid}))
    if not points:
        raise InputError("the grid needs at least one value of rho")
    partition_at = partial(
        partition,
        as_study(study_or_predictors),
        model=model,
        method=ENVELOPE,
        baselines=baselines,
        where=within(where, costs),
        coverage=coverage,
    )
    middle = partition_at(Fraction(1, 2))
    if reason := why_no_closed_form(middle):
        return Sweep(middle, None, None, points, reason, partition_at)
    curves = share_curves(middle)
    return Sweep(middle, curves, tuple(leads(curves, progress)), points, None, partition_at)
