import csv
import errno
import gzip
import io

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from exactgeom import InputError
from exactgeom.io.destinations import open_output
from exactgeom.io.numbers import Numeral
from exactgeom.io.reading.cells import cell_text
from exactgeom.io.spreadsheets import write_csv, write_rows


@pytest.mark.parametrize(
    ("fault", "seen"), [(KeyboardInterrupt(), KeyboardInterrupt), (OSError(errno.ENOSPC, "full"), InputError)]
)
def test_an_interrupted_write_leaves_the_old_file_and_no_other(tmp_path, fault, seen):
    (path := tmp_path / "result").write_text("old")
    with pytest.raises(seen), open_output(path) as stream:
        stream.write("new")
        raise fault
    assert [(one, one.read_text()) for one in tmp_path.iterdir()] == [(path, "old")]


def test_a_file_keeps_its_mode_and_a_link_its_target(tmp_path):
    (target := tmp_path / "target").touch(mode=0o600)
    (link := tmp_path / "link").symlink_to(target)
    with open_output(link) as stream:
        stream.write("new")
    assert (link.is_symlink(), target.read_text(), target.stat().st_mode & 0o777) == (True, "new", 0o600)


def written(cells):
    write_csv(page := io.StringIO(), [cells])
    [row] = csv.reader(io.StringIO(page.getvalue(), newline=""))
    return row


def test_formulas_become_text_and_numbers_stay_numbers():
    cells = ["=1+1", "+A1", "-1+1", "@SUM(A1)", "\t=1", "a\r=1", "-2.5", "-1e-949", "GERP++"]
    assert written(cells) == ["'" + cell for cell in cells[:5]] + cells[5:]


@given(st.text("=+-@'a1, \"\r\n", min_size=1).filter(lambda text: text == text.strip()))
def test_a_name_reads_back_as_it_was_written(name):
    assert cell_text(written([name])[0]) == name


def test_a_draft_is_private_and_the_file_has_the_usual_mode(tmp_path):
    (tmp_path / "usual").touch()
    with open_output(tmp_path / "result"):
        [draft] = tmp_path.glob(".*.part")
        assert draft.stat().st_mode & 0o077 == 0
    assert (tmp_path / "result").stat().st_mode == (tmp_path / "usual").stat().st_mode


def test_a_read_only_file_is_not_replaced(tmp_path):
    (path := tmp_path / "result").write_text("old")
    path.chmod(0o444)
    with pytest.raises(InputError, match="read-only"), open_output(path):
        pass
    assert path.read_text() == "old"


def test_a_workbook_keeps_text_as_text_and_no_number_turns_into_zero(tmp_path):
    texts = ["=1+1", "007", "1e5", "<r><t>x</t></r>", "http://example.org", "3/4"]
    too_much = [Numeral("8.5e-949"), Numeral("2.1e400"), Numeral("0.12345678901234567891")]
    write_rows(
        [texts, too_much, [Numeral("-2.50"), Numeral("0"), 12, True, None, "x"]], tmp_path / "out.xlsx"
    )
    first, second, third = openpyxl.load_workbook(tmp_path / "out.xlsx").active.iter_rows()
    assert [(cell.value, cell.data_type) for cell in (*first, *second[:3])] == [
        (text, "s") for text in texts + too_much
    ]
    assert [cell.value for cell in third] == [-2.5, 0, 12, True, None, "x"]


def test_a_cell_that_a_workbook_would_cut_is_refused(tmp_path):
    with pytest.raises(InputError, match="32,767 characters"):
        write_rows([["x" * 40_000]], tmp_path / "out.xlsx")
    assert list(tmp_path.iterdir()) == []


def test_the_ending_chooses_tabs_and_gzip(tmp_path):
    write_rows([["a", "b"], [1, None]], tmp_path / "out.tsv.gz")
    assert gzip.decompress((tmp_path / "out.tsv.gz").read_bytes()) == b"a\tb\n1\t\n"
