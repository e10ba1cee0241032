"""What the JSON reports at given costs say of those costs."""

from costspace.decisions.scenarios import Scenario
from costspace.reports.records import pricing_record

__all__ = ["scenario_record"]


def scenario_record(scenario: Scenario) -> dict[str, object]:
    """Record the settings, the costs, and what each baseline costs."""
    baselines = [one._asdict() for one in scenario.baselines]
    return {**pricing_record(scenario.pricing), "costs": scenario.costs, "baselines": baselines}
