"""Whole columns as floats. Each function raises ValueError unless exact reading is sure to accept every cell."""

from collections.abc import Callable, Sequence
from fractions import Fraction

import numpy as np

from exactgeom.io.columns import Array, Column
from exactgeom.io.numbers import parse_count

__all__ = ["count_estimates", "count_floats", "rate_estimates"]


def _filled(column: Column, floats: Array, sure: Array, parse: Callable[[str], Fraction | int]) -> Array:
    """Each row's float. The texts that are not `sure` are read exactly first."""
    doubtful = np.flatnonzero(~sure)
    floats[doubtful] = [float(min(parse(text), 2**60)) for text in column.texts[doubtful].tolist()]
    return floats.take(column.codes)


def rate_estimates(column: Column, parse: Callable[[str], Fraction], in_percent: bool) -> Array:
    """Each rate, within two roundings."""
    floats = column.floats() / (100 if in_percent else 1)
    # Rounding keeps order, so only a float that is not strictly inside the range can hide a rate outside it.
    return _filled(column, floats, (floats > 0) & (floats < 1), parse)


def count_floats(column: Column) -> Array:
    """Each count, exactly."""
    floats = column.floats()
    sure = np.strings.isdigit(column.short) & (floats > 0)
    counts = _filled(column, floats, sure, lambda text: parse_count(text, column.table.decimal_comma))
    if counts.max() > 2**50:
        raise ValueError("a count is too large for a float")
    return counts


def count_estimates(counts: Sequence[Array]) -> list[Array]:
    """Sensitivity, specificity and, with any rejections, coverage, correctly rounded: the sums are below 2**53.

    Six counts may leave a rate undefined, which is then NaN.
    """
    tp, fn, tn, fp, *rejected = counts
    rejected_pathogenic, rejected_benign = rejected if len(rejected) == 2 else (0, 0)
    if not ((tp + fn + rejected_pathogenic).all() and (tn + fp + rejected_benign).all()):
        raise ValueError("a class has no variants")
    called = tp + fn + tn + fp
    with np.errstate(invalid="ignore"):
        return [tp / (tp + fn), tn / (tn + fp), *([called / (called + sum(rejected))] if rejected else [])]
