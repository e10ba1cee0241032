"""A Hypothesis strategy for studies whose boundaries lie in the special positions that chance never gives."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from itertools import islice, product

from gmpy2 import mpq
from hypothesis import strategies as st

from costspace.model.checks import one_of, proportion
from costspace.model.costs import Triple, expected_cost, pooled_weights
from costspace.model.predictors import Predictor
from costspace.model.pricing import MISC, MISC_REJ, MODELS
from costspace.model.studies import Study
from costspace.testing.degeneracies import DEGENERACIES, DIRECTIONS, Costs, crosses
from exactgeom.errors import InputError, check_whole
from exactgeom.io.numbers import Number
from exactgeom.testing.draws import MAX_DECIMALS, digits

__all__ = ["DECIMALS", "MAX_RHO", "MIN_RHO", "Rates", "lettered_study", "predictor_sets"]

type Rates = tuple[Fraction, ...]
"""Sensitivity, specificity and, under MISC+REJ, coverage."""
type Weighted = tuple[Rates, Triple]
"""A predictor's rates, with its weights as whole numbers, which compare quickly."""

DECIMALS, MIN_RHO, MAX_RHO = 3, "0.00001", "0.99999"

_ROUND_RHOS = [Fraction(n, 100) for n in (50, 50, 50, 50, 10, 90, 20, 25, 75)]
_KINDS = [
    "rival",
    "rival",
    "rival",
    "rival",
    "special",
    "concurrent",
    "concurrent",
    "free",
    "tie",
    "near",
    "end",
]
_SMALL_COSTS = st.tuples(st.integers(0, 3), st.integers(1, 3), st.integers(0, 3))
_STRIDE = 487  # A prime, so that a walk by it scatters over a list without coming round early.


