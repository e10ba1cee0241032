"""Each band's counts and likelihood ratio, beside the ratio that its points claim."""

from fractions import Fraction

from costspace.reports.records import DIGITS
from costspace.scores.bands import RATIO_OF_A_POINT, BandCounts
from costspace.scores.evaluation import Evaluation
from costspace.scores.intervals import Interval
from exactgeom.errors import InputError, option
from exactgeom.io.numbers import decimal_text
from exactgeom.io.spreadsheets import Cell, Rows
from exactgeom.io.terminal import text_table

__all__ = [
    "BANDS_LEGEND",
    "BAND_TITLES",
    "band_cells",
    "band_record",
    "bands_rows",
    "bands_text",
    "interval_text",
    "number_cell",
]

BAND_TITLES = "Points", "Score", "Pathogenic", "Benign", "LR", "95% interval", "Claimed", "Claim"
BANDS_LEGEND = (
    "LR is the band's likelihood ratio on these variants. "
    f"A point claims a ratio of {decimal_text(RATIO_OF_A_POINT)}."
)
_HEADER = "name", "points", "if", "pathogenic", "benign", "ratio", "low", "high", "claimed_ratio", "verdict"


def number_cell(number: Fraction | None) -> Cell:
    return None if number is None else decimal_text(number, DIGITS)


def interval_text(interval: Interval | None) -> str:
    if interval is None:
        return "-"
    low = decimal_text(interval.low, 3)
    return f"{low} or more" if interval.high is None else f"{low} to {decimal_text(interval.high, 3)}"


def _ratio_text(band: BandCounts) -> str:
    if band.ratio is not None:
        return decimal_text(band.ratio, 4)
    return "-" if band.interval is None else "infinite"


def band_cells(band: BandCounts) -> list[str]:
    """Write a band under BAND_TITLES."""
    return [
        f"{band.points:+}" if band.points else "0",
        str(band.threshold or ""),
        str(band.pathogenic),
        str(band.benign),
        _ratio_text(band),
        interval_text(band.interval),
        decimal_text(band.claimed_ratio, 4) if band.points else "",
        band.verdict or "",
    ]


def bands_text(result: Evaluation) -> list[str]:
    """Write the table of bands under a blank line, or nothing if no rule has any."""
    rows = [
        [predictor.name, *band_cells(band)] for predictor in result.predictors for band in predictor.bands
    ]
    if not rows:
        return []
    return ["", text_table(("Predictor", *BAND_TITLES), rows, right=(1, 3, 4, 5, 6, 7)), BANDS_LEGEND]


def band_record(band: BandCounts) -> dict[str, object]:
    return {
        "points": band.points,
        "if": str(band.threshold or ""),
        "pathogenic": band.pathogenic,
        "benign": band.benign,
        "ratio": band.ratio,
        "interval": band.interval,
        "claimed_ratio": band.claimed_ratio,
        "verdict": band.verdict,
    }


def bands_rows(result: Evaluation) -> Rows:
    """Give a row for each band of each predictor, in each group if there are groups."""
    by = [result.sample.by] if result.groups else []
    rows = [
        [
            *([group] if by else []),
            predictor.name,
            band.points,
            str(band.threshold or ""),
            band.pathogenic,
            band.benign,
            *map(number_cell, (band.ratio, *(band.interval or (None, None)), band.claimed_ratio)),
            band.verdict,
        ]
        for group, predictor in result.rows()
        for band in predictor.bands
    ]
    if not rows:
        raise InputError(f"{option('bands')} needs rules with bands, such as {option('rules', 'clingen')}")
    return [(*by, *_HEADER), *rows]
