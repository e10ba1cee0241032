import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from ps4.reports import published

PS4 = [sys.executable, "-c", "from ps4.cli import main; main()"]


def test_text_leads_with_the_strength_and_shows_the_sensitivity_analysis(ps4):
    lines = ps4("calc", "10/10000", "2/10000").stdout.splitlines()
    assert lines[0] == "PS4 evidence: strong, towards pathogenic (4.67170 points)"
    assert lines[-4].split()[:6] == ["One", "case", "carrier", "fewer", "16.7918", "3.85174"]


@pytest.mark.parametrize(
    ("words", "headline", "paper", "why"),
    [
        (
            "0/100 1/100000",
            "none, not borne out by the counts (withheld: against_data)",
            "495.775 and 8.47405 points: very strong",
            "fit the other",
        ),
        (
            "1/1000 100/800000",
            "none, seen in only one patient (withheld: single_carrier)",
            "6.50923 points: strong",
            "only one patient",
        ),
        (
            "0/50000 1/50000",
            "none, seen in only one control (withheld: single_carrier)",
            "-4.50030 points: strong",
            "only one person",
        ),
        (
            "1/10000 1/10000",
            "supporting, towards benign",
            "0.148148 and -2.60735 points: moderate",
            "exact test",
        ),
        (
            "10/10000 2/10000 --association-ci 0.7 --no-index-case",
            "strong",
            "points: strong",
            "applied without them",
        ),
    ],
)
def test_the_next_line_gives_the_papers_result_and_why_it_is_not_applied(ps4, words, headline, paper, why):
    first, second, *rest = ps4("calc", *words.split()).stdout.split("\n\n")[0].splitlines()
    assert first.startswith(f"PS4 evidence: {headline}")
    assert paper in second
    assert why in " ".join(rest)


def test_acmg_2015_asks_for_an_odds_ratio_above_five(ps4):
    verdicts = [ps4("calc", cases, "10/1010", "--format", "json").stdout for cases in ("50/1050", "50/1049")]
    assert [json.loads(verdict)["acmg_2015"] for verdict in verdicts] == [False, True]


def test_each_command_has_its_own_description(ps4):
    lines = ps4("--help").stdout.split("Commands:\n")[1].splitlines()
    assert len({line.split(maxsplit=1)[1] for line in lines}) == len(lines) >= 5


def test_json_records_its_inputs_and_every_digit(ps4):
    found = json.loads(
        ps4(
            *["calc", "1/10,000", "1/10,000", "--method", "rational", "--digits", "40", "--format", "json"]
        ).stdout
    )
    assert (found["format"], found["total_cases"], found["association"]) == ("ps4.calc/1", 10000, "5")
    assert (found["lr"], found["lr_exact"]) == ("0." + "148" * 13 + "1", "4/27")


def test_no_carriers_leave_the_table_statistics_null(ps4):
    found = json.loads(
        ps4(*["calc", "0/100", "0/100000", "--association-ci", "0.95", "--format", "json"]).stdout
    )
    assert [found[name] for name in ("odds_ratio", "ci_lower", "ci_upper", "p_chi2")] == [None] * 4
    assert found["points"] == found["baseline_points"]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("calc 10 2/100", "cases: '10' has no total"),
        ("calc 1/100 x/100", "controls: 'x' is not a number"),
        ("calc 1/100 1/100 --digits 0", "--digits is 0 but must be"),
        ("calc 1/100 1/100 --plot curve.gif", "must end in .png"),
        ("calc 1/100 1/100 -o no/such/file", "there is no folder"),
        ("batch no-such-file", "No such file"),
    ],
)
def test_bad_input_is_one_message(ps4, words, message):
    result = ps4(*words.split())
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert message in result.stderr


def test_reproduce_matches_every_published_number(ps4, tmp_path):
    result = ps4("reproduce", "--format", "json", "-o", tmp_path / "paper")
    found = json.loads(result.stdout)
    assert (result.exit_code, found["matches"], len(found["values"])) == (0, True, 11 * 8 + 4)
    assert "0.053" in found["slips"][0]
    assert sorted(os.listdir(tmp_path / "paper")) == ["comparison.json", "figure1.png", "figure2.png"]


def test_reproduce_fails_on_one_wrong_digit(ps4, monkeypatch):
    monkeypatch.setitem(published._PRINTED["scenario 1"][1], "lr", "33.27")
    result = ps4("reproduce")
    assert result.exit_code == 1
    assert "91 of 92" in result.stdout


def test_serve_says_how_to_get_its_extra(ps4, monkeypatch):
    monkeypatch.setitem(sys.modules, "shiny", None)
    result = ps4("serve")
    assert result.exit_code == 2
    assert "exactgeom[web]" in result.stderr


def test_calc_loads_no_heavy_library():
    script = "import sys; from ps4.cli import main; main(standalone_mode=False); print(*sys.modules)"
    loaded = subprocess.check_output(
        [sys.executable, "-c", script, "calc", "1/10", "1/10"], text=True
    ).split()
    assert not {"numpy", "matplotlib", "joblib", "shiny", "bs4", "sympy"}.intersection(loaded)


@pytest.fixture
def long_table(tmp_path):
    path = tmp_path / "long.csv"
    path.write_text("cases,controls\n" + "".join(f"3/{1000 + i},1/5000\n" for i in range(200_000)))
    return path


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_ctrl_c_leaves_no_traceback_and_no_file(long_table, jobs):
    words = [*PS4, "batch", long_table, "--jobs", jobs, "-o", long_table.with_name("out.csv")]
    process = subprocess.Popen(words, stderr=subprocess.PIPE, text=True, start_new_session=True)
    while process.poll() is None and not any(
        path.stat().st_size for path in long_table.parent.glob(".*.part")
    ):
        time.sleep(0.01)
    os.killpg(process.pid, signal.SIGINT)  # As a terminal does: the workers get it too.
    assert process.communicate()[1].count("\n") == 1
    assert (process.returncode, os.listdir(long_table.parent)) == (130, ["long.csv"])


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_a_closed_pipe_ends_quietly(long_table, jobs):
    process = subprocess.Popen([*PS4, "batch", long_table, "--jobs", jobs], stdout=-1, stderr=-1, text=True)
    assert process.stdout.readline().startswith("cases,controls,lr")
    process.stdout.close()
    assert (process.stderr.read().count("\n"), process.wait()) == (1, 141)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="there is no /dev/full")
def test_a_full_disk_is_one_message(ps4, long_table):
    result = ps4("batch", long_table, "-o", "/dev/full")
    assert result.exit_code == 2
    assert "No space left" in result.stderr


def test_the_output_cannot_replace_the_input(ps4, long_table):
    before = long_table.read_bytes()
    assert ps4("batch", long_table, "-o", long_table).exit_code == 2
    assert long_table.read_bytes() == before
