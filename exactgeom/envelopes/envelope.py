"""Lower envelopes of planes over a convex polygon."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING, Any, TypeAlias

from exactgeom.envelopes.polytope import lowest_cells
from exactgeom.errors import InputError
from exactgeom.kernel.predicates import Plane
from exactgeom.kernel.rationals import Coordinates, to_plane
from exactgeom.runtime.collector import collector_paused
from exactgeom.runtime.progress import Progress
from exactgeom.shapes.polygons import Domain, Polygon, as_polygon

if TYPE_CHECKING:
    from numpy.typing import NDArray

__all__ = ["Cell", "Envelope", "envelope_of", "filtered_envelope", "group_planes", "lower_envelope"]

Planes: TypeAlias = "Sequence[Coordinates] | NDArray[Any]"


@dataclass(frozen=True)
class Cell:
    winners: tuple[int, ...]
    """The indices, rising, of every plane that is lowest on the whole polygon. Those planes are equal."""
    polygon: Polygon

    def __post_init__(self) -> None:
        winners = self.winners
        whole = isinstance(winners, tuple) and all(isinstance(index, int) for index in winners)
        if not (whole and winners and winners[0] >= 0 and all(a < b for a, b in pairwise(winners))):
            raise InputError(f"a cell's winners must be a tuple of rising indices, not {winners!r}")
        if not isinstance(self.polygon, Polygon):
            raise InputError(f"a cell needs a Polygon, not {type(self.polygon).__name__}")


@dataclass(frozen=True)
class Envelope:
    cells: tuple[Cell, ...]
    """In the order of their winners. A plane that is lowest only along a line or at a point has no cell."""

    def __post_init__(self) -> None:
        if not isinstance(self.cells, tuple) or not all(isinstance(cell, Cell) for cell in self.cells):
            raise InputError("an Envelope needs a tuple of Cells")


def group_planes(planes: Iterable[tuple[int, Coordinates]]) -> dict[Plane, list[int]]:
    """Each distinct plane, in integers, with the indices under which it comes."""
    groups: dict[Plane, list[int]] = {}
    for index, plane in planes:
        try:
            groups.setdefault(to_plane(plane), []).append(index)
        except InputError as error:
            raise InputError(f"plane {index}: {error}") from None
    return groups


def envelope_of(polygons: dict[Plane, Polygon], groups: dict[Plane, list[int]]) -> Envelope:
    """The canonical result for these winning planes."""
    ordered = sorted(polygons, key=groups.__getitem__)
    return Envelope(tuple(Cell(tuple(groups[plane]), polygons[plane]) for plane in ordered))


@collector_paused()
def lower_envelope(
    planes: Planes, domain: Domain, *, floors: "NDArray[Any] | None" = None, progress: Progress = None
) -> Envelope:
    """The cells of a convex domain on which each of the planes (a, b, c), z = ax + by + c, is lowest.

    The expected time is O(n log n).

    Parameters
    ----------
    planes : sequence of (a, b, c), array of shape (n, 3), or data frame of three columns
        An array or a frame of integers or floats is first thinned by a float filter with a proved error bound.
    domain : Polygon or list of vertices
        Where the planes are compared.
    floors : array of shape (n, 3), optional
        Lets that filter thin a sequence. Row i is a plane of floats that is nowhere above ``planes[i]`` on
        the domain, which is checked.
    progress : callable, optional
        Is called with the work done and the total.

    Returns
    -------
    Envelope
        A cell for each distinct plane that is lowest on some area.

    Examples
    --------
    >>> envelope = lower_envelope([(1, 0, 0), (0, 1, 0), (0, 0, 5), (1, 0, 0)], [(0, 0), (2, 0), (0, 2)])
    >>> for cell in envelope.cells:
    ...     print(cell.winners, cell.polygon)
    (0, 3) Polygon([(0, 0), (1, 1), (0, 2)])
    (1,) Polygon([(0, 0), (2, 0), (1, 1)])
    """
    polygon = as_polygon(domain)
    if floors is not None:
        from exactgeom.envelopes.sieve import check_floors

        check_floors(planes, floors, polygon)
    return filtered_envelope(planes, polygon, floors, progress)


@collector_paused()
def filtered_envelope(
    planes: Planes, domain: Polygon, proved_floors: "NDArray[Any] | None", progress: Progress = None
) -> Envelope:
    """Do the work of `lower_envelope`, for callers in this project that have a proof of their floors.

    Only the planes that pass the filter are read, so they can be worked out on demand.
    """
    if proved_floors is None and not hasattr(planes, "__array__"):
        groups = group_planes(enumerate(planes))
    else:
        from exactgeom.envelopes.sieve import contenders

        groups = group_planes(contenders(planes, proved_floors, domain))
    return envelope_of(lowest_cells(groups, domain, progress), groups)
