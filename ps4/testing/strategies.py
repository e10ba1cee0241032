"""A Hypothesis strategy for the case-control tables on which float code fails."""

from fractions import Fraction
from typing import NamedTuple

from hypothesis import strategies as st

from exactgeom.errors import check_whole
from exactgeom.io.numbers import Number
from exactgeom.testing.draws import MAX_DECIMALS, digits
from ps4.likelihood import inputs

__all__ = ["CARRIERS", "DECIMALS", "TOTAL", "CaseControlTable", "case_control_tables"]

CARRIERS, TOTAL, DECIMALS = 10_000, 10_000_000, 3

# Where n! and C(2n, n) pass the largest float, and where 2**-n passes the least normal and the least subnormal.
_FLOAT_EDGES = (171, 515, 1023, 1075)


class CaseControlTable(NamedTuple):
    """One input of an audit. Its attributes are the first six arguments of `ps4.evidence`.

    Examples
    --------
    >>> from ps4 import evidence
    >>> evidence(*CaseControlTable(10, 10000, 2, 10000)).strength
    'pathogenic_strong'
    """

    cases: int
    total_cases: int
    controls: int
    total_controls: int
    association: Fraction = Fraction(5)
    non_association: Fraction = Fraction(1)


@st.composite
def _count(draw: st.DrawFn, most: int) -> int:
    """Draw a number from 1 to `most`. Every length is as likely as any other, and `most` itself is common."""
    length = draw(st.integers(1, len(str(most))))
    return min(most, draw(st.integers(1, 9)) * 10 ** (length - 1) + draw(digits(length - 1)))


@st.composite
def _counts(draw: st.DrawFn, max_carriers: int, max_total: int) -> tuple[int, int, int, int]:
    most = min(max_carriers, max_total - 1)
    carriers = st.one_of(
        st.integers(0, 3), _count(max(most, 1)), _count(max(most, 1)), st.sampled_from(_FLOAT_EDGES)
    )
    k, m = min(most, draw(carriers)), min(most, draw(carriers))
    cases, controls = (n + draw(_count(max_total - n)) for n in (k, m))
    way = draw(st.sampled_from(["free", "free", "free", "equal cohorts", "proportional", "lopsided"]))
    if way == "equal cohorts":
        cases = controls = max(cases, controls)
    elif way == "proportional":  # An odds ratio near a usual target, so that a large table has a moderate LR.
        m = min(most, controls - 1, k * controls // (cases * draw(st.sampled_from([1, 2, 5]))))
    elif way == "lopsided":
        cases, controls = draw(st.sampled_from([(cases, max_total), (max_total, controls)]))
    return k, cases, m, controls


@st.composite
def _targets(draw: st.DrawFn, decimals: int) -> tuple[Fraction, Fraction]:
    unit = Fraction(1, 10**decimals)
    usual = st.sampled_from([1, 2, 4, 5, 10, 20]).map(Fraction)
    target = usual | digits(decimals + 1).map(lambda steps: max(steps, 1) * unit)
    low, high = sorted([draw(target), draw(target)])
    return draw(st.sampled_from([*[(Fraction(5), Fraction(1))] * 3, (high, low), (high, low), (low, low)]))


def case_control_tables(
    *,
    max_carriers: int = CARRIERS,
    max_total: int = TOTAL,
    decimals: int = DECIMALS,
    association: Number | None = None,
    non_association: Number | None = None,
) -> st.SearchStrategy[CaseControlTable]:
    """Make a Hypothesis strategy for case-control tables on which float code tends to fail.

    The tables have zero cells, lopsided cohorts, a lone non-carrier, and counts at which factorials, powers and
    the LR itself leave the range of a float. Every table is valid for `ps4.evidence`.

    Parameters
    ----------
    max_carriers, max_total : int
        The most carriers, and the most people, in each group.
    decimals : int
        The most decimals in a target. The two targets may be equal.
    association, non_association : number, optional
        Giving either one fixes both targets, the other at its default.

    Returns
    -------
    SearchStrategy of CaseControlTable

    Examples
    --------
    >>> from hypothesis import find
    >>> from ps4 import evidence
    >>> find(case_control_tables(), lambda table: evidence(*table).withheld == "no_carriers").cases
    0
    """
    check_whole("max_carriers", max_carriers, 0, inputs.MAX_CARRIERS // 2)
    check_whole("max_total", max_total, 1, inputs.MAX_TOTAL)
    check_whole("decimals", decimals, 0, MAX_DECIMALS)
    targets = _targets(decimals)
    if association is not None or non_association is not None:
        fixed = inputs.Hypotheses.of(
            5 if association is None else association, 1 if non_association is None else non_association
        )
        targets = st.just((fixed.association, fixed.non_association))
    return st.builds(
        lambda counts, pair: CaseControlTable(*counts, *pair), _counts(max_carriers, max_total), targets
    )
