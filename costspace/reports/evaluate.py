"""The predictors' counts and rates as text, JSON, or a CSV table that `partition` reads."""

from collections.abc import Callable
from fractions import Fraction

from costspace.model.counts import Counts
from costspace.model.predictors import RATES
from costspace.model.wording import cautions_text
from costspace.reports.records import DIGITS
from costspace.reports.samples import sample_record
from costspace.scores.evaluation import Evaluation, Performance, notes
from costspace.scores.samples import sample_text
from exactgeom.io.numbers import decimal_text
from exactgeom.io.output import json_text
from exactgeom.io.spreadsheets import Rows
from exactgeom.io.terminal import text_table

__all__ = ["FORMATS"]

_COUNTS = (*Counts._fields, "missing_pathogenic", "missing_benign")


def _counts(predictor: Performance) -> tuple[int | None, ...]:
    return *predictor.counts, predictor.missing_pathogenic, predictor.missing_benign


def _rates(predictor: Performance) -> tuple[Fraction | None, ...]:
    return predictor.sensitivity, predictor.specificity, predictor.coverage, predictor.auc


def _decimals(predictor: Performance, digits: int, undefined: str) -> list[str]:
    rates = (undefined if rate is None else decimal_text(rate, digits) for rate in _rates(predictor))
    return [*rates, predictor.counts.mcc(digits) or undefined]


def as_text(result: Evaluation) -> str:
    def row(predictor: Performance) -> list[str]:
        tp, fn, tn, fp, no_call_p, no_call_b, missing_p, missing_b = map(str, _counts(predictor))
        return [
            predictor.name,
            tp,
            fn,
            tn,
            fp,
            f"{no_call_p}/{no_call_b}",
            f"{missing_p}/{missing_b}",
            *_decimals(predictor, 3, "-"),
        ]

    header = "Predictor", "TP", "FN", "TN", "FP", "No call", "No score", "Se", "Sp", "Coverage", "AUC", "MCC"
    legend = "No call and no score are pathogenic/benign; the first includes the second."
    table = text_table(header, map(row, result.predictors), right=range(1, len(header)))
    return "\n".join(
        [sample_text(result.sample), "", table, legend, *notes(result), cautions_text(result.cautions)]
    )


def as_json(result: Evaluation) -> str:
    predictors = [
        {
            "name": predictor.name,
            **dict(zip((*_COUNTS, *RATES, "auc"), (*_counts(predictor), *_rates(predictor)), strict=True)),
            "mcc": predictor.counts.mcc(DIGITS),
            "several_transcripts": predictor.several_transcripts,
            "other_calls": predictor.other_calls,
            "score_range": predictor.score_range,
        }
        for predictor in result.predictors
    ]
    return json_text(
        "costspace.evaluate",
        {**sample_record(result.sample), "predictors": predictors, "cautions": result.cautions},
    )


def as_csv(result: Evaluation) -> Rows:
    rows = (
        [predictor.name, *_counts(predictor), *_decimals(predictor, DIGITS, "")]
        for predictor in result.predictors
    )
    return [("name", *_COUNTS, *RATES, "auc", "mcc"), *rows]


FORMATS: dict[str, Callable[[Evaluation], str | Rows]] = {"text": as_text, "json": as_json, "csv": as_csv}
