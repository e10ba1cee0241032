"""A report as HTML. The templates escape every value, so users' text stays text."""

from collections.abc import Iterable
from fractions import Fraction
from functools import cache, partial
from importlib.resources import files
from itertools import islice

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from costspace.decisions.scenarios import Scenario
from costspace.model.pricing import MISC, Pricing, pricing_text
from costspace.model.ranges import are_ranges, ranges_text
from costspace.model.studies import names_of
from costspace.model.wording import exact_text, listed, percent, tied
from costspace.page import tables
from costspace.page.findings import Findings
from costspace.page.script_data import script_data
from costspace.page.starting_costs import opening_costs
from costspace.partitions import svg
from costspace.partitions.palette import palette_for
from costspace.partitions.partition import Partition
from costspace.partitions.views import view_of
from exactgeom import __version__
from exactgeom.io.terminal import printable

__all__ = ["render"]

MOST_MAPS = 100

_SCRIPTS = ("numbers.js", "ranking.js", "axes.js", "labels.js", "map.js", "panel.js", "main.js")
"""They become one script, so each comes after those that it uses."""
_STYLES = ("page.css", "explorer.css", "print.css")


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("costspace.page"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(
        exact=exact_text,
        fill=svg.fill,
        listed=listed,
        percent=percent,
        printable=printable,
        ranges_text=ranges_text,
        thousands="{:,}".format,
        tied=tied,
    )
    environment.tests["ranges"] = are_ranges
    return environment


def _joined(folder: str, names: Iterable[str]) -> Markup:
    """Join some of this package's own files, to stand in the page as they are."""
    return Markup("\n".join((files("costspace.page") / folder / name).read_text("utf-8") for name in names))


def _partitions(report: Findings) -> dict[str, Partition]:
    """List the partition of all the data under an empty name, and then those of the groups that are judged."""
    groups = report.groups.surest_first if report.groups else ()
    whole = {"": report.partition} if report.partition else {}
    return whole | {group.name or "(no name)": group.result for group in groups if group.result}


def _given_costs(report: Findings) -> list[Fraction] | None:
    groups = report.group_rankings.groups if report.group_rankings else ()
    for ranking in (report.ranking, *(group.result for group in groups)):
        if ranking:
            scenario: Scenario = ranking.scenario
            return list(scenario.costs[:2] if scenario.pricing.model == MISC else scenario.costs)
    return None


def _map_values(maps: dict[str, Partition], pricing: Pricing, costs: list[Fraction]) -> dict[str, object]:
    """Give the templates what they need to draw the maps, which share their view and their colours."""
    view, height = view_of(pricing), svg.HEIGHTS[pricing.model]
    palette = palette_for(name for result in maps.values() for name in names_of(result.predictors))
    styles = (palette[name] for result in maps.values() for name in result.winners)
    return {
        "maps": maps,
        "view": view,
        "width": svg.SIDE,
        "height": height,
        "palette": palette,
        "patterns": Markup(svg.patterns(styles)),
        "points": partial(svg.points, height=height, view=view),
        "centre": partial(svg.centre, height=height, view=view),
        "costs": costs,
        "data": script_data(list(maps.values()), view, costs),
    }


def _table_values(report: Findings, partitions: dict[str, Partition]) -> dict[str, object]:
    inputs = {"": report.partition} if report.partition else partitions
    return {
        "rates": tables.rates_table(inputs),
        "counts": tables.counts_table(inputs),
        "groups": report.group_verdicts and tables.groups_table(report.group_verdicts),
        "rules": report.evaluation and tables.rules_table(report.evaluation),
        "bands": report.evaluation and tables.bands_tables(report.evaluation),
        "most_rows": tables.MOST_ROWS,
    }


def render(report: Findings) -> str:
    """Write the whole page."""
    partitions = _partitions(report)
    maps = dict(islice(partitions.items(), MOST_MAPS))
    pricing = next(iter(maps.values())).pricing
    given_costs = _given_costs(report)
    template = _environment().get_template("report.html")
    return template.render(
        report=report,
        pricing=pricing,
        settings=pricing_text(pricing).splitlines(),
        has_no_call=pricing.model != MISC,
        given_costs=given_costs,
        unmapped=len(partitions) - len(maps),
        version=__version__,
        style=_joined("styles", _STYLES),
        script=_joined("scripts", _SCRIPTS),
        **_map_values(maps, pricing, given_costs or opening_costs(pricing)),
        **_table_values(report, partitions),
    )
