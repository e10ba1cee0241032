"""Sorting, grouping and following arrays of indices."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

__all__ = [
    "Flags",
    "Indices",
    "component_labels",
    "cycle_labels",
    "cycles_in_order",
    "first_occurrences",
    "previous_in_run",
    "ranges",
    "resort_runs",
    "run_ends",
    "run_starts",
    "stable_sort",
    "sums_to_roots",
]

type Indices = NDArray[np.int64]
type Flags = NDArray[np.bool_]


def stable_sort(keys: Indices) -> tuple[Indices, Indices]:
    """Sort keys from 0 to 2**31, and return them with the position that each came from.

    numpy sorts values several times faster than it sorts positions, so each key carries its position along.

    >>> stable_sort(np.array([7, 2, 7, 0]))
    (array([0, 2, 7, 7]), array([3, 1, 0, 2]))
    """
    packed = keys << 32
    packed |= np.arange(len(keys))
    packed.sort()
    positions = packed & (2**32 - 1)
    packed >>= 32
    return packed, positions


def run_starts(values: Indices) -> Flags:
    """Flag the first of each run of equal values.

    >>> run_starts(np.array([4, 4, 5]))
    array([ True, False,  True])
    """
    starts = np.empty(len(values), dtype=bool)
    starts[:1] = True
    np.not_equal(values[1:], values[:-1], out=starts[1:])
    return starts


def run_ends(values: Indices) -> Flags:
    """Flag the last of each run of equal values."""
    return run_starts(values[::-1])[::-1]


def first_occurrences(keys: Indices) -> tuple[Indices, Indices]:
    """Return the positions at which keys first occur, in order, and for each key which of those it equals.

    >>> first_occurrences(np.array([7, 2, 7, 0]))
    (array([0, 1, 3]), array([0, 1, 0, 2]))
    """
    every = np.arange(len(keys))
    if np.count_nonzero(run_starts(np.sort(keys))) == len(keys):
        return every, every
    _, firsts, inverse = np.unique(keys, return_index=True, return_inverse=True)
    first = firsts[inverse]
    is_first = first == every
    return every[is_first], is_first.cumsum()[first] - 1


def ranges(starts: Indices, stops: Indices) -> Indices:
    """Put the ranges from each start to its stop end to end.

    >>> ranges(np.array([5, 1]), np.array([7, 4]))
    array([5, 6, 1, 2, 3])
    """
    lengths = stops - starts
    members: Indices = np.arange(lengths.sum()) + (stops - lengths.cumsum()).repeat(lengths)
    return members


def resort_runs(items: Indices, groups: Indices, places: Indices, sort: Callable[[Indices], Indices]) -> None:
    """Put right, in place, the groups of items that may be out of order.

    `groups` is sorted. The groups that hold the `places` are given to `sort` as their positions, all at once, and
    it returns those positions in their right order.
    """
    if len(places):
        doubtful = np.unique(groups[places])
        positions = ranges(groups.searchsorted(doubtful), groups.searchsorted(doubtful, side="right"))
        items[positions] = items[sort(positions)]


def previous_in_run(starts: Indices, total: int) -> Indices:
    """Return the position before each of `total` positions, where each run wraps round to its own end.

    >>> previous_in_run(np.array([0, 3]), 5)
    array([2, 0, 1, 4, 3])
    """
    previous = np.arange(-1, total - 1)
    previous[starts[:-1]] = starts[1:] - 1
    previous[starts[-1:]] = total - 1
    return previous


def cycle_labels(following: Indices) -> Indices:
    """Label each member of a permutation with the least member of its cycle, by pointer jumping.

    After k rounds, a label is the least of the 2**k members from that one on, and `jump` leads to the member after
    those. Two such stretches in a row have the same least member only if they go all round the cycle.

    >>> cycle_labels(np.array([2, 3, 0, 4, 1]))
    array([0, 1, 0, 1, 1])
    """
    label, jump = np.arange(len(following)), following
    del following
    while True:
        ahead = label[jump]
        unfinished = ahead != label
        np.minimum(label, ahead, out=label)
        del ahead
        jump = jump[jump]
        if np.count_nonzero(unfinished) <= len(label) // 8:
            break
    # Only the long cycles are left, so the last rounds work on those alone.
    active = unfinished.nonzero()[0]
    while len(active):
        own, onward = label[active], jump[active]
        ahead = label[onward]
        label[active] = np.minimum(own, ahead)
        jump[active] = jump[onward]
        active = active[own != ahead]
    return label


def cycles_in_order(following: Indices) -> tuple[Indices, Indices]:
    """List a permutation cycle by cycle, each from its least member, with the position at which each starts.

    >>> cycles_in_order(np.array([2, 4, 0, 1, 3]))
    (array([0, 2, 1, 4, 3]), array([0, 2]))
    """
    onward: list[int] = following.tolist()
    members: list[int] = []
    starts = []
    for start, step in enumerate(onward):
        if step >= 0:
            starts.append(len(members))
            members.append(start)
            while step != start:
                members.append(step)
                onward[step], step = -1, onward[step]
    return np.array(members, dtype=np.int64), np.array(starts, dtype=np.int64)


def sums_to_roots(parent: Indices, values: Indices) -> Indices:
    """Add up the values on the way from each member of a tree to its root, by pointer jumping.

    The root is the last member. Its value is 0, and -1 stands for it, also as its own parent.

    >>> sums_to_roots(np.array([-1, 0, 1, -1]), np.array([5, 1, 1, 0]))
    array([5, 6, 7, 0])
    """
    while parent.max() >= 0:
        values = values + values[parent]
        parent = parent[parent]
    return values


def component_labels(count: int, first: Indices, second: Indices) -> Indices:
    """Label each of `count` members with the least that it is joined to, through the links from first to second.

    >>> component_labels(4, np.array([3, 2]), np.array([2, 1]))
    array([0, 1, 1, 1])
    """
    label = np.arange(count)
    while len(first):
        np.minimum.at(label, np.maximum(first, second), np.minimum(first, second))
        while not np.array_equal(shorter := label[label], label):
            label = shorter
        first, second = label[first], label[second]
        apart = first != second
        first, second = first[apart], second[apart]
    return label
