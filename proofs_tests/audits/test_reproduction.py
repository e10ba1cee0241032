"""`costspace reproduce`."""

import csv
import json
from copy import replace
from fractions import Fraction

import pytest
from click.testing import CliRunner

from costspace import Predictor, example
from costspace.cli import main
from costspace.reports import reproduction


def run(*flags):
    return CliRunner().invoke(main, ["reproduce", *flags], catch_exceptions=False)


def test_the_partitions_have_the_shares_found_by_independent_clipping():
    shares = {source: one.shares for source, one in reproduction.paper_partitions().items()}
    assert shares["demo-misc"]["CADD"] == Fraction(4, 99)
    assert shares["demo-misc-rej"]["VEST"] == Fraction("981824538112320250000/1355964874068399515397")
    assert shares["section-2.5"]["BayesDel"] == Fraction(
        "35536775005236245441500000/44991663330503770708820571"
    )


def test_the_report_states_the_recipe_and_the_gaps(tmp_path):
    result = run("-o", str(tmp_path / "new" / "folder"))
    assert result.exit_code == 0
    assert (tmp_path / "new" / "folder" / "comparison.txt").read_text(encoding="utf-8") == result.stdout
    for text in (
        "22 of 22 published values match",
        "78.985",
        "inferred",
        "Supplementary Table S1",
        "Section 2.6",
    ):
        assert text in " ".join(result.stdout.split())


def test_csv_and_json_set_the_same_values_side_by_side():
    rows = list(csv.DictReader(run("--format=csv").stdout.splitlines()))
    values = json.loads(run("--format=json").stdout)["values"]
    assert [row["published"] for row in rows] == [value["published"] for value in values]
    assert {"quantity": "predictors that win", "published": "7", "computed": "7"}.items() <= values[
        -1
    ].items()


@pytest.mark.parametrize("form", ["text", "json", "csv"])
def test_other_counts_give_a_mismatch(monkeypatch, form):
    def altered(name):
        study = example(name)
        worse = Predictor.from_counts("BayesDel", (6000, 950, 8841, 912, 1542, 2703))
        return replace(
            study, predictors=[worse if one.name == worse.name else one for one in study.predictors]
        )

    monkeypatch.setattr(reproduction, "example", altered)
    result = run(f"--format={form}")
    assert result.exit_code == 1 and ('"matches": false' if form == "json" else "NO") in result.stdout
