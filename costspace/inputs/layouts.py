"""Which column of a table of predictors gives which field. Counts win over the rounded rates beside them."""

import re
from collections.abc import Callable, Mapping
from copy import replace
from itertools import combinations

from costspace.inputs.headers import COMPLEMENTS, COUNTS, FIELDS, THINGS, field_of, names_a_spread
from costspace.model.checks import one_of
from exactgeom.errors import option, quoted
from exactgeom.io.reading.cells import NUMBER_LIKE, key
from exactgeom.io.reading.grids import LINE, OVERFLOWS, Grid, Row, Selection, grid_of_rows
from exactgeom.io.reading.headers import find_header
from exactgeom.io.reading.tables import Table, open_grids

__all__ = ["locate_fields", "open_table"]

_MOST_MEASURES = 200
_RATES = ("sensitivity", "specificity")
_RATE = re.compile(r"0|[.,]|1(?:[.,]0*)?$|.*%")
"""The start of a cell that is at most 1, or is a percentage."""


def _turned(grid: Grid, is_known: Callable[[str], bool]) -> Grid:
    """Turn a grid that has predictors across and measures down. Any other is returned as it is."""
    rows = [row for row in grid.first_rows() if any(row.cells[1:])] if grid.lines <= _MOST_MEASURES else []
    numeric = [row for row in rows if any(map(NUMBER_LIKE.match, row.cells[1:]))]
    above = [row for row in rows if numeric and row.line < numeric[0].line]
    if (
        not above
        or sum(is_known(row.cells[0]) for row in numeric) < 2
        or sum(map(is_known, above[-1].cells)) > 1
    ):
        return grid
    names = max(reversed(above), key=lambda row: len(set(row.cells[1:]))).cells  # Not a row of units.
    width = len(numeric[0].cells)
    blocks = grid.blocks(Selection(above[-1].line, range(width), width))
    measures = [
        cells for block in blocks for cells in block.drop(LINE, OVERFLOWS).iter_rows() if any(cells[1:])
    ]
    names = ["name", *(names if len(names) == width - 1 else names[1:])]  # R leaves the corner cell out.
    turned = [Row(number, cells) for number, cells in enumerate(zip(names, *measures, strict=False), 1)]
    lines = grid_of_rows(f"{grid.name} (its columns as lines)", turned.__iter__, width)
    return replace(lines, encoding=grid.encoding, sheet=grid.sheet)


def open_table(source: object, sheet: str | None, columns: Mapping[str, str]) -> tuple[Table, dict[str, int]]:
    """Open a table of predictors, whichever way round it is. `columns` has the titles that the user chose.

    A name may be chosen as several titles with + between them. The positions of all but the first are returned too.
    """
    for field in columns:
        one_of(field, FIELDS, f"the field in {option('columns')}")
    name_parts = columns.get("name", "").split("+")
    chosen = set(map(key, [*columns.values(), *name_parts])) - {""}

    def is_known(title: str) -> bool:
        return field_of(title) is not None or key(title) in chosen

    header = find_header([_turned(grid, is_known) for grid in open_grids(source, sheet)], is_known)
    if len(name_parts) == 1 or key(columns["name"]) in map(key, header.titles):
        return Table(header, columns), {}
    table = Table(header, {**columns, "name": name_parts[0]})
    table.require("name", ())
    endings = {f"name {number}": part for number, part in enumerate(name_parts[1:], 2)}
    return table, {field: table.use(field, table.position_of(part)) for field, part in endings.items()}


def _candidates(table: Table, field: str) -> list[str]:
    """List the titles that may give a field. One that may be an interval or a standard error yields to any other."""
    titles = [table.titles[i] for i in table.matching(lambda title: field_of(title) == field)]
    if "sp" not in map(key, table.titles) or len(titles) > 1:
        titles = [title for title in titles if not re.match(r"S\.?E\b", title)]
    if field in map(str.lower, titles) and field.startswith(
        "rejected"
    ):  # The missing scores are among these.
        titles = [title for title in titles if "missing" not in title.lower()]
    return [title for title in titles if not names_a_spread(title)] or titles


def _name_titles(table: Table, by: int | None) -> list[str]:
    """List the titles that may stand over the names: known ones, ones like those, or else any over words."""
    known = [title for title in _candidates(table, "name") if by is None or title != table.titles[by]]
    worded = [
        title
        for position, title in enumerate(table.titles)
        if position != by and any(re.match(r"\d*[^\W\d]", cell) for cell in table.first_cells(position)[:1])
    ]
    alike = [title for title in worded if any(thing in key(title) for thing in THINGS)]
    usual = [title for title in known if key(title) != "id"]
    # R and pandas write the names of rows in a first column that has no title.
    row_names = [] if table.titles[0] else [""]
    titled = [title for title in worded if title]
    return usual or alike or known or (row_names if "" in worded else []) or titled or row_names


