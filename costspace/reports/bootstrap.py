"""The intervals of the shares as text, JSON or CSV."""

from fractions import Fraction

from costspace.decisions.resampling import Bootstrap, ShareInterval, interval_text
from costspace.model.pricing import pricing_text
from costspace.model.wording import cautions_text, listed, percent
from costspace.reports.records import DIGITS, Formats, pricing_record
from costspace.reports.samples import sample_record
from costspace.scores.samples import sample_text
from exactgeom.io.numbers import decimal_text
from exactgeom.io.output import json_text
from exactgeom.io.spreadsheets import Rows
from exactgeom.io.terminal import text_table

__all__ = ["FORMATS"]


def as_text(result: Bootstrap) -> str:
    def row(one: ShareInterval) -> list[str]:
        return [
            one.name,
            *map(percent, (one.share, one.low, one.high, Fraction(one.leads, result.resamples))),
        ]

    table = text_table(
        ("Predictor", "Share", "From", "To", "Leads in"), map(row, result.predictors), right=range(1, 5)
    )
    lines = [
        sample_text(result.evaluation.sample),
        pricing_text(result.pricing),
        interval_text(result),
        "",
        table,
    ]
    if absent := [f"{one.name} {one.left_out:,}" for one in result.predictors if one.left_out]:
        lines.append(
            f"Resamples that leave a predictor out, as it calls nothing in one class: {listed(absent)}\n"
        )
    if result.cautions:
        lines.append(cautions_text(result.cautions))
    return "\n".join(lines)


def as_json(result: Bootstrap) -> str:
    fields = {
        **sample_record(result.evaluation.sample),
        **pricing_record(result.pricing),
        "resamples": result.resamples,
        "seed": result.seed,
        "level": result.level,
        "predictors": [one._asdict() for one in result.predictors],
        "cautions": result.cautions,
    }
    return json_text("costspace.bootstrap", fields)


def as_csv(result: Bootstrap) -> Rows:
    rows: Rows = (
        [
            name,
            *(decimal_text(value, DIGITS) for value in (share, low, high)),
            leads,
            left_out,
            result.resamples,
        ]
        for name, share, low, high, leads, left_out in result.predictors
    )
    return [(*ShareInterval._fields, "resamples"), *rows]


FORMATS: Formats = {"text": as_text, "json": as_json, "csv": as_csv}
