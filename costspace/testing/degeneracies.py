"""The degenerate positions of a boundary. Each says that two predictors cost the same at some (c0, c1, c2)."""

from collections.abc import Iterator
from itertools import combinations

from costspace.model.costs import Triple, expected_cost
from costspace.model.pricing import MISC, pricing_for
from costspace.model.studies import Study

__all__ = ["DEGENERACIES", "DIRECTIONS", "Costs", "crosses", "degeneracies"]

type Costs = tuple[int, int, int]

# Costs that add up to 0 are a point at infinity, which is a direction.
DIRECTIONS: dict[str, Costs] = {
    "is vertical": (0, 1, -1),
    "is horizontal": (1, 0, -1),
    "is parallel to the hypotenuse": (1, -1, 0),
}
DEGENERACIES: dict[str, Costs] = {
    **DIRECTIONS,
    "passes through the corner (0, 0)": (0, 0, 1),
    "passes through the corner (1, 0)": (1, 0, 0),
    "passes through the corner (0, 1)": (0, 1, 0),
}


def crosses(first: Triple, second: Triple) -> bool:
    """Tell whether each of two predictors, given by their weights, is the cheaper somewhere."""
    gaps = [one - other for one, other in zip(first, second, strict=True)]
    return bool(min(gaps) < 0 < max(gaps))


def degeneracies(study: Study) -> Iterator[str]:
    """Say what is degenerate about the pairs of a study, as a clue to why an implementation fails on it.

    >>> from costspace import Predictor
    >>> list(degeneracies(Study([Predictor("A", 0.5, 1, 0.6), Predictor("B", 1, 0.6, 0.5)])))
    ['The boundary of A and B is vertical.']
    """
    pricing = pricing_for(study)
    weights = {one.name: pricing.weights(one) for one in study.predictors}
    for (name, first), (other, second) in combinations(weights.items(), 2):
        if first == second:
            yield f"{name} and {other} are tied."
        elif pricing.model != MISC:
            met = [
                what
                for what, costs in DEGENERACIES.items()
                if expected_cost(first, costs) == expected_cost(second, costs)
            ]
            if len(met) == 3:  # Two corners, and the direction between them.
                yield f"The boundary of {name} and {other} lies along a side."
            elif met:
                yield f"The boundary of {name} and {other} {' and '.join(met)}."
