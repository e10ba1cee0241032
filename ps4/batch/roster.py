"""The laboratories and ancestries of a table, and what it means when one of them has no row for a variant.

A table of patients lists the variants that somebody carries. Leaving out the cohorts in which nobody does makes
evidence from nothing, so they are counted with no carriers, or the user says that they were not tested.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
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

    def __str__(self) -> str:
        names = " ".join(quoted(name) for name in (self.study, self.ancestry) if name)
        return names or f"the cohort of {self.size or 0:,} cases"


class _Seen(NamedTuple):
    row: Row
    sizes: set[int]


class Roster:
    """The cohorts that have a row for any variant of each gene."""

    def __init__(self, variants: Iterable[Sequence[Row]], layout: Layout, name: str) -> None:
        self._layout, self._name = layout, name
        self._cohorts: dict[str, dict[_Cohort, _Seen]] = {}
        fewest: dict[str, tuple[int, Sequence[Row]]] = {}
        known = 0
        for rows in variants:
            gene, listed = self._gene(rows), self._listed(rows)
            cohorts = self._cohorts.setdefault(gene, {})
            known += len(listed.keys() - cohorts.keys())
            if known > MAX_COHORTS:
                raise InputError(f"{name}: its studies and ancestries are past the limit of {MAX_COHORTS:,}")
            for cohort, (row, size) in listed.items():
                sizes = cohorts.setdefault(cohort, _Seen(row, set())).sizes
                if size and len(sizes) < 2:
                    sizes.add(size)
            if listed and len(listed) < fewest.get(gene, (MAX_COHORTS + 1, ()))[0]:
                fewest[gene] = len(listed), rows
        for gene, (number, rows) in fewest.items():
            if number < len(self._cohorts[gene]):
                self._check_meaning(rows)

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

    def _missing(self, rows: Sequence[Row]) -> Iterable[tuple[_Cohort, _Seen]]:
        listed = self._listed(rows)
        cohorts = self._cohorts[self._gene(rows)] if listed else {}
        return ((cohort, seen) for cohort, seen in cohorts.items() if cohort not in listed)

    def _check_meaning(self, rows: Sequence[Row]) -> None:
        """Refuse a table in which these rows leave a cohort out, unless it is known what that means."""
        layout = self._layout
        cohort, _ = next(iter(self._missing(rows)))
        place = f"{self._name}, {layout.row_word} {rows[0].line}: this variant has no row for {cohort}"
        if layout.unlisted is None and (layout.shares_controls or layout.ancestry):
            raise InputError(
                f"{place}; give {option('unlisted', 'zero')} if that means that it was tested and nobody carries it, "
                f"or {option('unlisted', 'untested')} if it was not tested"
            )
        if layout.unlisted != "zero" or not (layout.shares_controls or layout.ancestry):
            return
        if layout.ancestry and not layout.join:
            raise InputError(f"{place}, so its controls are not known; add that row, with no carriers")
        cohorts = self._cohorts[self._gene(rows)]
        if layout.study is None and len({one.ancestry for one in cohorts}) < len(cohorts):
            raise InputError(
                f"{place}; name the column of laboratories with {option('columns', 'study=HEADER')}"
            )

    def unlisted_rows(self, rows: Sequence[Row]) -> tuple[list[tuple[Row, int | None]], str]:
        """A row for each cohort that counts with no carriers, with its people if it has one number; and a note."""
        layout = self._layout
        is_counted = layout.unlisted == "zero" and layout.shares_controls
        missing = list(islice(self._missing(rows), None if is_counted else _NAMED + 1))
        if not missing:
            return [], ""
        names = ", ".join(str(cohort) for cohort, _ in missing[:_NAMED]) + (
            " and others" if missing[_NAMED:] else ""
        )
        if not is_counted:
            return (
                [],
                f"There is no row for {names}, which {'is' if len(missing) == 1 else 'are'} not counted.",
            )
        own = [column.number for column in layout.variant_columns]
        filled = []
        for _, (row, sizes) in missing:
            cells = [rows[0].cells[i] if i in own else cell for i, cell in enumerate(row.cells)]
            filled.append((Row(row.line, cells), min(sizes) if len(sizes) == 1 else None))
        return filled, f"There is no row for {names}, counted with no carriers."
