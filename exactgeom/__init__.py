"""Exact plane geometry over the rationals: lines, convex polygons, arrangements and lower envelopes."""

from exactgeom.arrangements.arrangement import Arrangement, arrangement
from exactgeom.arrangements.faces import Condition
from exactgeom.checker import check_envelope
from exactgeom.envelopes.envelope import Cell, Envelope, lower_envelope
from exactgeom.errors import InputError
from exactgeom.shapes.lines import intersection, line_through, orientation, side
from exactgeom.shapes.polygons import Polygon
from exactgeom.version import __version__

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
    "intersection",
    "line_through",
    "lower_envelope",
    "orientation",
    "side",
]
