"""Rules that turn a predictor's score into a call, and their files."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path

from costspace.inputs.headers import NAME_HEADERS
from costspace.model.checks import one_of
from costspace.model.pricing import BASELINES
from costspace.scores.cells import MISSING, canonical, parse_score, score_text
from exactgeom.errors import InputError, at, quoted
from exactgeom.io.files import FilePath
from exactgeom.io.grids import unused_sheet
from exactgeom.io.numbers import exact
from exactgeom.io.tables import Row, Table, cell_text, read_table

__all__ = [
    "EXAMPLES",
    "Calls",
    "Rule",
    "Threshold",
    "as_rules",
    "parse_condition",
    "read_rules",
    "sides_text",
]

EXAMPLES = Path(__file__).parents[1] / "examples"
MAX_RULES = 500

_PRESETS = {"pejaver2022": EXAMPLES / "pejaver2022_rules.tsv"}
_CONDITION = re.compile(r"(<=?|>=?|==?(?![<>=]))\s*(\S.*)", re.DOTALL)
_SIGNS = str.maketrans({"\u2264": "<=", "\u2265": ">=", "\u2a7d": "<=", "\u2a7e": ">="})
_SIDES = ("benign_if", "benign"), ("pathogenic_if", "pathogenic")
_COLUMN = ("column", "score column", "column name", "score")


@dataclass(frozen=True)
class Threshold:
    """A side of a rule that compares the score with a number."""

    relation: str
    """One of <, <=, > and >=."""
    score: Fraction

    def __post_init__(self) -> None:
        one_of(self.relation, ("<", "<=", ">", ">="), "a threshold's relation")
        object.__setattr__(self, "score", exact(self.score))

    def __str__(self) -> str:
        return self.relation + score_text(self.score)


@dataclass(frozen=True)
class Calls:
    """A side of a rule that names the predictor's own calls, such as D and P."""

    words: frozenset[str]
    text: str = field(compare=False)

    def __str__(self) -> str:
        return self.text


def parse_condition(text: str, decimal_comma: bool = False) -> Threshold | Calls | None:
    """Read one side of a rule. An empty side gives None.

    >>> print(parse_condition(">= 0.6440"), parse_condition("=A|D"), parse_condition(""))
    >=0.644 =A|D None
    """
    plain = cell_text(text).translate(_SIGNS)
    if plain.lower() in MISSING:
        return None
    if not (match := _CONDITION.fullmatch(plain)):
        # A spreadsheet runs =D as a formula, and saves its error, such as #NAME?.
        hint = "; in a spreadsheet, type '=D with the apostrophe" if plain.startswith("#") else ""
        raise InputError(
            f"{quoted(plain)} is not <, <=, > or >= a score, or = a call, as in >=0.644 or =D{hint}"
        )
    relation, operand = match.groups()
    if relation[0] != "=":
        return Threshold(relation, parse_score(operand, decimal_comma))
    words = frozenset(map(canonical, operand.split("|")))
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
    """How a predictor's score, or its own call, becomes a call of benign or pathogenic.

    Parameters
    ----------
    predictor : str
        The predictor's name, which a rules file has in its `tool` column.
    column : str
        The header of the predictor's column in the variant tables.
    benign_if, pathogenic_if : str, optional
        A threshold such as ">=0.644" (or <, <=, >), or the predictor's own calls, as in "=D" or "=D|P". A side
        that is left out never calls. The two sides may not overlap.

    Examples
    --------
    >>> Rule("SIFT", "SIFT_score", ">=0.08", "<=0.001").direction
    -1
    """

    predictor: str
    column: str
    benign_if: Threshold | Calls | None
    pathogenic_if: Threshold | Calls | None

    def __init__(
        self,
        predictor: str,
        column: str,
        benign_if: str | Threshold | Calls | None = None,
        pathogenic_if: str | Threshold | Calls | None = None,
    ) -> None:
        if not isinstance(predictor, str) or not predictor.strip():
            raise InputError("the predictor's name is missing")
        if predictor in (baseline.name for baseline in BASELINES):
            raise InputError(f"{quoted(predictor)} is the name of a baseline; give the predictor another")
        with at(quoted(predictor)):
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
        vars(self).update(predictor=predictor, column=column, benign_if=benign, pathogenic_if=pathogenic)

    @property
    def direction(self) -> int:
        """1 if high scores are damaging, -1 if low ones are, and 0 for a predictor's own calls."""
        for side, sign in ((self.pathogenic_if, ">"), (self.benign_if, "<")):
            if isinstance(side, Threshold):
                return 1 if side.relation[0] == sign else -1
        return 0


def sides_text(rule: Rule | None) -> list[str]:
    """Write the benign and the pathogenic side, with "never" for one that does not call."""
    if rule is None:
        return ["never", "never"]
    return [str(rule.benign_if or "never"), str(rule.pathogenic_if or "never")]


def _rule(table: Table, row: Row, predictor: int, column: int | None, sides: Sequence[int]) -> Rule:
    conditions = [table.value(row, side, parse_condition) for side in sides]
    name = cell_text(row[1][predictor])
    with at(f"{table.source}, line {row[0]}"):
        return Rule(name, name if column is None else cell_text(row[1][column]) or name, *conditions)


def read_rules(source: FilePath, sheet: str | None = None) -> tuple[Rule, ...]:
    """Read a rules file.

    Parameters
    ----------
    source : path or "pejaver2022"
        A table with the columns tool, column, benign_if and pathogenic_if, or the name of the shipped rules.
    sheet : str, optional
        The sheet of a workbook to read.

    Returns
    -------
    tuple of Rule

    Examples
    --------
    >>> print(read_rules("pejaver2022")[10].predictor, read_rules("pejaver2022")[10].pathogenic_if)
    REVEL >=0.644
    """
    path = _PRESETS.get(source, source) if isinstance(source, str) else source
    table = read_table(path, (*NAME_HEADERS, *_COLUMN, *_SIDES[0], *_SIDES[1]), sheet)
    if sheet is not None and table.grid.sheet is None:
        raise unused_sheet(table.source)
    predictor, column = table.require("tool", *NAME_HEADERS), table.find(*_COLUMN)
    sides = [table.require(*names) for names in _SIDES]
    rules: dict[str, Rule] = {}
    for row in table.rows:
        rule = _rule(table, row, predictor, column, sides)
        if rules.setdefault(rule.predictor, rule) is not rule:
            raise table.error(row[0], predictor, f"the name {quoted(rule.predictor)} is repeated")
        if len(rules) > MAX_RULES:
            break
    with at(table.source):
        return as_rules(rules.values())


def as_rules(source: FilePath | Iterable[Rule]) -> tuple[Rule, ...]:
    """Read the rules if they are given as a file, and check them as a set."""
    if isinstance(source, str) or not isinstance(source, Iterable):
        return read_rules(source)
    rules = tuple(source)
    if not rules:
        raise InputError("there are no rules")
    if not all(isinstance(rule, Rule) for rule in rules):
        raise InputError("give the rules as one file, 'pejaver2022' or Rules")
    if len(rules) > MAX_RULES:
        raise InputError(f"past the limit of {MAX_RULES} rules")
    if len({rule.predictor for rule in rules}) < len(rules):
        raise InputError("two rules have the same predictor's name")
    return rules