def _refuse_passed_over(table: Table, used: Mapping[str, int]) -> None:
    """Refuse a table with no known coverage, if another column seems to give it: the model would be wrong."""
    others = [position for position in range(len(table.titles)) if position not in used.values()]
    for position in others:
        if re.search("coverage|reject", table.titles[position], re.IGNORECASE):
            choice = option("columns", f"coverage={table.titles[position]}")
            cause = (
                f"if this gives coverage, say so with {choice} (or reject_rate); if not, rename or remove it"
            )
            raise table.error(table.header_line, position, cause)
    cells = {position: table.first_cells(position) for position in range(len(table.titles))}
    counts = {
        i: list(map(int, column)) for i, column in cells.items() if all(map(str.isdecimal, column)) and column
    }
    called = [counts[used[field]] for field in COUNTS[:4] if used.get(field) in counts]
    if len(called) < 4 or len(set(map(sum, zip(*called, strict=False)))) == 1:
        return
    spare = [position for position in others if position in counts][:40]
    for some in (*combinations(spare, 1), *combinations(spare, 2)):
        if len(set(map(sum, zip(*called, *map(counts.__getitem__, some), strict=False)))) == 1:
            fields = ["rejected"] if len(some) == 1 else COUNTS[4:]
            raise table.error(
                table.header_line,
                None,
                f"the predictors' totals differ, and {' and '.join(quoted(table.titles[i]) for i in some)} would "
                "make them equal; name the counts of no call with "
                + " and ".join(option("columns", f"{field}=HEADER") for field in fields),
            )


def _refuse_opposites(table: Table, chosen: Mapping[str, str]) -> None:
    """Refuse a column that the user takes for a rate, if its title says that it gives 1 minus that rate."""
    for rate in chosen.keys() & _RATES:
        position = table.position_of(chosen[rate])
        if field_of(table.titles[position]) == COMPLEMENTS[rate]:
            choice = option("columns", f"{COMPLEMENTS[rate]}={chosen[rate]}")
            raise table.error(
                table.header_line, position, f"this is 1 minus the {rate}; choose it with {choice}"
            )


def _settle_no_calls(table: Table, titles: dict[str, list[str]], beside_counts: bool) -> None:
    """Decide by its cells whether a title such as "no call" stands over a rate, and if so move it to that field."""
    cells = [cell for position in table.matching(titles["rejected"]) for cell in table.first_cells(position)]
    are_counts = beside_counts and all(cell.split()[0].isdecimal() for cell in cells)
    if all(map(_RATE.match, cells)) and not are_counts:
        titles["reject_rate"] += titles["rejected"]
        titles["rejected"] = []


def locate_fields(table: Table, chosen: Mapping[str, str], by: int | None) -> dict[str, int]:
    """Find the position of each field in use. `by` is that of the groups, if there are any."""
    titles = {field: _candidates(table, field) for field in FIELDS} | {"name": _name_titles(table, by)}

    def present(*fields: str) -> list[str]:
        """Those that the user chose come first."""
        return sorted(
            (one for one in fields if titles[one] or one in chosen), key=lambda one: one not in chosen
        )

    def located(*fields: str) -> dict[str, int]:
        return {field: table.require(field, titles[field].__contains__) for field in fields}

    _refuse_opposites(table, chosen)
    rates = [next(iter(present(rate, COMPLEMENTS[rate])), rate) for rate in _RATES]
    counts = present(*COUNTS[:4])
    has_counts = (len(counts) == 4 or (bool(counts) and not present(*rates))) and not chosen.keys() & rates
    if has_counts and present(*COUNTS[4:]):
        return located("name", *COUNTS)
    used = located("name", *(COUNTS[:4] if has_counts else rates))
    _settle_no_calls(table, titles, has_counts)
    if has_counts:
        no_calls = present("rejected", "coverage", "reject_rate")
    else:
        no_calls = present("coverage", "reject_rate")
        if not no_calls and present("rejected"):
            cause = "beside rates, no calls must be a rate too; if these are percentages, say so with "
            position = located("rejected")["rejected"]
            raise table.error(table.header_line, position, cause + option("columns", "reject_rate=HEADER"))
    if not no_calls:
        _refuse_passed_over(table, used)
    return used | located(*no_calls[:1])
