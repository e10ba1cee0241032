"""What the reports at given costs say of those costs."""

from fractions import Fraction

from costspace.decisions.scenarios import Scenario
from costspace.model.pricing import MISC
from costspace.model.wording import exact_text, pricing_text
from costspace.reports.records import pricing_record
from exactgeom.io.numbers import decimal_text

__all__ = ["scenario_record", "scenario_text", "verdict_on_baselines"]


def scenario_text(scenario: Scenario) -> str:
    miss, alarm, no_call = map(exact_text, scenario.costs)
    last = "; this model does not price no call" if scenario.pricing.model == MISC else f", no call {no_call}"
    return f"{pricing_text(scenario.pricing)}\nCosts: a missed pathogenic variant {miss}, a false alarm {alarm}{last}"


def scenario_record(scenario: Scenario) -> dict[str, object]:
    baselines = [one._asdict() for one in scenario.baselines]
    return {**pricing_record(scenario.pricing), "costs": scenario.costs, "baselines": baselines}


def verdict_on_baselines(scenario: Scenario, least: Fraction) -> str:
    name, cost = scenario.baselines[0]
    priced = f"'{name}' costs {decimal_text(cost)}"
    if cost < least:
        return f"Use no predictor: {priced}, which is cheaper than all of them."
    return f"With no predictor, {priced}{', which is as cheap' * (cost == least)}."
