from itertools import combinations
from pathlib import Path

import pytest
from matplotlib.colors import to_hex
from matplotlib.figure import Figure

from costspace import Predictor, example, partition, sweep
from costspace.figures import plot_partition, plot_shares, plot_sweep
from costspace.figures.layouts import partition_figure
from proofs_tests.inputs import rates

SYNTHETIC = "--example=synthetic"
DEMO = "--example=demo"


@pytest.mark.parametrize(
    ("words", "text"),
    [
        (("partition", DEMO, "--where=c0>c1"), "c0&gt;c1"),
        (("partition", DEMO, "--model=misc"), "Expected cost, where"),
        (("partition", DEMO, "--figure=faces"), "MutPred  6.780%"),
        (("partition", DEMO, "--figure=models"), "VEST  95.96%"),
        (("partition", "--example=pejaver", "--figure=shares"), "MCC"),
        (("sweep", DEMO), "Frequency of pathogenic variants"),
        (("sweep", DEMO, "--figure=partitions", "--rho=0", "--rho=0.3"), "30% pathogenic"),
        (("sweep", DEMO, "--figure=partitions", "--model=misc"), "0.001"),
        (("evaluate", SYNTHETIC), "AUC"),
        (("tune", SYNTHETIC), "coverage counted in each class"),
        (("bootstrap", SYNTHETIC, "--resamples=20"), "95% intervals from 20 resamples"),
    ],
)
def test_each_figure(run, words, text):
    assert run(*words, "--plot", "figure.svg").exit_code == 0
    assert text in Path("figure.svg").read_text()


@pytest.mark.parametrize(("name", "start"), [("a.png", b"\x89PNG"), ("a.PDF", b"%PDF")])
def test_formats(run, name, start):
    run("partition", "--figure=shares", DEMO, "--plot", name)
    assert Path(name).read_bytes().startswith(start)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (("partition", DEMO, "--plot=a.gif"), "must end in .png, .svg or .pdf"),
        (("sweep", DEMO, "--figure=curves"), "--figure needs --plot"),
        (("tune", SYNTHETIC, "--costs=1,1,1", "--plot=a.png"), "leave out --costs"),
    ],
)
def test_bad_arguments(run, words, message):
    result = run(*words)
    assert (result.exit_code, message in result.stderr, list(Path().iterdir())) == (2, True, [])


def test_the_regions_are_drawn_where_they_are():
    ax = Figure().add_subplot()
    result = partition([Predictor("A", 0.5, 1, 0.6), Predictor("B", 1, 0.6, 0.5)], "0.1")
    assert plot_partition(result, ax) is ax
    assert ax.collections[1].get_paths()[0].vertices[:3].tolist() == [[10 / 13, 0], [1, 0], [6 / 7, 1 / 7]]


def test_a_predictor_keeps_its_colour():
    study = example("pejaver")
    regions = plot_partition(partition(study.predictors[::-1], 0.9, baselines=True)).get_legend()
    curves = plot_sweep(sweep(study, "misc")).get_legend()
    bars = plot_shares(partition(study).shares)
    found = [
        {
            t.get_text().split()[0]: to_hex(h.get_facecolor())
            for t, h in zip(regions.texts, regions.legend_handles, strict=True)
        },
        {
            t.get_text(): to_hex(h.get_color())
            for t, h in zip(curves.texts, curves.legend_handles, strict=True)
        },
        {
            t.get_text(): to_hex(b.get_facecolor())
            for t, b in zip(bars.get_yticklabels(), bars.patches, strict=True)
        },
    ]
    for first, second in combinations(found, 2):
        assert {first[name] == second[name] for name in first.keys() & second.keys()} == {True}


@pytest.mark.parametrize("model", ["misc", "misc+rej"])
def test_long_and_odd_names_stay_text_and_the_legend_is_whole(model):
    names = [f"_$\\frac{{{number}$ <b>a very long name for one predictor</b>" for number in range(50)]
    result = partition(
        [Predictor(name, *row) for name, row in zip(names, rates(50, 1), strict=True)], model=model
    )
    figure = partition_figure(result)
    figure.draw_without_rendering()
    legend = figure.axes[0].get_legend()
    assert len(legend.texts) == len(result.regions) + 1  # The last is for using no predictor.
    assert all(figure.bbox.contains(*corner) for corner in legend.get_window_extent().corners())


def test_reproduce_writes_its_figures(run):
    assert run("reproduce", "-o", "paper").exit_code == 0
    assert {"comparison.txt", "section-2.5.png", "demo-misc-shares.png"} < {
        p.name for p in Path("paper").iterdir()
    }
