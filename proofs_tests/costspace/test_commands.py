import csv
import json
import os
import subprocess
import sys
from pathlib import Path

import click
import pytest

import ps4.cli
from costspace import __version__, cli
from exactgeom.commands.program import Command
from proofs_tests.inputs import rates

PROGRAM = [sys.executable, "-c", "from costspace.cli import main; main()"]
SLIVER = "name,se,sp\nA,0.9,0.8\nB,0.9,0.8\nC,0.900000001,0.3\nD,0.1,0.1\n"


def test_text_names_the_settings_ties_slivers_and_losers(run, saved):
    lines = [line.split() for line in run("partition", saved(SLIVER)).stdout.splitlines()[1:]]
    assert " ".join(lines[0]) == "Only wrong calls count as costs (model misc), rho 0.5"
    assert lines[4][:4] == ["A", "=", "B", "(tied)"]
    assert lines[5][:2] == ["C", "2.000e-7%"]  # 1e-9 / (1e-9 + 0.5)
    assert ["Never", "cheapest:", "D"] in lines


def test_rho_comes_from_the_option_then_the_config_then_one_half(run, saved):
    config = saved("[rho]\nrho=0.1\n[predictors]\nA=1,1")
    runs = [(config, "--rho", "1/3"), (config, "--rho", "0"), (config,), ("--example", "demo")]
    records = [json.loads(run("partition", *words, "--format", "json").stdout) for words in runs]
    assert [record["rho"] for record in records] == ["1/3", "0", "1/10", "1/2"]


def test_json(run, saved):
    table = saved("name,tp,fn,tn,fp\nA,1,1,2,0\nB,2,0,1,3\n")
    record = json.loads(run("partition", table, "--format", "json").stdout)
    assert record.pop("reading")["columns"] == {field: field for field in ("name", "tp", "fn", "tn", "fp")}
    assert "totals differ" in record["cautions"].pop()
    assert record == {
        "format": "costspace.partition/1",
        "version": __version__,
        "model": "misc",
        "rho": "1/2",
        "method": "arrangement",
        "coverage": "pooled",
        "where": [],
        "cautions": [],
        "predictors": [
            {
                "name": "A",
                "sensitivity": "1/2",
                "specificity": "1",
                "coverage": "1",
                "tp": 1,
                "fn": 1,
                "tn": 2,
                "fp": 0,
            },
            {
                "name": "B",
                "sensitivity": "1",
                "specificity": "1/4",
                "coverage": "1",
                "tp": 2,
                "fn": 0,
                "tn": 1,
                "fp": 3,
            },
        ],
        "regions": [
            {"winners": ["A"], "share": "3/5", "vertices": [["2/5"], ["1"]]},
            {"winners": ["B"], "share": "2/5", "vertices": [["0"], ["2/5"]]},
        ],
    }


def test_csv_keeps_names_as_text(run, saved):
    table = saved("name,se,sp\n=1+1,0.5,1\n@B,1,0.25\nC,0,0\n")
    assert list(csv.reader(run("partition", table, "--format", "csv").stdout.splitlines())) == [
        ["name", "share", "exact_share", "region", "model", "rho", "coverage"],
        ["'=1+1", "0.6", "3/5", "1", "misc", "0.5", "pooled"],
        ["'@B", "0.4", "2/5", "2", "misc", "0.5", "pooled"],
        ["C", "0", "0", "", "misc", "0.5", "pooled"],
    ]


def test_text_neither_obeys_nor_cuts_a_name(run, saved):
    name = "[red]\x1b[2J" + "long" * 60
    assert name.replace("\x1b", "\\x1b") in run("partition", saved(f"name,se,sp\n{name},1,1\n")).stdout


def test_csp_on_the_demo(run):
    lines = run("partition", "--example", "demo", "--format", "csp").stdout.split("\n")
    assert lines[8] == "Best combination of methods (rho=0.5): VEST, CADD, MutPred"
    assert lines[12:18] == [
        "Predictor \tAbsolute value\tRelative value",
        "--------- \t--------------\t--------------",
        "VEST      \t0.362\t\t0.724",
        "CADD      \t0.104\t\t0.208",
        "MutPred   \t0.034\t\t0.068",
        "PolyPhen-2\t0\t\t0",
    ]


def test_csp_gives_a_tie_to_the_first_listed_and_leaves_a_sliver_out_of_the_best(run, saved):
    text = run("partition", saved(SLIVER.replace("A", "Z")), "--rho", "0.00001", "--format", "csp").stdout
    assert "(rho=1e-05): Z\n" in text
    assert text.endswith("Z        \t1\nC        \t0\nB        \t0\nD        \t0\n")


def test_verify(run):
    run(
        "partition",
        "--example",
        "pejaver",
        "--baselines",
        "--coverage",
        "per-class",
        "--format",
        "json",
        "-o",
        "r",
    )
    assert run("verify", "r").exit_code == 0
    Path("r").write_text(Path("r").read_text().replace('"winners": ["BayesDel"]', '"winners": ["SIFT"]'))
    failed = run("verify", "r")
    assert failed.exit_code == 1
    assert "('SIFT') is beaten by" in failed.stdout
    assert json.loads(run("verify", "r", "--format", "json").stdout)["valid"] is False
    Path("r").write_text("{")
    assert run("verify", "r").exit_code == 2


@pytest.mark.parametrize(
    "words",
    [
        (),
        ("missing.csv",),
        (".",),
        ("input.csv", "--example", "demo"),
        ("--example", "other"),
        ("input.csv", "-o", "./input.csv"),
        ("input.csv", "-o", "no/folder.txt"),
        ("input.csv", "--rho", "2", "-o", "kept.txt"),
    ],
    ids=str,
)
def test_bad_usage_harms_no_file(run, saved, words):
    files = {saved(SLIVER): SLIVER, saved("before", "kept.txt"): "before"}
    result = run("partition", *words)
    assert (result.exit_code, len(result.stderr.splitlines())) == (2, 1)
    assert {path: path.read_text() for path in Path.cwd().iterdir()} == files


@pytest.mark.parametrize("program", [cli.main, ps4.cli.main])
def test_every_command_guards_its_input_files(program):
    context = click.Context(program)
    assert {type(program.get_command(context, name)) for name in program.list_commands(context)} == {Command}


def test_a_closed_pipe_leaves_no_traceback(saved):
    table = saved(
        "name,se,sp,cov\n" + "".join(f"p{i},{','.join(row)}\n" for i, row in enumerate(rates(50, 0)))
    )
    reader, writer = os.pipe()
    os.close(reader)
    result = subprocess.run([*PROGRAM, "partition", table], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (result.returncode, result.stderr) == (141, b"")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_gets_one_message():
    with open("/dev/full", "w") as full:
        result = subprocess.run(
            [*PROGRAM, "partition", "--example", "demo"], stdout=full, stderr=subprocess.PIPE
        )
    assert (result.returncode, result.stderr) == (2, b"Error: the output: No space left on device\n")


def test_help_loads_no_heavy_library():
    code = "import sys, costspace.cli; costspace.cli.main(['--help'], standalone_mode=False); print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    ).stdout.split()
    assert "partition" in loaded
    assert {"sympy", "matplotlib", "numpy", "networkx", "hypothesis", "joblib"}.isdisjoint(loaded)
