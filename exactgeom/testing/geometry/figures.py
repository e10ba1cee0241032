"""What the strategies build their figures from, so that they are at a tie or within a few ulps of one.

Each figure is first drawn exactly, near the origin and with short coordinates. It is then scaled, moved and rounded to
floats, which turns most ties into near ties. Last, some coordinates are nudged by an ulp or two.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cache

from hypothesis import strategies as st

from exactgeom.kernel.numbers.rationals import Vertex
from exactgeom.testing.geometry.cases import Position, Ring, nudged

__all__ = [
    "AT_THE_ORIGIN",
    "AXES",
    "FEW_ULPS",
    "ONE_ULP",
    "PLACEMENTS",
    "SHIFTS",
    "STEPS",
    "VERTICES",
    "Placement",
    "along",
    "distinct_vertices",
    "turned",
]

type _Nudge = tuple[int, int]


@dataclass(frozen=True)
class Placement:
    """A scale and an offset, which take an exact figure to floats."""

    scale: Fraction = Fraction(1)
    offset: tuple[int, int] = (0, 0)

    def point(self, vertex: Vertex, nudge: _Nudge = (0, 0)) -> Position:
        x, y = (
            nudged(float(self.scale * value + shift), ulps)
            for value, shift, ulps in zip(vertex, self.offset, nudge, strict=True)
        )
        return x, y

    def ring(self, vertices: Iterable[Vertex]) -> Ring:
        return tuple(map(self.point, vertices))


AT_THE_ORIGIN = [Placement(), Placement(), Placement(Fraction(1, 10))]
"""Here coordinates differ in their exponents, and so even their differences are rounded."""
_ELSEWHERE = [
    Placement(Fraction(1, 10**9)),
    Placement(Fraction(1, 1000), (-73, 40)),  # A few streets, in degrees.
    Placement(Fraction(1), (500_000, 5_000_000)),  # A field, in the metres of a map grid.
    Placement(Fraction(1), (10**9, -(10**9))),
]
PLACEMENTS = st.sampled_from([*AT_THE_ORIGIN, *_ELSEWHERE])
_COORDINATES = st.integers(-9, 9).map(Fraction) | st.integers(-99, 99).map(
    lambda tenths: Fraction(tenths, 10)
)
VERTICES = st.tuples(_COORDINATES, _COORDINATES)
STEPS = [(1, 0), (0, 1), (-1, 0), (0, -1)]
ONE_ULP = st.sampled_from(STEPS)
FEW_ULPS = st.sampled_from([*[(0, 0)] * 4, *STEPS, (1, 1), (-1, 1), (-2, -1), (3, -2)])
AXES = st.sampled_from([("1", "0"), ("1", "0"), ("1", "1"), ("0.6", "0.8"), ("0.96", "-0.28")]).map(
    lambda axis: (Fraction(axis[0]), Fraction(axis[1]))
)
SHIFTS = st.tuples(st.integers(-3, 3), st.integers(-3, 3))


@cache
def distinct_vertices(count: int) -> st.SearchStrategy[list[Vertex]]:
    """Draw so many different vertices."""
    return st.lists(VERTICES, min_size=count, max_size=count, unique=True)


def along(start: Vertex, end: Vertex, share: Fraction) -> Vertex:
    """Find the point that is this share of the way from the start to the end."""
    return start[0] + share * (end[0] - start[0]), start[1] + share * (end[1] - start[1])


def turned(axis: Vertex, x: int | Fraction, y: int | Fraction) -> Vertex:
    """Find the point (x, y) of a square grid whose first step is `axis`."""
    return x * axis[0] - y * axis[1], x * axis[1] + y * axis[0]
