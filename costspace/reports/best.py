"""A ranking at given costs, or over the whole space, as text, JSON or CSV."""

from costspace.decisions.choices import Ranking
from costspace.decisions.compromises import EXCESS_MEANING, Compromise, Excess
from costspace.decisions.scenarios import Priced, scenario_text, verdict_on_baselines
from costspace.model.pricing import pricing_text
from costspace.model.wording import cautions_text, tied
from costspace.partitions.partition import baseline_text
from costspace.reports.long_tables import first_rows
from costspace.reports.records import (
    DIGITS,
    Formats,
    predictor_record,
    pricing_record,
    reading_record,
    reading_text,
)
from costspace.reports.scenarios import scenario_record
from costspace.reports.tables import as_csv
from exactgeom.io.numbers import decimal_text
from exactgeom.io.output import json_text

__all__ = ["FORMATS"]


def _cost_row(result: Ranking, one: Priced) -> list[str]:
    return [one.name, decimal_text(one.cost, 6), decimal_text(result.margin(one), 6)]


def _excess_row(result: Compromise, one: Excess) -> list[str]:
    return [one.name, decimal_text(result.mean_excess(one), 4), decimal_text(one.worst_excess, 4)]


def as_text(result: Ranking | Compromise) -> str:
    if isinstance(result, Ranking):
        header = "Predictor", "Expected cost", "Margin"
        return (
            f"{reading_text(result.reading)}{scenario_text(result.scenario)}\n\n"
            f"Cheapest predictor: {tied(result.winners)}\n"
            f"{verdict_on_baselines(result.scenario, result.ranking[0].cost)}\n"
            f"{cautions_text(result.cautions)}\n"
            + first_rows(header, result.ranking, lambda one: _cost_row(result, one), right=(1, 2))
        )
    header = "Predictor", "Mean excess", "Worst excess"
    return (
        f"{reading_text(result.reading)}{pricing_text(result.partition.pricing)}\n\n"
        f"Least mean excess cost: {tied([one.name for one in result.least_mean])}\n"
        f"Least worst-case excess cost: {tied([one.name for one in result.least_worst])}\n"
        f"{cautions_text(result.cautions)}\n"
        f"{first_rows(header, result.ranking, lambda one: _excess_row(result, one), right=(1, 2))}\n"
        f"{EXCESS_MEANING}\n"
        f"{baseline_text(result.partition)}\n"
    )


def as_json(result: Ranking | Compromise) -> str:
    if isinstance(result, Ranking):
        predictors = result.predictors
        fields = {
            **scenario_record(result.scenario),
            "ranking": [{**one._asdict(), "margin": result.margin(one)} for one in result.ranking],
            "baseline_wins": result.baseline_wins,
        }
    else:
        predictors = result.partition.predictors
        # An exact mean excess is as long as all the regions' shares together, so the long part is given once.
        rows = (
            {**one._asdict(), "mean_excess": decimal_text(result.mean_excess(one), DIGITS)}
            for one in result.ranking
        )
        fields = {
            **pricing_record(result.partition.pricing),
            "costs": None,
            "least_mean_excess": [one.name for one in result.least_mean],
            "least_worst_excess": [one.name for one in result.least_worst],
            "envelope_cost": result.envelope_cost,
            "ranking": list(rows),
            "baseline_share": result.partition.baseline_share,
        }
    records = list(map(predictor_record, predictors))
    return json_text(
        "costspace.best",
        {**reading_record(result.reading), **fields, "predictors": records, "cautions": result.cautions},
    )


FORMATS: Formats = {"text": as_text, "json": as_json, "csv": as_csv}
