"""The tools' counts and rates as text, JSON, or a CSV table that `partition` reads."""

from collections.abc import Iterator
from fractions import Fraction

from costspace.model.predictors import RATES, Counts
from costspace.model.wording import cautions_text, listed
from costspace.reports.records import DIGITS
from costspace.reports.samples import sample_record, sample_text, tallied
from costspace.scores.evaluation import Evaluation, Performance
from exactgeom.io.numbers import decimal_text
from exactgeom.io.output import csv_text, json_text
from exactgeom.io.terminal import printable, text_table

__all__ = ["FORMATS", "notes"]

_COUNTS = (*Counts._fields, "missing_pathogenic", "missing_benign")


def _counts(tool: Performance) -> tuple[int | None, ...]:
    return *tool.counts, tool.missing_pathogenic, tool.missing_benign


def _rates(tool: Performance) -> tuple[Fraction | None, ...]:
    return tool.sensitivity, tool.specificity, tool.coverage, tool.auc


def _decimals(tool: Performance, digits: int, undefined: str) -> list[str]:
    rates = (undefined if rate is None else decimal_text(rate, digits) for rate in _rates(tool))
    return [*rates, tool.counts.mcc(digits) or undefined]


def notes(result: Evaluation) -> Iterator[str]:
    """What the numbers do not show."""
    if several := [f"{tool.name} {tool.several:,}" for tool in result.tools if tool.several]:
        yield f"Cells with a score for each transcript, of which the most damaging is taken: {listed(several)}"
    for tool in result.tools:
        name = printable(tool.name)
        if tool.other_calls:
            yield f"Calls of {name} that its rule does not name, counted as no call: {tallied(tool.other_calls)}"


def as_text(result: Evaluation) -> str:
    def row(tool: Performance) -> list[str]:
        tp, fn, tn, fp, lost_p, lost_b, missing_p, missing_b = map(str, _counts(tool))
        return [
            tool.name,
            tp,
            fn,
            tn,
            fp,
            f"{lost_p}/{lost_b}",
            f"{missing_p}/{missing_b}",
            *_decimals(tool, 3, "-"),
        ]

    header = "Tool", "TP", "FN", "TN", "FP", "No call", "No score", "Se", "Sp", "Coverage", "AUC", "MCC"
    legend = "No call and no score are pathogenic/benign; the first includes the second."
    table = text_table(header, map(row, result.tools), right=range(1, len(header)))
    return "\n".join(
        [sample_text(result.sample), "", table, legend, *notes(result), cautions_text(result.cautions)]
    )


def as_json(result: Evaluation) -> str:
    tools = [
        {
            "name": tool.name,
            **dict(zip((*_COUNTS, *RATES, "auc"), (*_counts(tool), *_rates(tool)), strict=True)),
            "mcc": tool.counts.mcc(DIGITS),
            "several_transcripts": tool.several,
            "other_calls": tool.other_calls,
            "score_range": tool.score_range,
        }
        for tool in result.tools
    ]
    return json_text(
        "costspace.evaluate",
        {**sample_record(result.sample), "predictors": tools, "cautions": result.cautions},
    )


def as_csv(result: Evaluation) -> str:
    rows = ([tool.name, *map(str, _counts(tool)), *_decimals(tool, DIGITS, "")] for tool in result.tools)
    return csv_text([("name", *_COUNTS, *RATES, "auc", "mcc"), *rows])


FORMATS = {"text": as_text, "json": as_json, "csv": as_csv}
