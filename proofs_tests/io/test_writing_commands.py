"""Where a command's result goes."""

import json
import os
import signal
import subprocess
import sys
import time

import pytest

PS4 = [sys.executable, "-c", "from ps4.cli import main; main()"]
CALC = [*PS4, "calc", "10/10000", "2/10000"]
on_posix = pytest.mark.skipif(os.name != "posix", reason="it needs POSIX files and signals")


@pytest.mark.parametrize(("name", "start"), [("a.json", "{"), ("a.csv", "name,share")])
def test_the_ending_chooses_the_format(run, tmp_path, name, start):
    assert run("partition", "--example", "demo", "-o", name).exit_code == 0
    assert (tmp_path / name).read_text("utf-8").startswith(start)


def test_a_format_that_is_given_wins_over_the_ending(run, tmp_path):
    run("partition", "--example", "demo", "--format", "json", "-o", "a.txt")
    assert json.loads((tmp_path / "a.txt").read_text("utf-8"))["regions"]


@pytest.mark.parametrize(
    "words",
    [
        "partition --example demo -o a.xls",
        "partition --example demo --format json -o a.xlsx",
        "verify x -o a.csv",
    ],
)
def test_a_format_that_cannot_be_written_is_refused(run, tmp_path, words):
    result = run(*words.split())
    assert (result.exit_code, list(tmp_path.iterdir())) == (2, [])
    assert words.split()[-1] in result.stderr


@on_posix
@pytest.mark.parametrize("name", ["-", "/dev/stdout", "/dev/fd/1"])
def test_standard_output_by_any_name_is_added_to(tmp_path, name):
    (log := tmp_path / "log").write_text("earlier\n")
    with log.open("a") as stream:
        subprocess.run([*CALC, "-o", name], stdout=stream, cwd=tmp_path, check=True)
    assert log.read_text("utf-8").startswith("earlier\nPS4 evidence: strong")
    assert list(tmp_path.iterdir()) == [log]


@on_posix
def test_a_closed_standard_output_is_one_message():
    result = subprocess.run(CALC, preexec_fn=lambda: os.close(1), stderr=subprocess.PIPE, text=True)
    assert (result.returncode, result.stderr) == (2, "Error: standard output is closed\n")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems have no such names")
def test_a_file_name_that_is_not_utf8_goes_into_json(tmp_path):
    (path := tmp_path / os.fsdecode(b"caf\xe9.csv")).write_text("cases,controls\n10/10000,2/10000\n")
    subprocess.run([*PS4, "batch", path, "-o", tmp_path / "out.json"], check=True, capture_output=True)
    assert json.loads((tmp_path / "out.json").read_text("utf-8"))["input"] == str(path)


def test_a_notebooks_backend_does_not_stop_a_plot(tmp_path):
    environment = {**os.environ, "MPLBACKEND": "module://matplotlib_inline.backend_inline"}
    subprocess.run([*CALC, "--plot", tmp_path / "a.svg"], env=environment, check=True, capture_output=True)
    assert b"<svg" in (tmp_path / "a.svg").read_bytes()


@on_posix
def test_a_request_to_end_leaves_no_draft(tmp_path):
    (table := tmp_path / "long.csv").write_text(
        "cases,controls\n" + "".join(f"3/{i},1/5000\n" for i in range(9, 10**5))
    )
    process = subprocess.Popen([*PS4, "batch", table, "-o", tmp_path / "out.csv"], stderr=subprocess.DEVNULL)
    while process.poll() is None and not any(draft.stat().st_size for draft in tmp_path.glob(".*.part")):
        time.sleep(0.01)
    process.terminate()
    assert (process.wait(), list(tmp_path.iterdir())) == (128 + signal.SIGTERM, [table])
