"""A batch from start to end: its rows stream in, are computed a chunk at a time, and stream out in order."""

# The fields here name a type that is loaded late, and inspect.signature must still read them.
from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import batched, chain, islice
from typing import TYPE_CHECKING, NamedTuple

from exactgeom.errors import quoted
from exactgeom.io.numbers import Numeral
from exactgeom.io.reading.cells import cell_text
from exactgeom.io.reading.grids import Row
from exactgeom.io.reading.records import Reading
from exactgeom.io.reading.tables import Table
from exactgeom.results import Columns, Result
from exactgeom.runtime.workers import map_in_order
from ps4.batch.fields import USED_COUNTS, result_columns
from ps4.batch.grouping import grouped_rows
from ps4.batch.layout import Layout, find_layout
from ps4.batch.roster import Roster
from ps4.batch.rows import Outcome, Variant, compute
from ps4.batch.settings import Settings
from ps4.batch.sheets import open_tables
from ps4.batch.source import Source
from ps4.batch.wording import NOTHING_MATCHES, Tally, remarks, settings_text, source_sentences
from ps4.cohorts.independence import is_total_label
from ps4.likelihood.bigfloat import BigFloat
from ps4.statistics.display import Section
from ps4.verdicts.fields import Field
from ps4.verdicts.wording import strength_words

if TYPE_CHECKING:  # A join loads the reader of VCFs, and with it numpy.
    from ps4.batch.joining.lookup import Join
    from ps4.batch.joining.sources import ControlSource

__all__ = ["Batch", "read_batch"]

_CHUNK = 500
_PREVIEW = 20
_WHOLE_NUMBERS = ("studies", "studies_withheld", *USED_COUNTS)


class _Part(NamedTuple):
    """One table of the input: a file, a data frame or a sheet."""

    table: Table
    layout: Layout

    @property
    def places(self) -> list[tuple[str, int]]:
        """Each title, with the number of times that it has stood before."""
        return [(title, self.table.titles[:i].count(title)) for i, title in enumerate(self.table.titles)]


def _without_last_total(table: Table) -> Iterator[Row]:
    """A table's rows, but for a last one that is called Total, which is no variant."""
    last = None
    for row in table.rows(keep_faulty=True):
        if last:
            yield last
        last = row
    if last and is_total_label(next(filter(str.strip, last.cells), "")):
        table.leave_out("the table's total", last.line)
    elif last:
        yield last


def _merged(rows: Sequence[Row], layout: Layout) -> list[str]:
    """Merge a variant's cells into one row: every row's counts, and each distinct value of another column."""
    if len(rows) == 1:
        return list(map(cell_text, rows[0].cells))
    columns = enumerate(zip(*(map(cell_text, row.cells) for row in rows), strict=True))
    return [
        "; ".join(cells if i in layout.count_columns else dict.fromkeys(filter(None, cells)))
        for i, cells in columns
    ]


