"""Linear constraints on the costs, such as `c0 >= 5*c1`.

constraint = sum (relation sum)+      relation = "<" | "<=" | ">" | ">="
sum        = term (("+" | "-") term)*
term       = factor (("*" | "/") factor | cost | "(" sum ")")*
factor     = ["+" | "-"] (number | cost | "(" sum ")")          cost = "c0" | "c1" | "c2"
"""

import re
from fractions import Fraction

from costspace.model.ranges import are_ranges, range_constraints
from exactgeom.errors import InputError, at, quoted
from exactgeom.io.numbers import parse_number

__all__ = ["parse_constraint"]

MAX_LENGTH = 200

type _Form = tuple[Fraction, ...]
"""The factors of c0, c1 and c2, and a constant."""

_TOKEN = re.compile(r"[<>=]=?|(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?|\w+|\S", re.ASCII)
_SIGNS = str.maketrans({"\u2264": "<=", "\u2265": ">=", "\u2212": "-", "\u00d7": "*", "\xa0": " "})
_COSTS = ("c0", "c1", "c2")
_RELATIONS = {">": 1, ">=": 1, "<": -1, "<=": -1}


def _scaled(form: _Form, factor: Fraction | int) -> _Form:
    return tuple(factor * value for value in form)


def _added(first: _Form, second: _Form, sign: int) -> _Form:
    return tuple(a + sign * b for a, b in zip(first, second, strict=True))


def _unexpected(token: str, wanted: str) -> InputError:
    return InputError(f"expected {wanted} but found {quoted(token) if token else 'the end'}")


def _factor(tokens: list[str]) -> _Form:
    sign = -1 if tokens[-1] == "-" else 1
    if tokens[-1] in ("+", "-"):
        tokens.pop()
    token = tokens.pop()
    if token == "(":
        form = _sum(tokens)
        if (token := tokens.pop()) != ")":
            raise _unexpected(token, "')'")
    elif token in _COSTS:
        form = tuple(Fraction(1 if token == cost else 0) for cost in (*_COSTS, None))
    elif token[:1].isdigit() or token[:1] == ".":
        form = (Fraction(0), Fraction(0), Fraction(0), parse_number(token))
    else:
        raise _unexpected(token, "c0, c1, c2 or a number")
    return _scaled(form, sign)


def _term(tokens: list[str]) -> _Form:
    form = _factor(tokens)
    while tokens[-1] in ("*", "/", "(", *_COSTS):
        operator = tokens.pop() if tokens[-1] in ("*", "/") else "*"
        other = _factor(tokens)
        if operator == "*" and not any(form[:3]):
            form, other = other, form
        if any(other[:3]):
            raise InputError("it is not linear: multiply a cost by a number only, as in c0 >= 5*c1")
        if operator == "/" and not other[3]:
            raise InputError("it divides by zero")
        form = _scaled(form, other[3] if operator == "*" else 1 / other[3])
    return form


def _sum(tokens: list[str]) -> _Form:
    form = _term(tokens)
    while tokens[-1] in ("+", "-"):
        sign = 1 if tokens.pop() == "+" else -1
        form = _added(form, _term(tokens), sign)
    return form


def parse_constraint(text: str) -> list[tuple[Fraction, Fraction, Fraction]]:
    """Return a (k0, k1, k2) for each relation in the text, which then says k0 c0 + k1 c1 + k2 c2 >= 0.

    A strict relation means the same as the other, for the boundary has no area. The text may also be ranges.

    >>> [tuple(map(int, factors)) for factors in parse_constraint("c2 < c1 <= c0 - 2(c1 + c2)")]
    [(0, 1, -1), (1, -3, -2)]
    """
    if "," in text and are_ranges(text):
        return range_constraints(text)
    with at(f"the constraint {quoted(text)}"):
        if len(text) > MAX_LENGTH:
            raise InputError(f"it is past the limit of {MAX_LENGTH} characters")
        tokens = ["", *reversed(_TOKEN.findall(text.translate(_SIGNS).lower()))]
        left = _sum(tokens)
        constraints: list[tuple[Fraction, Fraction, Fraction]] = []
        while (relation := tokens.pop()) or not constraints:
            if relation not in _RELATIONS:
                raise _unexpected(relation, "<, <=, > or >=")
            right = _sum(tokens)
            if tokens[-1] and tokens[-1] not in _RELATIONS:
                raise _unexpected(tokens[-1], "an operator")
            k0, k1, k2, constant = _scaled(_added(left, right, -1), _RELATIONS[relation])
            if constant:
                raise InputError("it has a constant term, but only ratios of costs matter; write c0 >= 5*c1")
            if not (k0 or k1 or k2):
                raise InputError("its two sides are the same")
            constraints.append((k0, k1, k2))
            left = right
        return constraints
