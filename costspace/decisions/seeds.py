"""Seeded random numbers that are the same in every version of numpy."""

from numpy.random import PCG64, RandomState

from exactgeom.errors import check_whole

__all__ = ["stream"]


def stream(seed: int, number: int = 0) -> RandomState:
    """numpy keeps the output of RandomState and of PCG64 fixed, but not that of Generator."""
    check_whole("the seed", seed, 0)
    return RandomState(PCG64([seed, number]))
