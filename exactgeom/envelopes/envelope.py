"""Lower envelopes of planes over a convex polygon."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING

from exactgeom.containers.lazy_sequences import LazySequence
from exactgeom.envelopes.cells import CellMaker
from exactgeom.errors import InputError
from exactgeom.kernel.numbers.arrays import Floats
from exactgeom.kernel.numbers.rationals import Coordinates, to_plane
from exactgeom.kernel.numbers.rows import Rows, read_planes
from exactgeom.kernel.predicates import Plane
from exactgeom.results import Columns
from exactgeom.runtime.collector import collector_paused
from exactgeom.runtime.progress import Progress
from exactgeom.shapes.drawing import MAX_DRAWN, svg
from exactgeom.shapes.drawn_results import DrawnResult
from exactgeom.shapes.polygons import Domain, Polygon, as_polygon

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

__all__ = ["Cell", "Envelope", "Planes", "envelope_of", "filtered_envelope", "group_planes", "lower_envelope"]

type Planes = Sequence[Coordinates] | NDArray[np.generic]


@dataclass(frozen=True)
class Cell:
    """A part of the domain on which one plane is lowest.

    Attributes
    ----------
    winners : tuple of int
        The indices, rising, of every plane that is lowest on the whole polygon. Those planes are equal.
    polygon : Polygon
        The part of the domain.

    Examples
    --------
    >>> lower_envelope([(0, 0, 1), (0, 0, 0)], [(0, 0), (1, 0), (0, 1)]).cells[0]
    Cell(winners=(1,), polygon=Polygon([(0, 0), (1, 0), (0, 1)]))
    """

    winners: tuple[int, ...]
    polygon: Polygon

    def __post_init__(self) -> None:
        winners = self.winners
        are_indices = isinstance(winners, tuple) and all(isinstance(index, int) for index in winners)
        if not (are_indices and winners and winners[0] >= 0 and all(a < b for a, b in pairwise(winners))):
            raise InputError(f"a cell's winners must be a tuple of rising indices, not {winners!r}")
        if not isinstance(self.polygon, Polygon):
            raise InputError(f"a cell needs a Polygon, not {type(self.polygon).__name__}")

    @property
    def __geo_interface__(self) -> dict[str, object]:
        """The polygon in GeoJSON, with each coordinate rounded to the nearest float."""
        return self.polygon.__geo_interface__

    @property
    def _exact_geo_interface(self) -> dict[str, object]:
        return self.polygon._exact_geo_interface


@dataclass(frozen=True, repr=False)
class Envelope(DrawnResult):
    """The result of `lower_envelope`: the domain, divided by which plane is lowest.

    `to_frame()` has a row for each cell, with its first winner, all its winners as text, and its area.

    Attributes
    ----------
    cells : sequence of Cell
        In the order of their winners. A plane that is lowest only along a line or at a point has no cell.
        The sequence behaves as a tuple, and makes its polygons when they are first read.

    Examples
    --------
    >>> lower_envelope([(1, 0, 0), (0, 1, 0)], [(0, 0), (1, 0), (0, 1)])
    <Envelope: 2 cells>
    """

    cells: Sequence[Cell]

    def __post_init__(self) -> None:
        if isinstance(self.cells, LazySequence):
            return
        if not isinstance(self.cells, tuple) or not all(isinstance(cell, Cell) for cell in self.cells):
            raise InputError("an Envelope needs a tuple of Cells")

    def _counts(self) -> dict[str, int]:
        return {"cell": len(self.cells)}

    @property
    def __geo_interface__(self) -> dict[str, object]:
        """A GeoJSON collection of the cells' polygons, with each coordinate rounded to the nearest float."""
        return {"type": "GeometryCollection", "geometries": [cell.__geo_interface__ for cell in self.cells]}

    @property
    def _exact_geo_interface(self) -> dict[str, object]:
        return {
            "type": "GeometryCollection",
            "geometries": [cell._exact_geo_interface for cell in self.cells],
        }

    def _table(self) -> Columns:
        return {
            "plane": [cell.winners[0] for cell in self.cells],
            "winners": [", ".join(map(str, cell.winners)) for cell in self.cells],
            "area": [cell.polygon.area for cell in self.cells],
        }

    def _repr_svg_(self) -> str | None:
        if len(self.cells) > MAX_DRAWN:
            return None
        return svg(self._title(), regions=[[cell.polygon.vertices] for cell in self.cells])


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


@dataclass
class _CellsOnDemand:
    """Makes the cells of an envelope. `indices` has the caller's index of each of `planes`."""

    planes: Rows[Plane]
    indices: Sequence[int]
    maker: CellMaker

    @cached_property
    def _equal_planes(self) -> dict[int, list[int]]:
        """For the first of each group of equal planes, the caller's indices of the whole group."""
        first_places: dict[Plane, int] = {}
        groups: dict[int, list[int]] = {}
        for place, plane in enumerate(self.planes):
            groups.setdefault(first_places.setdefault(plane, place), []).append(self.indices[place])
        return groups

    def __call__(self, wanted: range) -> list[Cell]:
        places = self.maker.winners[wanted.start : wanted.stop]
        polygons = self.maker.polygons(places)
        return [Cell(tuple(self._equal_planes[place]), polygons[place]) for place in places]


def lower_envelope(
    planes: Planes, domain: Domain, *, floors: Floats | None = None, progress: Progress = None
) -> Envelope:
    """Divide a convex domain by which of some planes is lowest.

    Parameters
    ----------
    planes : sequence of triples, array of shape (n, 3), or data frame of three columns
        The row (a, b, c) is the plane z = ax + by + c. An array of integers or floats is first thinned by a float
        filter with a proved error bound, which is much quicker where few planes win.
    domain : Polygon, or anything that `Polygon` takes
        A convex polygon.
    floors : array of shape (n, 3), optional
        Lets the filter thin a sequence of exact planes. Row i must be a plane that is nowhere above `planes[i]` on
        the domain, which is checked.
    progress : callable, optional
        Called now and then with the work done and the total.

    Returns
    -------
    Envelope
        The cells, each with the indices of its winners and its polygon.

    Raises
    ------
    InputError
        If a plane is not three finite numbers, or the domain is not a convex polygon.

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
    planes: Planes, domain: Polygon, proved_floors: Floats | None, progress: Progress = None
) -> Envelope:
    """As `lower_envelope`, for a caller whose floors are proved. Only the planes that pass the filter are read."""
    indices: Sequence[int]
    if proved_floors is None and not hasattr(planes, "__array__"):
        rows = read_planes(planes)
        indices = range(len(rows))
    else:
        from exactgeom.envelopes.sieve import contenders

        indices, rows = contenders(planes, proved_floors, domain)
    maker = CellMaker(rows, domain, progress)
    return Envelope(LazySequence(len(maker.winners), _CellsOnDemand(rows, indices, maker)))
