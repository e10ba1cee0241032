"""The rows of each variant, brought together on disk so that memory does not grow with the table."""

import pickle
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from itertools import groupby
from operator import itemgetter

from exactgeom.errors import InputError
from exactgeom.io.reading.grids import Row
from exactgeom.io.variants.keys import key_of_name

__all__ = ["grouped_rows"]

# Two sorts. A join with each variant's first line would be planned as a scan of all rows for each variant.
_IN_ORDER = (
    "SELECT min(line) OVER (PARTITION BY variant) AS first_line, content FROM rows ORDER BY first_line, line"
)


def _variant(row: Row, positions: Sequence[int], identify: Callable[[Row], str | None] | None) -> str:
    """A row with a blank name belongs to no variant, so it stands alone under its line number."""
    names = [key_of_name(row.cells[position]) for position in positions]
    if None in names:
        return str(row.line)
    return (identify and identify(row)) or repr(names)


def grouped_rows(
    rows: Iterable[Row], positions: Sequence[int], identify: Callable[[Row], str | None] | None = None
) -> Iterator[list[Row]]:
    """Yield the rows whose cells in these columns name one variant, in the order in which each first appears.

    `identify` may know better which variant a row is about.
    """
    if not positions:
        yield from ([row] for row in rows)
        return
    records = ((_variant(row, positions, identify), row.line, pickle.dumps(tuple(row))) for row in rows)
    # With an empty name, SQLite keeps a small cache and puts the rest in a file that it deletes.
    with closing(sqlite3.connect("", check_same_thread=False)) as database:
        try:
            database.execute("CREATE TABLE rows (variant TEXT, line INTEGER, content BLOB)")
            database.executemany("INSERT INTO rows VALUES (?, ?, ?)", records)
            for _, group in groupby(database.execute(_IN_ORDER), key=itemgetter(0)):
                yield [Row(*pickle.loads(content)) for _, content in group]
        except sqlite3.OperationalError as error:
            raise InputError(f"the rows cannot be sorted in the temporary folder: {error}") from None
