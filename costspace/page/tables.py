"""The report's tables, as plain text in rows. Each is narrow enough to print whole."""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from costspace.decisions.groups import Groups
from costspace.model.predictors import RATES, Predictor
from costspace.model.pricing import BASELINES, MISC
from costspace.partitions.partition import Partition
from costspace.reports.groups import group_row, group_titles
from costspace.scores.intervals import rate_intervals
from exactgeom.io.numbers import decimal_text

if TYPE_CHECKING:
    from costspace.scores.evaluation import Evaluation

__all__ = [
    "MOST_ROWS",
    "ShownTable",
    "bands_tables",
    "counts_table",
    "groups_table",
    "rates_table",
    "rules_table",
]

MOST_ROWS = 1000

_COUNT_TITLES = (
    "Pathogenic, called so",
    "Pathogenic, missed",
    "Benign, called so",
    "Benign, false alarm",
    "Pathogenic, no call",
    "Benign, no call",
)


class ShownTable(NamedTuple):
    """The titles and the first rows of a table, the columns that hold numbers, and how many rows are left out."""

    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    numeric: Sequence[int] = ()
    left_out: int = 0


class Bands(NamedTuple):
    """The table of each predictor's bands, and the sentences that explain them."""

    tables: dict[str, ShownTable]
    legend: str


def _table(header: Sequence[str], rows: Iterable[Sequence[str]], numeric: Sequence[int] = ()) -> ShownTable:
    remaining = iter(rows)
    return ShownTable(header, list(islice(remaining, MOST_ROWS)), numeric, sum(1 for _ in remaining))


def _table_of_predictors(
    partitions: dict[str, Partition], titles: Sequence[str], cells: Callable[[Predictor], list[str]]
) -> ShownTable:
    """Give a row to each predictor, after the name of its group if the partitions have names."""
    has_groups = any(partitions)
    names = ["Group", "Predictor"] if has_groups else ["Predictor"]
    rows = (
        [group, one.name, *cells(one)] if has_groups else [one.name, *cells(one)]
        for group, result in partitions.items()
        for one in result.predictors
        if one not in BASELINES
    )
    return _table([*names, *titles], rows, range(len(names), len(names) + len(titles)))


def _rate_text(predictor: Predictor, name: str) -> str:
    rate = getattr(predictor, name)
    if rate is None:
        return "1" if name == "coverage" else "undefined"
    counts = predictor.counts
    if counts is None or (name == "coverage" and not counts.complete):
        return decimal_text(rate)
    from costspace.reports.bands import interval_text

    return f"{decimal_text(rate, 3)} ({interval_text(rate_intervals(counts)[name])})"


def rates_table(partitions: dict[str, Partition]) -> ShownTable:
    """Give each predictor's rates, with their intervals where there are counts."""
    names = RATES[:2] if next(iter(partitions.values())).model == MISC else RATES
    return _table_of_predictors(
        partitions,
        [name.capitalize() for name in names],
        lambda one: [_rate_text(one, name) for name in names],
    )


def counts_table(partitions: dict[str, Partition]) -> ShownTable | None:
    """Give each predictor's counts, or None if only rates are known."""
    counts = [one.counts for result in partitions.values() for one in result.predictors if one.counts]
    if not counts:
        return None
    titles = _COUNT_TITLES if any(one.complete for one in counts) else _COUNT_TITLES[:4]

    def cells(predictor: Predictor) -> list[str]:
        known = [f"{count:,}" for count in predictor.counts or () if count is not None]
        return known + [""] * (len(titles) - len(known))

    return _table_of_predictors(partitions, titles, cells)


def groups_table(groups: Groups) -> ShownTable:
    """Say who wins in each group, as the commands do. Those that are too small to judge have no row."""
    rows = (group_row(group) for group in groups.surest_first if not group.is_too_small)
    return _table(group_titles(groups), rows, (1, 2))


def rules_table(evaluation: Evaluation) -> ShownTable:
    """Give a row to each rule. A predictor has several if they are for different variants."""
    rows = []
    for rule in evaluation.sample.rules:
        name = rule.predictor if rule.when is None else f"{rule.predictor}, where {rule.when}"
        if rule.vote:
            rows.append([name, "a vote", f"{rule.vote} say so", f"{rule.vote} say so"])
        else:
            rows.append(
                [name, rule.column, str(rule.benign_if or "never"), str(rule.pathogenic_if or "never")]
            )
    return _table(["Predictor", "Column", "Calls benign if", "Calls pathogenic if"], rows)


def bands_tables(evaluation: Evaluation) -> Bands | None:
    """Give a table to each predictor whose rule has bands."""
    from costspace.reports.bands import BAND_TITLES, BANDS_LEGEND, band_cells

    tables = {
        one.name: _table(BAND_TITLES, map(band_cells, one.bands), range(len(BAND_TITLES) - 1))
        for one in evaluation.predictors
        if one.bands
    }
    return Bands(tables, BANDS_LEGEND) if tables else None
