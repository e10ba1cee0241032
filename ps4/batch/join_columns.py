"""The columns of the cases' table by which its rows are joined to the controls."""

import re
from typing import NamedTuple

from exactgeom.errors import InputError, option
from exactgeom.io.variants.names import build_of, transcript_of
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
    sex: InputColumn | None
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


def _transcript_column(finder: Finder) -> InputColumn | None:
    """The one that the user chose, or has a usual title, or else the first that holds accessions under any title."""
    table = finder.table
    # The setting of this name is an accession, so only `columns` can choose the column.
    if chosen := finder.settings.columns.get("transcript"):
        return finder.use("transcript", table.position_of(chosen))
    if titled := finder.usual("transcript", _TRANSCRIPT_TITLES):
        return titled
    for position in range(len(table.titles)):
        if any(
            transcript_of(cell) and not re.search(r"[cpn]\.|NP_|ENSP", cell)
            for cell in table.first_cells(position)
        ):
            return finder.use("transcript", position)
    return None


def join_columns(finder: Finder) -> JoinColumns:
    names = _name_columns(finder)
    return JoinColumns(
        names,
        build_of(" ".join(column.title for column in names)),
        _transcript_column(finder),
        next(iter(finder.candidates(["sex", "gender"])), None),
        ancestry_column(finder),
        _population_column(finder) is not None,
    )
