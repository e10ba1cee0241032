import pickle

import pytest

from exactgeom.containers.lazy_sequences import LazySequence

ITEMS = tuple(range(0, 2000, 2))


def doubles(spans):
    def make(span):
        spans.append(span)
        return [2 * index for index in span]

    return LazySequence(1000, make)


@pytest.mark.parametrize(
    "index", [0, -1, slice(3, 6), slice(6, 3), slice(-2, None), slice(9, 2, -3), slice(None)]
)
def test_it_is_indexed_as_a_tuple(index):
    assert doubles([])[index] == ITEMS[index]


def test_it_compares_hashes_adds_and_pickles_as_a_tuple():
    lazy = doubles([])
    assert (lazy, hash(lazy), pickle.loads(pickle.dumps(lazy))) == (ITEMS, hash(ITEMS), ITEMS)
    assert lazy + lazy == ITEMS + lazy == ITEMS * 2
    with pytest.raises(IndexError):
        doubles([])[1000]


def test_it_makes_single_items_until_many_are_wanted_and_then_all_once():
    spans = []
    lazy = doubles(spans)
    assert (len(lazy), lazy[7], spans) == (1000, 14, [range(7, 8)])
    assert tuple(lazy[index] for index in range(1000)) == tuple(lazy)
    assert spans[50:] == [range(1000)]
