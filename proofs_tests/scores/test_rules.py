"""Presets, bands, votes, rules that depend on a field, groups and intervals."""

import csv
import io
from fractions import Fraction
from itertools import product

import pytest

from costspace import (
    InputError,
    Rule,
    evaluate,
    example_variants,
    read_rules,
    read_study,
    read_variants,
    tune,
)
from costspace.scores.bands import BandCounts
from costspace.scores.intervals import rate_interval, ratio_interval
from costspace.scores.rules import EXAMPLES
from proofs_tests.scores import oracle
from proofs_tests.scores.test_cells import table


def columns_used(*titles, rules="clingen"):
    rows = [("y", *titles), ("P", *"1" * len(titles)), ("B", *"0" * len(titles))]
    sample = read_variants(table(" / ".join(map(",".join, rows))), "y", rules).sample
    return {rule.predictor: rule.column for rule in sample.rules}, sample.absent


@pytest.mark.parametrize(("preset", "size"), [("clingen", 16), ("pejaver2022", 13)])
def test_a_preset_uses_what_is_there_and_lists_the_rest(preset, size):
    used, absent = columns_used("REVEL_score", rules=preset)
    assert (used, len(absent)) == ({"REVEL": "REVEL_score"}, size - 1)


def test_dbnsfp_comes_first_and_a_near_namesake_never():
    namesakes = (
        "REVEL_rankscore BayesDel_addAF_score BayesDel CADD CADD_raw Polyphen2_HDIV_score MutPred_score VEST3_score "
        "SIFT4G_score fathmm-MKL_coding_score VARITY_ER_score VARITY_R_LOO_score EA_AF phyloP30way_mammalian GERP++_NR"
    )
    used, _ = columns_used(*namesakes.split(), "SIFT", "SIFT_score", "am_pathogenicity", "revel.score")
    assert used == {"REVEL": "REVEL_score", "SIFT": "SIFT_score", "AlphaMissense": "am_pathogenicity"}


def test_a_predictor_that_one_file_lacks_is_listed():
    files = table("y,REVEL,SIFT / P,0.9,0"), table("y,REVEL_score / B,0.1")
    variants = read_variants(files, "y", "clingen")
    assert ([one.name for one in variants.predictors], "SIFT" in variants.sample.absent) == (["REVEL"], True)


def test_a_strength_moves_the_thresholds():
    sides = {
        rule.predictor: (str(rule.benign_if), str(rule.pathogenic_if))
        for rule in read_rules("clingen", strength="strong")
    }
    assert (sides["REVEL"], sides["ESM1b"]) == (("<=0.016", ">=0.932"), ("None", "<=-24"))
    variants = read_variants(table("y,REVEL,SIFT / P,0.9,0 / B,0.01,1"), "y", "clingen", strength="strong")
    assert [one.counts for one in evaluate(variants).predictors] == [(0, 0, 1, 0, 1, 0)]
    assert "no band of that strength" in variants.sample.absent["SIFT"]


def test_a_score_is_in_the_farthest_band_that_it_reaches(run, saved):
    path = saved("y,SIFT\nP,0\nP,0.001\nP,0.0005\nP,0.05\nP,.\nB,0\nB,0.08\nB,0.327\nB,1\nB,0.001\nB,0.9\n")
    output = run("evaluate", path, "--label=y", "--rules=clingen", "--bands", "--format=csv").stdout
    found = [
        (row["points"], row["pathogenic"], row["benign"], row["ratio"])
        for row in csv.DictReader(io.StringIO(output))
    ]
    assert found == [
        ("-2", "0", "3", "0"),
        ("-1", "0", "1", "0"),
        ("0", "1", "0", ""),
        ("1", "2", "1", "3"),
        ("2", "1", "1", "1.5"),
    ]


@pytest.mark.parametrize(
    ("points", "counts", "ratio", "verdict"),
    [(1, (1137, 397), "4.16", "holds"), (2, (2697, 325), "12.05", "holds"), (4, (2182, 43), "73.7", "holds"),
     (2, (1137, 397), "4.16", "falls short"), (-1, (1137, 397), "4.16", "falls short"), (-8, (0, 19), "0", "unsure")],
)  # fmt: skip
def test_the_bands_of_revel_on_the_clinvar_sets(points, counts, ratio, verdict):
    band = BandCounts(points, None, *counts, 8258, 11994)
    assert (f"{float(band.ratio):.4g}", band.verdict) == (ratio, verdict)


def test_bands_out_of_order_are_refused():
    with pytest.raises(InputError, match="'A' at 1 and 2 points are out of order"):
        read_rules(table("tool,points,if / A,1,>=0.8 / a,2,>=0.7"))


@pytest.mark.parametrize("counts", [(0, 9), (9, 9), (81, 263), (1, 10**6)])
def test_the_interval_of_a_rate_is_scipys(counts):
    expected = pytest.importorskip("scipy.stats").binomtest(*counts).proportion_ci(method="wilson")
    assert list(map(float, rate_interval(*counts))) == pytest.approx(list(expected), rel=1e-5)


@pytest.mark.parametrize(
    "counts", [(36, 40, 16, 80), (0, 30, 5, 20), (7, 7, 0, 9), (5, 5, 8, 8), (2182, 8258, 43, 11994)]
)
def test_pearsons_statistic_is_critical_at_the_ends_of_a_ratios_interval(counts):
    optimize, stats = map(pytest.importorskip, ("scipy.optimize", "scipy.stats"))
    x, m, y, n = counts
    ends = [float(end) for end in ratio_interval(*counts) if end]
    assert len(ends) == bool(x) + bool(y)
    for ratio in ends:
        fit = optimize.minimize_scalar(
            lambda p, r=ratio: -stats.binom.logpmf(x, m, r * p) - stats.binom.logpmf(y, n, p),
            bounds=(0, min(1, 1 / ratio)),
            options={"xatol": 1e-12},
        ).x
        statistic = sum(
            (k - size * p) ** 2 / (size * p * (1 - p)) for k, size, p in ((x, m, ratio * fit), (y, n, fit))
        )
        assert statistic == pytest.approx(stats.chi2.ppf(0.95, 1), rel=1e-3)


