import json
from decimal import Decimal, localcontext
from fractions import Fraction

import pytest

from costspace import (
    Counts,
    InputError,
    Rule,
    evaluate,
    example_variants,
    read_rules,
    read_study,
    read_variants,
)
from costspace.scores.rules import EXAMPLES
from proofs_tests.scores import oracle, synthetic

EXAMPLE = "--example", "synthetic"


@pytest.fixture
def counts_of(saved):
    def count(rows, benign_if="<=0.2", pathogenic_if=">=0.8", **choices):
        path = saved("label,score\n" + "\n".join(rows.split()))
        rules = [Rule("A", "score", benign_if, pathogenic_if)]
        return evaluate(read_variants(path, "label", rules, **choices)).predictors[0].counts

    return count


def test_the_shipped_table_is_the_seeded_one():
    assert (EXAMPLES / "synthetic.csv").read_text() == synthetic.table()


@pytest.mark.parametrize("genes", [(), ("GENE2",), ("gene1", "GENE3")])
def test_counts_and_missing_scores(genes):
    rows = [row for row in oracle.ROWS if not genes or row["gene"] in map(str.upper, genes)]
    result = evaluate(example_variants(genes=genes))
    assert [predictor.name for predictor in result.predictors] == list(oracle.RULES)
    for predictor, rule in zip(result.predictors, oracle.RULES.values(), strict=True):
        missing = [oracle.is_pathogenic(row) for row in rows if oracle.score(row, rule[0]) is None]
        assert predictor.counts == oracle.counts(rows, *rule)
        assert (predictor.missing_pathogenic, predictor.missing_benign) == (
            missing.count(True),
            missing.count(False),
        )
        assert predictor.several_transcripts == sum(";" in row[rule[0]] for row in rows)


@pytest.mark.parametrize(("index", "direction"), [(0, 1), (1, 1), (2, -1)])
def test_auc_is_the_part_of_pairs_in_the_right_order(index, direction):
    predictor = evaluate(example_variants()).predictors[index]
    scored = [(oracle.is_pathogenic(row), oracle.score(row, predictor.rule.column)) for row in oracle.ROWS]
    sick, well = (
        [direction * s for truth, s in scored if truth == side and s is not None] for side in (1, 0)
    )
    halves = sum((p > b) + (p >= b) for p in sick for b in well)
    assert predictor.auc == Fraction(halves, 2 * len(sick) * len(well))


@pytest.mark.parametrize("counts", [(77, 1, 121, 5), (3, 40, 2, 19), (10**12, 7, 11, 10**9)])
def test_mcc_is_right_in_every_digit(counts):
    tp, fn, tn, fp = counts
    with localcontext(prec=60):
        value = (tp * tn - fp * fn) / Decimal((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)).sqrt()
    with localcontext(prec=25):
        assert Decimal(Counts(*counts).mcc(25)) == +value
    assert [Counts(*c).mcc() for c in ((3, 1, 3, 1), (1, 1, 1, 1), (0, 4, 5, 0))] == ["0.5", "0", None]


def test_joined_predictors_call_only_when_both_agree():
    pairs = ([oracle.call(row, *oracle.RULES[name]) for name in ("Gamma", "Delta")] for row in oracle.ROWS)
    calls = [first if first == second else None for first, second in pairs]
    joined = evaluate(example_variants(), [("gamma", "Delta")]).predictors[-1]
    assert (joined.name, joined.counts) == (
        "Gamma+Delta",
        oracle.counted(map(oracle.is_pathogenic, oracle.ROWS), calls),
    )


def test_scores_compare_as_written_and_not_as_floats(counts_of):
    rows = "1,0.80000000000000000001 1,0.8 1,8e-1 1,0.79999999999999999999 0,0.20000000000000000001 0,0.20 0,1e-400"
    assert counts_of(rows) == (3, 0, 2, 0, 1, 1)
    assert counts_of(rows, "<=0", ">0.8") == (1, 0, 0, 0, 3, 3)


def test_missing_scores_and_transcripts(counts_of):
    rows = "1,. 1,- 1,NA 1,nan 0,? 0, 0,.;. 1,0.1;.;0.9 0,0.1;0.15"
    assert counts_of(rows) == (1, 0, 1, 0, 4, 3)
    assert counts_of(rows, ">=0.8", "<=0.1") == (1, 0, 0, 1, 4, 3)


def test_direction_comes_from_the_rule_even_against_the_data(counts_of):
    assert counts_of("1,0.1 1,0.1 0,0.9") == (0, 2, 0, 1, 0, 0)


