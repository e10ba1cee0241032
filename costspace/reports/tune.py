"""Tuned rules as text, JSON or CSV. At given costs, the CSV is a rules file."""

from costspace.decisions.rule_maps import RuleMap
from costspace.decisions.scenarios import scenario_text, verdict_on_baselines
from costspace.decisions.tuning import Tuned, Tuning, advice_on_costs
from costspace.model.pricing import pricing_text
from costspace.model.wording import cautions_text, listed, percent
from costspace.reports.records import DIGITS, Formats, pricing_record
from costspace.reports.samples import RULE_HEADER, rule_cells, rule_record, sample_record
from costspace.reports.scenarios import scenario_record
from costspace.scores.rules import sides_text
from costspace.scores.samples import sample_text
from exactgeom.io.numbers import decimal_text
from exactgeom.io.output import json_text
from exactgeom.io.spreadsheets import Cell, Rows
from exactgeom.io.terminal import text_table

__all__ = ["FORMATS"]

_COSTS = ("cost", "cross_validated_cost", "own_cost")


def _costs(one: Tuned, digits: int) -> list[str]:
    costs = (getattr(one, kind) for kind in _COSTS)
    return ["" if cost is None else decimal_text(cost, digits) for cost in costs]


def _tuning_text(result: Tuning) -> str:
    header = "Predictor", "Benign if", "Pathogenic if", "In-sample cost", "Cross-validated", "Your rule"
    rows = ([one.name, *sides_text(one.rule), *_costs(one, 4)] for one in result.ranking)
    return (
        f"{sample_text(result.sample)}\n{scenario_text(result.scenario)}\n\n"
        f"{text_table(header, rows, right=(3, 4, 5))}\n"
        f"{verdict_on_baselines(result.scenario, result.ranking[0].cost)}\n"
        f"{advice_on_costs(result)}\n"
    )


def _map_text(result: RuleMap) -> str:
    def row(name: str) -> list[str]:
        regions = result.by_name[name]
        rule = next((rule for rule in regions[0].rules if rule.predictor == name), None)
        return [
            name,
            percent(result.shares[name]),
            *([f"{len(regions):,}", *sides_text(rule)] if rule else []),
        ]

    header = "Cheapest", "Share of scenarios", "Rules", "Widest rule: benign if", "pathogenic if"
    winners = [name for name, share in result.shares.items() if share]
    losers = [rule.predictor for rule in result.sample.rules if not result.shares[rule.predictor]]
    return (
        f"{sample_text(result.sample)}\n{pricing_text(result.pricing)}\n\n"
        f"{text_table(header, map(row, winners), right=(1, 2))}\n"
        f"Never cheapest, under any thresholds: {listed(losers) or 'none'}\n"
        f"The best of {result.possible:,} rules, in this sample. Add --costs for one cross-validated rule.\n"
    )


def as_text(result: Tuning | RuleMap) -> str:
    text = _tuning_text(result) if isinstance(result, Tuning) else _map_text(result)
    return text + cautions_text(result.cautions)


def as_json(result: Tuning | RuleMap) -> str:
    if isinstance(result, Tuning):
        ranking = [
            {
                "name": one.name,
                **{k: getattr(one, k) for k in _COSTS},
                **rule_record(one.rule),
                **one.counts._asdict(),
            }
            for one in result.ranking
        ]
        fields = {
            **scenario_record(result.scenario),
            "folds": result.folds,
            "seed": result.seed,
            "ranking": ranking,
        }
    else:
        regions = [
            {
                "winners": region.winners,
                "rules": [{"name": rule.predictor, **rule_record(rule)} for rule in region.rules],
                "share": region.share,
                "vertices": region.polygon.vertices,
            }
            for region in result.regions
        ]
        fields = {
            **pricing_record(result.pricing),
            "costs": None,
            "shares": result.shares,
            "regions": regions,
        }
    return json_text(
        "costspace.tune", {**sample_record(result.sample), **fields, "cautions": result.cautions}
    )


def as_csv(result: Tuning | RuleMap) -> Rows:
    """Write a rules file of the tuned rules, or for a map a row for each region's rule, with costs inside it.

    A predictor that is cheapest when it calls nothing has no rule, and so no row. Nor has a vote, or a
    predictor with several rules.
    """
    if isinstance(result, Tuning):
        tuned = (
            [*rule_cells(one.rule), *_costs(one, DIGITS)]
            for one in result.ranking
            if one.rule and one.rule.is_plain
        )
        return [(*RULE_HEADER, *_COSTS), *tuned]
    rows: list[list[Cell]] = [[*RULE_HEADER, "region", "share", "c0", "c1", "c2"]]
    for number, region in enumerate(result.regions, 1):
        x, y = region.polygon.centroid
        cells: list[Cell] = [
            number,
            *(decimal_text(value, DIGITS) for value in (region.share, x, y, 1 - x - y)),
        ]
        rules = [rule_cells(rule) for rule in region.rules] or [[region.winners[0], "", "", ""]]
        rows += ([*rule, *cells] for rule in rules)
    return rows


FORMATS: Formats = {"text": as_text, "json": as_json, "csv": as_csv}
