"""Costs that are known only within ranges, such as `20..100,5..10,1`. They are one kind of constraint."""

from collections.abc import Collection, Iterable
from fractions import Fraction
from itertools import permutations

from costspace.model.checks import in_field_order
from costspace.model.wording import exact_text
from exactgeom.errors import InputError, at, option, quoted
from exactgeom.io.numbers import Number, exact

__all__ = ["CostRanges", "are_ranges", "range_constraints", "range_ends", "ranges_text", "within"]

type CostRanges = str | Iterable[Number | tuple[Number, Number]]
"""Text such as "20..100,5..10,1", or the same as ((20, 100), (5, 10), 1)."""

_KINDS = ("a missed pathogenic variant", "a false alarm", "no call")


def are_ranges(costs: object) -> bool:
    """Tell whether any of these costs is a range."""
    if isinstance(costs, str):
        return ".." in costs
    return isinstance(costs, Collection) and any(
        isinstance(cost, tuple | list) or are_ranges(cost) for cost in costs
    )


def range_ends(costs: CostRanges) -> list[tuple[Fraction, Fraction]]:
    """Return the lower and the higher end of each cost's range."""
    ends = []
    for cost in costs.split(",") if isinstance(costs, str) else in_field_order(costs, ("c0", "c1", "c2")):
        written = (
            cost.split("..") if isinstance(cost, str) else cost if isinstance(cost, tuple | list) else [cost]
        )
        if len(written) not in (1, 2) or "..." in str(cost):
            raise InputError(f"{quoted(str(cost))} is not a range; write one as 20..100")
        low, high = exact(written[0]), exact(written[-1])
        if low < 0 or low > high:
            raise InputError(
                f"{quoted(str(cost))} must run from the lower cost to the higher, and neither be negative"
            )
        ends.append((low, high))
    if len(ends) not in (2, 3):
        raise InputError(
            f"give c0 ({_KINDS[0]}), c1 ({_KINDS[1]}) and c2 ({_KINDS[2]}), as in 20..100,5..10,1"
        )
    return ends


def _no_area(text: str) -> InputError:
    return InputError(
        f"the costs {quoted(text)}: that fixes a ratio of two costs, which leaves no area to share; "
        "give a range, however narrow, for all the costs but one"
    )


def within(where: str | Iterable[str], costs: CostRanges | None) -> tuple[str, ...]:
    """List the constraints, and after them any ranges as one more."""
    constraints = (where,) if isinstance(where, str) else tuple(where)
    if costs is None:
        return constraints
    if not are_ranges(costs):
        raise InputError(
            f"here {option('costs')} takes ranges, as in 20..100,5..10,1; for one set of costs, use best"
        )
    with at("the costs"):
        written = ",".join("..".join(dict.fromkeys(map(exact_text, ends))) for ends in range_ends(costs))
    if not are_ranges(written):
        raise _no_area(written)
    return *constraints, written


def range_constraints(text: str) -> list[tuple[Fraction, Fraction, Fraction]]:
    """Return ranges as `parse_constraint` does: up to scale, low_j c_i <= high_i c_j for all i and j.

    >>> [tuple(map(int, factors)) for factors in range_constraints("20..100,5")]
    [(-5, 100, 0), (5, -20, 0)]
    """
    with at("the costs"):
        ends = range_ends(text)
    if sum(low == high for low, high in ends) > 1 or not all(high for _, high in ends):
        raise _no_area(text)
    constraints = []
    for i, j in permutations(range(len(ends)), 2):
        factors = [Fraction(0)] * 3
        factors[i], factors[j] = -ends[j][0], ends[i][1]
        constraints.append((factors[0], factors[1], factors[2]))
    return constraints


def ranges_text(text: str) -> str:
    """Put ranges into words.

    >>> ranges_text("20..100,5..10,1")
    'Costs: a missed pathogenic variant 20 to 100, a false alarm 5 to 10, no call 1'
    """
    costs = (cost.strip().replace("..", " to ") for cost in text.split(","))
    return "Costs: " + ", ".join(f"{kind} {cost}" for kind, cost in zip(_KINDS, costs, strict=False))
