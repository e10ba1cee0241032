"""Files that version 0.1.0 wrote, which every later version must read. They are never written again.

The counts and rules are those of the synthetic example, and the partitions those of the counts and the demo.
"""

import json
from fractions import Fraction
from pathlib import Path

import pytest
from click.testing import CliRunner

from costspace import example_variants, partition, read_rules, read_study, tune, verify
from proofs_tests.scores import oracle
from ps4.cli import main as ps4

FOLDER = Path(__file__).parent / "fixtures" / "release-0.1.0"


@pytest.mark.parametrize("kind", ["misc", "pooled", "per-class", "where"])
def test_a_partition_verifies(kind):
    assert verify(FOLDER / f"partition-{kind}.json") is None


@pytest.mark.parametrize("coverage", ["pooled", "per-class"])
def test_counts_give_the_shares_that_they_gave(coverage):
    study = read_study(FOLDER / "counts.csv")
    assert {one.name: one.counts for one in study.predictors} == {
        name: oracle.counts(oracle.ROWS, *rule) for name, rule in oracle.RULES.items()
    }
    record = json.loads((FOLDER / f"partition-{coverage}.json").read_text())
    regions = partition(study, record["rho"], coverage=coverage).regions
    assert [(list(one.winners), one.share) for one in regions] == [
        (one["winners"], Fraction(one["share"])) for one in record["regions"]
    ]


def test_tuned_rules_are_read_and_are_still_the_cheapest():
    rules = read_rules(FOLDER / "rules.csv")
    assert [(rule.predictor, str(rule.benign_if), str(rule.pathogenic_if)) for rule in rules] == [
        ("Beta", "<=-0.7", ">=0.8"),
        ("Alpha", "<=0.3", ">=0.67"),
        ("Gamma", ">=0.61", "<=0.29"),
        ("Delta", "=T", "=D"),
    ]
    assert all(one.cost == one.own_cost for one in tune(example_variants(rules=rules), "10,5,1").ranking)


def test_the_saved_input_of_a_costspace_audit_replays(run):
    words = "--command", "sh -c 'echo A,1' {}", "--input", FOLDER / "costspace-audit.config"
    result = run("audit", *words)
    assert (result.exit_code, "B should have 0.677419 but has 0" in result.stdout) == (1, True)


def test_the_saved_input_of_a_ps4_audit_replays():
    command = "sh -c 'echo 1' {cases} {total_cases} {controls} {total_controls}"
    result = CliRunner().invoke(
        ps4, ["audit", "--command", command, "--input", str(FOLDER / "ps4-audit.csv")]
    )
    assert (result.exit_code, "the LR should be 0.3333333" in result.stdout) == (1, True)
