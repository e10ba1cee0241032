"""The chance of each strength, and the cases that are needed for one.

The carriers among the cases and among the controls are two independent binomial counts. Their outcomes are weighed
from the likeliest down, each by the same code as a real study. What has been summed for a strength is a lower bound
on its chance, and adding all that has not been summed gives an upper bound. The sum stops when the bounds settle
the question, so nothing rests on an approximation or on a strength being monotone in the counts.
"""

import heapq
from collections import Counter
from collections.abc import Collection, Iterator
from copy import replace
from fractions import Fraction
from math import isqrt

import gmpy2

from exactgeom.errors import InputError
from ps4.likelihood.inputs import MAX_TOTAL
from ps4.likelihood.precision import divide, working_precision
from ps4.planning.design import STRENGTHS, Design

__all__ = ["case_frequency", "cases_needed", "strength_chances"]

MAX_SPREAD = 1000
"""The limit on (1 + the SD of the case carriers)(1 + that of the controls'). The outcomes to weigh grow with it."""
MAX_SEARCH_SPREAD = 250
"""The same limit in a search for the cases needed, which weighs many designs."""
MAX_EXPECTED_CARRIERS = 20_000

_BITS = 100
_ONE = 1 << 2 * _BITS
"""A chance is a whole number of parts in this many."""
_TIE = _ONE // 10**20
"""Bounds that are this close and still settle nothing are taken as a tie."""
_STRIDE = 16
"""The bounds are looked at after every so many outcomes."""


def case_frequency(frequency: Fraction, odds_ratio: Fraction) -> Fraction:
    """Return the carriers' share of the cases, given their share of the controls.

    >>> case_frequency(Fraction(1, 11), Fraction(5))
    Fraction(1, 3)
    """
    return odds_ratio * frequency / (1 - frequency + odds_ratio * frequency)


def _binomial(people: int, frequency: Fraction) -> list[tuple[int, int]]:
    """Return lower bounds on 2^_BITS times the chance of each number of carriers, from the greatest down."""
    carrying, whole = frequency.as_integer_ratio()
    mode, others = (people + 1) * carrying // whole, whole - carrying
    terms = []
    # Every logarithm is under 2^56, so each scaled chance is right to far less than the 1 that is taken off it.
    with working_precision(2 * _BITS):
        log_ways = gmpy2.lngamma(people + 1) - gmpy2.lngamma(mode + 1) - gmpy2.lngamma(people - mode + 1)
        log_each = mode * gmpy2.log(divide(carrying, whole)) + (people - mode) * gmpy2.log(
            divide(others, whole)
        )
        peak = gmpy2.mul_2exp(gmpy2.exp(log_ways + log_each), _BITS)
        term, carriers = peak, mode
        while term >= 2:
            terms.append((int(gmpy2.floor(term)) - 1, carriers))
            term *= divide((people - carriers) * carrying, (carriers + 1) * others)
            carriers += 1
        term, carriers = peak, mode
        while (term := term * divide(carriers * others, (people - carriers + 1) * carrying)) >= 2:
            carriers -= 1
            terms.append((int(gmpy2.floor(term)) - 1, carriers))
    return sorted(terms, reverse=True)


def _bounds(design: Design, frequency: Fraction, odds_ratio: Fraction) -> Iterator[tuple[Counter[str], int]]:
    """Yield ever better lower bounds on the chance of each strength, with the chance that is not yet in any."""
    cases = _binomial(design.total_cases, case_frequency(frequency, odds_ratio))
    controls = _binomial(design.total_controls, frequency)
    waiting = [(-chance * controls[0][0], i, 0) for i, (chance, _) in enumerate(cases)]
    summed: Counter[str] = Counter()
    rest, done = _ONE, 0
    while waiting and rest > _TIE:
        negated, i, j = heapq.heappop(waiting)
        summed[design.strength(cases[i][1], controls[j][1])] -= negated
        rest += negated
        if j + 1 < len(controls):
            heapq.heappush(waiting, (-cases[i][0] * controls[j + 1][0], i, j + 1))
        done += 1
        if done % _STRIDE == 0:
            yield summed, rest
    yield summed, rest


def _is_within(design: Design, frequency: Fraction, odds_ratio: Fraction, most_spread: int) -> bool:
    groups = (design.total_cases, case_frequency(frequency, odds_ratio)), (design.total_controls, frequency)
    first, second = (1 + isqrt(int(people * share * (1 - share))) for people, share in groups)
    carriers = sum(people * share for people, share in groups)
    return first * second <= most_spread and carriers <= MAX_EXPECTED_CARRIERS


def _too_common(most_spread: int) -> InputError:
    return InputError(
        f"this variant is too common for exact chances: they are limited to {MAX_EXPECTED_CARRIERS:,} expected "
        f"carriers, and to {most_spread:,} for the product of the two counts' standard deviations"
    )


def strength_chances(
    design: Design, frequency: Fraction, odds_ratio: Fraction, decimals: int
) -> dict[str, Fraction]:
    """Return the chance of each strength, correctly rounded to so many decimals. A tie is rounded up."""
    if not _is_within(design, frequency, odds_ratio, MAX_SPREAD):
        raise _too_common(MAX_SPREAD)

    def rounded(chance: int) -> int:
        return (2 * chance * int(10**decimals) + _ONE) // (2 * _ONE)

    for summed, rest in _bounds(design, frequency, odds_ratio):
        if all(rounded(summed[name]) == rounded(summed[name] + rest) for name in STRENGTHS):
            break
    return {name: Fraction(rounded(summed[name] + rest), 10**decimals) for name in STRENGTHS}


def cases_needed(
    design: Design, frequency: Fraction, odds_ratio: Fraction, strengths: Collection[str], power: Fraction
) -> tuple[int | None, int]:
    """Find a number of cases that gives one of the strengths with the chance `power`, where one case fewer does not.

    The cases are doubled until the power is reached, and that last step is then bisected. Counts are whole, so the
    power rises in a saw-tooth and may cross the line more than once.

    Returns
    -------
    tuple
        That number, or None if the power is not reached within the limits; and the most cases that were tried.
    """

    def is_enough(cases: int) -> bool:
        for summed, rest in _bounds(replace(design, total_cases=cases), frequency, odds_ratio):
            least = sum(summed[name] for name in strengths)
            if least >= power * _ONE:
                return True
            if least + rest < power * _ONE:
                break
        return False

    def is_allowed(cases: int) -> bool:
        trial = replace(design, total_cases=cases)
        return cases <= MAX_TOTAL and _is_within(trial, frequency, odds_ratio, MAX_SEARCH_SPREAD)

    if not is_allowed(1):
        raise _too_common(MAX_SEARCH_SPREAD)
    too_few, enough = 0, 1
    while not is_enough(enough):
        too_few, enough = enough, 2 * enough
        if not is_allowed(enough):
            return None, too_few
    most_tried = enough
    while enough - too_few > 1:
        middle = (too_few + enough) // 2
        too_few, enough = (too_few, middle) if is_enough(middle) else (middle, enough)
    return enough, most_tried
