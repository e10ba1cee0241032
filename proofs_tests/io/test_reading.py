"""The reader of tables, on files as people save them."""

import csv
import gzip
import io
import subprocess
import sys
import zipfile
from compression import zstd

import numpy as np
import openpyxl
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st

from exactgeom import InputError
from exactgeom.io.numbers import parse_count
from exactgeom.io.reading import packing, sources
from exactgeom.io.reading.tables import read_table

KNOWN = ["name", "score"]
CLEAN = "name,score\nÅ,1.5\nB,2\n"
ROWS = [["Å", "1.5"], ["B", "2"]]
COLUMNS = {"name": ["Å", "B"], "score": [1.5, 2.0]}
SHEET = [["Results"], [], [None, "Score", "Name"], [None, 1.5, "Å"], [], [None, 2, "B"]]


def workbook(edit=None, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    if edit:
        edit(book)
    book.save(data := io.BytesIO())
    return data.getvalue()


def parquet():
    pl.DataFrame(COLUMNS).write_parquet(data := io.BytesIO())
    return data.getvalue()


def opened(content, **options):
    if isinstance(content, str | bytes):
        content = io.BytesIO(content.encode() if isinstance(content, str) else content)
    return read_table(content, KNOWN, **options)


def read(content, **options):
    table = opened(content, **options)
    positions = [table.require(name, [name]) for name in KNOWN]
    blocks = (block.select(map(str, positions)) for block in table.blocks(positions))
    return [[cell.strip() for cell in row] for block in blocks for row in block.rows()]


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def with_a_password(archive):
    """Set the flag for encryption in the list of contents."""
    flags = archive.rindex(b"PK\x01\x02") + 8
    return archive[:flags] + b"\x01" + archive[flags + 1 :]


SAVED = {
    **{encoding: CLEAN.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252")},
    **{f"line end {end!r}": CLEAN.replace("\n", end) for end in ("\r\n", "\r", "\n\n", ",\n")},
    **{f"delimiter {mark!r}": CLEAN.replace(",", mark) for mark in ("\t", ";", "|", ", ", " ")},
    "gzip": gzip.compress(CLEAN.encode()),
    "bgzip": b"".join(gzip.compress(line.encode()) for line in [*CLEAN.splitlines(True), ""]),
    "Zstandard": zstd.compress(CLEAN.encode()),
    "Zstandard in frames": b"".join(zstd.compress(line.encode()) for line in CLEAN.splitlines(True)),
    "zip": zipped({"t.csv": CLEAN}),
    "zip of a folder, by macOS": zipped(
        {"d/": "", "d/t.csv": CLEAN, "d/.DS_Store": "x", "__MACOSX/d/._t.csv": "x"}
    ),
    "zip of a workbook": zipped({"t.xlsx": workbook(Data=SHEET)}),
    "titles": "Table 2, by name, 2024\nsep=,\n\n" + CLEAN + ",\n# the end\n",
    "600 lines of ##": "##INFO=<name,score>\n" * 600 + "#" + CLEAN,
    "order and case": '"SCORE","other","Name"\n1.5,"a,\nb",Å\n2,,B',
    "a delimiter after each row only": "name,score\nÅ,1.5,\nB,2,\n",
    "rows without their empty last cells": "name\tscore\tnote\nÅ\t1.5\nB\t2\tx\n",
    "R, with spaces": '"name" "score"\n"1" "Å" 1.5\n"2" "B" 2\n',
    "R, with tabs and named rows": "name\tscore\nx\tÅ\t1.5\ny\tB\t2\n",
    "R, with an empty last column": "name\tscore\tnote\n1\tÅ\t1.5\t\n2\tB\t2\t\n",
    "aligned": "name   score\nÅ        1.5\nB          2\n",
    "aligned, with spaces in a cell": "name  score  note\nÅ     1.5    a long note\nB     2      none\n",
    "printed by R": "  name score\n1    Å   1.5\n2    B     2\n",
    "two rows of header": "Name,Result\n,Score\nÅ,1.5\nB,2\n",
    "a row of units": "name,score\n,(%)\nÅ,1.5\nB,2\n",
    "a footnote": CLEAN + "\n* Means of three runs, as published, in full\nSource: our own data\n",
    "quotes inside a cell": 'name\tnote\tscore\nÅ\t"classic" form\t1.5\nB\t5" tall\t2\n',
    "ditto marks": 'name\tscore\tsource\nÅ\t1.5\t"\nB\t2\t"\n',
    "ditto marks among commas": 'name,a,score\nÅ,",1.5\nB,",2\n',
    "a control character": "name,score,note\nÅ,1.5,\x1b[31mred\x1b[0m\nB,2,\n",
    "a long cell": f"name,note,score\nÅ,{'x' * 200_000},1.5\nB,,2\n",
    "Markdown": "The name, score and more.\n\n| name | score |\n|:--|--:|\n| **Å** | `1.5` |\n| B | 2\n\nThe end.",
    "bars, and a line of dashes above them": "Results\n--|--\nname|score\nÅ|1.5\nB|2\n",
    "in a Markdown fence": f"```csv\n{CLEAN}```\n",
    "Markdown within a cell": 'name,score,note\nÅ,1.5,"a | b\n--|--\n1 | 2"\nB,2,\n',
    "a start like that of packed data": "x^2,name,score\n1,Å,1.5\n4,B,2\n",
    "workbook, beside a sheet with a fault": workbook(Other=[[1, 2], ["name", "x"]], Data=SHEET),
    "workbook": workbook(Notes=[["name"], ["see the next sheet"]], Data=SHEET),
    "parquet": parquet(),
}


@pytest.mark.parametrize("name", SAVED)
def test_files_as_people_save_them(name, tmp_path):
    content = SAVED[name]
    (path := tmp_path / "table[1]").write_bytes(content.encode() if isinstance(content, str) else content)
    assert read(content) == read(path) == ROWS


FRAMES = {
    "pandas": lambda: pd.DataFrame(COLUMNS),
    "pandas, by index": lambda: pd.DataFrame(COLUMNS).set_index("name"),
    "pandas, nullable": lambda: pd.DataFrame(COLUMNS).convert_dtypes(),
    "polars": lambda: pl.DataFrame(COLUMNS),
    "polars, lazy": lambda: pl.LazyFrame(COLUMNS),
    "arrow": lambda: pa.table(COLUMNS),
    "an open text file": lambda: io.StringIO(CLEAN),
}


@pytest.mark.parametrize("name", FRAMES)
def test_data_frames(name):
    assert read(FRAMES[name]()) == ROWS


def test_a_frames_numbers_are_their_shortest_decimals():
    frame = pd.DataFrame({"name": [2**53 + 1, 7, 8], "score": np.array([0.1, np.nan, 1e-7], np.float32)})
    assert read(frame) == [["9007199254740993", "0.1"], ["7", ""], ["8", "1e-7"]]


def test_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(gzip.compress(CLEAN.encode()))))
    table = read_table("-", KNOWN)
    assert (table.name, [list(row.cells) for row in table.rows()]) == ("standard input", ROWS)


