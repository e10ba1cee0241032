"""The method of Aguirre et al. 2023, section 4.2.2: boundaries, their graph, its faces, labels, merged regions."""

from collections.abc import Iterable, Sequence
from itertools import combinations

import exactgeom
from exactgeom import Envelope, Polygon
from exactgeom.envelopes.envelope import envelope_of, group_planes
from exactgeom.kernel.constructions import boundary
from exactgeom.kernel.numbers.rationals import Coordinates
from exactgeom.kernel.predicates import Line, Plane, Point
from exactgeom.runtime.progress import Progress, stage, tracked

__all__ = ["boundary_lines", "pairwise_envelope"]


def boundary_lines(planes: Iterable[Plane]) -> list[Line]:
    """Return the line on which two costs are equal (Eq. 9), for each pair of cost planes that meet."""
    lines = (boundary(first, second) for first, second in combinations(planes, 2))
    return [line for line in lines if line[0] or line[1]]


def _mean_of_vertices(face: Polygon) -> Point:
    """Return a point strictly inside a face. It is not reduced to lowest terms."""
    sum_x, sum_y, scale = 0, 0, 1
    for x, y, w in face.corners:
        sum_x, sum_y, scale = sum_x * w + x * scale, sum_y * w + y * scale, scale * w
    return sum_x, sum_y, scale * len(face.corners)


def _label_faces(planes: list[Plane], faces: Sequence[Polygon], progress: Progress) -> dict[Plane, list[int]]:
    """List the faces on which each plane is cheapest. No boundary passes through a face, so there is no tie."""
    # Unequal ratios with these denominators are more than 2**-shift apart, so rounding down keeps their order.
    shift = 2 * max(d for _, _, _, d in planes).bit_length()
    scaled = [(a << shift, b << shift, c << shift, d) for a, b, c, d in planes]
    labelled: dict[Plane, list[int]] = {}
    for index, face in enumerate(tracked(faces, progress)):
        x, y, w = _mean_of_vertices(face)
        costs = [(a * x + b * y + c * w) // d for a, b, c, d in scaled]
        labelled.setdefault(planes[costs.index(min(costs))], []).append(index)
    return labelled


def pairwise_envelope(planes: Iterable[Coordinates], space: Polygon, progress: Progress = None) -> Envelope:
    """Find what `exactgeom.lower_envelope` finds, by way of every pairwise boundary."""
    groups = group_planes(enumerate(planes))
    # Naming `arrangement` only here keeps numpy out of the start-up of every command that does not need it.
    cut = exactgeom.arrangement(boundary_lines(groups), space, progress=stage(progress, 0, 5))
    cut.search(progress=stage(progress, 25, 55))
    labels = _label_faces(list(groups), tuple(cut.faces), stage(progress, 60, 100))
    return envelope_of({plane: cut.merge(faces) for plane, faces in labels.items()}, groups)
