"""The connected pieces of a polygon set."""

from collections.abc import Iterable
from dataclasses import dataclass

from exactgeom.kernel.numbers.rationals import Vertex
from exactgeom.results import Columns, Result
from exactgeom.shapes.drawing import svg
from exactgeom.shapes.geojson import mapping_of
from exactgeom.shapes.overlay import rounded_geojson
from exactgeom.shapes.polygons import vertices_text
from exactgeom.shapes.reading import read_shape

__all__ = ["PolygonPart", "vertex_table"]


@dataclass(frozen=True, repr=False)
class PolygonPart(Result):
    """One connected piece of a `PolygonSet`.

    A ring starts at its least vertex, by x and then y, and does not repeat it. No ring touches itself, and no vertex
    is collinear with its neighbours. Two rings may touch at a point.

    Attributes
    ----------
    shell : tuple of (Fraction, Fraction)
        The outer ring, counter-clockwise.
    holes : tuple of tuple of (Fraction, Fraction)
        The inner rings, each clockwise.

    Examples
    --------
    >>> from exactgeom import PolygonSet
    >>> [part] = PolygonSet([(0, 0), (0, 1), (1, 0)]).parts
    >>> part.shell[1], part.holes
    ((Fraction(1, 1), Fraction(0, 1)), ())
    """

    shell: tuple[Vertex, ...]
    holes: tuple[tuple[Vertex, ...], ...]

    def __repr__(self) -> str:
        holes = (
            ", ".join(map(vertices_text, self.holes))
            if len(self.holes) <= 2
            else f"<{len(self.holes):,} rings>"
        )
        return f"PolygonPart(shell={vertices_text(self.shell)}, holes=[{holes}])"

    @property
    def __geo_interface__(self) -> dict[str, object]:
        """The part as GeoJSON, rounded as `PolygonSet.__geo_interface__` is."""
        return rounded_geojson(read_shape(self))

    @property
    def _exact_geo_interface(self) -> dict[str, object]:
        return mapping_of([[self.shell, *self.holes]])

    def _table(self) -> Columns:
        return vertex_table([self])

    def _repr_svg_(self) -> str:
        return svg("A polygon", regions=[[self.shell, *self.holes]])


def vertex_table(parts: Iterable[PolygonPart]) -> Columns:
    """Give a row for each vertex. Ring 0 of a part is its shell."""
    rows = [
        (part_number, ring_number, x, y)
        for part_number, part in enumerate(parts)
        for ring_number, ring in enumerate((part.shell, *part.holes))
        for x, y in ring
    ]
    return {name: [row[column] for row in rows] for column, name in enumerate(("part", "ring", "x", "y"))}
