"""Rules that turn a tool's score into a call, and their files."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path

from costspace.inputs.headers import NAME_HEADERS
from costspace.model.predictors import one_of
from costspace.model.pricing import BASELINES
from costspace.scores.cells import MISSING, parse_score, score_text, word
from exactgeom.errors import InputError, at, quoted
from exactgeom.io.files import FilePath
from exactgeom.io.grids import unused_sheet
from exactgeom.io.numbers import exact
from exactgeom.io.tables import Row, Table, cell_text, read_table

__all__ = ["EXAMPLES", "Calls", "Rule", "Threshold", "as_rules", "parse_condition", "read_rules"]

EXAMPLES = Path(__file__).parents[1] / "examples"
MAX_RULES = 500

_PRESETS = {"pejaver2022": EXAMPLES / "pejaver2022_rules.tsv"}
_CONDITION = re.compile(r"(<=?|>=?|==?(?![<>=]))\s*(\S.*)", re.DOTALL)
_SIGNS = str.maketrans({"\u2264": "<=", "\u2265": ">=", "\u2a7d": "<=", "\u2a7e": ">="})
_SIDES = ("benign_if", "benign"), ("pathogenic_if", "pathogenic")
_COLUMN = ("column", "score column", "column name", "score")


@dataclass(frozen=True)
class Threshold:
    relation: str
    """<, <=, > or >=."""
    score: Fraction

    def __post_init__(self) -> None:
        one_of(self.relation, ("<", "<=", ">", ">="), "a threshold's relation")
        object.__setattr__(self, "score", exact(self.score))

    def __str__(self) -> str:
        return self.relation + score_text(self.score)


@dataclass(frozen=True)
class Calls:
    words: frozenset[str]
    text: str = field(compare=False)

    def __str__(self) -> str:
        return self.text


def parse_condition(text: str, decimal_comma: bool = False) -> Threshold | Calls | None:
    """One side of a rule; None if it is empty.

    >>> print(parse_condition(">= 0.6440"), parse_condition("=A|D"), parse_condition(""))
    >=0.644 =A|D None
    """
    plain = cell_text(text).translate(_SIGNS)
    if plain.lower() in MISSING:
        return None
    if not (match := _CONDITION.fullmatch(plain)):
        hint = "; in a spreadsheet, type '=D with the apostrophe" * plain.startswith("#")
        raise InputError(
            f"{quoted(plain)} is not <, <=, > or >= a score, or = a call, as in >=0.644 or =D{hint}"
        )
    relation, operand = match.groups()
    if relation[0] != "=":
        return Threshold(relation, parse_score(operand, decimal_comma))
    words = frozenset(map(word, operand.split("|")))
    if words & MISSING or any(mark in operand for mark in ",;&"):
        raise InputError(
            f"{quoted(plain)} can fit no cell: a missing value is no call, and two calls are =A|D"
        )
    return Calls(words, f"={operand}")


def _overlap(first: Threshold, second: Threshold) -> bool:
    low, high = sorted((first, second), key=lambda side: side.relation)
    if low.relation[0] == high.relation[0]:
        return True
    return low.score > high.score or (low.score == high.score and low.relation + high.relation == "<=>=")


@dataclass(frozen=True, init=False)
class Rule:
    """How a tool calls: each side is <, <=, > or >= a score, or = the tool's own call, or empty for never.

    >>> Rule("SIFT", "SIFT_score", ">=0.08", "<=0.001").direction
    -1
    """

    tool: str
    column: str
    benign_if: Threshold | Calls | None
    pathogenic_if: Threshold | Calls | None

    def __init__(
        self,
        tool: str,
        column: str,
        benign_if: str | Threshold | Calls | None = None,
        pathogenic_if: str | Threshold | Calls | None = None,
    ) -> None:
        if not isinstance(tool, str) or not tool.strip():
            raise InputError("the tool's name is missing")
        if tool in (baseline.name for baseline in BASELINES):
            raise InputError(f"{quoted(tool)} is the name of a baseline; give the tool another")
        with at(quoted(tool)):
            if not isinstance(column, str) or not column.strip():
                raise InputError("the name of its column is missing")
            sides = (benign_if, pathogenic_if)
            if not all(isinstance(one, str | Threshold | Calls | None) for one in sides):
                raise InputError("each side of a rule must be text, as in '>=0.644' or '=D', or None")
            benign, pathogenic = (parse_condition(one) if isinstance(one, str) else one for one in sides)
            both = f"benign_if {quoted(str(benign))} and pathogenic_if {quoted(str(pathogenic))}"
            match benign, pathogenic:
                case None, None:
                    raise InputError("both sides of the rule are empty")
                case Threshold() as first, Threshold() as second if _overlap(first, second):
                    raise InputError(f"{both} overlap")
                case Calls(first_words), Calls(second_words) if first_words & second_words:
                    raise InputError(f"{both} overlap")
                case (Threshold(), Calls()) | (Calls(), Threshold()):
                    raise InputError(f"{both} mix a score and a call; use two thresholds or two calls")
        vars(self).update(tool=tool, column=column, benign_if=benign, pathogenic_if=pathogenic)

    @property
    def direction(self) -> int:
        """1 if high scores are damaging, -1 if low ones are, and 0 for a tool's own calls."""
        for side, sign in ((self.pathogenic_if, ">"), (self.benign_if, "<")):
            if isinstance(side, Threshold):
                return 1 if side.relation[0] == sign else -1
        return 0


def _rule(table: Table, row: Row, tool: int, column: int | None, sides: Sequence[int]) -> Rule:
    conditions = [table.value(row, side, parse_condition) for side in sides]
    name = cell_text(row[1][tool])
    with at(f"{table.source}, line {row[0]}"):
        return Rule(name, name if column is None else cell_text(row[1][column]) or name, *conditions)


def read_rules(source: FilePath, sheet: str | None = None) -> tuple[Rule, ...]:
    """Read a table of tool, column, benign_if and pathogenic_if, or the preset "pejaver2022".

    >>> print(read_rules("pejaver2022")[10].tool, read_rules("pejaver2022")[10].pathogenic_if)
    REVEL >=0.644
    """
    path = _PRESETS.get(source, source) if isinstance(source, str) else source
    table = read_table(path, (*NAME_HEADERS, *_COLUMN, *_SIDES[0], *_SIDES[1]), sheet)
    if sheet is not None and table.grid.sheet is None:
        raise unused_sheet(table.source)
    tool, column = table.require("tool", *NAME_HEADERS), table.find(*_COLUMN)
    sides = [table.require(*names) for names in _SIDES]
    rules: dict[str, Rule] = {}
    for row in table.rows:
        rule = _rule(table, row, tool, column, sides)
        if rules.setdefault(rule.tool, rule) is not rule:
            raise table.error(row[0], tool, f"the name {quoted(rule.tool)} is repeated")
        if len(rules) > MAX_RULES:
            break
    with at(table.source):
        return as_rules(rules.values())


def as_rules(source: FilePath | Iterable[Rule]) -> tuple[Rule, ...]:
    if isinstance(source, str) or not isinstance(source, Iterable):
        return read_rules(source)
    rules = tuple(source)
    if not rules:
        raise InputError("there are no rules")
    if not all(isinstance(rule, Rule) for rule in rules):
        raise InputError("give the rules as one file, 'pejaver2022' or Rules")
    if len(rules) > MAX_RULES:
        raise InputError(f"past the limit of {MAX_RULES} rules")
    if len({rule.tool for rule in rules}) < len(rules):
        raise InputError("two rules have the same tool's name")
    return rules
