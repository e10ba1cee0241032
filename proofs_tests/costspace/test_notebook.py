"""What a notebook needs of every result, and of the values that it passes in."""

import inspect
import pickle
import warnings
from fractions import Fraction
from io import BytesIO
from xml.etree import ElementTree

import matplotlib
import numpy as np
import pandas as pd
import pytest
from matplotlib import pyplot

import costspace as cs
from costspace.figures import fonts, plot_partition, plot_scores, plot_shares

PAIR = [cs.Predictor("A", 0.5, 1, 0.6), cs.Predictor("<b>B", 1, 0.6, 0.5)]
ON_A_STUDY = {
    cs.Study: lambda study: study,
    cs.Partition: cs.partition,
    cs.Ranking: lambda study: cs.rank_predictors(study, (10, 5, 1)),
    cs.Compromise: cs.best_compromise,
    cs.Sweep: cs.sweep,
}
ON_VARIANTS = {
    cs.Variants: lambda variants: variants,
    cs.Evaluation: cs.evaluate,
    cs.Tuning: lambda variants: cs.tune_thresholds(variants, (10, 5, 1)),
    cs.RuleMap: cs.map_rules,
    cs.Bootstrap: lambda variants: cs.bootstrap(variants, 5),
}


@pytest.mark.parametrize("kind", [*ON_A_STUDY, *ON_VARIANTS])
def test_every_result_shows_itself_and_pickles(kind):
    source = cs.Study(PAIR) if kind in ON_A_STUDY else cs.example_variants()
    result = (ON_A_STUDY | ON_VARIANTS)[kind](source)
    assert type(result) is kind
    assert kind.__name__ in dir(cs)
    assert len(repr(result)) < 100
    html = result._repr_html_()
    assert "<table" in html or "<svg" in html
    assert "<b>" not in html
    copy = pickle.loads(pickle.dumps(result))
    assert copy.to_frame().equals(result.to_frame())
    if kind is not cs.Variants:  # Variants hold arrays, and are equal only to themselves.
        assert (copy, hash(copy)) == (result, hash(result))


@pytest.mark.parametrize("kind", ON_A_STUDY)
def test_the_results_of_a_long_table_pickle_and_hash(kind, saved):
    rows = "".join(f"p{index},0.{5000 + index},0.9,0.8\n" for index in range(2500))
    result = ON_A_STUDY[kind](cs.read_study(saved("name,se,sp,coverage\n" + rows)))
    copy = pickle.loads(pickle.dumps(result))
    assert (copy, hash(copy), copy.to_frame()["name"].nunique()) == (result, hash(result), 2500)
    assert len(repr(result)) < 100


def test_a_partition_as_a_frame_and_a_picture():
    result = cs.partition(PAIR)
    assert result.to_frame().to_dict("list") == {
        "name": ["A", "<b>B"],
        "share": [0.64, 0.36],
        "exact_share": ["16/25", "9/25"],
        "region": [1, 2],
        "model": ["misc+rej"] * 2,
        "rho": [0.5] * 2,
        "coverage": ["pooled"] * 2,
    }
    assert "36% <b>B" in ElementTree.fromstring(result._repr_svg_()).itertext()


def test_every_public_signature_can_be_shown():
    functions = [getattr(module, name) for module in (cs, cs.figures) for name in module.__all__]
    assert all(inspect.signature(one) is not None for one in functions if inspect.isfunction(one))


def test_shares_and_costs_take_a_format():
    rate = cs.Predictor("A", "0.1015", "1/3").sensitivity
    assert (
        f"{10 * rate:.2f} {rate:.1%}" == "1.02 10.2%"
    )  # The float nearest 1.015 is below it, and gives 1.01.
    shares, ranking = cs.partition(PAIR).shares, cs.best(PAIR, (10, 5, 1)).ranking
    assert f"{shares['A']:.1%} {100 * shares['A']:.0f} {ranking[1].cost:.2f}" == "64.0% 64 1.90"


def test_numpy_integers_and_series():
    assert cs.best(PAIR, pd.Series({"c2": 1, "c0": 10, "c1": 5})) == cs.best(PAIR, np.array([10, 5, 1]))
    assert cs.Predictor.from_counts("A", pd.Series({"tp": 9, "fp": 4, "tn": 6, "fn": 1})).counts[:4] == (
        9,
        1,
        6,
        4,
    )
    assert cs.sweep(PAIR, grid=pd.Series([0.5, 0.1])).grid == (Fraction(1, 10), Fraction(1, 2))
    variants = cs.example_variants()
    drawn = cs.bootstrap(variants, np.int8(127), np.int64(1), jobs=np.int64(1))
    assert drawn == cs.bootstrap(variants, 127, 1)
    assert cs.tune(variants, "10,5,1", folds=np.int64(3)) == cs.tune(variants, "10,5,1", folds=3)


def test_a_percentage_means_the_same_everywhere():
    assert cs.Predictor("A", "95%", "80 %", "100%") == cs.Predictor("A", 0.95, 0.8, 1)
    assert cs.partition(PAIR, rho="10%") == cs.partition(PAIR, rho=0.1)
    assert cs.bootstrap(cs.example_variants(), 5, level="95%").level == Fraction(19, 20)
    with pytest.raises(cs.InputError, match="150% but must be from 0% to 100%"):
        cs.partition(PAIR, rho="150%")


def test_an_error_names_the_keyword_in_the_library_and_the_flag_in_a_command(run):
    with pytest.raises(cs.InputError, match="add `costs`"):
        cs.tune(cs.example_variants(), folds=5)
    assert "add --costs" in run("tune", "--example=synthetic", "--folds=5").stderr


def test_a_plot_with_no_axes_goes_to_pyplot():
    shares = pd.Series({"A": 0.25, "B": 0.75})
    assert plot_scores(shares, "AUC").figure is pyplot.gcf()
    assert plot_shares(shares).get_yticklabels()[0].get_text() == "B"
    pyplot.close("all")


@pytest.fixture
def only_matplotlibs_fonts(monkeypatch):
    own = [font for font in fonts.fontManager.ttflist if font.fname.startswith(matplotlib.get_data_path())]
    monkeypatch.setattr(fonts.fontManager, "ttflist", own)
    fonts._family_with.cache_clear()
    fonts._note_missing_font.cache_clear()
    yield
    fonts._family_with.cache_clear()


def test_names_in_other_scripts_give_one_note_and_no_warnings(caplog, only_matplotlibs_fonts):
    """Of matplotlib's fonts, only STIX has the script letter, and none has the Chinese characters."""
    names = "\u4e88\u6e2c \u062a\u0648\u0642\u0639 \u210a", "B\u0378"
    result = cs.partition([cs.Predictor(names[0], 0.8, 0.9), cs.Predictor(names[1], 0.9, 0.6)])
    with warnings.catch_warnings(action="error"):
        for ax in (plot_partition(result), plot_shares(result.shares)):
            for form in ("png", "svg", "pdf"):
                ax.figure.savefig(BytesIO(), format=form)
    assert ax.get_yticklabels()[0].get_text().endswith("\u210a")
    assert len(caplog.records) == 1
    assert "no installed font" in caplog.text
    pyplot.close("all")