def unsaved_by_xlsxwriter():
    with xlsxwriter.Workbook(data := io.BytesIO()) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, KNOWN)
        sheet.write_row(1, 0, ["A", "=1+1"])
    return data.getvalue()


BAD = {
    "the file is empty$": " \n",
    "file: the file is empty$": "",
    "line 4: this row has more cells than the header's 2; quote": 'name,score\n"A\nA",1\nB,0,5\n',
    "line 2: this row has more cells": "name,score\nA,0,9\nB,0,5\n",
    "line 3: this row has fewer cells": "name x score\nA 1 2\nB 2\n",
    "line 1: a row of data has no header": "1,2\nname,score\n3,4\n",
    "'score' fits columns 2 .* and 3 .*; say which": "name,score,Score\nA,1,2\n",
    "no column is named 'score'; the header has 'name', 'value'": "name,value\nA,1\n",
    "not a text file": CLEAN.encode("utf-16-le"),
    "not UTF-8": "name,score\n予測ツール,1\n判定,2\n".encode("shift_jis"),
    "line 4: the byte 0xE9 is not UTF-8": CLEAN.encode() + b"caf\xe9,3\n",
    "gzip data is damaged": gzip.compress(CLEAN.encode())[:-9],
    "Zstandard data is damaged": zstd.compress(CLEAN.encode())[:-3],
    "zip file holds 2 files, 'a.csv', 'b.csv'; unpack": zipped({"a.csv": CLEAN, "b.csv": CLEAN}),
    "zip file that can be read .Bad CRC": zipped({"t": CLEAN}, zipfile.ZIP_STORED).replace(b"1.5", b"1.6"),
    "zip file needs a password": with_a_password(zipped({"t.csv": CLEAN})),
    "packed twice": zipped({"t.csv.gz": gzip.compress(CLEAN.encode())}),
    "not a workbook or a zip file that": workbook(Data=SHEET)[:500],
    "not a Parquet file": parquet()[:-20],
    "several sheets fit .'One', 'Two'.": workbook(One=SHEET, Two=[[*KNOWN, "extra"], ["A", 1, 2]]),
    "line 2, column 'score': the formula has no saved value": workbook(Data=[KNOWN, ["A", "=1+1"]]),
    "column 'score': the formula has no saved": unsaved_by_xlsxwriter(),
    "a data frame, not list": [["name", "score"]],
}


