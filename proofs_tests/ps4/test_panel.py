"""Enrichment, several targets, other evidence, a panel's rules, and the record."""

import io
import json
import pickle
import random
from fractions import Fraction

import openpyxl
import pytest

import ps4 as library
from proofs_tests.ps4.test_alleles import calc
from ps4 import assess, classify, evidence


def test_enrichment_multiplies_the_target_of_association_alone(ps4, batch):
    wanted = f"{evidence(20, 187642, 5, 173824, '9.86', 1).points:.6f}"
    options = "--association", 4, "--enrichment"
    found = calc(ps4, "20/187642", "5/173824", *options, "2.465")
    table = "cases,controls,f\n20/187642,5/173824,2.465"
    rows = [found, batch(table, *options, "f").rows[0], batch(table, *options, "2.465").rows[0]]
    assert [f"{float(row['points']):.6f}" for row in rows] == [wanted] * 3
    total = calc(ps4, "4/46000", "1/43000", "20/187642", "5/173824", *options, 1, "--enrichment", "2.465")
    assert (f"{float(total['applied_points']):.6f}", len(total["studies"])) == ("5.025360", 2)


def test_the_papers_two_models_of_penetrance(ps4, batch):
    """The paper gives no evidence at a target of 4, and an LR of 5.5 at 2."""
    options = "--association", 4, "--association", 2
    high, reduced = calc(ps4, "12/10000", "6/10000", *options)["targets"]
    assert (high["strength"], round(float(reduced["lr"]), 1)) == ("none", 5.5)
    [row] = batch("cases,controls\n12/10000,6/10000", *options).rows
    assert (row["strength"], row["strength_at_2"]) == ("none", "pathogenic_moderate")


@pytest.mark.parametrize(
    ("studies", "enrichment", "lower"),
    [
        (["120/10000 55/10000"], None, "2"),
        (["400/10000 100/10000"], 2, "2"),
        (["40/10000 20/10000", "45/10100 20/10100", "38/10002 21/10002"], None, "2"),
    ],
)
def test_an_intermediate_effect_names_a_target_that_the_counts_fit(studies, enrichment, lower):
    assert assess(studies, enrichment=enrichment).try_association == Fraction(lower)
    again = assess(studies, [5, lower], enrichment=enrichment)
    assert (again.results[1].withheld, again.try_association) == (None, None)


def test_no_target_under_two_is_advised():
    result = assess(["5000/60000 4000/53000"])
    assert (result.evidence.withheld, result.try_association) == ("intermediate_effect", None)


@pytest.mark.parametrize(
    ("other", "name"),
    [
        (10, "pathogenic"),
        ("9.99", "likely_pathogenic"),
        (6, "likely_pathogenic"),
        ("5.999999999999999999999999999999999999999999999", "uncertain"),
        ("-0.5", "uncertain"),
        (-1, "likely_benign"),
        ("-6.9", "likely_benign"),
        (-7, "benign"),
    ],
)
def test_classes_go_by_exact_points(other, name):
    assert classify(evidence(0, 100, 0, 100), other).classification == name
    capped = assess(["100/10000 2/10000"], max_points="4.1", other_points=Fraction(other) - Fraction("4.1"))
    assert capped.classification.classification == name


def test_the_posterior_is_that_of_the_applied_points(batch):
    odds = Fraction(52, 25) ** 6 / 9
    total = assess(["100/10000 2/10000"], max_points=4, other_points=2).classification
    assert float(total.posterior) == pytest.approx(float(odds / (1 + odds)), rel=1e-15)
    assert 0 < classify(evidence(4000, 60000, 4000, 53000), 0).posterior < 1e-320
    known, blank = batch(
        "cases,controls,p\n10/10000,2/10000,2\n10/10000,2/10000,", "--other-points", "p"
    ).rows
    assert (known["total_points"], known["classification"]) == ("6.671702328", "likely_pathogenic")
    assert (blank["classification"], blank["strength"]) == ("", "pathogenic_strong")


def test_a_panels_rules_only_lower_the_evidence():
    rng = random.Random(0)
    for _ in range(300):
        study = rng.randint(0, 12), rng.randint(500, 9000), rng.randint(0, 12), rng.randint(500, 9000)
        least, most = rng.randint(0, 6), rng.choice([0, 1, 2.5, 4, 8])
        plain = float(evidence(*study).applied_points)
        carriers = study[0] if plain > 0 else study[0] + study[2]
        wanted = 0 if carriers < least else max(-most, min(most, plain))
        ruled = assess([study], min_carriers=least, max_points=most).evidence
        assert (float(ruled.applied_points), ruled.capped) == (
            wanted,
            carriers >= least and abs(plain) > most,
        )


