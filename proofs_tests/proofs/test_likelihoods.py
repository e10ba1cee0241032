"""The PS4 formulas, proved by running the product's own on symbols."""

import pytest
from sympy import Poly, beta, binomial, cancel, diff, factor, gamma, gammasimp, powsimp, symbols

from proofs_tests.proofs.test_costs import same
from ps4.likelihood.rational import binomial_sum, lr_ratio
from ps4.likelihood.series import term_ratio
from ps4.likelihood.targets import log_variance, margin_coefficients, noncarrier_odds, probability

p, q, t, a, b, N, M = symbols("p q t a b N M", positive=True)
j, k, m, n = symbols("j k m n", positive=True, integer=True)


def quotient(ratio):
    return ratio[0] / ratio[1]


def term(j, trials):
    """P[Bin(trials, p) = j], with q for 1 - p."""
    return binomial(trials, j) * p**j * q ** (trials - j)


def reduced(expression):
    return cancel(gammasimp(powsimp(expression.rewrite(gamma))))


def test_the_series_steps_from_one_binomial_term_to_the_next():
    assert same(reduced(term(j - 1, n) / term(j, n)), quotient(term_ratio(j, n, p, q)))


def test_the_beta_integral_is_a_binomial_tail_for_all_counts():
    """With T(j) the j-th term and G(j) = (n - j) T(j) / q, the derivative of T(j) is G(j - 1) - G(j).

    So that of T(0) + ... + T(k) telescopes to -G(k), which at n = k + m + 1 is -L(p) / B(k + 1, m + 1). The sum
    is 0 at p = 1, so it is the share of the integral of L that lies above p.
    """

    def slope(j):
        return cancel(
            powsimp((diff(term(j, n), p) - diff(term(j, n), q)).expand(power_exp=True) / term(j, n))
        )

    before = (n - (j - 1)) * quotient(term_ratio(j, n, p, q)) / q
    assert same(slope(j), before - (n - j) / q)
    assert same(slope(0), -n / q)
    last = (m + 1) * term(k, k + m + 1) / q
    assert reduced(last / (p**k * q**m / beta(k + 1, m + 1))) == 1
    # No term up to k is left at p = 1, as each has a power of q from m + 1 up.
    assert term(k, k + m + 1).subs(q, 0) == 0


@pytest.mark.parametrize(("k", "m"), [(k, m) for k in range(5) for m in range(4)])
def test_the_rational_route_is_the_ratio_of_integrals_for_all_targets(k, m):
    integral = Poly(p**k * (1 - p) ** m, p).integrate().as_expr()
    u, v = symbols("u v", positive=True)
    p1, p0 = quotient(probability((a, b))), quotient(probability((u, v)))
    above, below = integral.subs(p, 1) - integral.subs(p, p1), integral.subs(p, p0)
    assert same(quotient(binomial_sum(k, k + m + 1, a, b)), above / integral.subs(p, 1))
    assert same(factor(quotient(lr_ratio(k, m, (a, b), (u, v)))) / (factor(above) / factor(below)), 1)


def test_a_target_gives_the_probability_at_which_the_odds_ratio_is_that_target():
    chance = quotient(probability(noncarrier_odds((k, N, m, M), (a, b))))
    assert same((chance / (1 - chance)) / ((N - k) / (M - m)), a / b)


def test_the_margins_quadratic_says_that_the_expected_table_has_the_target_odds_ratio():
    square, linear, constant = margin_coefficients(N, M, k + m, (t, 1))
    odds, cases, controls = p / (1 - p), (k + m) * p, (k + m) * (1 - p)
    cross_products = cases * (M - controls) - t * controls * (N - cases)
    assert same((square * odds**2 + linear * odds + constant) * (1 - p) ** 2, cross_products / (k + m))


def test_the_variance_of_a_target_is_woolfs_on_the_expected_carriers():
    chance = quotient(probability((a, b)))
    cells = (k + m) * chance, (k + m) * (1 - chance), N - k, M - m
    assert same(quotient(log_variance((k, N, m, M), (a, b))), sum(1 / cell for cell in cells))
