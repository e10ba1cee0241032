"""Simpler forms of an input: fewer points, and then shorter coordinates that are still the same ulps apart."""

import math
from collections.abc import Callable, Iterator, Mapping
from copy import replace
from functools import partial

from exactgeom.testing.geometry.cases import Case, FloatPolygon, Position, nudged, oriented

__all__ = ["fewer_points", "fewer_vertices", "shorter_coordinates", "size"]


type _Change = Callable[[float], float]

_SIGNIFICANT_DIGITS = 14
_FEW_ULPS = 4


def size(case: Case) -> tuple[int, ...]:
    """Measure an input by its number of points, then by the length of its text, and then by its magnitude."""
    coordinates = [value for position in case.positions() for value in position]
    characters = sum(len(repr(abs(value)).removesuffix(".0")) for value in coordinates)
    return len(coordinates), characters, math.floor(sum(map(abs, coordinates)))


def _without[T](items: tuple[T, ...], index: int, count: int = 1) -> tuple[T, ...]:
    return items[:index] + items[index + count :]


def fewer_points(case: Case) -> Iterator[Case]:
    """Leave out a half, a quarter, and so on down to one of the points."""
    count = len(case.points) // 2
    while count > 0:
        for index in range(0, len(case.points), count):
            yield replace(case, points=_without(case.points, index, count))
        count //= 2


def _smaller_polygons(polygon: FloatPolygon) -> Iterator[FloatPolygon]:
    for index in range(1, len(polygon)):
        yield _without(polygon, index)
    for index, ring in enumerate(polygon):
        for vertex in range(len(ring)):
            yield (*polygon[:index], _without(ring, vertex), *polygon[index + 1 :])


def fewer_vertices(case: Case) -> Iterator[Case]:
    """Leave out a hole or a vertex of one operand. Each operand of a drawn input is a single polygon."""
    [first], [second] = case.shapes
    for smaller in _smaller_polygons(first):
        yield Case(shapes=((oriented(smaller),), (second,)))
    for smaller in _smaller_polygons(second):
        yield Case(shapes=((first,), (oriented(smaller),)))


def _split(value: float) -> tuple[float, int]:
    """Write a float as a short decimal and a few ulps, or else as itself and none.

    >>> _split(3.0000000000000004), _split(1 / 3)
    ((3.0, 1), (0.3333333333333333, 0))
    """
    short = float(f"{value:.{_SIGNIFICANT_DIGITS}g}")
    ulps = round((value - short) / math.ulp(short))
    if abs(ulps) <= _FEW_ULPS and nudged(short, ulps) == value:
        return short, ulps
    return value, 0


def _changed(case: Case, x_change: _Change, y_change: _Change) -> Case:
    """Change the short part of every coordinate, and keep its ulps."""

    def move(position: Position) -> Position:
        (x, x_ulps), (y, y_ulps) = map(_split, position)
        return nudged(x_change(x), x_ulps), nudged(y_change(y), y_ulps)

    return _moved(case, {position: move(position) for position in case.positions()})


def _moved(case: Case, moves: Mapping[Position, Position]) -> Case:
    def move_all(positions: tuple[Position, ...]) -> tuple[Position, ...]:
        return tuple(moves.get(position, position) for position in positions)

    shapes = tuple(
        tuple(oriented(list(map(move_all, polygon))) for polygon in shape) for shape in case.shapes
    )
    return Case(move_all(case.points), shapes)


def _mapped(value: float, offset: float = 0.0, scale: float = 1.0, decimals: int = 9) -> float:
    return round((value - offset) * scale, decimals)


def _replaced(value: float, old: float, new: float) -> float:
    return new if value == old else value


def _whole_figure(case: Case) -> Iterator[Case]:
    """Move the figure to the origin, scale it by a power of ten to a size near 10, or round all its coordinates."""
    xs, ys = zip(*case.positions(), strict=True)
    extent = max(max(xs) - min(xs), max(ys) - min(ys))
    scale = 10.0 ** -math.floor(math.log10(extent))
    for x, y in ((_split(xs[0])[0], _split(ys[0])[0]), (0.0, 0.0)):
        for factor in (scale, 10 * scale, 1.0):
            for decimals in (0, 1, 9):
                change = partial(_mapped, scale=factor, decimals=decimals)
                yield _changed(case, partial(change, offset=x), partial(change, offset=y))


def _shorter_values(value: float) -> list[float]:
    roundings = [round(value, decimals) for decimals in (0, 1, 3, 6)]
    return [0.0, float(math.trunc(value / 2)), *roundings, float(math.floor(value)), float(math.ceil(value))]


def shorter_coordinates(case: Case) -> Iterator[Case]:
    """Simplify the whole figure, and then one coordinate at a time. Coordinates that nearly agree change together."""
    yield from _whole_figure(case)
    positions = list(dict.fromkeys(case.positions()))
    for x, y in positions:
        for plain in ((_split(x)[0], y), (x, _split(y)[0])):
            yield _moved(case, {(x, y): plain})
    for axis in (0, 1):
        for old in dict.fromkeys(_split(position[axis])[0] for position in positions):
            for new in dict.fromkeys(_shorter_values(old)):
                if new != old:
                    change = partial(_replaced, old=old, new=new)
                    yield _changed(case, change, float) if axis == 0 else _changed(case, float, change)