@dataclass(frozen=True, repr=False)
class Batch(Result):
    """A table of counts whose columns have been found. Its rows are weighed as they are read.

    `to_frame` weighs every row. It gives the results as numbers, and the input's columns as text.

    Attributes
    ----------
    header : list of str
        The input's columns, and then the results'.
    input_columns, result_columns : list of str
        Those two parts. If several sheets are read, the first input column names the sheet.
    tally : Tally
        How the rows have turned out in the latest reading.
    readings : list of Reading
        For each table or sheet, and then each table of controls: the columns that are used, the numeric columns
        that are not, and the rows left out so far. `reading` is the first.

    Examples
    --------
    >>> import io
    >>> batch = read_batch(io.StringIO("variant,cases,controls\\nc.1A>G,10/10000,2/10000"))
    >>> batch.to_frame().loc[0, ["variant", "strength"]].tolist()
    ['c.1A>G', 'pathogenic_strong']
    """

    source: Source
    settings: Settings
    tally: Tally = field(init=False, compare=False)
    _parts: list[_Part] = field(init=False, compare=False)
    _other_sheets: list[str] = field(init=False, compare=False)
    _join: Join | None = field(default=None, init=False, compare=False)
    _nothing_matches: bool = field(default=False, init=False, compare=False)
    _rosters: list[Roster | None] = field(init=False, compare=False)
    _is_started: bool = field(default=False, init=False, compare=False)

    def __post_init__(self) -> None:
        self._open()
        if columns := self.layout.join:
            from ps4.batch.joining.lookup import Join
            from ps4.batch.joining.survey import Survey

            join = Join(self.settings, columns.by_ancestry)
            vars(self).update(_join=join, _nothing_matches=not Survey(self._parts, join).matched)
            self._open()
        rosters = [self._roster(part) for part in self._parts]
        vars(self)["_rosters"] = rosters
        if any(rosters):
            self._open()

    def _roster(self, part: _Part) -> Roster | None:
        """Read a table's cohorts, if it has a row for each and one of them may matter by its absence."""
        table, layout = part
        if (
            layout.groups
            and len(layout.studies) == 1
            and (layout.shares_controls or layout.study or layout.ancestry)
        ):
            return Roster(self._grouped_rows(part), layout, table.name)
        return None

    def _open(self) -> None:
        """Go to the first row, with an empty tally."""
        tables, other_sheets = open_tables(self.source, self.settings)
        parts = [_Part(table, find_layout(table, self.settings)) for table in tables]
        vars(self).update(_parts=parts, _other_sheets=other_sheets, tally=Tally())

    def __reduce__(self) -> tuple[type[Batch], tuple[object, ...]]:
        return Batch, (self.source, self.settings)

    def __repr__(self) -> str:
        return f"Batch(source={self.source.name!r}, columns={len(self.input_columns)})"

    @property
    def layout(self) -> Layout:
        """Where the first table keeps its counts and targets."""
        return self._parts[0].layout

    @property
    def _control_sources(self) -> Sequence[ControlSource]:
        return self._join.index.sources if self._join else ()

    @property
    def readings(self) -> list[Reading]:
        return [
            *(part.table.reading() for part in self._parts),
            *(source.table.reading() for source in self._control_sources),
        ]

    @property
    def reading(self) -> Reading:
        return self._parts[0].table.reading()

    @property
    def _places(self) -> list[tuple[str, int]]:
        return list(dict.fromkeys(place for part in self._parts for place in part.places))

    @property
    def input_columns(self) -> list[str]:
        titles = [title for title, _ in self._places]
        return ["sheet", *titles] if len(self._parts) > 1 else titles

    @property
    def result_columns(self) -> list[str]:
        names = dict.fromkeys(name for part in self._parts for name in result_columns(part.layout))
        return [*names, "settings", "error"]

    @property
    def header(self) -> list[str]:
        """The input's columns, then the results'. An input column with a result's name gets `input_` before it."""
        added, titles = self.result_columns, self.input_columns
        kept = []
        for title in titles:
            clashes = title in added
            while title in added or (clashes and title in titles):
                title = f"input_{title}"
            kept.append(title)
        return kept + added

    @property
    def distinct_header(self) -> list[str]:
        """The header for JSON and data frames, which cannot hold a name twice. A repeat gets its column's number."""
        header = self.header
        return [
            title if header.index(title) == i else f"{title} (column {i + 1})"
            for i, title in enumerate(header)
        ]

    def sources(self) -> list[str]:
        """Return sentences that say where each study's numbers come from, and how they become people."""
        joined = [columns.group for source in self._control_sources for columns in source.counts.values()]
        sentences = [sentence for part in self._parts for sentence in source_sentences(part.layout, joined)]
        if self._nothing_matches:
            sentences.insert(0, NOTHING_MATCHES)
        if len(self._parts) > 1 and self.layout.groups:
            sentences.append("Rows are combined within each sheet, and never across sheets.")
        if self._other_sheets:
            sentences.append(f"Sheets with no table of counts: {', '.join(map(quoted, self._other_sheets))}.")
        return list(dict.fromkeys(sentences))

    def summary(self) -> str:
        """Say how the rows have turned out."""
        text = f"{'Variants' if self.layout.groups else 'Rows'}: {self.tally}."
        if self.tally.left_out:
            text += (
                f" Left out as repeats or totals of other studies: {self.tally.left_out:,} (see left_out)."
            )
        return f"{self.tally.join_sentence()} {text}" if self._join else text

    def _grouped_rows(self, part: _Part) -> Iterator[list[Row]]:
        join, (table, layout) = self._join, part

        def identify(row: Row) -> str | None:
            """The controls can tell two spellings of a variant, if it is grouped by the columns that are joined."""
            return join.identity(row.cells, layout.join) if join and layout.join else None

        positions = [column.number for column in layout.groups]
        return grouped_rows(
            _without_last_total(table), positions, identify if layout.groups == layout.keys else None
        )

    def _variants(self, part: _Part, roster: Roster | None) -> Iterator[Variant]:
        join, columns = self._join, part.layout.join
        for rows in self._grouped_rows(part):
            unlisted, note = roster.unlisted_rows(rows) if roster else ((), "")
            matches = []
            if join and columns:
                matches = [join.match(row.cells, columns) for row in (*rows, *(row for row, _ in unlisted))]
            yield Variant(rows, matches, unlisted, note)

    def _count(self, variant: Variant, outcome: Outcome, table: Table) -> None:
        self.tally.counts[outcome.status] += 1
        self.tally.left_out += outcome.left_out
        for match in variant.matches[: len(variant.rows)]:
            self.tally.matches[match.status] += 1
            if match.status == "not_covered":
                self.tally.count_cause(match.cause)
        if outcome.status == "error" and not self.tally.first_error:
            self.tally.first_error = f"{table.name}, {outcome.cause}"

    def rows(
        self, jobs: int = 1, progress: Callable[[int, int], None] | None = None
    ) -> Iterator[tuple[Field, ...]]:
        """Weigh the rows from the first one on, and fill in `tally` along the way.

        Parameters
        ----------
        jobs : int, default 1
            The number of processes, or -1 for one a core. joblib's `parallel_config` picks the backend.
        progress : callable, optional
            It is called now and then with the line that has been reached and about the number of lines.

        Yields
        ------
        tuple
            The cells of an output row, under `header`. Numbers are text, so that none overflows.
        """
        if self._is_started:
            self._open()
        vars(self)["_is_started"] = True
        names, all_places = self.result_columns[:-2], self._places
        lines_before, lines = 0, sum(part.table.grid.lines for part in self._parts)
        for part, roster in zip(self._parts, self._rosters, strict=True):
            table, layout = part
            settings, places = settings_text(self.settings, layout), part.places
            tasks = batched(self._variants(part, roster), _CHUNK, strict=False)
            computed = map_in_order(partial(compute, layout=layout, names=names), tasks, jobs)
            outcomes = chain.from_iterable(zip(*pair, strict=True) for pair in computed)
            for done, (variant, outcome) in enumerate(outcomes):
                self._count(variant, outcome, table)
                if progress and not done % _CHUNK:
                    reached = lines_before + variant.rows[0].line
                    progress(reached, max(reached, lines))
                cells = _merged(variant.rows, layout)
                if len(self._parts) > 1:
                    by_place = dict(zip(places, cells, strict=True))
                    cells = [str(table.grid.sheet), *(by_place.get(place, "") for place in all_places)]
                yield (*cells, *outcome.values, settings, outcome.cause)
            lines_before += table.grid.lines

    def _table(self) -> Columns:
        rows = list(self.rows())
        to_number = cache(partial(BigFloat, dps=self.settings.digits + 20))
        columns: dict[str, list[object]] = {}
        for index, name in enumerate(self.distinct_header):
            parse = int if name in _WHOLE_NUMBERS else to_number
            cells = (row[index] for row in rows)
            columns[name] = [parse(cell) if isinstance(cell, Numeral) else cell for cell in cells]
        return columns

    def _repr_html_(self) -> str:
        """Show the verdicts on the first rows. A copy is read, so that the tally stays as it is."""
        copy = Batch(self.source, self.settings)
        rows, inputs = list(islice(copy.rows(), _PREVIEW + 1)), len(self.input_columns)
        summary = copy.summary()
        if len(rows) > _PREVIEW:
            summary = f"These are the first {_PREVIEW} rows; to_frame() weighs them all."
        shown = []
        for row in rows[:_PREVIEW]:
            fields = dict(zip(self.result_columns, row[inputs:], strict=True))
            if fields["error"]:
                verdict = ["", "", str(fields["error"])]
            else:
                strength = strength_words(str(fields["strength"]))
                verdict = [strength, str(fields["applied_points"]), " ".join(remarks(fields))]
            shown.append([" | ".join(map(str, row[:inputs])), *verdict])
        header = " | ".join(self.input_columns), "Applied strength", "Applied points", "Remarks"
        read = [sentence for reading in copy.readings for sentence in reading.sentences()]
        return Section(header, shown, [summary, *self.sources(), *read]).html()


def read_batch(path: object, settings: Settings | None = None, name: str | None = None) -> Batch:
    """Open a table of counts, and find its columns.

    Parameters
    ----------
    path : path, "-", open file or data frame
        Delimited text or a workbook, packed or not; Parquet; or a pandas, Polars or Arrow frame.
    settings : Settings, optional
        The options of `ps4 batch`.
    name : str, optional
        What messages call the file, in place of its path.

    Returns
    -------
    Batch

    Examples
    --------
    >>> import io
    >>> batch = read_batch(io.StringIO("variant,cases,controls\\nc.1A>G,10/10000,2/10000"), Settings(digits=6))
    >>> [dict(zip(batch.header, row))["lr"] for row in batch.rows()], str(batch.tally)
    (['33.2794'], '1 computed, 0 with no data, 0 with an error')
    """
    return Batch(Source(path, name), settings or Settings())
