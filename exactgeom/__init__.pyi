from . import checker, testing
from .arrangements.arrangement import Arrangement, arrangement
from .arrangements.faces import Condition
from .arrangements.segments import SegmentArrangement, segment_arrangement
from .checker import check_delaunay, check_envelope, check_hull, check_voronoi
from .envelopes.diagrams import VoronoiDiagram, voronoi
from .envelopes.envelope import Cell, Envelope, lower_envelope
from .envelopes.triangulations import Triangulation, delaunay
from .errors import InputError
from .shapes.hulls import Hull, convex_hull
from .shapes.lines import incircle, intersection, line_through, orientation, side
from .shapes.parts import PolygonPart
from .shapes.polygon_sets import PolygonSet
from .shapes.polygons import Polygon
from .version import __version__

__all__ = [
    "Arrangement",
    "Cell",
    "Condition",
    "Envelope",
    "Hull",
    "InputError",
    "Polygon",
    "PolygonPart",
    "PolygonSet",
    "SegmentArrangement",
    "Triangulation",
    "VoronoiDiagram",
    "__version__",
    "arrangement",
    "check_delaunay",
    "check_envelope",
    "check_hull",
    "check_voronoi",
    "checker",
    "convex_hull",
    "delaunay",
    "incircle",
    "intersection",
    "line_through",
    "lower_envelope",
    "orientation",
    "segment_arrangement",
    "side",
    "testing",
    "voronoi",
]
