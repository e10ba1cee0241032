"""A batch from start to end: its rows stream in, are computed a chunk at a time, and stream out in order."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import chain

from exactgeom.io.files import FilePath, read_bytes
from exactgeom.io.grids import unused_sheet
from exactgeom.io.tables import Row, Table, cell_text, parse_table
from exactgeom.runtime.workers import chunks, shared_out
from ps4.batch.layout import Column, Layout, Settings, find_layout, known_names
from ps4.batch.rows import compute, is_blank, result_columns
from ps4.verdicts.fields import Field

__all__ = ["Batch", "Tally", "read_batch"]


_CHUNK = 500
_LABELS = ("Case carriers", "total", "control carriers", "total", "association", "non-association")


@dataclass
class Tally:
    """How the rows have turned out so far."""

    counts: Counter[str] = field(default_factory=Counter)
    first_error: str | None = None
    left_out: int = 0

    def __str__(self) -> str:
        computed, blank, failed = (self.counts[status] for status in ("computed", "no data", "error"))
        return f"{computed:,} computed, {blank:,} with no data, {failed:,} with an error"


def _groups(rows: Iterator[Row], columns: tuple[Column, ...]) -> Iterable[list[Row]]:
    if not columns:
        return ([row] for row in rows)
    groups: dict[object, list[Row]] = {}
    for row in rows:
        names = tuple(cell_text(row[1][column.number]) for column in columns)
        groups.setdefault(row[0] if any(map(is_blank, names)) else names, []).append(row)
    return groups.values()


@dataclass(frozen=True)
class Batch:
    """A table whose columns have been found. `rows` can be read once, and fills in `tally` as it goes."""

    table: Table
    layout: Layout
    tally: Tally = field(default_factory=Tally)

    @property
    def header(self) -> list[str]:
        """The input's columns, then the results'. An input column with a result's name gets `input_` before it."""
        added = result_columns(self.layout)
        kept = []
        for title in self.table.header:
            clashes = title in added
            while title in added or (clashes and title in self.table.header):
                title = f"input_{title}"
            kept.append(title)
        return kept + added

    def sources(self) -> list[str]:
        """A sentence for each study, to say where its numbers come from."""
        return [
            "; ".join(
                f"{label}: {part}" for label, part in zip(_LABELS, study, strict=True) if part is not None
            )
            + "."
            for study in self.layout.studies
        ]

    def summary(self) -> str:
        text = f"{'Variants' if self.layout.groups else 'Rows'}: {self.tally}."
        if self.tally.left_out:
            text += (
                f" Left out as repeats or totals of other studies: {self.tally.left_out:,} (see left_out)."
            )
        return text

    def _merged(self, rows: list[Row]) -> list[str]:
        """A group's cells: every row's counts, and each distinct value of another column."""
        if len(rows) == 1:
            return list(map(cell_text, rows[0][1]))
        counted = {
            part.number for study in self.layout.studies for part in study[:4] if isinstance(part, Column)
        }
        columns = enumerate(zip(*(map(cell_text, cells) for _, cells in rows), strict=True))
        return [
            "; ".join(cells if i in counted else dict.fromkeys(filter(None, cells))) for i, cells in columns
        ]

    def rows(
        self, jobs: int = 1, progress: Callable[[int, int], None] | None = None
    ) -> Iterator[tuple[Field, ...]]:
        """Each output row, under `header`. `jobs` is joblib's, and its `parallel_config` picks the backend."""
        groups = chunks(_groups(self.table.rows, self.layout.groups), _CHUNK)
        computed = shared_out(partial(compute, layout=self.layout), groups, jobs)
        outcomes = chain.from_iterable(zip(*pair, strict=True) for pair in computed)
        for done, (rows, outcome) in enumerate(outcomes):
            self.tally.counts[outcome.status] += 1
            self.tally.left_out += outcome.left_out
            if outcome.status == "error" and not self.tally.first_error:
                self.tally.first_error = f"{self.table.source}, {outcome.values[-1]}"
            if progress and not done % _CHUNK:
                progress(rows[0][0], self.table.lines)
            yield (*self._merged(rows), *outcome.values)


def read_batch(path: FilePath, settings: Settings | None = None, name: str | None = None) -> Batch:
    """Open a table of counts. `name` stands for the path in messages.

    >>> import pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = pathlib.Path(folder, "counts.csv")
    ...     _ = path.write_text("variant,cases,controls\\nc.1A>G,10/10000,2/10000")
    ...     batch = read_batch(path, Settings(digits=6))
    >>> [dict(zip(batch.header, row))["lr"] for row in batch.rows()], str(batch.tally)
    (['33.2794'], '1 computed, 0 with no data, 0 with an error')
    """
    settings = settings or Settings()
    table = parse_table(read_bytes(path), name or str(path), known_names(settings), settings.sheet)
    if settings.sheet is not None and table.grid.sheet is None:
        raise unused_sheet(table.source)
    return Batch(table, find_layout(table, settings))
