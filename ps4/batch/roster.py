"""The laboratories and ancestries of a table, and what it means when one of them has no row for a variant.

A table of patients lists the variants that somebody carries. Leaving out the cohorts in which nobody does makes
evidence from nothing, so they are counted with no carriers, or the user says that they were not tested.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from exactgeom.errors import InputError, option, quoted
from exactgeom.io.reading.cells import cell_text
from exactgeom.io.reading.grids import Row
from ps4.batch.cells import read_group
from ps4.batch.layout import Layout
from ps4.cohorts.ancestries import ancestry_code
from ps4.cohorts.groups import Group
from ps4.cohorts.independence import is_total_label

__all__ = ["Roster"]

MAX_COHORTS = 100_000
_NAMED = 3


class _Cohort(NamedTuple):
    """A study and an ancestry. Where no column names the study, its size and its turn among its like stand for it."""

    study: str
    ancestry: str
    size: int | None = None
    turn: int = 0


class _Seen(NamedTuple):
    """A cohort's first row, and up to two of the totals that its rows give for each gene."""

    row: Row
    sizes: dict[str, set[int]]

    def size_for(self, gene: str) -> int | None:
        sizes = self.sizes.get(gene) or set().union(*self.sizes.values())
        return min(sizes) if len(sizes) == 1 else None


class Roster:
    """The cohorts that have a row for any variant."""

    def __init__(self, variants: Iterable[Sequence[Row]], layout: Layout, name: str) -> None:
        self._layout, self._name = layout, name
        self._cohorts: dict[_Cohort, _Seen] = {}
        fewest, example = MAX_COHORTS + 1, None
        for rows in variants:
            listed = self._listed(rows)
            for cohort, (row, size) in listed.items():
                sizes = self._cohorts.setdefault(cohort, _Seen(row, {})).sizes.setdefault(
                    self._gene(rows), set()
                )
                if size and len(sizes) < 2:
                    sizes.add(size)
            if len(self._cohorts) > MAX_COHORTS:
                raise InputError(f"{name}: its studies and ancestries are past the limit of {MAX_COHORTS:,}")
            if 0 < len(listed) < fewest:
                fewest, example = len(listed), rows
        if example and fewest < len(self._cohorts):
            self._check_meaning(example)

    def _called(self, cohort: _Cohort) -> str:
        cells, columns = self._cohorts[cohort].row.cells, (self._layout.study, self._layout.ancestry)
        names = " ".join(quoted(cell_text(cells[column.number])) for column in columns if column)
        return names or f"the cohort of {cohort.size or 0:,} cases"

    def _gene(self, rows: Sequence[Row]) -> str:
        return cell_text(rows[0].cells[self._layout.gene.number]).upper() if self._layout.gene else ""

    def _size(self, row: Row) -> int | None:
        layout = self._layout
        try:
            cases = read_group(row.cells, layout.studies[0].cases, layout.decimal_comma, lambda: None, None)
        except InputError:
            return None  # The row says so when it is weighed.
        return cases.people if isinstance(cases, Group) else None

    def _listed(self, rows: Sequence[Row]) -> dict[_Cohort, tuple[Row, int | None]]:
        layout, listed, turns = self._layout, {}, Counter[_Cohort]()
        for row in rows:
            if row.fault or any(map(is_total_label, row.cells)):
                continue
            study, ancestry = (
                cell_text(row.cells[one.number]) if one else "" for one in (layout.study, layout.ancestry)
            )
            cohort, size = _Cohort(study.casefold(), ancestry_code(ancestry)), self._size(row)
            if layout.study is None:
                cohort = cohort._replace(size=size)
                turns[cohort] += 1
                cohort = cohort._replace(turn=turns[cohort])
            listed[cohort] = row, size
        return listed

    def _missing(self, rows: Sequence[Row]) -> Iterator[_Cohort]:
        listed = self._listed(rows)
        return (cohort for cohort in (self._cohorts if listed else ()) if cohort not in listed)

    def _check_meaning(self, rows: Sequence[Row]) -> None:
        """Refuse a table in which these rows leave a cohort out, unless it is known what that means."""
        layout, cohort = self._layout, self._called(next(self._missing(rows)))
        place = f"{self._name}, {layout.row_word} {rows[0].line}: this variant has no row for {cohort}"
        if layout.unlisted is None and (layout.shares_controls or layout.ancestry):
            raise InputError(
                f"{place}; give {option('unlisted', 'zero')} if that means that it was tested and nobody carries it, "
                f"or {option('unlisted', 'untested')} if it was not tested"
            )
        if layout.unlisted != "zero":
            return
        if not layout.join and (layout.ancestry or not layout.shared_controls):
            raise InputError(f"{place}, so its controls are not known; add that row, with no carriers")
        if layout.study is None and len({one.ancestry for one in self._cohorts}) < len(self._cohorts):
            raise InputError(
                f"{place}; name the column of laboratories with {option('columns', 'study=HEADER')}"
            )

    def unlisted_rows(self, rows: Sequence[Row]) -> tuple[list[tuple[Row, int | None]], str]:
        """A row for each cohort that counts with no carriers, with its people if it has one number; and a note."""
        is_counted = self._layout.unlisted == "zero"
        missing = list(islice(self._missing(rows), None if is_counted else _NAMED + 1))
        if not missing:
            return [], ""
        names = ", ".join(map(self._called, missing[:_NAMED])) + (" and others" if missing[_NAMED:] else "")
        if not is_counted:
            return (
                [],
                f"There is no row for {names}, which {'is' if len(missing) == 1 else 'are'} not counted.",
            )
        own = [column.number for column in self._layout.variant_columns]
        filled = []
        for seen in map(self._cohorts.__getitem__, missing):
            cells = [rows[0].cells[i] if i in own else cell for i, cell in enumerate(seen.row.cells)]
            filled.append((Row(seen.row.line, cells), seen.size_for(self._gene(rows))))
        return filled, f"There is no row for {names}, counted with no carriers."
