from . import checker, testing
from .arrangements.arrangement import Arrangement, arrangement
from .arrangements.faces import Condition
from .checker import check_envelope
from .envelopes.envelope import Cell, Envelope, lower_envelope
from .errors import InputError
from .shapes.lines import incircle, intersection, line_through, orientation, side
from .shapes.polygons import Polygon
from .version import __version__

__all__ = [
    "Arrangement",
    "Cell",
    "Condition",
    "Envelope",
    "InputError",
    "Polygon",
    "__version__",
    "arrangement",
    "check_envelope",
    "checker",
    "incircle",
    "intersection",
    "line_through",
    "lower_envelope",
    "orientation",
    "side",
    "testing",
]
