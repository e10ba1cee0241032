"""The pairs of thresholds among which a cheapest rule lies: those on vertices of the ROC convex hull.

Under the per-class cost, a rule costs f(i) + g(j) for a benign cut i and a pathogenic cut j >= i. Each term is
linear in the counts below its cut, and favours few pathogenic and many benign variants there, or else an end of
the range. Where the two best cuts cross, a single cut is best, and that too is linear.
"""

from dataclasses import dataclass

import numpy as np
from gmpy2 import mpq

from costspace.decisions.scenarios import Scenario
from costspace.model.costs import Value
from costspace.model.counts import Counts
from costspace.scores.calls import count_columns, counts_of
from costspace.scores.decimals import Array

__all__ = ["RocHull", "counts_at", "roc_hull"]


def counts_at(tally: Array, benign_cut: int, pathogenic_cut: int) -> Counts:
    """Count the calls of a rule with the ranks below one cut benign, and those from the other up pathogenic.

    A tally has the benign, then the pathogenic, variants at each rank. Its last column has the unscored ones.
    """
    (tn, fn), (fp, tp), sizes = (
        part.sum(axis=1).tolist() for part in (tally[:, :benign_cut], tally[:, pathogenic_cut:-1], tally)
    )
    return counts_of(tn, fp, fn, tp, *sizes)


@dataclass(frozen=True, eq=False)
class RocHull:
    """The convex hull of a ROC curve. Vertex 0 has no variant below it, and the last has every scored one.

    Attributes
    ----------
    benign, pathogenic : array
        The number of variants of each class below each vertex.
    sizes : list of int
        The sizes of the benign and the pathogenic class.
    benign_cuts, pathogenic_cuts : list of int
        The rank at which each vertex cuts the scores. Each cut is as tight as the tally allows, so that a rank
        with no variant gets no call.
    """

    benign: Array
    pathogenic: Array
    sizes: list[int]
    benign_cuts: list[int]
    pathogenic_cuts: list[int]

    def __len__(self) -> int:
        return len(self.benign)

    def columns(self, i: Array | int, j: Array | int) -> tuple[Value, ...]:
        """Return the six counts for benign calls below vertex i and pathogenic ones above j, or for arrays."""
        benign, pathogenic = self.benign, self.pathogenic
        return count_columns(
            benign[i], benign[-1] - benign[j], pathogenic[i], pathogenic[-1] - pathogenic[j], *self.sizes
        )

    def counts(self, i: int, j: int) -> Counts:
        return Counts(*map(int, self.columns(i, j)))

    def cuts(self, i: int, j: int) -> tuple[int, int]:
        return self.benign_cuts[i], self.pathogenic_cuts[j]

    def cheapest(self, scenario: Scenario) -> tuple[int, int]:
        """Find the cheapest pair of vertices in linear time. A tie goes to fewest pathogenic, then benign, calls."""

        def cost(i: int, j: int) -> mpq:
            return scenario.price(scenario.pricing.counted_weights(self.counts(i, j)))

        last = len(self) - 1
        # The cost is a term in i plus a term in j, so each j needs only the best i up to it.
        best_cost, best_i = cost(0, last), 0
        candidates = []
        for j in range(len(self)):
            best_cost, best_i = min((best_cost, best_i), (cost(j, last), j))
            candidates.append((best_cost + cost(0, j), -j, best_i))
        _, negated_j, i = min(candidates)
        return i, -negated_j


def roc_hull(tally: Array) -> RocHull:
    """Find the hull of a tally. Fewer than 2**31 variants keep the products within 64 bits."""
    used = np.flatnonzero(tally[:, :-1].any(axis=0))
    ends = np.append(used, tally.shape[1] - 1)
    points, kept = (tally.cumsum(axis=1) - tally).take(ends, axis=1), np.arange(len(ends))
    while len(kept) > 2:
        across, up = np.diff(points.take(kept, axis=1))
        turns_left = across[:-1] * up[1:] > up[:-1] * across[1:]
        if turns_left.all():
            break
        kept = kept[np.concatenate([[True], turns_left, [True]])]
    benign, pathogenic = points[:, kept]
    starts = np.append(0, used + 1)
    return RocHull(benign, pathogenic, tally.sum(axis=1).tolist(), starts[kept].tolist(), ends[kept].tolist())
