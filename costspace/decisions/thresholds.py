"""The pairs of thresholds among which a cheapest rule lies: those on vertices of the ROC convex hull.

Under the per-class cost, a rule costs f(i) + g(j) for a benign cut i and a pathogenic cut j >= i. Each term is
linear in the counts below its cut, and favours few pathogenic and many benign variants there, or else an end of
the range. Where the two best cuts cross, a single cut is best, and that too is linear.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from costspace.decisions.scenarios import Scenario
from costspace.model.predictors import Counts
from costspace.scores.calls import count_columns, counts_of
from exactgeom.io.columns import Array

__all__ = ["Hull", "counts_at", "hull_of"]


def counts_at(tally: Array, benign_cut: int, pathogenic_cut: int) -> Counts:
    """The calls of a rule with the levels below one cut benign, and those from the other up pathogenic.

    A tally has the benign, then the pathogenic, variants at each level. Its last column has the unscored ones.
    """
    (tn, fn), (fp, tp), sizes = (
        part.sum(axis=1).tolist() for part in (tally[:, :benign_cut], tally[:, pathogenic_cut:-1], tally)
    )
    return counts_of(tn, fp, fn, tp, *sizes)


@dataclass(frozen=True, eq=False)
class Hull:
    """Vertex 0 has no variant below it, and the last has every scored one."""

    benign: Array
    pathogenic: Array
    """The variants below each vertex."""
    sizes: list[int]
    """Of the benign and the pathogenic class."""
    benign_cuts: list[int]
    pathogenic_cuts: list[int]
    """Each as tight as the tally allows: a level at which it has no variant gets no call."""

    def __len__(self) -> int:
        return len(self.benign)

    def columns(self, i: Any, j: Any) -> tuple[Any, ...]:
        """The six counts for benign calls below vertex i and pathogenic ones above j, or for arrays of such pairs."""
        benign, pathogenic = self.benign, self.pathogenic
        return count_columns(
            benign[i], benign[-1] - benign[j], pathogenic[i], pathogenic[-1] - pathogenic[j], *self.sizes
        )

    def counts(self, i: int, j: int) -> Counts:
        return Counts(*map(int, self.columns(i, j)))

    def cuts(self, i: int, j: int) -> tuple[int, int]:
        return self.benign_cuts[i], self.pathogenic_cuts[j]

    def cheapest(self, scenario: Scenario) -> tuple[int, int]:
        """In linear time. Of equally cheap pairs, the one with the fewest pathogenic and then benign calls."""

        def cost(i: int, j: int) -> Any:
            return scenario.price(scenario.pricing.counted_weights(self.counts(i, j)))

        last = len(self) - 1
        low, candidates = (cost(0, last), 0), []
        for j in range(len(self)):
            low = min(low, (cost(j, last), j))
            candidates.append((low[0] + cost(0, j), -j, low[1]))
        _, j, i = min(candidates)
        return i, -j


def hull_of(tally: Array) -> Hull:
    """Fewer than 2**31 variants keep the products within 64 bits."""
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
    return Hull(benign, pathogenic, tally.sum(axis=1).tolist(), starts[kept].tolist(), ends[kept].tolist())
