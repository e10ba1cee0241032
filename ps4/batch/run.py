"""A batch from start to end: its rows stream in, are computed a chunk at a time, and stream out in order."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import chain, islice

from exactgeom.io.reading.cells import cell_text
from exactgeom.io.reading.grids import Row
from exactgeom.io.reading.records import Reading
from exactgeom.io.reading.tables import Table, read_table
from exactgeom.results import Columns, Result
from exactgeom.runtime.workers import chunks, shared_out
from ps4.batch.grouping import grouped_rows
from ps4.batch.layout import InputColumn, Layout, Settings, find_layout, known_names
from ps4.batch.rows import compute, result_columns
from ps4.batch.source import Source
from ps4.likelihood.bigfloat import BigFloat
from ps4.statistics.display import Section
from ps4.verdicts.fields import Field
from ps4.verdicts.wording import cautions, stratified_sentence, strength_words

__all__ = ["Batch", "Tally", "read_batch", "remarks"]


_CHUNK = 500
_PREVIEW = 20
_NUMBER_COLUMN = re.compile(r"lr|odds_ratio|(ci|p|likelihood)_.*|((applied|baseline|joint)_)?points(_\d+)?")
_LABELS = ("Case carriers", "total", "control carriers", "total", "association", "non-association")


@dataclass
class Tally:
    """How the rows of a batch have turned out so far.

    Attributes
    ----------
    counts : Counter
        The number of rows that are "computed", have "no data", or have an "error".
    first_error : str or None
        The place and cause of the first error.
    left_out : int
        The number of pairs of counts that were repeats or totals, and so were not studies.

    Examples
    --------
    >>> str(Tally())
    '0 computed, 0 with no data, 0 with an error'
    """

    counts: Counter[str] = field(default_factory=Counter)
    first_error: str | None = None
    left_out: int = 0

    def __str__(self) -> str:
        computed, blank, failed = (self.counts[status] for status in ("computed", "no data", "error"))
        return f"{computed:,} computed, {blank:,} with no data, {failed:,} with an error"


def remarks(fields: Mapping[str, Field]) -> list[str]:
    """Return the sentences about one output row: what differs from the paper, and what a total is made of."""
    if fields["error"]:
        return []
    sentences = cautions(fields)
    if fields.get("studies", "1") != "1":
        studies = zip(
            str(fields["study_counts"]).split("; "), str(fields["study_points"]).split("; "), strict=True
        )
        sentences.append(f"Studies: {'; '.join(f'{counts}, {points} points' for counts, points in studies)}.")
        sentences.append(stratified_sentence(fields))
    if fields.get("left_out"):
        sentences.append(f"Left out: {fields['left_out']}.")
    return sentences


@dataclass(frozen=True, repr=False)
class Batch(Result):
    """A table of counts whose columns have been found. Its rows are weighed as they are read.

    `to_frame` weighs every row. It gives the results as numbers, and the input's columns as text.

    Attributes
    ----------
    header : list of str
        The input's columns, and then the results'.
    tally : Tally
        How the rows have turned out in the latest reading.
    reading : Reading
        The sheet and the columns that are used, the numeric columns that are not, and the rows left out so far.

    Examples
    --------
    >>> import io
    >>> batch = read_batch(io.StringIO("variant,cases,controls\\nc.1A>G,10/10000,2/10000"))
    >>> batch.to_frame().loc[0, ["variant", "strength"]].tolist()
    ['c.1A>G', 'pathogenic_strong']
    """

    source: Source
    settings: Settings
    table: Table = field(init=False, compare=False)
    layout: Layout = field(init=False, compare=False)
    tally: Tally = field(init=False, compare=False)
    _is_started: bool = field(default=False, init=False, compare=False)

    def __post_init__(self) -> None:
        self._open()

    def _open(self) -> None:
        """Go to the first row, with an empty tally."""
        settings = self.settings
        table = read_table(
            self.source.data, known_names(settings), settings.sheet, settings.columns, self.source.name
        )
        vars(self).update(table=table, layout=find_layout(table, self.settings), tally=Tally())

    def __reduce__(self) -> tuple[type["Batch"], tuple[object, ...]]:
        return Batch, (self.source, self.settings)

    def __repr__(self) -> str:
        return f"Batch(source={self.source.name!r}, columns={len(self.table.titles)})"

    @property
    def reading(self) -> Reading:
        return self.table.reading()

    @property
    def header(self) -> list[str]:
        """The input's columns, then the results'. An input column with a result's name gets `input_` before it."""
        added = result_columns(self.layout)
        kept = []
        for title in self.table.titles:
            clashes = title in added
            while title in added or (clashes and title in self.table.titles):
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
        """Return a sentence for each study, to say where its numbers come from."""
        return [
            "; ".join(
                f"{label}: {source}"
                for label, source in zip(_LABELS, study, strict=True)
                if source is not None
            )
            + "."
            for study in self.layout.studies
        ]

    def summary(self) -> str:
        """Say how the rows have turned out."""
        text = f"{'Variants' if self.layout.groups else 'Rows'}: {self.tally}."
        if self.tally.left_out:
            text += (
                f" Left out as repeats or totals of other studies: {self.tally.left_out:,} (see left_out)."
            )
        return text

    def _merged(self, rows: list[Row]) -> list[str]:
        """Merge a group's cells into one row: every row's counts, and each distinct value of another column."""
        if len(rows) == 1:
            return list(map(cell_text, rows[0][1]))
        counted = {
            source.number
            for study in self.layout.studies
            for source in study[:4]
            if isinstance(source, InputColumn)
        }
        columns = enumerate(zip(*(map(cell_text, cells) for _, cells, _ in rows), strict=True))
        return [
            "; ".join(cells if i in counted else dict.fromkeys(filter(None, cells))) for i, cells in columns
        ]

    def rows(
        self, jobs: int = 1, progress: Callable[[int, int], None] | None = None
    ) -> Iterator[tuple[Field, ...]]:
        """Weigh the rows from the first one on, and fill in `tally` along the way.

        Parameters
        ----------
        jobs : int, default 1
            The number of processes, or -1 for one a core. joblib's `parallel_config` picks the backend.
        progress : callable, optional
            It is called now and then with the line that has been reached and the number of lines.

        Yields
        ------
        tuple
            The cells of an output row, under `header`. Numbers are text, so that none overflows.
        """
        if self._is_started:
            self._open()
        vars(self)["_is_started"] = True
        variant = [column.number for column in self.layout.groups]
        groups = chunks(grouped_rows(self.table.rows(keep_faulty=True), variant), _CHUNK)
        computed = shared_out(partial(compute, layout=self.layout), groups, jobs)
        outcomes = chain.from_iterable(zip(*pair, strict=True) for pair in computed)
        for done, (rows, outcome) in enumerate(outcomes):
            self.tally.counts[outcome.status] += 1
            self.tally.left_out += outcome.left_out
            if outcome.status == "error" and not self.tally.first_error:
                self.tally.first_error = f"{self.table.name}, {outcome.values[-1]}"
            if progress and not done % _CHUNK:
                progress(rows[0].line, max(rows[0].line, self.table.grid.lines))
            yield (*self._merged(rows), *outcome.values)

    def _table(self) -> Columns:
        rows = list(self.rows())
        to_number = cache(partial(BigFloat, dps=self.layout.digits + 20))
        columns: dict[str, list[object]] = {}
        for index, name in enumerate(self.distinct_header):
            cells = [row[index] for row in rows]
            if name in ("studies", "studies_withheld") and index >= len(self.table.titles):
                columns[name] = [None if cell is None else int(cell) for cell in cells]
            elif _NUMBER_COLUMN.fullmatch(name) and index >= len(self.table.titles):
                columns[name] = [None if cell is None else to_number(cell) for cell in cells]
            else:
                columns[name] = list(cells)
        return columns

    def _repr_html_(self) -> str:
        """Show the verdicts on the first rows. A copy is read, so that the tally stays as it is."""
        copy = Batch(self.source, self.settings)
        rows, inputs = list(islice(copy.rows(), _PREVIEW + 1)), len(self.table.titles)
        summary = copy.summary()
        if len(rows) > _PREVIEW:
            summary = f"These are the first {_PREVIEW} rows; to_frame() weighs them all."
        shown = []
        for row in rows[:_PREVIEW]:
            fields = dict(zip(result_columns(self.layout), row[inputs:], strict=True))
            if fields["error"]:
                verdict = ["", "", str(fields["error"])]
            else:
                strength = strength_words(str(fields["strength"]))
                verdict = [strength, str(fields["applied_points"]), " ".join(remarks(fields))]
            shown.append([" | ".join(map(str, row[:inputs])), *verdict])
        header = " | ".join(self.table.titles), "Applied strength", "Applied points", "Remarks"
        return Section(header, shown, [summary, *self.sources(), *copy.reading.sentences()]).html()


def read_batch(path: object, settings: Settings | None = None, name: str | None = None) -> Batch:
    """Open a table of counts, and find its columns.

    Parameters
    ----------
    path : path, "-", open file or data frame
        Delimited text or a workbook, packed with gzip or not; Parquet; or a pandas, Polars or Arrow frame.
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