@pytest.mark.parametrize("needed", [1, 2, 3])
def test_a_vote_calls_when_enough_voters_do_and_too_few_oppose(needed):
    ballots = list(product("DTX.", repeat=3))
    rows = " / ".join(f"{number % 2},{','.join(cast)}" for number, cast in enumerate(ballots))
    rules = [Rule(name, name, "=T", "=D") for name in "abc"]
    variants = read_variants(
        table(f"y,a,b,c / {rows}"), "y", rules, votes=f"{needed} of a, B, c", exclude=list("abc")
    )
    enough = [(cast.count("D") >= needed, cast.count("T") >= needed) for cast in ballots]
    expected = oracle.counted([n % 2 == 1 for n in range(64)], [None if d == t else d for d, t in enough])
    assert [one.counts for one in evaluate(variants).predictors] == [expected]


def test_a_variant_takes_the_first_rule_that_is_for_it():
    rules = (
        "tool→benign_if→pathogenic_if→vote→when / a→<0.5→>=0.5 / b→=N→=D / c→=N→=D"
        " / G→→→all of a, b→place<=1959 / G→→→all of a, c→place>=1000"
    )
    rows = "y,place,a,b,c / P,1959/3056,0.9,D,N / P,1960-1961,0.9,D,N / B,2000,0.1,D,N / B,.,0.1,N,N"
    guideline = evaluate(read_variants(table(rows), "y", table(rules))).predictors[-1]
    assert (guideline.name, guideline.counts, guideline.missing_benign) == ("G", (1, 0, 1, 0, 1, 1), 1)


def test_tuning_needs_only_a_column_and_a_direction():
    bare = tune(example_variants(rules=[Rule("Gamma", "gamma_score", direction="low")]), (10, 5, 1))
    full = tune(example_variants(exclude=["Alpha", "Beta", "Delta"]), (10, 5, 1))
    assert (bare.ranking[0].rule, bare.ranking[0].counts) == (full.ranking[0].rule, full.ranking[0].counts)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (("--vote", "4 of Alpha, Beta"), "must need from 1 to 2"),
        (("--vote", "2 of Alpha, alpha"), "named twice"),
        (("--vote", "2 of Alpha, Omega"), "'Omega' does not name one predictor"),
        (("--exclude", "Omega"), "'Omega' does not name one predictor"),
        (("--strength", "strong"), "--strength needs rules with bands"),
        (("--bands",), "--bands needs rules with bands"),
        (("--score", "alpha_score=up"), "'up' is not high or low"),
        (("--filter", "gene"), "is not a condition"),
        (("--filter", "gene=TP53"), "no row has: 'gene=TP53'"),
        (("--filter", "gene<3"), "line 3, column 'gene': 'GENE3' is not a number"),
    ],
)
def test_bad_options(run, words, message):
    result = run("evaluate", "--example=synthetic", *words)
    assert (result.exit_code, message in result.stderr) == (2, True)


def test_each_group_has_its_own_counts(run):
    output = run("evaluate", "--example=synthetic", "--by=gene", "--format=csv").stdout
    rows = list(csv.reader(io.StringIO(output)))[1:]
    assert len(rows) == 12
    for gene, name, *counts in rows:
        assert tuple(map(int, counts[:6])) == oracle.counts(
            [row for row in oracle.ROWS if row["gene"] == gene], *oracle.RULES[name]
        )


def test_small_groups_shared_variants_and_nearby_genes():
    rows = "id,y,panel,REVEL / a,P,X;Y,0.9 / a,P,nearby,. / b,B,X,0.1 / c,B,.,0.1 / d,B,Z,."
    result = evaluate(read_variants(table(rows), "y", "clingen", by="panel", columns={"variant": "id"}))
    sizes = {name: (group.sample.pathogenic, group.sample.benign) for name, group in result.groups.items()}
    assert sizes == {"(none)": (0, 1), "X": (1, 1), "Y": (1, 0), "Z": (0, 1)}
    assert result.to_frame()["panel"].tolist() == list(sizes)


def test_the_intervals_do_not_disturb_a_table_of_counts(run):
    run("evaluate", "--example=synthetic", "-o", "counts.csv")
    assert read_study("counts.csv").predictors[0].sensitivity == Fraction(89, 94)


def test_a_group_of_one_class_does_not_stop_the_figure(run, saved, tmp_path):
    path = saved((EXAMPLES / "synthetic.csv").read_text() + "v999,TINY,Benign,0.1,.,0.5,T\n")
    words = "--label=label", "--rules", EXAMPLES / "synthetic_rules.tsv", "--agree", "Alpha", "Beta"
    assert "TINY" in run("evaluate", path, *words, "--by=gene", "--plot=genes.svg").stdout
    assert "GENE2" in (tmp_path / "genes.svg").read_text()


def test_a_presets_column_of_words_says_how_to_go_on():
    with pytest.raises(InputError, match=r"'tolerated' is not a number.*exclude='SIFT'"):
        read_variants(table("y,SIFT,REVEL / B,tolerated,0.1 / P,deleterious,0.9"), "y", "clingen")