def test_the_rules_are_recorded(ps4, batch):
    options = "--min-carriers", 3, "--max-points", 4
    found = calc(ps4, "2/1000", "0/100000", *options)
    assert (found["withheld"], found["min_carriers"], found["max_points"]) == ("too_few_carriers", 3, "4")
    [row] = batch("cases,controls\n20/10000,2/10000", *options).rows
    assert (row["strength"], row["capped"]) == ("pathogenic_strong", "true")
    assert row["settings"].endswith("min_carriers=3; max_points=4")
    record = json.loads(batch("cases,controls\n2/100,2/100", *options, "--format", "json").stdout)
    assert record["settings"] == {"min_carriers": "3", "max_points": "4"}
    assert "without a sign" in ps4("calc", "1/10", "1/10", "--max-points", -4).stderr


def test_calc_ends_with_the_record(ps4):
    record = ps4("calc", "2/2000", "200/800000", "--variant", "G c.1A>G").stdout.splitlines()[-1]
    assert record == (
        "G c.1A>G was seen in 2/2,000 cases and 200/800,000 controls. The PS4 evidence is supporting, towards "
        "pathogenic (1.27 points, limited by the exact conditional test; LR 36.9 and 4.93 points by the published "
        "formula) for an odds ratio of at least 5 against at most 1, by the likelihood ratio of Rowlands et al. "
        f"(2024) within an exact test's limit (noncarriers model; index case not counted; ps4 {library.__version__})."
    )


def test_calc_does_not_count_controls_twice(ps4, tmp_path):
    labs = "5/1000", "12/807162", "3/2000", "12/807162"
    assert "give --shared-controls" in ps4("calc", *labs).stderr
    assert calc(ps4, *labs, "--shared-controls")["points"] == calc(ps4, "8/3000", "12/807162")["points"]
    ps4("calc", *labs, "--independent", "--plot", tmp_path / "forest.svg")
    assert "Mantel-Haenszel" in (tmp_path / "forest.svg").read_text()


def test_new_results_pickle_hash_and_show_themselves():
    one = assess(["20/10000 2/10000", "3/500 0/900"], [4, 2], max_points=4, other_points=1, variant="<b>")
    for result in (one, one.evidence, one.classification, library.plan(50, 50, frequency=0.1, odds_ratio=2)):
        copy = pickle.loads(pickle.dumps(result))
        assert (copy, hash(copy)) == (result, hash(result))
        assert "<table>" in result._repr_html_() and "<b>" not in result._repr_html_()
        assert copy.to_frame().equals(result.to_frame())


def book(**sheets):
    workbook, data = openpyxl.Workbook(), io.BytesIO()
    workbook.active.append(["Counts by gene"])
    for name, text in sheets.items():
        sheet = workbook.create_sheet(name)
        sheet.sheet_state = "hidden" if name == "old" else "visible"
        for line in text.splitlines():
            sheet.append(line.split(","))
    workbook.save(data)
    return data.getvalue()


def test_a_sheet_for_each_gene_runs_in_one_go(batch):
    gene = "v,cases,controls\nc.1A>G,{}/10000,2/10000"
    data = book(BRCA1=gene.format(10), BRCA2=gene.format(2), old=gene.format(5))
    for options in ([], ["--combine", "v"]):
        result = batch(data, *options)
        found = [(row["sheet"], row["strength"]) for row in result.rows]
        assert found == [("BRCA1", "pathogenic_strong"), ("BRCA2", "benign_moderate")]
        assert "sheet 'BRCA2'" in result.stderr and "no table of counts: 'Sheet'" in result.stderr


def test_sheets_whose_columns_differ_are_refused_until_asked_for(batch):
    data = book(A="v,cases,controls\nx,1/10,1/10", B="note,controls,cases\nnew,2/10,3/10")
    assert "choose one with --sheet, or give --all-sheets" in batch(data).stderr
    found = [(row["v"], row["note"], row["cases"]) for row in batch(data, "--all-sheets").rows]
    assert found == [("x", "", "1/10"), ("", "new", "3/10")]
