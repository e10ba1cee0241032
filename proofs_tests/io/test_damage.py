"""A damaged file is never read as whole, and no command loses the user's data."""

import os
import random
import shlex
import signal
import struct
import subprocess
import sys
import time
import zlib
from collections import Counter

import pytest

from exactgeom import InputError
from exactgeom.io.reading import sources
from proofs_tests.io.test_reading import CLEAN, ROWS, SHEET, opened, parquet, read, workbook
from proofs_tests.io.test_writing_commands import PS4

COUNTS = "variant,cases,controls\nv1,10/10000,2/10000\n"
needs_posix = pytest.mark.skipif(os.name != "posix", reason="it needs a shell, signals and limits")


def shell(command, folder):
    return subprocess.run(command, shell=True, cwd=folder, capture_output=True, text=True, check=False)


@pytest.mark.parametrize(
    "rows", ['A,"classic form,1\nB,x,2\nC,mass of 2",3\n', 'A,"classic form,1\nC,mass of 2",3\n']
)
def test_a_cell_that_holds_whole_rows_is_refused(rows):
    with pytest.raises(InputError, match="line 3: a quote opens a cell here that holds whole rows"):
        read("name,note,score\nZ,x,0\n" + rows)


def test_prose_of_several_lines_is_a_cell():
    assert read('name,note,score\nÅ,"one, two\nthree, four, five\nsix",1.5\nB,x,2\n') == ROWS


@pytest.mark.parametrize("size", range(40, 80, 3))
def test_an_inch_mark_does_not_upset_a_later_cell_across_two_blocks(monkeypatch, size):
    monkeypatch.setattr(sources, "CHUNK_BYTES", size)
    assert read('name,note,score\nÅ,5" tall,1.5\nB,"the first line\nthe second line\nthe third",2\n') == ROWS


@pytest.mark.parametrize("blanks", [1, 4, 40])
def test_a_cell_far_past_the_header_is_that_rows_error(blanks):
    with pytest.raises(InputError, match="line 4"):
        read(f"{CLEAN}C,3{',' * blanks}extra\n")
    assert read(f"{CLEAN}C,3{',' * blanks}\n") == [*ROWS, ["C", "3"]]


def bgzip_block(data):
    """As the SAM specification has it, in section 4.1."""
    packed = zlib.compress(data, wbits=-15)
    header = b"\x1f\x8b\x08\x04\0\0\0\0\0\xff\x06\0BC\x02\0" + struct.pack("<H", len(packed) + 25)
    return header + packed + struct.pack("<II", zlib.crc32(data), len(data))


def test_bgzip_that_is_cut_between_two_blocks_is_refused():
    assert read(bgzip_block(CLEAN.encode()) + bgzip_block(b"")) == ROWS
    with pytest.raises(InputError, match="the bgzip data is cut short"):
        read(bgzip_block(CLEAN.encode()))


def test_a_file_that_is_emptied_while_it_is_read_is_refused(saved, monkeypatch):
    monkeypatch.setattr(sources, "CHUNK_BYTES", 2**12)
    table = opened(path := saved(CLEAN + "C,3\n" * 2**19))
    path.write_text("")
    with pytest.raises(InputError, match="the file changed while it was read"):
        list(table.blocks([0]))


def test_a_workbook_with_a_flipped_bit_reads_the_same_or_is_refused():
    whole, chance, found = workbook(one=SHEET), random.Random(0), Counter()
    for _ in range(200):
        damaged = bytearray(whole)
        damaged[chance.randrange(len(whole))] ^= 1 << chance.randrange(8)
        try:
            assert read(bytes(damaged)) == ROWS
        except InputError:
            found["refused"] += 1
    assert found["refused"] > 100


def test_parquet_that_is_cut_short_is_refused():
    for end in range(8, len(whole := parquet()), 37):
        with pytest.raises(InputError, match="not a Parquet file that can be read"):
            read(whole[:end])


@pytest.mark.parametrize(
    ("start", "kind"), [(b"%PDF-1.7\n", "a PDF document"), (b"\x89PNG\r\n\x1a\n\0", "a PNG picture")]
)
def test_a_document_or_a_picture_is_not_a_table(start, kind):
    with pytest.raises(InputError, match=f"this is {kind}, and not a table"):
        read(start + b"\xe2\xe3")


def test_a_markdown_cell_of_many_brackets():
    cell = "[" * 100_000
    assert read(f"| name | score |\n|---|---|\n| A | 1 |\n| {cell} | 2 |\n") == [["A", "1"], [cell, "2"]]


@needs_posix
@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("- -o k.csv < k.csv", "already reads or writes this file"),
        ("k.csv -o link.csv", "already reads or writes this file"),
        ("- <&-", "standard input is closed"),
        ("k.csv >&-", "standard output is closed"),
    ],
)
def test_an_input_is_never_replaced_and_a_closed_stream_is_named(saved, tmp_path, words, message):
    (tmp_path / "link.csv").hardlink_to(path := saved(COUNTS, "k.csv"))
    ended = shell(f"{shlex.join(PS4)} batch {words}", tmp_path)
    assert (ended.returncode, path.read_text()) == (2, COUNTS)
    assert message in ended.stderr


@needs_posix
def test_a_workbook_on_a_full_disk_leaves_nothing(saved, tmp_path):
    saved(COUNTS + "".join(f"w{number},10/10000,2/10000\n" for number in range(500)), "k.csv")
    (tmp_path / "scratch").mkdir()
    ended = shell(f"ulimit -f 40; TMPDIR=scratch {shlex.join(PS4)} batch k.csv -o out.xlsx", tmp_path)
    assert (ended.returncode, "Traceback" in ended.stderr) == (2, False)
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["k.csv", "scratch"]


@needs_posix
def test_ctrl_c_ends_a_wait_for_input():
    program = "import polars; from exactgeom.io.reading.sources import open_stream; print(flush=True); open_stream('-')"
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", program], **pipes) as waiting:
        waiting.stdout.readline()
        time.sleep(0.2)
        waiting.send_signal(signal.SIGINT)
        waiting.wait(20)
        assert b"KeyboardInterrupt" in waiting.stderr.read()
