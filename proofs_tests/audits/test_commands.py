"""`costspace audit` and `ps4 audit`, on real programs."""

import json
import os
import select
import shlex
import signal
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import pytest
from click.testing import CliRunner

from costspace.cli import main as costspace
from exactgeom.testing.implementations import Fault, join_command, parse_command, run_command
from proofs_tests.audits import floats
from ps4.cli import main as ps4

PYTHON = [sys.executable, "-I", "-S"]
COUNTS = "{cases} {total_cases} {controls} {total_controls}"
VERTICAL = "[rho]\nrho=0.5\n[predictors]\nA=0.5,1,0.6\nB=1,0.6,0.5\n"
# Holds a pipe open, as does its child, until both are ended.
FAMILY = (
    "import os, sys, time; pipe = open(sys.argv[1], 'wb', 0); os.fork(); pipe.write(b'.'); time.sleep(100)"
)

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs process groups")


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def program(fault, fields="{}"):
    return f"{shlex.join([*PYTHON, floats.__file__, fault])} {fields}"


def script(code):
    return shlex.join([*PYTHON, "-c", code, "{}"])


def run(main, command, *flags):
    return CliRunner().invoke(main, ["audit", "--command", command, *flags], catch_exceptions=False)


@pytest.mark.parametrize(("main", "fields"), [(costspace, "{}"), (ps4, COUNTS)])
def test_a_sound_program_passes_and_nothing_is_saved(main, fields):
    result = run(main, program("none", fields), "--examples=12", "--format=json")
    report = json.loads(result.stdout)
    assert (result.exit_code, report["counterexample"], report["tried"], report["seed"]) == (0, None, 12, 0)
    assert "Auditing: 50%" in result.stderr
    assert os.listdir() == []


@pytest.mark.parametrize(
    ("main", "command"),
    [
        (costspace, program("ignores rho")),
        (ps4, program("totals for non-carriers", COUNTS + " {association} {non_association}")),
    ],
)
def test_a_failure_is_saved_with_its_expected_result_and_replays(main, command):
    result = run(main, command, "--examples=20", "--tolerance=0.002", "--format=json", "--save=my failures")
    found = json.loads(result.stdout)["counterexample"]
    assert (result.exit_code, found["kind"], os.listdir()) == (1, "wrong", ["my failures"])
    assert json.loads(Path(found["saved"]).with_suffix(".json").read_text())["expected"] == found["expected"]
    replay = CliRunner().invoke(main, [*shlex.split(found["replay"])[1:], "--format=json"])
    again = json.loads(replay.stdout)
    assert (replay.exit_code, again["tolerance"]) == (1, "1/500")
    assert (again["counterexample"]["expected"], again["counterexample"]["got"]) == (
        found["expected"],
        found["got"],
    )


def test_one_given_input_is_compared_as_it_is():
    Path("given.config").write_text(VERTICAL)
    assert run(costspace, program("none"), "--input=given.config").stdout.startswith("PASSED")
    result = run(costspace, script("print('A,1')"), "--input=given.config", "--format=json")
    found = json.loads(result.stdout)["counterexample"]
    assert (result.exit_code, found["rho"], [one["name"] for one in found["predictors"]]) == (
        1,
        "1/2",
        ["A", "B"],
    )
    assert (found["expected"], found["got"]) == ({"A": "16/25", "B": "9/25"}, {"A": "1"})
    assert os.listdir() == ["given.config"]


def test_counts_reach_the_program_as_decimals():
    Path("counts.csv").write_text("name,tp,fn,tn,fp\nA,2,1,6,1\nB,6,1,2,1\n")
    result = run(costspace, script("print('A,1')"), "--input=counts.csv", "--format=json")
    first = json.loads(result.stdout)["counterexample"]["predictors"][0]
    assert Fraction(first["sensitivity"]) == Fraction("0.66666666666666667")


def test_a_finding_that_cannot_be_saved_is_still_reported():
    Path("file").touch()
    result = run(costspace, script("print('A,0.5')"), "--examples=1", "--save=file/folder")
    assert (
        result.exit_code == 1 and "add up to 0.5" in result.stdout and "could not be saved" in result.stderr
    )


