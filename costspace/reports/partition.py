"""A partition as text, JSON, CSV, or the report of the authors' program."""

from fractions import Fraction
from functools import cache

from costspace.model.pricing import MISC, pricing_text
from costspace.model.studies import names_of
from costspace.model.wording import cautions_text, percent, tied
from costspace.partitions.partition import Partition, Region, baseline_text, losers_text
from costspace.reports.long_tables import first_rows
from costspace.reports.records import (
    Formats,
    predictor_record,
    pricing_record,
    reading_record,
    reading_text,
)
from costspace.reports.tables import as_csv
from exactgeom.io.numbers import decimal_text, fraction_text
from exactgeom.io.output import json_text
from exactgeom.io.terminal import printable

__all__ = ["FORMATS", "as_csp", "as_json", "as_text"]


def _row(region: Region) -> list[str]:
    ends = [decimal_text(end, 4) for (end,) in region.vertices] if region.model == MISC else []
    return [tied(region.winners), percent(region.share), *ends]


def as_text(result: Partition) -> str:
    header = ["Cheapest predictor", "Share of scenarios"]
    if result.model == MISC:
        header += ["From rc1", "To rc1"]
    table = first_rows(header, result.regions, _row, right=(1, 2, 3), rest="smaller regions")
    return (
        f"{reading_text(result.reading)}{pricing_text(result.pricing)}\n\n"
        f"{table}\n{losers_text(result)}\n{baseline_text(result)}\n"
        f"{cautions_text(result.cautions)}"
    )


def as_json(result: Partition) -> str:
    """Write the certificate that `verify` reads."""
    fields = {
        **reading_record(result.reading),
        **pricing_record(result.pricing),
        "method": result.method,
        "regions": [{"winners": r.winners, "share": r.share, "vertices": r.vertices} for r in result.regions],
        "predictors": [predictor_record(predictor) for predictor in result.predictors],
        "cautions": result.cautions,
    }
    return json_text("costspace.partition", fields)


def as_csp(result: Partition) -> str:
    """Write the report of the authors' program. It has three decimals, and a tie goes to the first listed."""
    names = names_of(result.predictors)
    position = {name: index for index, name in enumerate(names)}
    won = {min(region.winners, key=position.__getitem__): region.share for region in result.regions}
    ranked = sorted(won, key=lambda name: (-won[name], name)) + sorted(position.keys() - won.keys())
    rates, titles, scales = "sensitivity and specificity", ["Relative value"], [Fraction(1)]
    if result.model != MISC:
        rates = "sensitivity, specificity and coverage"
        titles, scales = ["Absolute value", *titles], [result.pricing.space.area, *scales]

    @cache
    def values(share: Fraction | int) -> str:
        return "\t\t".join(decimal_text(round(share * scale, 3)) for scale in scales)

    best = [name for name in ranked[: len(won)] if round(won[name], 3)]
    rows = [("Predictor", "\t".join(titles)), ("-" * 9, "\t".join("-" * len(title) for title in titles))]
    rows += [(printable(name), values(won.get(name, 0))) for name in ranked]
    width = max(len(name) for name, _ in rows)
    # Python's repr of the float, as that program prints it, unless that would lose a digit.
    rho = repr(float(result.rho))
    paragraphs = [
        "\nCLINICAL SPACE PARTITION\n" + "-" * 24,
        f"Parameters considered: {rates}",
        f"Methods compared: {printable(', '.join(names))}",
        f"Best combination of methods (rho={rho if result.rho == Fraction(rho) else fraction_text(result.rho)}): "
        + printable(", ".join(best)),
        "List of clinical space fraction for each predictor:",
        "".join(f"{name:{width}}\t{cells}\n" for name, cells in rows),
    ]
    return "\n\n".join(paragraphs)


FORMATS: Formats = {"text": as_text, "json": as_json, "csv": as_csv, "csp": as_csp}
