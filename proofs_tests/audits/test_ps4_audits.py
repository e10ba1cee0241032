"""Audits of float likelihood ratios."""

import pickle
from decimal import Decimal
from fractions import Fraction
from functools import partial

import pytest
from scipy.special import betainc

from exactgeom.testing.implementations import Fault
from proofs_tests.audits.floats import lr
from ps4 import InputError
from ps4.testing import assert_matches_exact, audit
from ps4.testing.formats import read_input, read_lr


def scipy_lr(k, cases, m, controls, association, non_association):
    high, low = (t * (cases - k) / (controls - m) for t in (association, non_association))
    return float(betainc(m + 1, k + 1, 1 / (1 + high))) / float(betainc(k + 1, m + 1, low / (1 + low)))


def test_a_sound_implementation_passes():
    assert_matches_exact(lr, tolerance=1e-8)


def test_an_audit_is_its_failures_and_so_is_false_if_it_passed():
    table = 10, 10000, 2, 10000
    assert not audit(lr, table, tolerance=1e-8)
    assert [failure.kind for failure in audit(lambda *table: 1.0, table)] == ["wrong"]


def test_scipy_is_caught_where_it_underflows():
    failures = {one.kind: one for one in audit(scipy_lr).failures}
    underflow = failures["out-of-range"]
    assert max(underflow.got, lr(*underflow.case[:4])) < Decimal("2.3e-308")
    assert "ZeroDivisionError" in failures["crash"].detail
    [failure] = audit(scipy_lr, (5000, 60000, 4000, 53000)).failures
    assert failure.got == 0 and "should be 8.5428894" in failure.detail


def test_float_range_spares_a_function_that_returns_floats():
    assert [one.kind for one in audit(lambda *table: float(lr(*table)), examples=40).failures] == [
        "out-of-range"
    ]
    assert_matches_exact(lambda *table: float(lr(*table)), examples=40, float_range=True)


@pytest.mark.parametrize(
    ("fault", "kind", "carriers"),
    [
        ("totals for non-carriers", "wrong", range(1, 2)),
        ("zero cells get a carrier", "wrong", range(1)),
        ("float factorials", "crash", range(171, 342)),
    ],
)
def test_a_planted_fault_is_caught_and_shrunk(fault, kind, carriers):
    failure = audit(partial(lr, fault=fault), examples=40).failures[0]
    assert failure.kind == kind and failure.case.cases + failure.case.controls in carriers


@pytest.mark.parametrize(
    ("got", "kinds"),
    [
        (Fraction(4, 27), []),
        ("0.1481", []),
        (0.1484, ["wrong"]),
        (float("nan"), ["wrong"]),
        ("1e999999999", ["wrong"]),
    ],
)
def test_the_tolerance_is_relative(got, kinds):
    assert [one.kind for one in audit(lambda *_: got, (1, 10000, 1, 10000)).failures] == kinds


@pytest.mark.parametrize(
    ("output", "value"), [("33.3\r\n", "33.3"), ("n: 12\nLR: 1/4", "0.25"), ("[1] Inf", "inf")]
)
def test_one_lr_is_read(output, value):
    assert read_lr(output) == Decimal(value)


@pytest.mark.parametrize("output", ["", "33.3 4.78", "33.3\ndone", "1/0"])
def test_other_output_is_unreadable(output):
    with pytest.raises(Fault, match="unreadable"):
        read_lr(output)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("", "one row"),
        ("1,9,1,9\n2,9,1,9", "one row"),
        ("x,9,1,9", "line 2, column 'cases'"),
        ("9,9,1,9", "line 2: every"),
    ],
)
def test_a_bad_input_file_is_named(tmp_path, rows, message):
    (path := tmp_path / "table.csv").write_text(f"cases,total_cases,controls,total_controls\n{rows}\n")
    with pytest.raises(InputError, match=message):
        read_input(path)


def test_a_command_must_be_told_a_target_that_is_not_the_default():
    with pytest.raises(InputError, match=r"needs \{association\}"):
        audit("lr {cases} {total_cases} {controls} {total_controls}", (1, 9, 1, 9, 4))


def test_an_audit_shows_itself_in_a_notebook():
    result = audit(lambda *table: "<b>" if table[0] > 20 else 1.0, examples=20)
    assert result.to_frame()["kind"].tolist() == [failure.kind for failure in result.failures]
    assert "FAILED on" in result._repr_html_()
    assert "&lt;b&gt;" in result._repr_html_()
    copy = pickle.loads(pickle.dumps(result))
    assert (copy, hash(copy)) == (result, hash(result))
