"""Run the algorithm of `polytope` on some planes, as plain Python on lists or compiled on arrays."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import cast

from exactgeom.envelopes.mesh import Mesh
from exactgeom.envelopes.ordering import order_in_strips
from exactgeom.envelopes.polytope import insert_planes, start_mesh
from exactgeom.kernel.compilation.compiled import compiled, compiling_pays
from exactgeom.kernel.numbers.rows import Rows
from exactgeom.kernel.plane_tables import LiftedPoints, PlaneTable
from exactgeom.kernel.predicates import Line, Plane
from exactgeom.kernel.signs import ExactSigns, Integers, Signs
from exactgeom.runtime.progress import Progress

__all__ = ["Solid", "build_solid"]


# About what compiling saves on a plane that gets a cell, and on one that is dropped at once.
_SECONDS_A_WINNER = 25e-6
_SECONDS_A_LOSER = 1.5e-6
_TRIAL_SIZE = 64
_TRIAL_FROM = 1500
_CURVE_FROM = 5000
"""From this many planes, the better order of `hilbert` is worth importing numpy for."""
_LEAST_BATCH = 512
_FAR_WALLS = ((17, 5, 0), (-13, 19, 0), (-7, -23, 0))
"""Any three directions that surround the origin give the same result. These are parallel to few edges of a grid."""


@dataclass
class Solid:
    """The solid beneath some planes.

    Attributes
    ----------
    mesh : Mesh
        Its triangles.
    triangles : int
        How many places in the mesh are in use, those of absent triangles included.
    signs : Signs
        The answers about the planes, by their numbers in the mesh.
    indices : list or numpy.ndarray
        For each number in the mesh, the index of that plane in the input. It is -1 for a wall.
    is_compiled : bool
        Whether the mesh is made of arrays, for compiled code.
    """

    mesh: Mesh
    triangles: int
    signs: Signs
    indices: Integers
    is_compiled: bool

    def loop[**Arguments, Returned](
        self, function: Callable[Arguments, Returned]
    ) -> Callable[Arguments, Returned]:
        """The form of a compilable function that suits this mesh."""
        return compiled(function) if self.is_compiled else function

    def zeros(self, length: int) -> Integers:
        """A list or an array, as suits this mesh."""
        return _zeros(length, self.is_compiled)


def _zeros(length: int, is_compiled: bool) -> Integers:
    if not is_compiled:
        return [0] * length
    import numpy as np

    return cast(Integers, np.zeros(length, dtype=np.uint32))


def _number_in_strips(planes: PlaneTable, walls: Sequence[Line]) -> tuple[Signs, Integers]:
    first_index: dict[Plane, int] = {}
    for index, plane in enumerate(planes):
        first_index.setdefault(plane, index)
    order = order_in_strips(first_index)
    indices = [-1] * len(walls) + [first_index[plane] for plane in order]
    return ExactSigns([(*wall, 0) for wall in walls] + order, indices), indices


def _number_along_curve(
    planes: PlaneTable, walls: Sequence[Line], is_compiled: bool
) -> tuple[Signs, Integers]:
    from exactgeom.envelopes.hilbert import order_along_curve
    from exactgeom.kernel.filters.scaling import filtered_signs, scale_planes

    scaled = scale_planes(planes, walls)
    order = order_along_curve(scaled.slopes)
    if is_compiled:
        signs = filtered_signs(planes, walls, scaled, order)
        return signs, cast(Integers, signs.indices)
    # In plain Python a short integer costs no more than a float, so a filter would only add to the time.
    indices = [-1] * len(walls) + order.tolist()
    return ExactSigns([(*wall, 0) for wall in walls] + list(planes.take(order)), indices), indices


def _most_seem_to_win(planes: PlaneTable, sides: Sequence[Line] | None) -> bool:
    """A guess, which only decides whether to compile. Many given planes are judged by a trial on a few of them."""
    if isinstance(planes, LiftedPoints):
        return True
    if len(planes) < _TRIAL_FROM:
        return False
    sample = [planes[index] for index in range(0, len(planes), len(planes) // _TRIAL_SIZE)]
    trial = build_solid(Rows(sample, planes.to_integers), sides)
    winners = trial.triangles // 2 - trial.mesh.walls  # Each winner adds two triangles.
    return winners > len(sample) // 2


def build_solid(planes: PlaneTable, sides: Sequence[Line] | None, progress: Progress = None) -> Solid:
    """The solid beneath one or more planes, within the sides of a convex domain or else over the whole plane."""
    walls = _FAR_WALLS if sides is None else sides
    seconds_each = _SECONDS_A_WINNER if _most_seem_to_win(planes, sides) else _SECONDS_A_LOSER
    is_compiled = compiling_pays(len(planes) * seconds_each)
    # The walls are numbered from 0, and then the planes in their order of insertion.
    if is_compiled or len(planes) >= _CURVE_FROM:
        signs, indices = _number_along_curve(planes, walls, is_compiled)
    else:
        signs, indices = _number_in_strips(planes, walls)

    count = len(indices)  # By Euler's formula, the mesh has fewer than twice this many triangles.
    mesh = Mesh(
        walls=len(walls),
        is_unbounded=sides is None,
        corners=_zeros(6 * count, is_compiled),
        twins=_zeros(6 * count, is_compiled),
        spare=_zeros(2 * count, is_compiled),
        pending=_zeros(2 * count, is_compiled),
        rim=_zeros(count, is_compiled),
        spokes=_zeros(count, is_compiled),
        met_tie=_zeros(count, is_compiled),
    )
    tally = start_mesh(mesh)
    insert = compiled(insert_planes) if is_compiled else insert_planes
    # Between batches, Python can report progress and notice Ctrl-C.
    batch = max(_LEAST_BATCH, count // 50)
    for start in range(len(walls) + 1, count, batch):
        if progress is not None and count > batch:
            progress(start, count)
        tally = insert(mesh, signs, tally, start, min(start + batch, count))
    return Solid(mesh, tally.triangles, signs, indices, is_compiled)
