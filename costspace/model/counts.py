"""The counts of a predictor's calls on labelled variants."""

from collections.abc import Iterable
from fractions import Fraction
from math import isqrt
from typing import NamedTuple, Self

from exactgeom.errors import InputError
from exactgeom.io.numbers import Number, decimal_text, exact

__all__ = ["BAD_COUNTS", "Counts"]


class _CountFields(NamedTuple):
    tp: int
    fn: int
    tn: int
    fp: int
    rejected_pathogenic: int | None = None
    rejected_benign: int | None = None


BAD_COUNTS = "the counts must be four or six whole numbers, 0 or more"


def _count(value: Number | None) -> int:
    if type(value) is int and value >= 0:
        return value
    if value is None or (number := exact(value)).denominator != 1 or number < 0:
        raise InputError(BAD_COUNTS)
    return number.numerator


class Counts(_CountFields):
    """A predictor's calls on labelled variants, as a named tuple of whole numbers.

    Attributes
    ----------
    tp, fn : int
        The pathogenic variants that are called pathogenic, and benign.
    tn, fp : int
        The benign variants that are called benign, and pathogenic.
    rejected_pathogenic, rejected_benign : int or None
        The variants of each class that get no call. Either both are known or neither is.

    Examples
    --------
    >>> Counts(9, 1, 6, 4, 3, 2).complete, Counts(9, 1, 6, 4).complete
    (True, False)
    """

    __slots__ = ()

    def __new__(
        cls,
        tp: int,
        fn: int,
        tn: int,
        fp: int,
        rejected_pathogenic: int | None = None,
        rejected_benign: int | None = None,
    ) -> Self:
        if rejected_pathogenic is None and rejected_benign is None:
            return tuple.__new__(cls, (*map(_count, (tp, fn, tn, fp)), None, None))
        return tuple.__new__(cls, map(_count, (tp, fn, tn, fp, rejected_pathogenic, rejected_benign)))

    @classmethod
    def _make(cls, iterable: Iterable[int]) -> Self:  # type: ignore[override]
        """Check the values of `_replace` and `copy.replace` too."""
        return cls(*iterable)

    @property
    def complete(self) -> bool:
        """Whether all six counts are known."""
        return self.rejected_benign is not None

    def mcc(self, digits: int = 15) -> str | None:
        """Return Matthews's correlation coefficient among the called variants, or None if it is 0/0.

        It is a square root, so it comes as a decimal, of which every digit is right.

        >>> Counts(9, 1, 6, 4).mcc(4)
        '0.5241'
        """
        tp, fn, tn, fp = self[:4]
        covariance, product = tp * tn - fp * fn, (tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)
        if not product:
            return None
        scale = 10 ** (digits + len(str(product)))
        square = (covariance * scale) ** 2
        root = isqrt(square // product)
        # No boundary of the rounding lies strictly between root and root + 1.
        size = Fraction(root, scale)
        if root * root * product != square:
            size += Fraction(1, 2 * scale)
        return decimal_text(size if covariance > 0 else -size, digits)
