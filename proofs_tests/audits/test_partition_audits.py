"""Audits of float partitions: a sound one passes, and each planted fault is caught and shrunk."""

import signal
from fractions import Fraction
from functools import partial

import pytest

from costspace import InputError, Predictor, Study, partition
from costspace.reports.partition import FORMATS
from costspace.testing import assert_matches_exact, audit, predictor_sets
from costspace.testing.protocol import read_shares
from exactgeom.io.spreadsheets import csv_text
from exactgeom.testing.draws import sample
from exactgeom.testing.implementations import Fault
from proofs_tests.audits.floats import shares

# A and B tie on 16/25 of the triangle, and C has the rest.
TIED = Study([Predictor("A", 0.5, 1, 0.6), Predictor("B", 0.5, 1, 0.6), Predictor("C", 1, 0.6, 0.5)])


@pytest.mark.parametrize("settings", [{}, {"model": "misc"}, {"min_rho": 0, "max_rho": 1, "decimals": 4}])
def test_a_sound_implementation_passes_at_three_decimals(settings):
    def printed(rho, predictors):
        return {name: f"{share:.3f}" for name, share in shares(rho, predictors).items()}

    assert_matches_exact(printed, **settings)


@pytest.mark.parametrize(
    ("fault", "kind", "clue"),
    [
        ("drops vertical boundaries", "wrong", "is vertical"),
        ("divides by the slope", "crash", "is horizontal"),
        ("ties lose", "wrong-total", "are tied"),
        ("coverage 0 taken as missing", "wrong", ""),
        ("rounded rates", "wrong", ""),
        ("clamped rho", "wrong", ""),
    ],
)
def test_a_planted_fault_is_caught_and_shrunk_to_a_pair(fault, kind, clue):
    result = audit(partial(shares, fault=fault))
    failure = result.failures[0]
    assert (failure.kind, len(failure.case.predictors)) == (kind, 2)
    assert clue in result.problem.describe(failure.case, failure.got)
    assert audit(shares, failure.case).failures == ()


def test_a_hang_is_cut_short_and_leaves_the_alarm_as_it_was():
    handler = signal.getsignal(signal.SIGALRM)
    result = audit(partial(shares, fault="hangs"), timeout=0.2)
    assert [(one.kind, len(one.case.predictors)) for one in result.failures] == [("hang", 2)]
    assert result.tried < result.planned
    assert signal.getsignal(signal.SIGALRM) == handler


def test_the_assertion_reports_each_kind_of_failure():
    def twice_faulty(rho, predictors):
        shares(rho, predictors, "divides by the slope")
        return shares(rho, predictors, "drops vertical boundaries")

    with pytest.raises(AssertionError, match=r"(?s)WRONG.*is vertical.*CRASH.*ZeroDivisionError"):
        assert_matches_exact(twice_faulty)


def test_a_seed_gives_the_same_inputs_and_leaves_no_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    first, again, other = (sample(predictor_sets(), 10, seed) for seed in (1, 1, 2))
    assert first == again != other
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("got", "kind"),
    [
        ({"A": 0.64, "C": 0.36}, None),
        ({"A": 0, "B": 0.64, "C": 0.36}, None),
        ({"A": 0.32, "B": 0.32, "C": 0.36}, None),
        ({"A": 0.64, "B": 0.64, "C": 0.36}, None),
        ({"A": 0.641, "C": Fraction(359, 1000)}, None),
        ({"A": 0.6415, "C": 0.3585}, "wrong"),
        ({"A": 0.74, "B": -0.1, "C": 0.36}, "wrong"),
        ({"A": float("nan"), "C": 0.36}, "wrong"),
        ({"A": 0.64, "B": 0.2, "C": 0.36}, "wrong-total"),
        ({"C": 0.36}, "wrong-total"),
    ],
)
def test_tied_predictors_count_as_one_group(got, kind):
    assert [one.kind for one in audit(lambda *_: got, TIED).failures] == [kind] * bool(kind)


@pytest.mark.parametrize(
    "function", [lambda rho: {}, lambda *_: [1.0], lambda *_: {"A": None}, lambda *_: {0: 1}]
)
def test_no_answer_on_the_simplest_input_is_bad_input(function):
    with pytest.raises(InputError, match="simplest input"):
        audit(function)


def test_a_crash_on_one_predictor_alone_is_a_finding():
    [failure] = audit(lambda rho, rates: 1 / (len(rates) - 1) and shares(rho, rates), examples=5).failures
    assert (failure.kind, len(failure.case.predictors)) == ("crash", 1)


def test_the_function_gets_the_rho_and_model_that_were_asked_for():
    calls = []
    audit(lambda *given: calls.append(given) or {}, TIED, rho="1/4", model="misc")
    assert calls == [(0.25, {"A": (0.5, 1.0), "B": (0.5, 1.0), "C": (1.0, 0.6)})]


@pytest.mark.parametrize("form", ["csp", "csv"])
@pytest.mark.parametrize("model", ["misc", "misc+rej"])
def test_our_own_reports_pass(form, model):
    def reported(rho, rates):
        result = partition([Predictor(name, *row) for name, row in rates.items()], rho)
        report = FORMATS[form](result)
        return read_shares(report if isinstance(report, str) else csv_text(report), rates)

    assert_matches_exact(reported, model=model, examples=40)


@pytest.mark.parametrize("output", ["", "A\t0.5", "A,much", "A,0.5\nA,0.5", "x" * 200_000])
def test_output_that_gives_no_shares_is_unreadable(output):
    with pytest.raises(Fault, match="unreadable"):
        read_shares(output, ["A"])


def test_names_are_read_as_csv_writes_them():
    output = 'loading\r\nname,share\r\n"A, v2",0.25\r\n\'-B, 7.5e-1\r\n'
    assert read_shares(output, ["A, v2", "-B"]) == {"A, v2": Fraction(1, 4), "-B": Fraction(3, 4)}
