"""The exact conditional test on many carriers, and the statistics of a stratified table."""

from fractions import Fraction

import flint
import gmpy2
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from proofs_tests.ps4.oracles import agrees, ball
from ps4 import combine, evidence
from ps4.likelihood.bigfloat import to_bigfloat
from ps4.likelihood.normal import chi_squared_tail
from ps4.likelihood.precision import working_precision
from ps4.statistics.conditional import Stratum, _log_tail_by_windows, log_tail


def ball_log_tail(strata, k):
    """Every weight in full, multiplied out by FLINT."""
    law = flint.fmpz_poly([1])
    for cases, controls, n, (u, v) in strata:
        choose = flint.fmpz.bin_uiui
        law *= flint.fmpz_poly(
            [choose(cases, j) * choose(controls, n - j) * u**j * v ** (n - j) for j in range(n + 1)]
        )
    weights = law.coeffs()
    return (flint.arb(sum(weights[k:])) / sum(weights)).log()


def is_within_bound(function, strata, k, bits):
    with working_precision(bits), flint.ctx.workprec(bits + 200):
        found = to_bigfloat(bits + 64, function(strata, k, bits))
        return abs(ball(found) - ball_log_tail(strata, k)) < flint.arb(2) ** -(bits + 14)


@st.composite
def strata(draw):
    cases, controls = (draw(st.integers(1, 300) | st.integers(1, 10**12)) for _ in range(2))
    carriers = draw(st.integers(1, min(150, cases + controls - 1)))
    odds_ratio = draw(st.sampled_from([(1, 1), (5, 1), (1, 5), (493, 50), (10**60, 1), (1, 10**60)]))
    return Stratum(cases, controls, carriers, odds_ratio)


@settings(max_examples=300)
@given(st.lists(strata(), min_size=1, max_size=4), st.data(), st.sampled_from([36, 200]))
def test_windows_give_the_whole_tail(studies, data, bits):
    least, most = (sum(study.support[end] for study in studies) for end in (0, -1))
    k = data.draw(st.sampled_from([least, most]) | st.integers(least, most))
    assert is_within_bound(_log_tail_by_windows, studies, k, bits)


@pytest.mark.parametrize("k", [0, 700, 1010, 1100, 1900, 2400])
def test_tails_of_thousands_of_carriers(k):
    studies = [
        Stratum(46000, 43000, 900, (1, 1)),
        Stratum(20000, 230000, 1000, (5, 1)),
        Stratum(900, 800, 500, (1, 1)),
    ]
    assert is_within_bound(log_tail, studies, k, 400)


@pytest.mark.parametrize("k", [1, 100, 299, 300])
def test_matched_pairs_whose_mean_is_estimated_badly(k):
    assert is_within_bound(_log_tail_by_windows, [Stratum(1, 1, 1, (1, 50))] * 300, k, 60)


@pytest.mark.parametrize("degrees", [1, 2, 3, 8, 51])
@pytest.mark.parametrize("statistic", [0, Fraction(1, 1024), 7, 10**4, 10**12])
def test_chi_squared_tails(degrees, statistic):
    with working_precision(140), flint.ctx.workdps(80):
        found = to_bigfloat(140, *chi_squared_tail(gmpy2.mpfr(statistic), degrees, 140))
        assert agrees(found, (ball(statistic) / 2).gamma_upper(ball(Fraction(degrees, 2)), regularized=1), 30)


def statistics_of(*studies):
    return combine([evidence(*counts) for counts in studies]).statistics


def test_mantel_haenszel_statistics_are_those_of_statsmodels():
    """The expected values are from statsmodels' StratifiedTable, with Tarone's adjustment."""
    found = statistics_of(
        (100, 10000, 5, 10000), (120, 10000, 8, 10000), (30, 10000, 12, 10000), (0, 50, 0, 50)
    )
    numbers = found.odds_ratio, found.ci_lower, found.ci_upper, found.p_heterogeneity
    assert list(map(float, numbers)) == pytest.approx(
        [10.066000484, 6.6724471403, 15.185487963, 9.7458952065e-06], rel=1e-9
    )


def test_an_odds_ratio_of_zero_or_infinity_has_no_interval():
    no_cases, no_controls = (
        statistics_of((0, 99, 2, 99), (0, 50, 1, 70)),
        statistics_of((2, 99, 0, 99), (1, 50, 0, 70)),
    )
    assert (no_cases.odds_ratio, no_cases.ci_upper, no_cases.p_heterogeneity) == (0, None, None)
    assert (no_controls.odds_ratio, no_controls.ci_lower) == (None, None)
