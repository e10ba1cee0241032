from . import checker, testing
from .arrangements.arrangement import Arrangement, arrangement
from .arrangements.faces import Condition
from .arrangements.segments import SegmentArrangement, segment_arrangement
from .checker import check_envelope
from .envelopes.envelope import Cell, Envelope, lower_envelope
from .errors import InputError
from .shapes.lines import incircle, intersection, line_through, orientation, side
from .shapes.polygon_sets import PolygonPart, PolygonSet
from .shapes.polygons import Polygon
from .version import __version__

__all__ = [
    "Arrangement",
    "Cell",
    "Condition",
    "Envelope",
    "InputError",
    "Polygon",
    "PolygonPart",
    "PolygonSet",
    "SegmentArrangement",
    "__version__",
    "arrangement",
    "check_envelope",
    "checker",
    "incircle",
    "intersection",
    "line_through",
    "lower_envelope",
    "orientation",
    "segment_arrangement",
    "side",
    "testing",
]
