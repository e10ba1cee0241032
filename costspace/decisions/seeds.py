"""Seeded random numbers that are the same in every version of numpy."""

from numpy.random import PCG64, RandomState

from exactgeom.errors import check_whole

__all__ = ["random_stream"]


def random_stream(seed: int, number: int = 0) -> RandomState:
    """Start a numbered stream. numpy keeps the output of RandomState and of PCG64 fixed, but not Generator's."""
    return RandomState(PCG64([check_whole("the seed", seed, 0), number]))
