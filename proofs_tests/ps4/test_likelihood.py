"""The number: known values, the three routes, and the accuracy contract."""

import json
import pickle
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import flint
import gmpy2
import mpmath
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from proofs_tests.ps4 import oracles
from proofs_tests.ps4.oracles import agrees, ball, fraction, tables, targets
from ps4 import Counts, Hypotheses, InputError, evidence, rational_lr, table_statistics
from ps4.likelihood import quadrature, series
from ps4.likelihood.bigfloat import number_text, points_text
from ps4.verdicts.study import METHODS

CASES = json.loads(Path(__file__).with_name("cases.json").read_text())


@pytest.fixture(autouse=True)
def balls():
    with flint.ctx.workprec(1500):
        yield


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("case", CASES, ids=lambda case: case["about"])
def test_known_values(case, method):
    result = evidence(
        *(case[name] for name in (*Counts._fields, "association", "non_association")), method=method
    )
    assert Decimal(number_text(result.lr, 25)) == Decimal(case["lr"])
    assert round(fraction(result.points), 6) == Fraction(case["points"])
    assert result.withheld == case["withheld"]
    assert case["withheld"] or result.formula_strength == case["strength"]


def test_known_values_of_the_margins_model():
    assert number_text(evidence(10, 10000, 2, 10000, model="margins").lr, 10) == "33.15539719"
    assert number_text(evidence(100, 10000, 20, 10000, model="margins").lr, 10) == "2.855659422e13"


def test_known_values_with_confidence():
    result = evidence(100, 10000, 20, 10000, association_ci=0.95, non_association_ci=0.95)
    shown = [number_text(value, 10) for value in (*result.adjusted_targets, result.lr)]
    assert shown == ["3.095112840", "1.431782407", "230175849.3"]


@given(tables(25), targets())
def test_the_rational_route_is_the_ratio_of_the_integrals(table, pair):
    assert rational_lr(Counts.of(*table), Hypotheses.of(*pair)) == oracles.exact_lr(table, *pair)


@settings(max_examples=30)
@given(tables(12) | tables(3000), targets(), st.integers(1, 40))
def test_the_three_routes_agree(table, pair, digits):
    exact = ball(rational_lr(Counts.of(*table), Hypotheses.of(*pair)))
    assert all(agrees(evidence(*table, *pair, digits, method=method).lr, exact, digits) for method in METHODS)


def test_a_route_that_strays_is_refused(monkeypatch):
    monkeypatch.setattr(quadrature, "likelihoods", lambda k, m, *rest: series.likelihoods(k + 1, m, *rest))
    with pytest.raises(InputError, match="quadrature method does not reach"):
        evidence(10, 10000, 2, 10000, method="quadrature")


levels = st.none() | st.sampled_from([Fraction(7, 10), Fraction(19, 20), 1 - Fraction(1, 10**12)])


@settings(max_examples=150)
@given(
    tables(8, 3000) | tables(300, 3000),
    targets(),
    levels,
    levels,
    st.sampled_from(["noncarriers", "margins"]),
    st.integers(1, 60),
)
def test_every_value_lies_in_its_ball(table, pair, high_level, low_level, model, digits):
    result = evidence(
        *table, *pair, digits, association_ci=high_level, non_association_ci=low_level, model=model
    )
    with flint.ctx.workprec(6000 if high_level or low_level else 1500):
        high = oracles.ball_target(table, pair[0], high_level, -1, model)
        low = oracles.ball_target(table, pair[1], low_level, 1, model)
        if not 1e-200 < high / low < 1e200:  # The oracle's 1 - p would lose all its digits.
            assert result.withheld
            return
        above, below = oracles.ball_likelihoods(table, high, low, model)
        baseline = (1 - oracles.ball_probability(table, high, model)) / oracles.ball_probability(
            table, low, model
        )
        assert agrees(result.likelihood_association, above, digits)
        assert agrees(result.likelihood_non_association, below, digits)
        assert agrees(result.lr, above / below, digits)
        assert agrees(result.points, (above / below).log() / ball(oracles.BASE).log(), digits, floor=1)
        assert agrees(result.baseline_points, baseline.log() / ball(oracles.BASE).log(), digits, floor=1)


@pytest.mark.parametrize(
    "table", [(10, 10000, 2, 10000), (1286, 96691, 4611, 303925), (15000, 90000, 14000, 90000)]
)
def test_a_thousand_digits(table):
    with flint.ctx.workprec(4000):
        exact = ball(rational_lr(Counts.of(*table), Hypotheses.of()))
        assert agrees(evidence(*table, digits=1000).lr, exact, 1000)


