"""The tables of a Markdown document. Each stands for a sheet, so one of several is chosen as a sheet is."""

import re
from collections.abc import Iterator
from itertools import groupby

from exactgeom.io.reading.grids import Grid, Row, grid_of_rows
from exactgeom.io.reading.text import HEAD_BYTES, Text, whole_text

__all__ = ["has_markdown_table", "markdown_grids"]

_RULE = re.compile(r"(?=.*(?:--|:-))[-:| ]+")
"""The line under a table's header, such as `|---|--:|`."""
_BETWEEN_CELLS = re.compile(r"(?<!\\)\|")
_MARKUP = re.compile(r"\\([^\w\s]|_)|\*\*(.+?)\*\*|`(.+?)`|\[([^][]+)\]\(http[^)[]*\)")
"""An escaped character, bold text, code or a link. One group holds what a reader sees."""


def _cells(line: str) -> list[str]:
    within_bars = line.strip().removeprefix("|").removesuffix("|")
    cells = _BETWEEN_CELLS.split(re.sub(r" ?<br */?> ?", " ", within_bars))
    return [_MARKUP.sub(lambda found: "".join(found.groups("")), cell.strip()) for cell in cells]


def _tables(text: str) -> Iterator[list[tuple[int, str]]]:
    """The numbered lines of each table, without its rule. A header that starts unlike its rule is out of line."""
    for has_bars, run in groupby(enumerate(text.split("\n"), 1), lambda line: "|" in line[1]):
        if has_bars and len(lines := list(run)) > 1:
            header, rule = lines[0][1], lines.pop(1)[1]
            if _RULE.fullmatch(rule) and header.lstrip().startswith("|") == rule.lstrip().startswith("|"):
                yield lines


def has_markdown_table(text: Text) -> bool:
    """A table that starts within the quotes of another table's cell does not count."""
    head = text.head[: text.head.rfind(b"\n", 0, HEAD_BYTES) + 1].decode()
    if table := next(_tables(head), None):
        header = table[0][1]
        return not re.search(r'[,;\t]"[^"]*\Z', head[: head.index(header)] + header)
    return False


def markdown_grids(text: Text) -> list[Grid]:
    """A grid for each table, under a sheet name such as "table at line 12" if there are several."""
    tables, grids = list(_tables(whole_text(text))), []
    for lines in tables:
        rows = [Row(number, _cells(line)) for number, line in lines]
        sheet = f"table at line {rows[0].line}" if len(tables) > 1 else None
        grids.append(grid_of_rows(text.name, rows.__iter__, len(rows), sheet, text.encoding))
    return grids