@pytest.mark.parametrize(
    ("command", "flags", "message"),
    [
        ("./no-such-program {}", [], "cannot start"),
        ("program", [], "needs {}"),
        ("'program {}", [], "cannot be split"),
        (script("print('hello')"), [], "it printed 'hello'"),
        (script("raise SystemExit('no licence')"), [], "exit status 1: no licence"),
        (script("while True: pass"), ["--timeout=0.1"], "time limit of 0.1 s"),
        (script("while True: print('y' * 10**6)"), [], "printed more than"),
        ("program {}", ["--timeout=nan"], "the time limit"),
        ("program {}", ["--examples=0"], "examples is 0"),
        ("program {}", ["--tolerance=-1"], "the tolerance"),
        ("program {}", ["--max-size=0"], "max_size is 0"),
        ("program {}", ["--input=missing.config"], "missing.config"),
    ],
)
def test_bad_input_is_not_a_finding(command, flags, message):
    result = run(costspace, command, *flags)
    assert (result.exit_code, result.stdout, os.listdir()) == (2, "", [])
    assert message in result.stderr


def test_there_is_no_shell():
    words = [*PYTHON, "-c", "import sys; print(*sys.argv[1:], {1: 2})", "$HOME", ">", "x={name}"]
    assert run_command(words, {"name": "a; b"}, 60).strip() == "$HOME > x=a; b {1: 2}"


@posix
def test_death_by_signal_is_a_crash():
    with pytest.raises(Fault, match=r"crash.*signal 9"):
        run_command([*PYTHON, "-c", "import os; os.kill(os.getpid(), 9)"], {}, 60)


@posix
@pytest.mark.parametrize("ending", [None, signal.SIGINT, signal.SIGTERM])
def test_no_process_or_file_outlives_an_audit(ending, tmp_path):
    os.mkfifo("pipe")
    os.mkdir("temporary")
    command = shlex.join([*PYTHON, "-c", FAMILY, "pipe", "{}"])
    # A shell's background job would ignore Ctrl-C.
    start = "import signal, costspace.cli as c; signal.signal(2, signal.default_int_handler); c.main()"
    flags = ["--command", command, "--max-size=1", f"--timeout={100 if ending else 1}"]
    environment = {**os.environ, "TMPDIR": str(tmp_path / "temporary")}
    process = subprocess.Popen([sys.executable, "-c", start, "audit", *flags], env=environment)
    with process, open("pipe", "rb") as pipe:
        assert pipe.read(2) == b".."
        if ending:
            process.send_signal(ending)
        assert process.wait() == (128 + ending if ending else 2)
        assert select.select([pipe], [], [], 30)[0] and pipe.read() == b""
    assert (sorted(os.listdir()), os.listdir("temporary")) == (["pipe", "temporary"], [])


def test_help_does_not_load_hypothesis():
    code = "import sys, costspace.cli.audit, costspace.cli.reproduce, ps4.cli.audit; print('hypothesis' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"


@pytest.mark.parametrize("platform", ["linux", "win32"])
def test_a_command_keeps_the_backslashes_of_its_paths(platform, monkeypatch):
    command = r'"C:\Program Files\R\Rscript.exe" ..\new\lr.R --out=C:\tmp\{}'
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", platform)
        words = parse_command(command, [""])
    assert words == [r"C:\Program Files\R\Rscript.exe", r"..\new\lr.R", r"--out=C:\tmp\{}"]


@pytest.mark.parametrize(
    ("platform", "command", "words"),
    [
        ("linux", r"my\ tool a\\b \"c\"", ["my tool", r"a\b", '"c"']),
        ("win32", r'\\lab\share\lr.exe "C:\my data\" x', [r"\\lab\share\lr.exe", "C:\\my data\\", "x"]),
    ],
)
def test_a_backslash_escapes_punctuation_except_on_windows(platform, command, words, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", platform)
        found = parse_command(command, [])
    assert found == words


def test_a_replay_on_windows_has_the_quotes_that_cmd_understands(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        line = join_command(["ps4", "audit", "--command", r"py C:\lr.py {cases}", "--input", r"saved\a.csv"])
    assert line == r'ps4 audit --command "py C:\lr.py {cases}" --input saved\a.csv'