@pytest.mark.parametrize("words", BAD)
def test_what_is_ambiguous_or_broken_names_its_cause(words):
    with pytest.raises(InputError, match=words):
        read(BAD[words])


def test_a_column_is_chosen_by_its_title_or_its_number():
    assert read("tool,score,Score\nA,1,2\n", columns={"name": "Tool", "score": "3"}) == [["A", "2"]]


def test_the_reading_names_what_was_used_and_left_out():
    table = opened(
        "Name,score,n,note\nÅ,1,7,x\n#B,2,8,y\n#N/A,3,9,z\n#12,4,9,z\nNote: all are ours\n".encode("cp1252")
    )
    table.require("name", ["name"]), table.require("score", ["score"])
    assert [row.cells[0] for row in table.rows()] == ["Å", "#N/A", "#12"]
    assert table.reading().sentences() == [
        "Read the file as Windows-1252: name from 'Name', score.",
        "Columns of numbers that were not used: 'n'.",
        "Left out line 3: a comment, which starts with #.",
        "Left out line 6: a note under the table.",
    ]


def test_a_row_that_is_too_long_can_be_kept_with_its_fault():
    rows = opened("name,score\nA,1\nB,0,5\nC,2\n").rows(keep_faulty=True)
    assert [(row.line, bool(row.fault)) for row in rows] == [(2, False), (3, True), (4, False)]


def test_a_sheet_is_chosen_by_name_and_a_hidden_one_only_so():
    def hide(book):
        book["Old"].sheet_state = "hidden"

    book = workbook(hide, Data=SHEET, Old=[KNOWN, ["X", 9]])
    assert (read(book), opened(book).reading().sheet, read(book, sheet="Old")) == (ROWS, "Data", [["X", "9"]])
    with pytest.raises(InputError, match="no sheet is named 'Three'; it has 'Data', 'Old'"):
        read(book, sheet="Three")
    with pytest.raises(InputError, match="not a workbook"):
        read(CLEAN, sheet="Data")


def test_one_of_a_documents_tables_is_chosen_as_a_sheet_is():
    document = "# Runs\n\nname|score\n--|--\nA\\|B|1\n\nname|score\n--|--\nC\\_D|2\nE|3|4\n"
    assert read(document, sheet="table at line 3") == [["A|B", "1"]]
    with pytest.raises(
        InputError, match=r"file: several sheets fit \('table at line 3', 'table at line 7'\)"
    ):
        read(document)
    with pytest.raises(InputError, match="line 10: this row has more cells"):
        read(document, sheet="table at line 7")


def test_a_column_of_numbers_that_starts_late_is_named_as_unused():
    table = opened("name,score,late,never\n" + "A,1,NA,\n" * 100 + "B,2,0.5,\n")
    table.require("score", ["score"])
    assert table.reading().unused_numeric_columns == ("late",)


