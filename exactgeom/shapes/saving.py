"""The JSON format in which shapes are saved without loss."""

import json
import re
from collections.abc import Callable, Sequence
from fractions import Fraction

from gmpy2 import mpfr, mpq

from exactgeom.errors import InputError, quoted
from exactgeom.kernel.predicates import Point

__all__ = ["FORMAT", "parts_from_json", "parts_to_json", "point_text"]

type Ring = list[tuple[Fraction, Fraction]]

FORMAT = "exactgeom.shape/1"
_RATIO = re.compile(r"-?[0-9]+(/[1-9][0-9]*)?")


def _rounded_text(number: mpq) -> str:
    """Write a number as Python writes its nearest float, or in a like way if it is past the range of floats."""
    rounded = mpfr(number, 53)
    return repr(float(rounded)) if float(rounded) == rounded else str(rounded)


def point_text(point: Point) -> str:
    """Write a point for a message: exactly if that is short, and else to the precision of a float.

    >>> point_text((3, 2, 6)), point_text((10**30 + 1, 0, 3 * 10**30))
    ('(1/2, 1/3)', 'about (0.3333333333333333, 0.0)')
    """
    x, y = mpq(point[0], point[2]), mpq(point[1], point[2])
    exact = f"({x}, {y})"
    return exact if len(exact) <= 30 else f"about ({_rounded_text(x)}, {_rounded_text(y)})"


def parts_to_json(parts: Sequence[Sequence[Sequence[Point]]]) -> str:
    """Write parts, each a shell followed by its holes. gmpy2 writes the numbers, as Python limits their digits."""
    written = [[[(str(mpq(x, w)), str(mpq(y, w))) for x, y, w in ring] for ring in rings] for rings in parts]
    return json.dumps(
        {"format": FORMAT, "parts": [{"shell": shell, "holes": holes} for shell, *holes in written]}
    )


def _each[T](read: Callable[[object], T], member: object, name: str) -> list[T]:
    if not isinstance(member, list):
        raise InputError(f"the saved shape is damaged: {name} must be a list")
    return [read(item) for item in member]


def _number(text: object) -> Fraction:
    if not isinstance(text, str) or not _RATIO.fullmatch(text):
        raise InputError(
            f'the saved shape is damaged: {quoted(str(text))} is not a ratio in quotes, such as "-1/3"'
        )
    return Fraction(*map(int, mpq(text).as_integer_ratio()))


def _vertex(member: object) -> tuple[Fraction, Fraction]:
    numbers = _each(_number, member, "a vertex")
    if len(numbers) != 2:
        raise InputError("the saved shape is damaged: a vertex must have two numbers")
    return numbers[0], numbers[1]


def _ring(member: object) -> Ring:
    return _each(_vertex, member, "a shell or a hole")


def _part(member: object) -> list[Ring]:
    if not isinstance(member, dict):
        raise InputError("the saved shape is damaged: a part must be an object")
    return [_ring(member.get("shell")), *_each(_ring, member.get("holes"), '"holes"')]


def parts_from_json(text: str | bytes) -> list[list[Ring]]:
    """Read what `parts_to_json` wrote. The caller checks that the rings make a shape."""
    try:
        document = json.loads(text.removeprefix("\ufeff") if isinstance(text, str) else text)
    except (RecursionError, TypeError, ValueError) as error:
        raise InputError(f"a saved shape must be JSON text ({error})") from None
    found = document.get("format") if isinstance(document, dict) else None
    if found is None:
        raise InputError(
            'this JSON has no "format", so it is not a saved shape; pass GeoJSON to PolygonSet as a dict'
        )
    if found != FORMAT:
        raise InputError(f"the format is {quoted(str(found))}, but this version reads only {FORMAT!r}")
    return _each(_part, document.get("parts"), '"parts"')
