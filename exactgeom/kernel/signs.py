"""The three questions that hulls and envelopes ask about numbered planes, and their answers in exact integers.

A plane z = ax + by + c has the *slope* (a, b), which is a point of another plane. A *wall* is a vertical plane that
stands on a side of the domain; its slope is a point at infinity, in the direction of the domain's inside.

`FilteredSigns` answers the same questions in compiled code. It asks this class whenever floats cannot be sure.
"""

from collections.abc import Sequence
from typing import Protocol

from exactgeom.kernel.constructions import meet_planes
from exactgeom.kernel.predicates import Plane, SpacePoint

__all__ = ["ExactSigns", "Integers", "Signs"]

_VERTICES_KEPT = 20_000


class Integers(Protocol):
    """A list in plain Python, or a numpy array in compiled code."""

    def __len__(self) -> int: ...

    def __contains__(self, value: int, /) -> bool: ...

    def __getitem__(self, index: int, /) -> int: ...

    def __setitem__(self, index: int, value: int, /) -> None: ...


class Signs(Protocol):
    """Each method takes numbers of planes, of which the last is not a wall. Only the answer's sign has meaning."""

    def turn(self, p: int, q: int, s: int) -> int:
        """Positive if the slopes of p, q and s turn left, and zero if they are on one line."""

    def clearance(self, p: int, q: int, r: int, s: int) -> int:
        """Positive if s passes above the point where p, q and r meet. The slopes of p, q and r must turn left."""

    def precedence(self, p: int, s: int) -> int:
        """Positive if p, which is not a wall either, comes before s, and negative if it comes after.

        The greater a comes first, then the greater b, then the first in the input. For the planes of lifted points,
        that is the lexicographic order of the points.
        """


class _NumberedPlanes(Protocol):
    def __getitem__(self, number: int, /) -> Plane: ...


class ExactSigns:
    """`Signs` on Python's integers.

    Parameters
    ----------
    planes : list or dict
        The plane that has each number.
    indices : sequence of int
        The place in the caller's input of the plane that has each number.
    """

    def __init__(self, planes: _NumberedPlanes, indices: Sequence[int]) -> None:
        self._planes = planes
        self._indices = indices
        # Where most planes lose, they are all tested against the same few vertices.
        self._vertices: dict[tuple[int, int, int], SpacePoint] = {}

    def turn(self, p: int, q: int, s: int) -> int:
        planes = self._planes
        pa, pb, _, pd = planes[p]
        qa, qb, _, qd = planes[q]
        sa, sb, _, sd = planes[s]
        return sa * (pb * qd - pd * qb) + sb * (pd * qa - pa * qd) + sd * (pa * qb - pb * qa)

    def clearance(self, p: int, q: int, r: int, s: int) -> int:
        planes, vertices = self._planes, self._vertices
        vertex = vertices.get((p, q, r))
        if vertex is None:
            if len(vertices) == _VERTICES_KEPT:
                vertices.clear()
            vertex = vertices[p, q, r] = meet_planes(planes[p], planes[q], planes[r])
        a, b, c, d = planes[s]
        x, y, w, t = vertex
        return a * x + b * y + c * w + d * t

    def precedence(self, p: int, s: int) -> int:
        pa, pb, _, pd = self._planes[p]
        sa, sb, _, sd = self._planes[s]
        if pa * sd != sa * pd:
            return pa * sd - sa * pd
        if pb * sd != sb * pd:
            return pb * sd - sb * pd
        return self._indices[s] - self._indices[p]
