"""What the page's scripts are given. Every number that decides a ranking is exact, as the text "p/q"."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from operator import attrgetter

from costspace.model.cautions import flaw_of
from costspace.model.constraints import parse_constraint
from costspace.model.predictors import Predictor
from costspace.model.pricing import Pricing
from costspace.model.wording import exact_text
from costspace.page.starting_costs import costs_inside
from costspace.page.tables import MOST_ROWS
from costspace.partitions.partition import Partition
from costspace.partitions.svg import HEIGHTS, SIDE
from costspace.partitions.views import View
from costspace.reports.partition import as_json
from exactgeom.io.numbers import fraction_text
from exactgeom.io.terminal import printable

__all__ = ["script_data"]


def _predictors(predictors: Iterable[Predictor], pricing: Pricing) -> list[dict[str, object]]:
    """List the predictors by name, which is the order that a ranking keeps among those that tie."""
    return [
        {
            "name": printable(one.name),
            "weights": list(map(fraction_text, pricing.weights(one))),
            "flaw": flaw_of(one),
        }
        for one in sorted(predictors, key=attrgetter("name"))
    ]


def _map_data(result: Partition, unit: Fraction) -> dict[str, object]:
    inside = (costs_inside(region.polygon, result.model, unit) for region in result.regions[:MOST_ROWS])
    return {
        "predictors": _predictors(result.predictors, result.pricing),
        "regionCosts": [list(map(exact_text, costs)) for costs in inside],
        "certificate": as_json(result),
    }


def script_data(partitions: Sequence[Partition], view: View, costs: Sequence[Fraction]) -> dict[str, object]:
    """Describe the maps, which share one view and one set of limits. The page opens on `costs`."""
    pricing = partitions[0].pricing
    unit = costs[-1] or Fraction(1)
    return {
        "width": SIDE,
        "height": HEIGHTS[pricing.model],
        "axes": {"x": view.x._asdict(), "y": view.y._asdict(), "ofRatios": view.of_ratios},
        "unit": fraction_text(unit),
        "limits": [
            {"text": printable(text), "factors": list(map(fraction_text, factors))}
            for text in pricing.where
            for factors in parse_constraint(text)
        ],
        "baselines": _predictors(pricing.baselines, pricing),
        "maps": [_map_data(result, unit) for result in partitions],
    }
