"""Costs as ranges, and the maps that zoom to them."""

import json
from fractions import Fraction
from itertools import product

import pytest
from matplotlib.figure import Figure
from matplotlib.image import imread
from matplotlib.patches import PathPatch

from costspace import best, bootstrap, example, example_variants, partition, sweep, tune
from costspace.figures import plot_partition, plot_rule_map, plot_shares
from exactgeom import convex_hull

RANGES = "20..100,5..10,1"
SAME = ["20*c2 <= c0 <= 100*c2", "5*c2 <= c1 <= 10*c2"]


@pytest.mark.parametrize(
    "ends", [((20, 100), (5, 10), (1, 1)), ((20, 100), (5, 10), (1, 2)), ((0, 3), (1, 2), (0, 1))]
)
def test_the_space_is_the_hull_of_the_scaled_corners(ends):
    corners = [(Fraction(a, a + b + c), Fraction(b, a + b + c)) for a, b, c in product(*ends)]
    assert partition(example("demo"), costs=ends).pricing.space == convex_hull(corners).polygon


def test_ranges_are_taken_wherever_constraints_are():
    study, variants = example("pejaver"), example_variants()
    for answer in (
        lambda **within: partition(study, 0.1, **within).regions,
        lambda **within: best(study, **within).ranking,
        lambda **within: sweep(study, grid=[0.1], **within).table,
        lambda **within: tune(variants, **within).regions,
        lambda **within: bootstrap(variants, 5, **within).predictors,
    ):
        assert answer(costs=RANGES) == answer(where=SAME)


@pytest.mark.parametrize("costs", ["2..9,1", "2..9,1,1"])
def test_without_a_cost_of_no_call_ranges_are_an_interval(costs):
    space = partition(example("demo"), model="misc", costs=costs).pricing.space
    assert {x for x, _ in space.vertices} == {Fraction(1, 10), Fraction(1, 3)}


def test_a_saved_result_with_ranges_is_verified_and_reported(run, tmp_path):
    run("partition", "--example", "demo", "--costs", RANGES, "-o", "a.json", "--report", "a.html")
    assert json.loads((tmp_path / "a.json").read_text())["where"] == [RANGES]
    assert run("verify", "a.json").exit_code == 0
    assert "variant 20 to 100" in (tmp_path / "a.html").read_text()


@pytest.mark.parametrize(
    ("costs", "words"),
    [
        ("10,5,1", "takes ranges"),
        ("20..100,5,1", "fixes a ratio"),
        ("5..5,1,1", "fixes a ratio"),
        ("100..20,5..6,1", "from the lower cost to the higher"),
        ("1...2,1..2,1", "is not a range"),
        ("1..,1..2,1", "the value is missing"),
        ("1..2,1..2", "give its cost too"),
        ("1..2", "give c0"),
    ],
)
def test_bad_ranges(run, costs, words):
    result = run("partition", "--example", "demo", "--costs", costs)
    assert result.exit_code == 2
    assert words in result.stderr


def test_a_map_zooms_and_shows_where_no_predictor_is_cheapest():
    result = partition(example("pejaver"), 0.1, costs=RANGES)
    ax = plot_partition(result, Figure().add_subplot())
    assert (ax.get_xlim(), ax.get_ylim()) == ((20, 100), (5, 10))
    [veil] = (patch.get_path() for patch in ax.patches if isinstance(patch, PathPatch))
    for costs in ((21, 5.1, 1), (60, 7, 1), (99, 9.9, 1)):
        assert veil.contains_point(costs[:2]) == best(example("pejaver"), costs, rho=0.1).baseline_wins
    assert ">100<" in result._repr_svg_()
    narrow = plot_partition(partition(example("demo"), where="c0 >= 9*(c1 + c2)"), Figure().add_subplot())
    assert (narrow.get_xlim(), narrow.get_ylim()) == ((0.9, 1), (0, 0.1))


def test_a_rule_map_joins_the_cells_of_each_predictor():
    result = tune(example_variants(), where="c0 >= c1 >= c2")
    for (name,), outline in result.outlines.items():
        assert outline.area == result.shares[name] * result.pricing.space.area
        assert all(outline.locate(region.polygon.centroid) == 1 for region in result.by_name[name])
    ax = plot_rule_map(result, Figure().add_subplot())
    assert sum(isinstance(patch, PathPatch) and not patch.get_fill() for patch in ax.patches) == 3


def test_a_bar_is_labelled_with_its_interval():
    ax = plot_shares({"A": 0}, Figure().add_subplot(), intervals={"A": (0, Fraction(2, 5))})
    assert ax.texts[0].get_text() == "0% (0% to 40%)"


def test_figures_have_the_resolution_asked_for_and_keep_their_text(run, tmp_path):
    for words in (["a.png", "--dpi", 60], ["b.png"], ["c.svg"], ["d.pdf"]):
        run("partition", "--example", "demo", "--plot", *words)
    assert len(imread(tmp_path / "b.png")) == 5 * len(imread(tmp_path / "a.png"))
    assert ">No call counts as a cost</text>" in (tmp_path / "c.svg").read_text()
    assert b"/FontFile2" in (tmp_path / "d.pdf").read_bytes()
    assert "--dpi needs --plot" in run("partition", "--example", "demo", "--dpi", 100).stderr
