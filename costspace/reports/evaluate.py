"""The predictors' counts and rates as text, JSON, or a table that `partition` reads."""

from collections.abc import Callable
from fractions import Fraction

from costspace.model.counts import Counts
from costspace.model.predictors import RATES
from costspace.model.wording import cautions_text
from costspace.reports.bands import band_record, bands_text, interval_text
from costspace.reports.records import DIGITS, Formats
from costspace.reports.samples import sample_record
from costspace.reports.tables import as_csv
from costspace.scores.evaluation import Evaluation, notes
from costspace.scores.performance import Performance
from costspace.scores.samples import sample_text
from exactgeom.io.numbers import decimal_text
from exactgeom.io.output import json_text
from exactgeom.io.terminal import text_table

__all__ = ["FORMATS"]

_COUNTS = (*Counts._fields, "missing_pathogenic", "missing_benign")


def _counts(predictor: Performance) -> tuple[int | None, ...]:
    return *predictor.counts, predictor.missing_pathogenic, predictor.missing_benign


def _rates(predictor: Performance) -> tuple[Fraction | None, ...]:
    return predictor.sensitivity, predictor.specificity, predictor.coverage, predictor.auc


def _counts_text(predictor: Performance) -> list[str]:
    *calls, no_call_p, no_call_b, missing_p, missing_b = map(str, _counts(predictor))
    rates = ("-" if rate is None else decimal_text(rate, 3) for rate in _rates(predictor))
    return [
        *calls,
        f"{no_call_p}/{no_call_b}",
        f"{missing_p}/{missing_b}",
        *rates,
        predictor.counts.mcc(3) or "-",
    ]


def _intervals_text(predictor: Performance) -> list[str]:
    return list(map(interval_text, predictor.intervals.values()))


def _table(result: Evaluation, titles: tuple[str, ...], cells: Callable[[Performance], list[str]]) -> str:
    names = (str(result.sample.by), "Predictor") if result.groups else ("Predictor",)
    rows = (
        [*(group, predictor.name)[-len(names) :], *cells(predictor)] for group, predictor in result.rows()
    )
    return text_table((*names, *titles), rows, right=range(len(names), len(names) + len(titles)))


def as_text(result: Evaluation) -> str:
    titles = "TP", "FN", "TN", "FP", "No call", "No score", "Se", "Sp", "Coverage", "AUC", "MCC"
    lines = [
        sample_text(result.sample),
        "",
        _table(result, titles, _counts_text),
        "No call and no score are pathogenic/benign; the first includes the second.",
        *notes(result),
        "",
        _table(result, ("Se, 95% interval", "Sp", "Coverage"), _intervals_text).rstrip("\n"),
        *bands_text(result),
    ]
    return "\n".join([*lines, cautions_text(result.cautions)])


def _record(predictor: Performance) -> dict[str, object]:
    return {
        "name": predictor.name,
        **dict(zip((*_COUNTS, *RATES, "auc"), (*_counts(predictor), *_rates(predictor)), strict=True)),
        "mcc": predictor.counts.mcc(DIGITS),
        "intervals": predictor.intervals,
        "several_transcripts": predictor.several_transcripts,
        "other_calls": predictor.other_calls,
        "score_range": predictor.score_range,
        "bands": list(map(band_record, predictor.bands)),
    }


def as_json(result: Evaluation) -> str:
    groups = [
        {
            "name": name,
            "pathogenic": group.sample.pathogenic,
            "benign": group.sample.benign,
            "predictors": list(map(_record, group.predictors)),
        }
        for name, group in result.groups.items()
    ]
    predictors = list(map(_record, result.predictors))
    return json_text(
        "costspace.evaluate",
        {
            **sample_record(result.sample),
            "predictors": predictors,
            "groups": groups,
            "cautions": result.cautions,
        },
    )


FORMATS: Formats = {"text": as_text, "json": as_json, "csv": as_csv}
