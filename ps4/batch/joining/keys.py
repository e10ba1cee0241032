"""The columns of the cases' table by which its rows are joined to the controls."""

from typing import NamedTuple

from exactgeom.errors import InputError, option
from exactgeom.io.variants.names import build_of
from ps4.batch.columns import Finder, InputColumn
from ps4.batch.locus import site_columns
from ps4.cohorts.ancestries import ALL, ANCESTRIES, ANCESTRY_TITLES, ancestry_code

__all__ = ["JoinColumns", "ancestry_column", "join_columns"]

_TRANSCRIPT_TITLES = ("transcript", "transcript_id", "refseq", "refseq_transcript")


class JoinColumns(NamedTuple):
    """`names` are one column of names or the four of a site. `build` is the one that their titles state."""

    names: tuple[InputColumn, ...]
    build: str | None
    transcript: InputColumn | None
    ancestry: InputColumn | None
    by_ancestry: bool
    """Whether each row has the controls of its own ancestry."""


def _name_columns(finder: Finder) -> tuple[InputColumn, ...]:
    """A column of bare positions brings its chromosome and alleles with it."""
    table, titles = finder.table, finder.settings.on
    fields = ["on"] if len(titles) == 1 else [f"on_{i}" for i, _ in enumerate(titles, 1)]
    numbers = [
        table.use(field, table.position_of(title)) for field, title in zip(fields, titles, strict=True)
    ]
    columns = tuple(InputColumn(number, table.titles[number]) for number in numbers)
    is_position = len(numbers) == 1 and all(map(str.isdigit, table.first_cells(numbers[0])))
    if is_position or not columns:
        columns = site_columns(finder, columns[0] if columns else None) or columns
    if not columns:
        raise InputError(f"{table.name}: say which column names the variant, with {option('on')}")
    return columns


def _population_column(finder: Finder) -> InputColumn | None:
    """The column that `population` names. A group's own name is never taken for a title."""
    population = finder.settings.population
    if population is None or ancestry_code(population) in (ALL, *ANCESTRIES):
        return None
    return finder.usual("population", [population])


def ancestry_column(finder: Finder) -> InputColumn | None:
    """The column of the patients' ancestries: the one that `population` names, or else one with a usual title."""
    fresh = Finder(finder.table, finder.settings)
    return _population_column(fresh) or next(iter(fresh.candidates(ANCESTRY_TITLES)), None)


def join_columns(finder: Finder) -> JoinColumns:
    names = _name_columns(finder)
    build = build_of(" ".join(column.title for column in names))
    # The setting of this name is an accession, so only `columns` can choose the column.
    if chosen := finder.settings.columns.get("transcript"):
        transcript: InputColumn | None = finder.use("transcript", finder.table.position_of(chosen))
    else:
        transcript = finder.usual("transcript", _TRANSCRIPT_TITLES)
    return JoinColumns(
        names, build, transcript, ancestry_column(finder), _population_column(finder) is not None
    )
