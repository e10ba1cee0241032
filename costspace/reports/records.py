"""The records that several JSON reports share."""

from fractions import Fraction

from costspace.model.predictors import Predictor
from costspace.model.pricing import Pricing
from exactgeom.io.numbers import fraction_text

__all__ = ["DIGITS", "predictor_record", "pricing_record"]

DIGITS = 15
"""The number of significant digits of a decimal in CSV or JSON."""


def pricing_record(pricing: Pricing) -> dict[str, object]:
    """Record the settings."""
    return {"model": pricing.model, "rho": pricing.rho, "coverage": pricing.coverage, "where": pricing.where}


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
