"""The real roots of polynomials between 0 and 1, each in a rational interval of its own."""

from collections.abc import Iterable
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from sympy import Poly

from exactgeom.io.numbers import decimal_text, exact

__all__ = ["Root", "in_order", "roots_of"]


class Root(NamedTuple):
    """The one root of an irreducible polynomial from `low` to `high`. Those are equal if it is rational."""

    coefficients: tuple[int, ...]
    """The polynomial's coefficients, from the highest power down."""
    low: Fraction
    high: Fraction

    @classmethod
    def at(cls, value: Fraction) -> Root:
        """Make the root that is this rational number."""
        return cls((value.denominator, -value.numerator), value, value)

    def _positive(self, x: Fraction) -> bool:
        value, scale = 0, 1
        for coefficient in self.coefficients:
            value, scale = value * x.numerator + coefficient * scale, scale * x.denominator
        return value > 0

    def halved(self) -> Root:
        """Return the same root in the half of its interval that holds it."""
        middle = (self.low + self.high) / 2
        if self._positive(middle) == self._positive(self.low):
            return self._replace(low=middle)
        return self._replace(high=middle)

    def text(self, digits: int = 30) -> str:
        """Write the root with every digit right. Rounding changes only at rationals, so the ends come to agree."""
        root = self
        while (text := decimal_text(root.low, digits)) != decimal_text(root.high, digits):
            root = root.halved()
        return text


def roots_of(polynomial: Poly) -> set[Root]:
    """Find the distinct roots of a polynomial over the integers that lie strictly between 0 and 1."""
    found = set()
    # Factoring is the slow step, and most of these polynomials have no such root.
    if any(low < 1 and high > 0 for (low, high), _ in polynomial.intervals(inf=0, sup=1, fast=True)):
        for factor, _ in polynomial.factor_list()[1]:
            coefficients = tuple(map(int, factor.all_coeffs()))
            if factor.degree() > 1:
                intervals = factor.intervals(inf=0, sup=1, fast=True, sqf=True)
                found |= {Root(coefficients, *map(exact, ends)) for ends in intervals}
            elif 0 < (value := Fraction(-coefficients[1], coefficients[0])) < 1:
                found.add(Root.at(value))
    return found


def in_order(roots: Iterable[Root]) -> list[Root]:
    """Sort distinct roots, and narrow their intervals until there are gaps between them."""
    ordered = list(roots)
    while True:
        ordered.sort(key=lambda root: root.low)
        crowded = {one for pair in pairwise(ordered) if pair[0].high >= pair[1].low for one in pair}
        if not crowded:
            return ordered
        ordered = [root.halved() if root in crowded else root for root in ordered]
