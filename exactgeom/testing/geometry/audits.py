"""Audits of a Python function that does plane geometry in floats."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial
from typing import Any, Literal

from exactgeom.errors import InputError, at
from exactgeom.io.numbers import Number, exact
from exactgeom.runtime.progress import Progress
from exactgeom.testing.geometry.cases import Case
from exactgeom.testing.geometry.point_operations import DelaunayProblem, HullProblem, VoronoiProblem
from exactgeom.testing.geometry.problems import GeometryProblem
from exactgeom.testing.geometry.set_operations import OPERATORS, SetOperation
from exactgeom.testing.implementations import UNREADABLE, Fault, call_function
from exactgeom.testing.reports import assert_passed
from exactgeom.testing.runner import TIMEOUT, Audit, run_audit

__all__ = ["assert_matches_exact", "audit"]

type Operation = Literal["intersection", "union", "difference", "hull", "delaunay", "voronoi"]

_PROBLEMS: dict[str, Callable[[str, Fraction], GeometryProblem[Any]]] = {
    **dict.fromkeys(OPERATORS, SetOperation),
    "hull": HullProblem,
    "delaunay": DelaunayProblem,
    "voronoi": VoronoiProblem,
}
_EXAMPLES = 300
_LEAST_TOLERANCE = Fraction(1, 2**53)
"""Rounding to the nearest float moves a number by at most this part of itself."""


def _ask(
    function: Callable[..., object], problem: GeometryProblem[Any], case: Case, timeout: float
) -> object:
    def call_and_read(*arguments: object) -> object:
        # A generator does its work while it is read, so reading comes under the time limit too.
        returned = function(*arguments)
        try:
            return problem.read(returned)
        except InputError as error:
            return Fault(UNREADABLE, str(error))

    answer = call_function(call_and_read, case.arguments, timeout)
    if isinstance(answer, Fault):
        raise answer
    return answer


def audit(
    function: Callable[..., object],
    operation: Operation,
    seed: int = 0,
    *,
    examples: int = _EXAMPLES,
    tolerance: Number = "1e-12",
    arguments: Sequence[object] | None = None,
    timeout: float = TIMEOUT,
    progress: Progress = None,
) -> Audit[Case]:
    """Compare a function's geometry with the exact answer on hard inputs, and shrink those on which it fails.

    Every input is valid, and comes from `polygon_pairs` or `point_sets`. Rounding is not a failure: an area may
    differ from the exact one within a margin of the operands' sides, or of the sides of the exact cell. Indices need
    no rounding, so a hull or a triangulation must be exactly right, though it may settle ties in any way.

    Parameters
    ----------
    function : callable
        For a set operation, it takes two GeoJSON mappings of floats and returns a shape, or None for an empty one.
        For "hull" it takes an (n, 2) array, and returns the indices of the corners in order, either way round.
        For "delaunay" it takes the same, and returns rows of three indices. For "voronoi" it takes an array of
        distinct points and a rectangle round them as a GeoJSON mapping, and returns a shape for each point, in
        order. What lies outside the rectangle is ignored.
    operation : {"intersection", "union", "difference", "hull", "delaunay", "voronoi"}
        What the function computes.
    seed : int
        Which inputs are tried.
    examples : int
        How many are tried.
    tolerance : number
        The margin, as a part of the input's largest coordinate. The default is at least 4,500 ulps of it.
    arguments : sequence, optional
        The function's arguments for one call, which is then checked in place of a search.
    timeout : float
        The seconds after which a call is a hang.
    progress : callable, optional
        It is called with the work done and the total.

    Returns
    -------
    Audit
        The failures, one of each kind.

    Raises
    ------
    InputError
        If a setting is out of range, or the function gives no answer on the simplest input.

    Examples
    --------
    >>> [failure] = audit(lambda first, second: first, "union", examples=10)
    >>> failure.kind, [len(shape["coordinates"][0]) for shape in failure.case.arguments]
    ('wrong', [4, 4])
    """
    if not callable(function):
        raise InputError(f"the function must be callable, not {type(function).__name__}")
    if not isinstance(operation, str) or operation not in _PROBLEMS:
        raise InputError(f"the operation is {operation!r} but must be one of {', '.join(_PROBLEMS)}")
    with at("the tolerance"):
        if not _LEAST_TOLERANCE <= exact(tolerance) < 1:
            raise InputError("it is a part of the largest coordinate, and must be from 2**-53 to below 1")
    problem = _PROBLEMS[operation](operation, exact(tolerance))
    ask = partial(_ask, function, problem)
    if arguments is None:
        return run_audit(problem, ask, examples=examples, seed=seed, timeout=timeout, progress=progress)
    if (examples, seed) != (_EXAMPLES, 0):
        raise InputError("examples and seed steer the search; leave them out with given arguments")
    if not isinstance(arguments, list | tuple) or len(arguments) != len(problem.parameters):
        raise InputError(f"the arguments for {operation} must be a list: [{', '.join(problem.parameters)}]")
    return run_audit(problem, ask, problem.as_case(arguments), timeout=timeout)


def assert_matches_exact(
    function: Callable[..., object], operation: Operation, seed: int = 0, **settings: Any
) -> None:
    """Run `audit`, and raise its report as an error if anything fails.

    Parameters
    ----------
    function, operation, seed, **settings
        As for `audit`.

    Raises
    ------
    AssertionError
        With each shrunk input, the exact answer and the function's.

    Examples
    --------
    >>> from exactgeom import delaunay
    >>> assert_matches_exact(delaunay, "delaunay", examples=10)
    """
    __tracebackhide__ = True
    assert_passed(audit(function, operation, seed, **settings))
