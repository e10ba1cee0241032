"""Expected values that share no code with the product: the formulas to the letter, in fractions or in balls."""

from collections import defaultdict
from fractions import Fraction
from math import comb

import flint
from hypothesis import strategies as st

BASE = Fraction(52, 25)


def fraction(value):
    """An mpmath number, exactly."""
    negative, mantissa, exponent, _ = value._mpf_
    return (-1) ** negative * int(mantissa) * Fraction(2) ** exponent


def ball(value):
    if isinstance(value, int | Fraction):
        return flint.arb(value.numerator) / value.denominator
    negative, mantissa, exponent, _ = value._mpf_
    return flint.arb((-1) ** negative * int(mantissa)) * flint.arb(2) ** exponent


def agrees(value, expected, digits, floor=0):
    """Whether a result keeps the accuracy contract. A ball that is too wide to tell fails."""
    return abs(ball(value) - expected) < abs(expected).max(floor) * flint.arb(10) ** -(digits + 9)


def probability(table, target):
    k, cases, m, controls = table
    odds = target * Fraction(cases - k, controls - m)
    return odds / (1 + odds)


def lr_between(k, m, p1, p0):
    """L's polynomial, integrated term by term."""

    def integral(p):
        return sum((-1) ** j * comb(m, j) * p ** (k + j + 1) / (k + j + 1) for j in range(m + 1))

    return (integral(Fraction(1)) - integral(p1)) / integral(p0)


def exact_lr(table, association, non_association):
    return lr_between(
        table[0], table[2], probability(table, association), probability(table, non_association)
    )


def ball_probability(table, target, model):
    k, cases, m, controls = table
    if model == "noncarriers":
        odds = target * (cases - k) / (controls - m)
        return odds / (1 + odds)
    n = k + m
    a, b, c = (target - 1) * n, target * (cases + n) + controls - n, target * cases
    return 2 * c / (b + (b * b - 4 * a * c).sqrt())


def ball_target(table, target, level, direction, model):
    k, cases, m, controls = table
    if level is None or not k + m:
        return ball(target)
    p, n = ball_probability(table, ball(target), model), k + m
    variance = 1 / (n * p) + 1 / (n * (1 - p)) + 1 / ball(cases - k) + 1 / ball(controls - m)
    return ball(target) * (direction * ball(level).erfinv() * (2 * variance).sqrt()).exp()


def ball_likelihoods(table, high, low, model="noncarriers"):
    k, _, m, _ = table
    p1, p0 = ball_probability(table, high, model), ball_probability(table, low, model)
    return (1 - p1).beta_lower(m + 1, k + 1, regularized=True), p0.beta_lower(k + 1, m + 1, regularized=True)


def exact_fisher(table):
    k, cases, m, controls = table
    weights = [comb(cases, j) * comb(controls, k + m - j) for j in range(k + m + 1)]
    return Fraction(sum(weight for weight in weights if weight <= weights[k]), sum(weights))


@st.composite
def tables(draw, most, others=10**6):
    k, m = draw(st.integers(0, most)), draw(st.integers(0, most))
    return k, k + draw(st.integers(1, others)), m, m + draw(st.integers(1, others))


def targets():
    """Association, then non-association."""
    ratios = st.fractions(Fraction(1, 20), 1000, max_denominator=20) | st.sampled_from([1, 2, 5]).map(
        Fraction
    )
    return st.tuples(ratios, ratios).map(lambda pair: sorted(pair, reverse=True))


def conditional_law(margins, odds_ratios):
    """The exact probability of each sum of case carriers. A study's margins are (cases, controls, carriers)."""
    law = {0: Fraction(1)}
    for (cases, controls, carriers), odds_ratio in zip(margins, odds_ratios, strict=True):
        weights = [comb(cases, j) * comb(controls, carriers - j) * odds_ratio**j for j in range(carriers + 1)]
        total, joint = sum(weights), defaultdict(Fraction)
        for before, probability_before in law.items():
            for j, weight in enumerate(weights):
                joint[before + j] += probability_before * weight / total
        law = joint
    return law


def tail_without_index_case(studies, lows):
    """The largest P[K >= k - 1] over the tables that have one case carrier taken out."""
    tails = []
    for home, (k, cases, m, controls) in enumerate(studies):
        if k:
            smaller = [*studies[:home], (k - 1, cases - 1, m, controls), *studies[home + 1 :]]
            law = conditional_law([(cases, controls, k + m) for k, cases, m, controls in smaller], lows)
            tails.append(sum(p for total, p in law.items() if total >= sum(study[0] for study in smaller)))
    return max(tails)


def exact_tails(studies, highs, lows):
    """P[K >= k] at the targets of non-association, and P[K <= k] at those of association."""
    margins = [(cases, controls, k + m) for k, cases, m, controls in studies]
    observed = sum(study[0] for study in studies)
    above = sum(p for k, p in conditional_law(margins, lows).items() if k >= observed)
    below = sum(p for k, p in conditional_law(margins, highs).items() if k <= observed)
    return above, below
