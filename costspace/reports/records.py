"""The records that several reports share."""

from collections.abc import Callable
from fractions import Fraction

from costspace.model.predictors import Predictor
from costspace.model.pricing import Pricing
from costspace.model.studies import reading_lines
from exactgeom.io.numbers import fraction_text
from exactgeom.io.reading.records import Reading
from exactgeom.io.spreadsheets import Rows

__all__ = ["DIGITS", "Formats", "predictor_record", "pricing_record", "reading_record", "reading_text"]

type Formats = dict[str, Callable[..., str | Rows]]
"""The function that writes one kind of result in each format."""

DIGITS = 15
"""The number of significant digits of a decimal in CSV or JSON."""


def pricing_record(pricing: Pricing) -> dict[str, object]:
    """Record the settings."""
    return {"model": pricing.model, "rho": pricing.rho, "coverage": pricing.coverage, "where": pricing.where}


def reading_record(reading: Reading | None) -> dict[str, object]:
    """Record how the table was read, if there was one."""
    return {"reading": reading.as_record()} if reading else {}


def reading_text(reading: Reading | None) -> str:
    """Write the same as lines of text."""
    return "".join(f"{line}\n" for line in reading_lines(reading))


def _rate_text(rate: Fraction | None) -> str | None:
    return None if rate is None else fraction_text(rate)


def predictor_record(predictor: Predictor) -> dict[str, object]:
    """Record a predictor's exact rates, and any counts that it has."""
    record: dict[str, object] = {
        "name": predictor.name,
        "sensitivity": _rate_text(predictor.sensitivity),
        "specificity": _rate_text(predictor.specificity),
        "coverage": fraction_text(1 if predictor.coverage is None else predictor.coverage),
    }
    if predictor.counts:
        record |= {what: count for what, count in predictor.counts._asdict().items() if count is not None}
    return record
