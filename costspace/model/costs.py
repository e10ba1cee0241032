"""The cost formulas of Aguirre et al. 2023.

They use only arithmetic, so the same lines serve exact numbers, float arrays and the symbols of the proofs.
"""

from collections.abc import Sequence
from typing import Any

__all__ = [
    "Triple",
    "Value",
    "expected_cost",
    "misc_plane",
    "misc_rej_plane",
    "moved_corner",
    "per_class_weights",
    "pooled_weights",
]

type Value = Any
"""An exact number, a float array or a sympy expression. These have no type in common."""
type Triple = tuple[Value, Value, Value]


def pooled_weights(sensitivity: Value, specificity: Value, coverage: Value, rho: Value) -> Triple:
    """Return the factors of c0 (a missed pathogenic variant), c1 (a false alarm) and c2 (no call) in Eq. 5.

    At coverage 1 this is Eq. 1.
    """
    return coverage * rho * (1 - sensitivity), coverage * (1 - rho) * (1 - specificity), 1 - coverage


def per_class_weights(
    tp: Value, fn: Value, tn: Value, fp: Value, rejected_pathogenic: Value, rejected_benign: Value, rho: Value
) -> Triple:
    """Return the same factors from counts, where each class has its own coverage. `rho` must not be an int."""
    pathogenic = rho / (tp + fn + rejected_pathogenic)
    benign = (1 - rho) / (tn + fp + rejected_benign)
    return pathogenic * fn, benign * fp, pathogenic * rejected_pathogenic + benign * rejected_benign


def expected_cost(weights: Triple, costs: Sequence[Value]) -> Value:
    """Return the cost for each variant, given the factors of c0, c1 and c2 and those three costs."""
    return weights[0] * costs[0] + weights[1] * costs[1] + weights[2] * costs[2]


def misc_plane(weights: Triple) -> Triple:
    """Return Eq. 4 as z = ax + by + c with x = rc1. Nothing depends on y, which only gives intervals an area."""
    miss, alarm, _ = weights
    return alarm - miss, 0, miss


def misc_rej_plane(weights: Triple) -> Triple:
    """Return Eq. 8 as z = ax + by + c with x = rc0 and y = rc1."""
    miss, alarm, no_call = weights
    return miss - no_call, alarm - no_call, no_call


def moved_corner(corner: Triple, rho: Value) -> Triple:
    """Find where the scenario (x/w, y/w) of rho 1/2 lies at another rho, with every pooled cost scaled alike.

    The pooled cost depends on rho and the costs only through (rho c0, (1 - rho) c1, c2).
    """
    x, y, w = corner
    miss, alarm, no_call = x * (1 - rho), y * rho, 2 * (w - x - y) * rho * (1 - rho)
    return miss, alarm, miss + alarm + no_call
