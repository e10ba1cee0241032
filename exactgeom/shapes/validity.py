"""From rings as a caller gives them to the canonical form of the area that they cover, or to the point at fault."""

from contextlib import suppress

import numpy as np

from exactgeom.containers.index_arrays import Flags, Indices, run_starts
from exactgeom.errors import InputError, at
from exactgeom.shapes.polygons import convex_corners
from exactgeom.shapes.saving import point_text
from exactgeom.subdivision.faces import Subdivision
from exactgeom.subdivision.rings import Rings
from exactgeom.subdivision.tracing import outline

__all__ = ["canonical"]

_SHORT_RING = 32
"""So short a ring is first offered to `Polygon`'s check. If it is convex, it needs no subdivision."""


def _node_text(subdivision: Subdivision, node: int) -> str:
    return point_text(subdivision.graph.nodes.exact(np.array([node]))[0])


def _fault_text(subdivision: Subdivision, winding: Indices, wrong: Flags) -> str:
    """Name the node of a wrong face round which the winding numbers differ most, which is where rings cross."""
    origin, around = subdivision.graph.origin, winding[subdivision.face]
    starts = run_starts(origin).nonzero()[0]
    spread = np.maximum.reduceat(around, starts) - np.minimum.reduceat(around, starts)
    on_wrong_face = np.logical_or.reduceat(wrong[subdivision.face], starts)
    return _node_text(subdivision, origin[starts[np.where(on_wrong_face, spread, -1).argmax()]])


def _lone_ring_direction(ring: Rings, subdivision: Subdivision) -> int:
    """Return 1 if a ring runs counter-clockwise, -1 if clockwise, and 0 if it has no area. It may touch itself."""
    if (crossing := subdivision.graph.first_crossing) is not None:
        raise InputError(f"the ring crosses itself at {_node_text(subdivision, crossing)}")
    winding = subdivision.winding_numbers(np.ones(len(ring.points), dtype=np.int64))
    direction = 1 if winding.max() > 0 else int(np.sign(winding.min()))
    wrong = (winding != 0) & (winding != direction)
    if wrong.any():
        raise InputError(f"the ring crosses itself at {_fault_text(subdivision, winding, wrong)}")
    return direction


def _ring_name(rings: Rings, ring: int) -> str:
    part = int(rings.part_bounds.searchsorted(ring, side="right")) - 1
    hole = ring - rings.part_bounds[part] - 1
    return f"polygon {part}, shell" if hole < 0 else f"polygon {part}, hole {hole}"


def _directions(rings: Rings, subdivision: Subdivision) -> Indices:
    """Do what `_lone_ring_direction` does for every ring. Only those that come to a node twice are taken alone."""
    count = len(rings.ring_bounds) - 1
    if count == 1:
        return np.array([_lone_ring_direction(rings, subdivision)])
    graph = subdivision.graph
    side, edge = graph.covered_edges()
    ring, heading = rings.ring_of_vertex()[side], graph.given_direction[side]
    # A simple ring is counter-clockwise if it runs rightward along its least edge, which has the inside above it.
    least = np.full(count, len(graph.twin))
    np.minimum.at(least, ring, edge)
    directions = np.zeros(count, dtype=np.int64)
    is_least = edge == least[ring]
    directions[ring[is_least]] = heading[is_least]
    visits = np.sort(ring << 32 | graph.origin[np.where(heading > 0, edge, graph.twin[edge])])
    for index in np.unique(visits[~run_starts(visits)] >> 32).tolist():
        alone = rings.as_part(index, index + 1)
        with at(_ring_name(rings, index)):
            directions[index] = _lone_ring_direction(alone, alone.subdivision())
    return directions


def _doubtful_parts(rings: Rings, subdivision: Subdivision, weights: Indices) -> list[int]:
    """List the parts that have a hole which is not plainly inside their own shell, and in no other ring."""
    part_of_ring = np.arange(rings.part_count).repeat(np.diff(rings.part_bounds))
    ring = rings.ring_of_vertex()
    part, is_shell = part_of_ring[ring], run_starts(part_of_ring)[ring]
    shells, holes = np.where(is_shell, weights, 0), np.where(is_shell, 0, -weights)
    hole_count = subdivision.winding_numbers(holes)
    if hole_count.max() > 1:
        return list((np.diff(rings.part_bounds) > 1).nonzero()[0])
    # Where a face is inside just one ring, weighting each ring by the number of its part tells which.
    hole_owner, shell_owner = (subdivision.winding_numbers(sides * part) for sides in (holes, shells))
    at_home = (subdivision.winding_numbers(shells) == 1) & (hole_owner == shell_owner)
    return list(np.unique(hole_owner[(hole_count == 1) & ~at_home]))


def _check_holes(subdivision: Subdivision, winding: Indices) -> None:
    if winding.min() < 0:
        place = _fault_text(subdivision, winding, winding < 0)
        raise InputError(f"a hole reaches outside its shell, or into another hole, at {place}")


def canonical(rings: Rings) -> Rings:
    """Check the rings, and trace the union of their parts.

    A ring may run either way, repeat a vertex, touch itself or double back, but not cross itself. The holes of a part
    must lie in its shell and not overlap. Parts may overlap.
    """
    if len(rings.ring_bounds) == 2 and len(rings.points) <= _SHORT_RING:
        with suppress(InputError):
            return Rings.from_ring(convex_corners(rings.points.exact()))
    subdivision = rings.subdivision()
    sign = np.full(len(rings.ring_bounds) - 1, -1)
    sign[rings.part_bounds[:-1]] = 1
    ring = rings.ring_of_vertex()
    weights = (sign * _directions(rings, subdivision))[ring]
    winding = subdivision.winding_numbers(weights)
    if rings.part_count == 1:
        _check_holes(subdivision, winding)
    elif len(sign) > rings.part_count:
        for part in _doubtful_parts(rings, subdivision, weights):
            start, stop = rings.ring_bounds[rings.part_bounds[part : part + 2]]
            alone = rings.part(part).subdivision()
            with at(f"polygon {part}"):
                _check_holes(alone, alone.winding_numbers(weights[start:stop]))
    return outline(subdivision, winding > 0)
