"""The predictors' cost planes, and how many of them the arrangement method takes."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from costspace.model.costs import Triple
from costspace.model.predictors import Predictor
from costspace.model.pricing import MEANINGS, MISC, MISC_REJ, Pricing
from exactgeom.kernel.numbers.rationals import to_plane

__all__ = ["CostPlanes", "past_arrangement_limit"]

MAX_ARRANGEMENT = {MISC: 300, MISC_REJ: 60}
ARRANGEMENT_DIGITS = 50


@dataclass(frozen=True)
class CostPlanes(Sequence[Triple]):
    """Each predictor's cost plane, worked out when it is asked for."""

    predictors: Sequence[Predictor]
    pricing: Pricing

    def __len__(self) -> int:
        return len(self.predictors)

    def __getitem__(self, index: Any) -> Any:
        return self.pricing.plane(self.pricing.weights(self.predictors[index]))


def past_arrangement_limit(planes: CostPlanes) -> str | None:
    """Say why these planes are too much for the arrangement method, or return None if they are not."""
    count, model = len(planes), planes.pricing.model
    if count > MAX_ARRANGEMENT[model]:
        return (
            f"{count:,} predictors are past the arrangement method's limit of {MAX_ARRANGEMENT[model]} "
            f"when {MEANINGS[model].lower()} (model {model})"
        )
    # The faces grow as count**4 (count**2 under MISC), and the work on each as the square of the digits.
    power = 1 if model == MISC else 2
    allowed = ARRANGEMENT_DIGITS * MAX_ARRANGEMENT[model] ** power // count**power
    if any(to_plane(plane)[3].bit_length() * 3 > allowed * 10 for plane in planes):
        return (
            f"the costs are past the arrangement method's limit of {allowed:,} digits for {count} predictors"
        )
    return None
