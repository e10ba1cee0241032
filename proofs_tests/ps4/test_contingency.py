from fractions import Fraction

import flint
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from scipy import stats

from proofs_tests.ps4.oracles import agrees, ball, exact_fisher, tables
from ps4 import table_statistics
from ps4.likelihood.bigfloat import number_text


@pytest.fixture(autouse=True)
def balls():
    with flint.ctx.workprec(400):
        yield


@settings(max_examples=250)
@given(tables(20, 5) | tables(200, 5) | tables(200, 300) | tables(150), st.integers(1, 50))
@example((300, 1000, 700, 1000), 30)  # Its mirror image is exactly as likely, 400 steps away.
@example((100, 150, 400, 850), 30)  # So is a table here, where carriers are half of everyone.
@example((99, 1000, 100, 1000), 30)  # Two modes.
@example((130, 130, 0, 500), 30)
@example((0, 500, 130, 130), 30)
@example((130, 130, 10, 10), 30)
def test_fisher_is_the_sum_of_the_tables_no_likelier(table, digits):
    assert agrees(table_statistics(*table, digits).p_fisher, ball(exact_fisher(table)), digits)


@given(tables(30) | tables(20000), st.integers(1, 50))
def test_the_interval_and_chi_squared_lie_in_their_balls(table, digits):
    k, cases, m, controls = table
    found = table_statistics(*table, digits)
    if not k + m:
        assert (found.odds_ratio, found.ci_lower, found.ci_upper, found.p_chi2) == (None,) * 4
        return
    cells = k, cases - k, m, controls - m
    a, b, c, d = (cell + Fraction(0 in cells, 2) for cell in cells)
    spread = (ball(Fraction(19, 20)).erfinv() * ball(2 * (1 / a + 1 / b + 1 / c + 1 / d)).sqrt()).exp()
    assert found.odds_ratio == a * d / (b * c)
    assert agrees(found.ci_lower, ball(found.odds_ratio) / spread, digits)
    assert agrees(found.ci_upper, ball(found.odds_ratio) * spread, digits)
    assert found.acmg_2015 == (k > 0 and found.odds_ratio >= 5 and ball(found.odds_ratio) / spread > 1)
    people = cases + controls
    expected = [
        Fraction(row * column, people) for row in (cases, controls) for column in (k + m, people - k - m)
    ]
    chi2 = sum(max(0, abs(o - e) - Fraction(1, 2)) ** 2 / e for o, e in zip(cells, expected, strict=True))
    assert agrees(found.p_chi2, ball(Fraction(chi2) / 2).sqrt().erfc(), digits)


@pytest.mark.parametrize("table", [(50000, 400000, 48900, 400000), (10**7, 10**8, 10**7 + 9000, 10**8 + 7)])
def test_large_tables_agree_with_scipy(table):
    k, cases, m, controls = table
    cells, found = [[k, cases - k], [m, controls - m]], table_statistics(*table)
    assert float(found.p_fisher) == pytest.approx(stats.fisher_exact(cells).pvalue, rel=1e-6)
    assert float(found.p_chi2) == pytest.approx(stats.chi2_contingency(cells).pvalue, rel=1e-9)


def test_known_values():
    assert number_text(table_statistics(781, 781 + 23171, 4963, 4963 + 2455001).p_fisher, 3) == "8.08e-611"
    assert round(table_statistics(10, 30, 30, 30).odds_ratio, 6) == Fraction("0.008397")


def test_p_values_do_not_underflow_at_the_limits():
    k, people = 10**8, 10**12
    found = table_statistics(k, k + 1, 0, people)
    log_binomial = ball(people + k + 2).lgamma() - ball(k + 1).lgamma() - ball(people + 2).lgamma()
    assert agrees(found.p_fisher, (k + 1) / log_binomial.exp(), 30)
    assert found.p_chi2 > 0


def test_the_halves_alone_do_not_meet_acmg_2015():
    found = table_statistics(0, 1000, 1, 100000)
    assert found.odds_ratio > 5
    assert found.ci_lower > 1
    assert not found.acmg_2015