def test_labels(counts_of):
    rows = (
        "Pathogenic/Likely_pathogenic,1 Conflicting_interpretations_of_pathogenicity,1 Likely_benign,0 VUS,0"
    )
    assert counts_of(rows) == (1, 0, 1, 0, 0, 0)
    assert counts_of("1,1 -1,0 -1.0,1") == (1, 0, 1, 1, 0, 0)
    assert counts_of("5,1 1,0 1,0 3,1", pathogenic="5", benign="1", leave_out="3") == (1, 0, 2, 0, 0, 0)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("1,0.5 0,high", "line 3, column 'score': 'high' is not a number"),
        ("1,0.5 0,0.9)", r"line 3, column 'score': '0.9\)' is not a number"),
        ("1,0.5 0,1/2", "line 3, column 'score': '1/2' is not a number"),
        ("1,0.5 0,inf", "line 3, column 'score': 'inf' is not a number"),
        ("1,0.5 0,1e-999999999", "line 3, column 'score': .* past the limit"),
        ("1,0.5 0,0.5 sick,0.5", "line 4, column 'label': the label 'sick' is not known"),
        ("1,0.5 0,0.5 -1,0.5", "both 0 and -1"),
        ("1,0.5 1,0.6", "2 variants are pathogenic and 0 benign"),
        ("1,0.5 0,0.5,7", "line 3: this row has more cells than the header's 2"),
    ],
)
def test_a_bad_table_names_its_place(counts_of, rows, message):
    with pytest.raises(InputError, match=message):
        counts_of(rows)


def test_files_pool_in_spite_of_their_headers(saved):
    first, second = saved("Label,GERP++_RS\n1,5\n0,1\n", "a.csv"), saved("GERP.._RS\tlabel\n3\t1\n", "b.tsv")
    rules = [Rule("GERP", "gerp_rs", "<2", ">4")]
    assert evaluate(read_variants([first, second], "label", rules)).predictors[0].counts == (1, 0, 1, 0, 1, 0)
    with pytest.raises(InputError, match=r"fits columns 2 .* and 3"):
        read_variants(saved("label,GERP++_RS,GERP.._RS\n1,1,1\n"), "label", rules)
    with pytest.raises(InputError, match="given twice"):
        read_variants([first, first], "label", rules)


def test_the_preset():
    rules = {rule.predictor: rule for rule in read_rules("pejaver2022")}
    assert len(rules) == 13
    assert [name for name, rule in rules.items() if rule.direction < 0] == ["FATHMM", "SIFT"]
    assert (rules["GERP++"].pathogenic_if, rules["MPC"].benign_if) == (None, None)


def test_the_csv_is_a_table_of_counts(run):
    result = run("evaluate", *EXAMPLE, "--format=csv", "-o", "counts.csv")
    assert "most damaging is taken: Gamma" in result.stderr
    found = {one.name: one.counts for one in read_study("counts.csv").predictors}
    assert found == {name: oracle.counts(oracle.ROWS, *rule) for name, rule in oracle.RULES.items()}


def test_the_json_records_its_inputs_and_what_was_left_out(run):
    record = json.loads(run("evaluate", *EXAMPLE, "--format=json").stdout)
    tp, fn, *_ = oracle.counts(oracle.ROWS, *oracle.RULES["Alpha"])
    assert record["format"] == "costspace.evaluate/1"
    assert record["rules"][1] == {
        "name": "Beta",
        "column": "beta_score",
        "benign_if": "<0",
        "pathogenic_if": ">=0.5",
    }
    assert sum(record["left_out"].values()) == 400 - len(oracle.ROWS)
    assert Fraction(record["predictors"][0]["sensitivity"]) == Fraction(tp, tp + fn)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ((), "give either tables"),
        (("table.csv",), "give --label"),
        ((*EXAMPLE, "--gene", "TP53"), "no row is in the gene 'TP53'"),
        ((*EXAMPLE, "--agree", "Alpha", "Omega"), "'Omega' does not name one predictor"),
        ((*EXAMPLE, "--rules", "pejaver2022"), "no column is named 'BayesDel_nsfp33a_noAF'"),
        ((*EXAMPLE, "--rules", "rules.csv", "-o", "rules.csv"), "already reads or writes"),
    ],
)
def test_bad_arguments(run, words, message):
    result = run("evaluate", *words)
    assert (result.exit_code, message in result.stderr) == (2, True)
