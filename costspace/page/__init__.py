"""A partition as one HTML file that needs no network."""

import json
from collections.abc import Iterable, Sequence
from html import escape
from importlib.resources import files
from string import Template

from costspace.model.cautions import flaw_of
from costspace.model.constraints import parse_limit
from costspace.model.predictors import RATES, Counts, Predictor
from costspace.model.pricing import MISC, Pricing
from costspace.model.wording import listed, percent, pricing_text
from costspace.partitions.palette import Look, palette_for
from costspace.partitions.partition import Partition, Region
from costspace.reports.partition import as_json, baseline_text, losers_of
from exactgeom import Polygon, __version__
from exactgeom.io.numbers import decimal_text, fraction_text

__all__ = ["as_html"]

_MOST_ROWS = 1000
_SIDE = 400
_STRIP = 100
_COSTS = ("Missed pathogenic variant, c0", "False alarm, c1", "No call, c2")


def _table(header: Sequence[str], rows: Iterable[Sequence[str]], total: int) -> str:
    """The cells are HTML already."""
    head = "".join(f'<th scope="col">{title}</th>' for title in header)
    body = "".join("<tr>" + "".join(f"<td>{cell}</td>" for cell in row) + "</tr>\n" for row in rows)
    rest = f"<p>The other {total - _MOST_ROWS:,} are in the certificate.</p>" * (total > _MOST_ROWS)
    return (
        f'<div class="wide"><table><thead><tr>{head}</tr></thead><tbody>\n{body}</tbody></table></div>{rest}'
    )


def _fill(look: Look) -> str:
    return f"url(#p{look.pattern}{look.colour[1:]})" if look.pattern else look.colour


def _pattern(look: Look) -> str:
    return (
        f'<pattern id="p{look.pattern}{look.colour[1:]}" width="8" height="8" patternUnits="userSpaceOnUse" '
        f'patternTransform="rotate({look.pattern * 50})"><rect width="8" height="8" fill="{look.colour}"/>'
        '<rect width="1" height="8" fill="#fff"/></pattern>'
    )


def _points(polygon: Polygon, height: int) -> str:
    return " ".join(f"{float(x) * _SIDE:.2f},{float(1 - y) * height:.2f}" for x, y in polygon.vertices)


def _shape(region: Region, look: Look, height: int) -> str:
    xs, ys = zip(*(map(float, vertex) for vertex in region.polygon.vertices), strict=True)
    place = f'x="{sum(xs) / len(xs) * _SIDE:.1f}" y="{(1 - sum(ys) / len(ys)) * height:.1f}"'
    name = escape(listed(region.winners, " = "))
    return (
        f'<g class="region"><polygon points="{_points(region.polygon, height)}" fill="{_fill(look)}">'
        f'<title>{name}</title></polygon><text {place} fill="{look.ink}" stroke="{look.colour}">{name}</text></g>\n'
    )


def _axes(model: str, height: int) -> str:
    ticks = [(part, f"{part:g}") for part in (0, 0.25, 0.5, 0.75, 1)]
    miss, alarm = "Relative cost of a missed pathogenic variant", "Relative cost of a false alarm"
    marks = [f'<text x="{part * _SIDE}" y="{height + 14}">{text}</text>' for part, text in ticks]
    marks.append(f'<text x="{_SIDE / 2}" y="{height + 36}">{alarm if model == MISC else miss}</text>')
    if model != MISC:
        marks += [f'<text x="-20" y="{(1 - part) * height}">{text}</text>' for part, text in ticks]
        marks.append(f'<text transform="rotate(-90)" x="{-height / 2}" y="-48">{alarm}</text>')
    return "".join(marks)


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
    """Exact weights, so that the page's ranking is exact too."""
    data = {
        "size": [_SIDE, height],
        "predictors": [
            [one.name, [*map(fraction_text, result.pricing.weights(one))], flaw_of(one)]
            for one in result.predictors
        ],
        "limits": [
            [*map(fraction_text, limit)] for text in result.pricing.where for limit in parse_limit(text)
        ],
        "certificate": as_json(result),
    }
    return json.dumps(data).replace("<", "\\u003c")


def as_html(result: Partition) -> str:
    """The map, the shares, the inputs and the certificate, and a ranking at any costs that the reader picks."""
    folder = files(__name__)
    height = _STRIP if result.model == MISC else _SIDE
    palette = palette_for(result.shares)
    looks = [palette[region.winners[0]] for region in result.regions]
    coloured = list(zip(result.regions, looks, strict=True))
    shares = (
        [
            f'<svg class="swatch" aria-hidden="true"><rect width="16" height="16" fill="{_fill(look)}"/></svg>'
            + escape(listed(region.winners, " = ")),
            percent(region.share),
        ]
        for region, look in coloured[:_MOST_ROWS]
    )
    return Template((folder / "report.html").read_text("utf-8")).substitute(
        style=(folder / "report.css").read_text("utf-8"),
        script=(folder / "report.js").read_text("utf-8"),
        data=_script_data(result, height),
        settings=escape(pricing_text(result.pricing)),
        view=f"{-12 if result.model == MISC else -60} -10 {_SIDE + (24 if result.model == MISC else 72)} {height + 58}",
        patterns="".join(_pattern(look) for look in sorted(set(looks)) if look.pattern),
        shapes="".join(_shape(region, look, height) for region, look in coloured),
        outline=_points(Pricing(result.rho, result.model).space, height),
        axes=_axes(result.model, height),
        fields="".join(
            f'<label>{title}<input id="c{index}" value="{start}" inputmode="decimal" autocomplete="off"></label>'
            for index, (title, start) in enumerate(
                zip(_COSTS, (10, 5, 1)[: 2 + (result.model != MISC)], strict=False)
            )
        ),
        shares=_table(["Cheapest predictor", "Share of scenarios"], shares, len(coloured)),
        losers=escape(listed(losers_of(result)) or "none"),
        baselines=baseline_text(result),
        cautions="".join(f'<p class="caution">Caution: {escape(one)}</p>' for one in result.cautions),
        inputs=_inputs(result),
        version=__version__,
    )
