"""Rules from a file or a preset. A file has a row for each rule, or a row for each band of points."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, pairwise

from costspace.inputs.headers import NAME_HEADERS
from costspace.scores.presets import PEJAVER_COLUMNS, PRESETS, STRENGTHS, Preset, headers_of
from costspace.scores.rules import EXAMPLES, Band, Rule, Threshold, parse_condition
from costspace.scores.scopes import Scope
from exactgeom.errors import InputError, at, option, quoted
from exactgeom.io.numbers import parse_number
from exactgeom.io.reading.cells import cell_text, key
from exactgeom.io.reading.grids import Row
from exactgeom.io.reading.tables import Table, read_table

__all__ = ["as_rules", "read_rules"]

MAX_RULES = 500
MAX_POINTS = 100

_FIELDS = {
    "tool": NAME_HEADERS,
    "column": ("column", "score column", "column name", "score"),
    "benign_if": ("benign_if", "benign"),
    "pathogenic_if": ("pathogenic_if", "pathogenic"),
    "direction": ("direction", "damaging"),
    "vote": ("vote",),
    "when": ("when", "where"),
    "points": ("points",),
    "if": ("if",),
}


def _text(row: Row, position: int | None) -> str | None:
    return None if position is None else cell_text(row.cells[position]) or None


def _required(table: Table, field: str) -> int:
    position = table.find(field, _FIELDS[field])
    return table.position_of(field) if position is None else position


def _rules(table: Table, at_field: dict[str, int | None]) -> Iterator[Rule]:
    if at_field["direction"] is None and at_field["vote"] is None:
        for field in ("benign_if", "pathogenic_if"):
            _required(table, field)
    earlier: list[Rule] = []
    for row in islice(table.rows(), MAX_RULES + 1):
        benign, pathogenic = (
            None if side is None else table.value(row, side, parse_condition)
            for side in (at_field["benign_if"], at_field["pathogenic_if"])
        )
        name, column, direction, vote, when = (
            _text(row, at_field[field]) for field in ("tool", "column", "direction", "vote", "when")
        )
        with at(f"{table.name}, line {row.line}"):
            rule = Rule(name or "", column, benign, pathogenic, direction=direction, vote=vote, when=when)
            _check_name(rule, earlier)
        earlier.append(rule)
        yield rule


def _check_name(rule: Rule, earlier: Sequence[Rule]) -> None:
    if any(one.predictor == rule.predictor and one.when in (None, rule.when) for one in earlier):
        raise InputError(f"the name {quoted(rule.predictor)} is repeated")


def _parse_points(text: str, decimal_comma: bool) -> int:
    points = parse_number(text, decimal_comma)
    if points.denominator != 1 or not 0 < abs(points) <= MAX_POINTS:
        raise InputError(f"{quoted(text)} is not a whole number of points, from 1 to {MAX_POINTS} either way")
    return int(points)


def _banded_rule(
    name: str,
    column: str | None,
    bands: Iterable[Band],
    aliases: Sequence[str],
    scope: Scope | None,
    least_points: int = 1,
) -> Rule:
    """The rule that calls a variant whose score is worth at least so many points, either way."""
    ordered = sorted(bands, key=lambda band: band.points)
    direction = 1 if (ordered[0].threshold.relation[0] == ">") == (ordered[0].points > 0) else -1
    for low, high in pairwise(ordered):
        is_same_side = (low.points > 0) == (high.points > 0)
        points_same_way = low.threshold.relation[0] == high.threshold.relation[0]
        step = direction * (high.threshold.score - low.threshold.score)
        if low.points == high.points or is_same_side != points_same_way or (is_same_side and step <= 0):
            raise InputError(
                f"the bands of {quoted(name)} at {low.points} and {high.points} points are out of order"
            )
    benign = next((band.threshold for band in reversed(ordered) if band.points <= -least_points), None)
    pathogenic = next((band.threshold for band in ordered if band.points >= least_points), None)
    return Rule(
        name,
        column or next(iter(aliases), name),
        benign,
        pathogenic,
        direction="high" if direction > 0 else "low",
        bands=ordered,
        aliases=aliases,
        scope=scope,
    )


def _banded_rules(table: Table, name: int, column: int | None, preset: Preset | None) -> list[Rule]:
    points, condition = (_required(table, field) for field in ("points", "if"))
    bands: dict[tuple[str, str | None], list[Band]] = {}
    spellings: dict[str, str] = {}
    for row in table.rows():
        if preset and _text(row, table.position_of("source")) not in preset.sources:
            continue
        threshold = table.value(row, condition, parse_condition)
        if not isinstance(threshold, Threshold):
            raise table.error(row.line, condition, "a band needs a threshold, as in >=0.644")
        band = Band(table.value(row, points, _parse_points), threshold)
        tool = _text(row, name) or ""
        tool = spellings.setdefault(key(tool) if headers_of(tool) else tool.casefold(), tool)
        bands.setdefault((tool, _text(row, column)), []).append(band)
    with at(table.name):
        return [
            _banded_rule(
                tool, title, its_bands, () if title else headers_of(tool), preset.scope if preset else None
            )
            for (tool, title), its_bands in bands.items()
        ]


def _at_strength(rules: Sequence[Rule], strength: str | int) -> tuple[Rule, ...]:
    points = {key(name): points for name, points in STRENGTHS.items()}.get(key(str(strength)))
    if points is None and not re.fullmatch("[1-9][0-9]?", str(strength)):
        raise InputError(
            f"the strength {quoted(str(strength))} is not {', '.join(STRENGTHS)} or a number of points"
        )
    if not any(rule.bands for rule in rules):
        raise InputError(f"{option('strength')} needs rules with bands, such as {option('rules', 'clingen')}")
    least_points = points or int(strength)
    return tuple(
        _banded_rule(rule.predictor, rule.column, rule.bands, rule.aliases, rule.scope, least_points)
        if rule.bands
        else rule
        for rule in rules
    )


def read_rules(
    source: object, sheet: str | None = None, *, strength: str | int | None = None
) -> tuple[Rule, ...]:
    """Read a rules file, or a preset.

    Parameters
    ----------
    source : path, open file, data frame, "clingen", "pejaver2022" or "walker2023"
        A table with the columns tool, column, benign_if and pathogenic_if, or with tool, points and if.
    sheet : str, optional
        The sheet of a workbook to read.
    strength : {"supporting", "moderate", "strong", "very-strong"} or int, optional
        For rules with bands, the least evidence that makes a call. The default is supporting, which is one point.

    Returns
    -------
    tuple of Rule

    References
    ----------
    Pejaver et al. 2022, AJHG 109:2163, Table 2. Bergquist et al. 2025, Genet Med 27:101402, Table 1.
    Walker et al. 2023, AJHG 110:1046.

    Examples
    --------
    >>> revel = read_rules("clingen", strength="moderate")[10]
    >>> print(revel.predictor, revel.benign_if, revel.pathogenic_if)
    REVEL <=0.183 >=0.773
    """
    preset = PRESETS.get(source) if isinstance(source, str) else None
    known = [name for names in _FIELDS.values() for name in names]
    table = read_table(EXAMPLES / "clingen_bands.tsv" if preset else source, known, sheet)
    name = _required(table, "tool")
    at_field = {field: table.find(field, names) for field, names in _FIELDS.items()}
    if at_field["points"] is None or at_field["if"] is None:
        rules = list(_rules(table, at_field))
    else:
        rules = _banded_rules(table, name, at_field["column"], preset)
    if preset and source == "pejaver2022":
        rules = [rule.on_column(PEJAVER_COLUMNS[rule.predictor]) for rule in rules]
    with at(table.name):
        return as_rules(rules, strength)


def as_rules(source: object, strength: str | int | None = None) -> tuple[Rule, ...]:
    """Read the rules if they are given as a table, and check them as a set."""
    is_table = isinstance(source, str) or hasattr(source, "readline") or hasattr(source, "columns")
    if isinstance(source, Rule):
        source = [source]
    if is_table or not isinstance(source, Iterable):
        return read_rules(source, strength=strength)
    rules = tuple(source)
    if not rules:
        raise InputError("there are no rules")
    if not all(isinstance(rule, Rule) for rule in rules):
        raise InputError("give the rules as one table, as a preset such as 'clingen', or as Rules")
    if len(rules) > MAX_RULES:
        raise InputError(f"past the limit of {MAX_RULES} rules")
    for number, rule in enumerate(rules):
        _check_name(rule, rules[:number])
    return rules if strength is None else _at_strength(rules, strength)
