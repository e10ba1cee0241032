"""The rows of each variant, brought together on disk so that memory does not grow with the table."""

import pickle
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from itertools import groupby
from operator import itemgetter

from exactgeom.errors import InputError
from exactgeom.io.reading.cells import cell_text, is_missing
from exactgeom.io.reading.grids import Row

__all__ = ["grouped_rows"]

# Two sorts. A join with each variant's first line would be planned as a scan of all rows for each variant.
_IN_ORDER = (
    "SELECT min(line) OVER (PARTITION BY variant) AS first_line, content FROM rows ORDER BY first_line, line"
)


def _variant(row: Row, positions: Sequence[int]) -> str:
    """A row with a blank name belongs to no variant, so it stands alone under its line number."""
    names = [cell_text(row.cells[position]) for position in positions]
    return str(row.line) if any(map(is_missing, names)) else repr(names)


def grouped_rows(rows: Iterable[Row], positions: Sequence[int]) -> Iterator[list[Row]]:
    """Yield the rows that agree in these columns, in the order in which each variant first appears."""
    if not positions:
        yield from ([row] for row in rows)
        return
    records = ((_variant(row, positions), row.line, pickle.dumps(tuple(row))) for row in rows)
    # With an empty name, SQLite keeps a small cache and puts the rest in a file that it deletes.
    with closing(sqlite3.connect("", check_same_thread=False)) as database:
        try:
            database.execute("CREATE TABLE rows (variant TEXT, line INTEGER, content BLOB)")
            database.executemany("INSERT INTO rows VALUES (?, ?, ?)", records)
            for _, group in groupby(database.execute(_IN_ORDER), key=itemgetter(0)):
                yield [Row(*pickle.loads(content)) for _, content in group]
        except sqlite3.OperationalError as error:
            raise InputError(f"the rows cannot be sorted in the temporary folder: {error}") from None
