"""What strategies are built from, and seeded samples of them."""

from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from functools import cache
from tempfile import TemporaryDirectory

import hypothesis
from hypothesis import configuration
from hypothesis import strategies as st

__all__ = ["MAX_DECIMALS", "digits", "sample"]


MAX_DECIMALS = 50

# Hypothesis follows each example with about five variations on it. Every sixth is nearly independent of the last.
_SURPLUS = 6


@cache
def digits(count: int) -> st.SearchStrategy[int]:
    """Draw whole numbers below 10**count, which shrink towards round ones.

    Hypothesis mixes into a draw from a wider range the constants, 100 and up, of whatever modules are loaded.
    Drawing digit by digit keeps a seed's inputs the same in every program. Hypothesis checks each new strategy
    at some cost, so one that is drawn from again and again is made once.
    """
    row = st.tuples(*[st.integers(0, 9)] * count)
    return row.map(lambda drawn: int("".join(map(str, (0, *drawn)))))


@contextmanager
def _temporary_storage() -> Iterator[None]:
    """Keep Hypothesis from leaving a cache in the working directory."""
    home = configuration.storage_directory(intent_to_write=False)
    with TemporaryDirectory() as folder:
        configuration.set_hypothesis_home_dir(folder)
        try:
            yield
        finally:
            configuration.set_hypothesis_home_dir(home.path)


def sample[T: Hashable](strategy: st.SearchStrategy[T], size: int, seed: int) -> list[T]:
    """Draw `size` distinct values, or as many as turn up. Under one version of Hypothesis, a seed fixes them.

    >>> sorted(sample(st.booleans(), 5, seed=0))
    [False, True]
    """
    drawn: dict[T, None] = {}

    @hypothesis.seed(seed)
    @hypothesis.settings(
        hypothesis.settings.get_profile("default"),
        max_examples=_SURPLUS * size,
        phases=[hypothesis.Phase.generate],
        database=None,
        deadline=None,
        suppress_health_check=list(hypothesis.HealthCheck),
    )
    @hypothesis.given(strategy)
    def collect(value: T) -> None:
        drawn[value] = None

    with _temporary_storage():
        collect()
    values, kept = list(drawn), min(size, len(drawn))
    return [values[index * len(values) // kept] for index in range(kept)]