def test_a_merged_cell_holds_for_each_of_its_rows():
    book = workbook(
        lambda book: book["Data"].merge_cells("B3:B4"),
        Data=[[], [None, *KNOWN], [None, "A", 1], [None, None, 2]],
    )
    assert read(book) == [["A", "1"], ["A", "2"]]


def test_a_cell_far_from_the_table_keeps_its_line_and_takes_no_room():
    def stray(book):
        book["Data"]["Z1048576"] = " "
        book["Data"]["B500000"], book["Data"]["C500000"] = 3, "C"

    table = opened(workbook(stray, Data=SHEET))
    assert table.grid.lines < 10
    assert [(row.line, row.cells[2]) for row in table.rows()] == [(4, "Å"), (6, "B"), (500_000, "C")]


def test_an_error_cell_is_not_read_as_blank():
    assert read(workbook(Data=[KNOWN, ["#DIV/0!", "#DIV/0!"]])) == [["#DIV/0!", "#DIV/0!"]]


@pytest.mark.parametrize("cell", ["2000-10-01", "2000-10-01 00:00:00", "Oct-00", "1-Oct"])
def test_a_count_that_became_a_date_says_so(cell):
    with pytest.raises(InputError, match="a spreadsheet turned it into"):
        parse_count(cell)


def test_only_packed_data_has_a_limit_on_its_size(monkeypatch):
    monkeypatch.setattr(packing, "FREE_BYTES", 10_000)
    long = (CLEAN + "B,2\n" * 100_000).encode()
    for content in (
        gzip.compress(long),
        zstd.compress(long),
        zipped({"t": long}),
        zipped({"xl/workbook.xml": long}),
    ):
        with pytest.raises(InputError, match="limit of 10,000 bytes"):
            read(content)
    assert len(read(long)) == 100_002


@pytest.fixture
def small_chunks(monkeypatch):
    monkeypatch.setattr(sources, "CHUNK_BYTES", 64)
    monkeypatch.setattr("exactgeom.io.reading.text.HEAD_BYTES", 1)


def test_a_bad_byte_far_into_the_stream_names_its_line(small_chunks):
    with pytest.raises(InputError, match="line 104: the byte 0xFF"):
        read((CLEAN + "é,2\n" * 100).encode() + b"\xff,1\nB,2\n")


# A cell of several lines is refused if they look like rows. Those of prose do not.
cells = (
    st.text('ab é,;"\n', max_size=8)
    .map(lambda text: text.replace(",", ", ").replace(";", "; ") if "\n" in text else text)
    .map(lambda text: f"x{text}x")
)


@settings(max_examples=150)
@given(
    st.lists(st.tuples(cells, cells, cells), min_size=1, max_size=25),
    st.sampled_from(",;\t"),
    st.sampled_from(["\n", "\r\n"]),
)
def test_what_the_csv_module_writes_reads_back_across_blocks(
    small_chunks, tmp_path, rows, delimiter, line_end
):
    writer = csv.writer(page := io.StringIO(), delimiter=delimiter, lineterminator=line_end)
    writer.writerows([("name", "score", "note"), ("é", "1", "x"), *rows])
    first_lines = np.cumsum([3, *(1 + "".join(row).count("\n") for row in rows[:-1])]).tolist()
    (path := tmp_path / "table").write_bytes(page.getvalue().encode())
    for source in (page.getvalue(), path):
        found = list(opened(source).rows())[1:]
        assert [(row.line, row.cells) for row in found] == list(zip(first_lines, rows, strict=True))


@pytest.mark.skipif(sys.platform != "linux", reason="it needs a limit on addresses")
def test_a_large_file_with_little_memory_left_is_refused_before_it_is_cut():
    program = """
import io, resource
from exactgeom.io.reading.sources import CHUNK_BYTES, open_stream
stream = open_stream(io.BytesIO(b"a" * CHUNK_BYTES))
in_use = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (in_use + 2**25,) * 2)
next(stream.chunks)
"""
    ended = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=False)
    assert ended.stderr.endswith("MemoryError\n")
