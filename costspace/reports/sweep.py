"""Shares over all rho as text, JSON or CSV."""

from fractions import Fraction

from sympy import Poly

from costspace.decisions.curves import Lead
from costspace.decisions.sweeps import Sweep
from costspace.model.pricing import pricing_text
from costspace.model.wording import cautions_text, exact_text, listed, percent, tied
from costspace.reports.long_tables import first_rows
from costspace.reports.records import Formats, predictor_record, reading_record, reading_text
from costspace.reports.tables import as_csv
from exactgeom.io.numbers import fraction_text
from exactgeom.io.output import json_text
from exactgeom.io.terminal import text_table

__all__ = ["FORMATS"]


def _polynomial_text(polynomial: Poly) -> str:
    """Write a polynomial by hand, since Python's limit on an integer's digits would stop sympy's printer."""
    powers = {0: "", 1: "*rho"}
    terms = (
        fraction_text(int(c)) + powers.get(power, f"*rho**{power}") for (power,), c in polynomial.terms()
    )
    return "(" + " + ".join(terms).replace("+ -", "- ") + ")"


def _lead(lead: Lead) -> list[str]:
    return [lead.start.text(6), lead.end.text(6), tied(lead.winners)]


def _largest(shares: dict[str, Fraction]) -> str:
    most = max(shares.values())
    return tied(sorted(name for name, share in shares.items() if share == most))


def as_text(result: Sweep) -> str:
    columns = result.table.values()
    header = ["Share at rho", *map(exact_text, result.table)]
    table = first_rows(
        header,
        result.winners,
        lambda name: [name, *(percent(one[name]) for one in columns)],
        range(1, len(header)),
    )
    if result.leaders is None:
        rows = ([exact_text(rho), _largest(shares)] for rho, shares in result.table.items())
        leaders = text_table(("At rho", "Largest share"), rows, right=(0,))
        won = set(result.winners)
        losers = [name for name in result.middle.shares if name not in won]
        ending = (
            f"Never cheapest at any rho of this table: {listed(losers) or 'none'}\n"
            f"At another rho the winners may differ, since {result.why_no_closed_form}.\n"
        )
    else:
        leaders = text_table(
            ("From rho", "To rho", "Largest share"), map(_lead, result.leaders), right=(0, 1)
        )
        losers = [name for name, share in result.middle.shares.items() if not share]
        ending = (
            f"Never cheapest at any rho between 0 and 1: {listed(losers) or 'none'}\n"
            "--format json gives each share as an exact function of rho.\n"
        )
    settings = pricing_text(result.middle.pricing, with_rho=False)
    return f"{reading_text(result.reading)}{settings}\n\n{leaders}\n{table}\n{ending}{cautions_text(result.cautions)}"


def _closed_forms(result: Sweep) -> dict[str, object]:
    if result.curves is None or result.leaders is None:
        return {"shares": None, "leaders": None}
    functions = {
        name: f"{_polynomial_text(curve.numerator)}/{_polynomial_text(curve.denominator)}"
        for curve in result.curves
        for name in curve.winners
    }
    return {
        "shares": dict.fromkeys(result.middle.shares, "0") | functions,
        "leaders": [
            {"from": one.start.text(), "to": one.end.text(), "winners": one.winners} for one in result.leaders
        ],
    }


def as_json(result: Sweep) -> str:
    fields = {
        **reading_record(result.reading),
        "model": result.middle.model,
        "coverage": result.middle.coverage,
        "where": result.middle.pricing.where,
        **_closed_forms(result),
        "grid": [{"rho": rho, "shares": shares} for rho, shares in result.table.items()],
        "predictors": list(map(predictor_record, result.middle.predictors)),
        "cautions": result.cautions,
    }
    return json_text("costspace.sweep", fields)


FORMATS: Formats = {"text": as_text, "json": as_json, "csv": as_csv}