@pytest.mark.parametrize("pair", [(5, 1), ("1.0001", 1), ("1e1000", "1e999")])
def test_twenty_million_carriers_against_quadrature(pair):
    """The last has an LR near 1e-10000000000, past the exponents of MPFR."""
    table = 10**7, 10**8, 10**7 + 3000, 10**8
    first, second = (evidence(*table, *pair, method=method).lr for method in ("series", "quadrature"))
    assert agrees(first, ball(second), 29)
    assert (
        number_text(first, 20).replace(".", "").lstrip("0")[:18]
        == mpmath.nstr(first, 20).replace(".", "").lstrip("0")[:18]
    )


def test_threads_and_callers_keep_their_own_precision():
    work = [(k, 5000 + k, 7 * k % 300, 9000, 5, 1, 5 + k % 90) for k in range(300)]
    expected = [evidence(*arguments).lr for arguments in work]

    def at_low_precision(arguments):
        with gmpy2.context(precision=8, round=gmpy2.RoundUp, trap_inexact=True) as context:
            return evidence(*arguments).lr, context.precision

    with mpmath.workprec(10), ThreadPoolExecutor(8) as pool:
        assert list(pool.map(at_low_precision, work)) == [(lr, 8) for lr in expected]
        evidence(3, 100, 1, 100, method="quadrature")
        assert mpmath.mp.prec == 10


def test_numbers_of_any_kind_go_in_and_mpmath_numbers_come_out():
    result = evidence(np.int64(12), 1e4, "6", "10,000", 2.1)
    assert result.lr == evidence(12, 10000, 6, 10000, Fraction(21, 10)).lr
    assert isinstance(result.lr, mpmath.mpf)
    assert pickle.loads(pickle.dumps(result)) == result


@given(st.integers(-(10**40), 10**40), st.integers(-400, 400), st.integers(1, 30))
def test_text_is_the_rounded_value(mantissa, exponent, digits):
    value = mpmath.ldexp(mpmath.mpf(mantissa), exponent)
    text = Decimal(number_text(value, digits))
    assert abs(Fraction(text) - fraction(value)) <= Fraction(10) ** text.as_tuple().exponent / 2
    assert len(text.as_tuple().digits) == digits or not mantissa


def test_points_near_zero_show_no_digit_below_their_error():
    shown = [points_text(mpmath.mpf(x), 4) for x in ("0.00123456", "0.00000123456", "-1e-30")]
    assert shown == ["0.001235", "1.23e-6", "0"]


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        ((11, 10, 1, 10), {}, r"more carriers \(11\) than cases"),
        ((1, 10, -1, 10), {}, "controls is negative"),
        ((0, 0, 1, 10), {}, "total of cases is 0"),
        ((1.5, 10, 1, 10), {}, "cases: 1.5 is not a count"),
        (("10/5", 10, 1, 10), {}, "must be one number"),
        ((float("nan"), 10, 1, 10), {}, "not a number"),
        ((10, 10, 1, 10), {}, "every case is a carrier"),
        ((10, 10, 1, 10), {"model": "margins", "association_ci": 0.9}, "confidence level needs non-carriers"),
        ((10, 10, 10, 10), {"model": "margins"}, "everyone is a carrier"),
        ((1, 10, 1, 10, 1, 2), {}, "below that of non-association"),
        ((1, 10, 1, 10, 5, 0), {}, "`non_association`: .* above 0"),
        ((1, 10, 1, 10), {"association_ci": 95}, "write 0.95 or 95%"),
        ((1, 10, 1, 10), {"model": "x"}, "no model 'x'"),
        ((1, 10, 1, 10), {"method": "x"}, "no method 'x'"),
        ((1, 10, 1, 10), {"method": "rational", "model": "margins"}, "not rational"),
        ((10**8, 10**9, 1, 10), {}, "limit of 100,000,000"),
        ((1, 10**13, 1, 10), {}, "limit of 1,000,000,000,000 people"),
        ((1, 10, 1, 10), {"digits": 1001}, "limit of 1,000"),
        ((1, 10, 1, 10), {"digits": 0}, "from 1"),
        ((1, 10, 1, 10, "1e999999999"), {}, "limit of 1,000 on an exponent"),
        ((1, 10, 1, 10, 10**2001), {}, "limit of 2,000 digits"),
        ((1, 10, 1, 10), {"association_ci": "0.9999999999999"}, "limit of 0.999999999999"),
        ((1, 10, 1, 10, "1e100"), {"association_ci": 0.95}, r"limit of exp\(100,000\)"),
        ((10**7, 10**8, 10**6, 10**8), {"method": "rational"}, "limit of 33,554,432 bits"),
    ],
)
def test_refusals_name_their_cause(arguments, options, message):
    with pytest.raises(InputError, match=message):
        evidence(*arguments, **options)


def test_the_margins_model_takes_a_group_of_carriers_only():
    table = 10, 10, 30, 100
    above, below = oracles.ball_likelihoods(table, ball(5), ball(1), "margins")
    assert agrees(evidence(*table, model="margins").lr, above / below, 30)
    assert table_statistics(*table).acmg_2015
