"""A partition as one HTML file that needs no network."""

import json
from collections.abc import Iterable, Sequence
from html import escape
from importlib.resources import files
from string import Template

from costspace.model.cautions import flaw_of
from costspace.model.constraints import parse_constraint
from costspace.model.counts import Counts
from costspace.model.predictors import RATES, Predictor
from costspace.model.pricing import MISC, Pricing, pricing_text
from costspace.model.wording import listed, percent
from costspace.partitions.palette import Style, palette_for
from costspace.partitions.partition import Partition, Region, baseline_text
from costspace.partitions.svg import HEIGHTS, SIDE, axes, centre, fill, patterns, points
from costspace.reports.partition import as_json
from exactgeom import __version__
from exactgeom.io.numbers import decimal_text, fraction_text

__all__ = ["as_html"]

_MOST_ROWS = 1000
_COSTS = (("Missed pathogenic variant, c0", 10), ("False alarm, c1", 5), ("No call, c2", 1))


def _table(header: Sequence[str], rows: Iterable[Sequence[str]], total: int) -> str:
    """Lay out cells that are HTML already, and say how many of the `total` rows are left out."""
    head = "".join(f'<th scope="col">{title}</th>' for title in header)
    body = "".join("<tr>" + "".join(f"<td>{cell}</td>" for cell in row) + "</tr>\n" for row in rows)
    rest = f"<p>The other {total - _MOST_ROWS:,} are in the certificate.</p>" if total > _MOST_ROWS else ""
    return (
        f'<div class="wide"><table><thead><tr>{head}</tr></thead><tbody>\n{body}</tbody></table></div>{rest}'
    )


def _shape(region: Region, style: Style, height: int) -> str:
    x, y = centre(region.polygon, height)
    name = escape(listed(region.winners, " = "))
    return (
        f'<g class="region"><polygon points="{points(region.polygon, height)}" fill="{fill(style)}">'
        f"<title>{name}</title></polygon>"
        f'<text x="{x:.1f}" y="{y:.1f}" fill="{style.text_colour}" stroke="{style.colour}">{name}</text></g>\n'
    )


def _cost_fields(model: str) -> str:
    """Write a box for each cost that the model has, filled in with an example."""
    costs = _COSTS[:2] if model == MISC else _COSTS
    return "".join(
        f'<label>{title}<input id="c{index}" value="{start}" inputmode="decimal" autocomplete="off"></label>'
        for index, (title, start) in enumerate(costs)
    )


def _rate_cell(predictor: Predictor, what: str) -> str:
    if (rate := getattr(predictor, what)) is not None:
        return decimal_text(rate)
    return "1" if what == "coverage" else "undefined"


def _inputs(result: Partition) -> str:
    shown = result.predictors[:_MOST_ROWS]
    counted = [
        what for what in Counts._fields if any(getattr(one.counts, what, None) is not None for one in shown)
    ]
    rates = RATES[: 2 if result.model == MISC else 3]
    rows = (
        [
            escape(listed([one.name])),
            *(_rate_cell(one, what) for what in rates),
            *("" if (count := getattr(one.counts, what, None)) is None else str(count) for what in counted),
        ]
        for one in shown
    )
    return _table(
        ["Predictor", *(what.replace("_", " ") for what in (*rates, *counted))], rows, len(result.predictors)
    )


def _script_data(result: Partition, height: int) -> str:
    """Give the page's script the exact weights, so that its ranking is exact too."""
    data = {
        "size": [SIDE, height],
        "predictors": [
            [one.name, [*map(fraction_text, result.pricing.weights(one))], flaw_of(one)]
            for one in result.predictors
        ],
        "constraints": [
            [*map(fraction_text, constraint)]
            for text in result.pricing.where
            for constraint in parse_constraint(text)
        ],
        "certificate": as_json(result),
    }
    return json.dumps(data).replace("<", "\\u003c")


def as_html(result: Partition) -> str:
    """Write the map, the shares, the inputs and the certificate, with a ranking at any costs that are picked."""
    folder = files(__name__)
    height = HEIGHTS[result.model]
    left = 12 if result.model == MISC else 60
    palette = palette_for(result.shares)
    styles = [palette[region.winners[0]] for region in result.regions]
    coloured = list(zip(result.regions, styles, strict=True))
    shares = (
        [
            f'<svg class="swatch" aria-hidden="true"><rect width="16" height="16" fill="{fill(style)}"/></svg>'
            + escape(listed(region.winners, " = ")),
            percent(region.share),
        ]
        for region, style in coloured[:_MOST_ROWS]
    )
    return Template((folder / "report.html").read_text("utf-8")).substitute(
        style=(folder / "report.css").read_text("utf-8"),
        script=(folder / "report.js").read_text("utf-8"),
        data=_script_data(result, height),
        settings=escape(pricing_text(result.pricing)),
        view=f"{-left} -10 {left + SIDE + 12} {height + 58}",
        patterns=patterns(styles),
        shapes="".join(_shape(region, style, height) for region, style in coloured),
        outline=points(Pricing(result.rho, result.model).space, height),
        axes=axes(result.model),
        fields=_cost_fields(result.model),
        shares=_table(["Cheapest predictor", "Share of scenarios"], shares, len(coloured)),
        losers=escape(listed(result.losers) or "none"),
        baselines=baseline_text(result),
        cautions="".join(f'<p class="caution">Caution: {escape(one)}</p>' for one in result.cautions),
        inputs=_inputs(result),
        version=__version__,
    )
