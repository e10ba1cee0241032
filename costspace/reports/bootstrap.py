"""The intervals of the shares or of the costs as text, JSON or CSV."""

from fractions import Fraction

from costspace.decisions.cost_intervals import CostBootstrap, CostInterval, choice_lines
from costspace.decisions.draws import interval_text
from costspace.decisions.resampling import Bootstrap, ShareInterval
from costspace.decisions.scenarios import scenario_text
from costspace.model.pricing import pricing_text
from costspace.model.wording import cautions_text, listed, percent
from costspace.reports.records import Formats, predictor_record, pricing_record, reading_record
from costspace.reports.samples import sample_record
from costspace.reports.scenarios import scenario_record
from costspace.reports.tables import as_csv
from exactgeom.io.numbers import decimal_text
from exactgeom.io.output import json_text
from exactgeom.io.terminal import text_table

__all__ = ["FORMATS"]


def _shares_lines(result: Bootstrap) -> list[str]:
    def row(one: ShareInterval) -> list[str]:
        return [
            one.name,
            *map(percent, (one.share, one.low, one.high, Fraction(one.leads, result.resamples))),
        ]

    table = text_table(
        ("Predictor", "Share", "From", "To", "Leads in"), map(row, result.predictors), right=range(1, 5)
    )
    return [pricing_text(result.pricing), interval_text(result), "", table]


def _costs_lines(result: CostBootstrap) -> list[str]:
    def row(one: CostInterval) -> list[str]:
        values = one.cost, one.low, one.high, one.gap, one.gap_low, one.gap_high
        return [one.name, *(decimal_text(value, 4) for value in values), result.how_often(one)]

    header = "Predictor", "Cost", "From", "To", "Gap to leader", "From", "To", "Cheapest in"
    table = text_table(header, map(row, result.predictors), right=range(1, len(header)))
    return [scenario_text(result.scenario), interval_text(result), "", *choice_lines(result), "", table]


def as_text(result: Bootstrap | CostBootstrap) -> str:
    lines = result.source_lines() + (
        _shares_lines(result) if isinstance(result, Bootstrap) else _costs_lines(result)
    )
    if absent := [f"{one.name} {one.left_out:,}" for one in result.predictors if one.left_out]:
        lines.append(
            f"Resamples that leave a predictor out, as it calls nothing in one class: {listed(absent)}\n"
        )
    if result.cautions:
        lines.append(cautions_text(result.cautions))
    return "\n".join(lines)


def as_json(result: Bootstrap | CostBootstrap) -> str:
    source = sample_record(result.evaluation.sample) if result.evaluation else {}
    if result.study is not None:
        source = {
            **reading_record(result.study.reading),
            "counts": list(map(predictor_record, result.study.predictors)),
        }
    fields = {
        **source,
        **(
            pricing_record(result.pricing)
            if isinstance(result, Bootstrap)
            else scenario_record(result.scenario)
        ),
        "resamples": result.resamples,
        "seed": result.seed,
        "level": result.level,
        "paired": result.is_paired,
        "predictors": [one._asdict() for one in result.predictors],
        "cautions": result.cautions,
    }
    return json_text("costspace.bootstrap", fields)


FORMATS: Formats = {"text": as_text, "json": as_json, "csv": as_csv}