def _letters(index: int) -> str:
    return (_letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def lettered_study(rows: Sequence[Rates], rho: Fraction | None) -> Study:
    """Make a study of predictors named A, B, ..., Z, AA, AB and so on."""
    return Study(tuple(Predictor(_letters(index), *row) for index, row in enumerate(rows)), rho)


@lru_cache(maxsize=16)
def _lattice(width: int, rho: Fraction) -> list[Weighted]:
    """List every predictor whose rates are tenths."""
    tenths = {mpq(n, 10): Fraction(n, 10) for n in range(10, -1, -1)}
    scale, exact_rho, rows = 100 * rho.denominator, mpq(rho), []
    for rates in product(tenths, repeat=width):
        se, sp, coverage, *_ = *rates, 1
        miss, alarm, no_call = (int(weight * scale) for weight in pooled_weights(se, sp, coverage, exact_rho))
        rows.append((tuple(map(tenths.__getitem__, rates)), (miss, alarm, no_call)))
    return rows


@lru_cache(maxsize=256)
def _by_cost(width: int, rho: Fraction, costs: Costs) -> dict[int, list[Weighted]]:
    """Group the lattice by what each predictor costs at `costs`."""
    groups: dict[int, list[Weighted]] = {}
    for row in _lattice(width, rho):
        groups.setdefault(expected_cost(row[1], costs), []).append(row)
    return groups


def _walk(rows: list[Weighted], start: int) -> Iterator[Weighted]:
    return (rows[(start + step * _STRIDE) % len(rows)] for step in range(len(rows)))


def _rival(others: list[Weighted], costs: Costs, rho: Fraction, start: int) -> Weighted | None:
    """Find a predictor that beats each of the others somewhere, and costs what the first does at `costs`."""
    rates, weights = others[0]
    equally_costly = _walk(_by_cost(len(rates), rho, costs)[expected_cost(weights, costs)], start)
    return next((row for row in equally_costly if all(crosses(row[1], other[1]) for other in others)), None)


@cache
def _rates(places: int) -> st.SearchStrategy[Fraction]:
    return digits(places).map(lambda errors: 1 - Fraction(errors, 10**places))


@st.composite
def _rhos(draw: st.DrawFn, low: Fraction, high: Fraction) -> Fraction:
    """Draw a rho that is mostly round, since only then do short rates reach every degenerate position."""
    kind = draw(st.sampled_from([*["round"] * 8, "any", "bound"]))
    if kind == "bound":
        return draw(st.sampled_from([low, high]))
    rho = draw(st.sampled_from(_ROUND_RHOS) if kind == "round" else _rates(5))
    return rho if low <= rho <= high else draw(st.sampled_from([low, high, (low + high) / 2]))


@st.composite
def _variation(draw: st.DrawFn, kind: str, other: Rates, decimals: int) -> Rates:
    if kind == "tie":
        return other
    if kind == "near":
        nudged = (rate + Fraction(draw(st.integers(-1, 1)), 10**decimals) for rate in other)
        return tuple(min(Fraction(1), abs(rate)) for rate in nudged)
    rates = [draw(_rates(decimals)) for _ in other]
    if kind == "end":
        rates[draw(st.sampled_from([-1, -1, 0, 1]))] = Fraction(draw(st.booleans()))
    return tuple(rates)


@st.composite
def _studies(
    draw: st.DrawFn, least: int, most: int, width: int, decimals: int, rhos: st.SearchStrategy[Fraction]
) -> Study:
    rho = draw(rhos)
    size = max(draw(st.integers(least, most)), draw(st.integers(least, min(most, least + 2))))
    lattice, starts = _lattice(width, rho), digits(4)
    concurrent = draw(_SMALL_COSTS)
    # The directions count twice: fewer predictors have a rival there.
    tie_points = st.sampled_from(
        [*DEGENERACIES.values(), *DIRECTIONS.values(), concurrent] if width == 3 else [concurrent]
    )
    # Open with a pair in a special position. Not every predictor has such a rival, so try a few.
    costs, start = draw(tie_points), draw(starts)
    for first in islice(_walk(lattice, draw(starts)), 12):
        if second := _rival([first], costs, rho, start):
            break
    placed = [first, second] if second and size > 1 and draw(st.integers(0, 5)) else [first]
    found = [rates for rates, _ in placed]
    while len(found) < size:
        kind = draw(st.sampled_from(_KINDS))
        if kind in ("rival", "special", "concurrent"):
            # Every pair costs the same at (0, 0, 0). Those that cost what the first does at `concurrent` meet there.
            costs = {"rival": (0, 0, 0), "concurrent": concurrent}.get(kind) or draw(tie_points)
            if row := _rival(placed, costs, rho, draw(starts)):
                placed.append(row)
                found.append(row[0])
                continue
        found.append(draw(_variation(kind, draw(st.sampled_from(found)), decimals)))
    if size > 1 and draw(st.integers(0, 9)) == 9:  # A near miss of the opening's position.
        found[1] = draw(_variation("near", found[1], decimals))
    return lettered_study(draw(st.permutations(found)), rho)


def predictor_sets(
    *,
    min_size: int = 1,
    max_size: int | None = None,
    model: str = MISC_REJ,
    decimals: int = DECIMALS,
    min_rho: Number = MIN_RHO,
    max_rho: Number = MAX_RHO,
) -> st.SearchStrategy[Study]:
    """Make a Hypothesis strategy for studies that are hard to partition.

    Boundaries are often vertical, horizontal, parallel to the hypotenuse, through a corner or through one point.
    There are ties and near ties, rates and coverages of 0 and 1, and rho at its bounds.

    Parameters
    ----------
    min_size, max_size : int
        The bounds on the number of predictors. `max_size` defaults to `min_size` + 4.
    model : {"misc", "misc+rej"}
        Under "misc" the predictors have no coverage.
    decimals : int
        The most decimals in a rate.
    min_rho, max_rho : number
        The bounds on each study's rho.

    Returns
    -------
    hypothesis.strategies.SearchStrategy of Study

    Examples
    --------
    >>> from hypothesis import given, settings
    >>> from costspace import partition
    >>> @settings(max_examples=10, deadline=None)
    ... @given(predictor_sets())
    ... def test_the_regions_fill_the_space(study):
    ...     assert sum(region.share for region in partition(study).regions) == 1
    >>> test_the_regions_fill_the_space()
    """
    min_size = check_whole("min_size", min_size, 1)
    max_size = min_size + 4 if max_size is None else check_whole("max_size", max_size, min_size)
    decimals = check_whole("decimals", decimals, 1, MAX_DECIMALS)
    one_of(model, MODELS, "the model")
    low, high = proportion(min_rho, "min_rho"), proportion(max_rho, "max_rho")
    if low > high:
        raise InputError("min_rho is above max_rho")
    return _studies(min_size, max_size, 2 if model == MISC else 3, decimals, _rhos(low, high))
