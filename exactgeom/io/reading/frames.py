"""Data frames and Parquet files. Their cells become text, in which a float is its shortest decimal."""

import io
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

import narwhals
import polars as pl

from exactgeom.errors import InputError
from exactgeom.io.reading.grids import LINE, OVERFLOWS, Blocks, Grid, Row, Selection
from exactgeom.io.reading.packing import damage_reported
from exactgeom.io.reading.sources import Stream
from exactgeom.runtime.background import in_threads

__all__ = ["frame_grid", "parquet_grid"]

_BLOCK_ROWS = 100_000
_FIRST_ROWS = 20
_POLARS_FAILURES = (pl.exceptions.PolarsError, pl.exceptions.PanicException)


def _as_text(column: pl.Series) -> pl.Series:
    """A list, such as one score for each transcript, is joined by semicolons."""
    if column.dtype == pl.List:
        column = column.cast(pl.List(pl.String)).list.join(";")
    elif column.dtype.is_nested() or column.dtype in (pl.Object, pl.Binary, pl.Duration):
        column = pl.Series([None if cell is None else str(cell) for cell in column], dtype=pl.String)
    elif column.dtype.is_float():
        column = column.fill_nan(None).cast(pl.String).str.strip_suffix(".0")
    return column.cast(pl.String).fill_null("")


def _grid(
    name: str, titles: list[str], height: int, read: Callable[[Sequence[int], int, int], list[pl.Series]]
) -> Grid:
    """The titles are line 0, so that a line's number is its row's. `read` gives some columns of a range of rows."""

    def first_rows() -> Iterator[Row]:
        yield Row(0, titles)
        columns = map(_as_text, read(range(len(titles)), 0, _FIRST_ROWS))
        yield from (Row(line, cells) for line, cells in enumerate(zip(*columns, strict=True), 1))

    def block(selection: Selection, start: int) -> pl.DataFrame:
        positions, end = selection.positions, min(start + _BLOCK_ROWS, height)
        columns = dict(zip(map(str, positions), map(_as_text, read(positions, start, end)), strict=True))
        cells = pl.DataFrame({LINE: range(start + 1, end + 1), OVERFLOWS: False, **columns})
        return cells.with_columns(selection.derived)

    def blocks(selection: Selection) -> Blocks:
        return in_threads(partial(block, selection), range(selection.after, height, _BLOCK_ROWS))

    return Grid(name, first_rows, blocks, height)


def _polars_grid(name: str, table: pl.LazyFrame) -> Grid:
    def read(positions: Sequence[int], start: int, end: int) -> list[pl.Series]:
        with damage_reported(f"{name}: the data cannot be read", *_POLARS_FAILURES):
            return table.select(pl.nth(positions)).slice(start, end - start).collect().get_columns()

    return _grid(name, table.collect_schema().names(), table.select(pl.len()).collect().item(), read)


def _to_polars(column: narwhals.Series[Any]) -> pl.Series:
    """Polars would need PyArrow to take a pandas column as it is."""
    if column.dtype.is_float():
        return pl.Series(column.to_numpy())
    cells = zip(column.to_list(), column.is_null().to_list(), strict=True)
    texts = (
        None if is_null else ";".join(map(str, cell)) if isinstance(cell, list) else str(cell)
        for cell, is_null in cells
    )
    return pl.Series(list(texts), dtype=pl.String)


def frame_grid(source: Any, name: str) -> Grid:
    """A pandas, Polars or Arrow frame. A pandas index that holds names is the first column, as in its CSV."""
    if isinstance(source, pl.DataFrame | pl.LazyFrame):
        return _polars_grid(name, source.lazy())
    titles = None
    if narwhals.dependencies.is_pandas_dataframe(source):
        titles = [
            " ".join(map(str, title)) if isinstance(title, tuple) else str(title) for title in source.columns
        ]
        if any(source.index.names) or source.index.dtype.kind not in "iu":
            titles[:0] = [str(title or "") for title in source.index.names]
            source = source.reset_index(allow_duplicates=True)
        source = source.set_axis(list(map(str, range(len(titles)))), axis=1)
    try:
        frame = narwhals.from_native(source, eager_only=True)
    except TypeError:
        raise InputError(f"give a path, an open file or a data frame, not {type(source).__name__}") from None

    def read(positions: Sequence[int], start: int, end: int) -> list[pl.Series]:
        return [_to_polars(frame[start:end, position]) for position in positions]

    return _grid(name, titles or frame.columns, len(frame), read)


def parquet_grid(stream: Stream) -> Grid:
    """A file on disk is read a block at a time. One that comes through a pipe must be held whole."""
    with damage_reported(f"{stream.name}: not a Parquet file that can be read", *_POLARS_FAILURES):
        source = stream.path or io.BytesIO(b"".join(stream.chunks))
        return _polars_grid(stream.name, pl.scan_parquet(source, glob=False))
