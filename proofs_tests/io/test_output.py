import csv
import errno
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from exactgeom import InputError
from exactgeom.io.output import open_output, write_csv
from exactgeom.io.tables import cell_text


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
