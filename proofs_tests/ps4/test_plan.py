"""A plan's chances against sums over every table in exact fractions."""

import json
from collections import Counter
from fractions import Fraction
from math import comb, floor

import pytest

from ps4 import InputError, evidence, plan


def every_table(cases, controls, frequency, odds_ratio):
    odds = odds_ratio * frequency / (1 - frequency)
    share, chances = odds / (1 + odds), Counter()
    for k in range(cases + 1):
        for m in range(controls + 1):
            strength = (
                evidence(k, cases, m, controls, digits=3).strength if k < cases and m < controls else "none"
            )
            chance = comb(cases, k) * share**k * (1 - share) ** (cases - k)
            chances[strength] += chance * comb(controls, m) * frequency**m * (1 - frequency) ** (controls - m)
    return chances


@pytest.mark.parametrize(
    ("cases", "controls", "frequency", "odds_ratio", "decimals"),
    [(30, 40, "1/20", 6, 12), (25, 25, "1/4", 1, 4), (2, 3, "1/2", 1, 4), (1, 1, "9/10", 3, 2)],
)
def test_every_digit_of_a_chance_is_right(cases, controls, frequency, odds_ratio, decimals):
    exact, scale = every_table(cases, controls, Fraction(frequency), odds_ratio), 10**decimals
    found = plan(cases, controls, frequency=frequency, odds_ratio=odds_ratio, decimals=decimals).chances
    assert found == {name: Fraction(floor(exact[name] * scale + Fraction(1, 2)), scale) for name in found}


@pytest.mark.parametrize(("odds_ratio", "towards"), [(12, "pathogenic"), (1, "benign")])
def test_the_cases_needed_reach_the_power_and_one_fewer_do_not(odds_ratio, towards):
    needed = plan(10, 40, frequency="1/10", odds_ratio=odds_ratio, power="60%").cases_needed

    def power(cases):
        chances = every_table(cases, 40, Fraction(1, 10), odds_ratio)
        return chances[f"{towards}_strong"] + chances[f"{towards}_very_strong"]

    assert power(needed - 1) < Fraction(3, 5) <= power(needed)


def test_a_power_that_the_controls_cannot_give():
    found = plan(100, 5, frequency=0.01, odds_ratio=5, power=0.99)
    assert found.cases_needed is None and "no number of cases" in found.power_sentence()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"frequency": 0.2, "odds_ratio": 5}, "too common"),
        ({"frequency": 0.2}, "need both"),
        ({"frequency": 1, "odds_ratio": 5}, "between 0 and 1"),
        ({"max_case_carriers": 101}, "limit of 100"),
    ],
)
def test_refusals(options, cause):
    with pytest.raises(InputError, match=cause):
        plan(10**6, 10**6, **options)


def test_the_command_has_the_papers_scenarios(ps4, tmp_path):
    words = "plan", "--total-cases", 10000, "--total-controls", 10000
    outcomes = json.loads(ps4(*words, "--format", "json").stdout)["outcomes"]
    strengths = {(one["cases"], one["controls"]): one["strength"] for one in outcomes}
    assert [strengths[pair] for pair in ((10, 2), (5, 1), (4, 1), (10, 10))] == [
        "pathogenic_strong",
        "pathogenic_moderate",
        "pathogenic_supporting",
        "benign_very_strong",
    ]
    text = ps4(*words, "--max-points", 2, "--plot", tmp_path / "plan.svg").stdout
    assert "+2" in text and "+4" not in text and "Case carriers" in (tmp_path / "plan.svg").read_text()
