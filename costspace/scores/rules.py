"""Rules that turn a predictor's score into a call."""

import re
from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from costspace.model.checks import one_of
from costspace.model.pricing import BASELINES
from costspace.scores.cells import canonical, parse_score, score_text
from costspace.scores.scopes import Scope
from exactgeom.errors import InputError, at, quoted
from exactgeom.io.numbers import exact
from exactgeom.io.reading.cells import MISSING, cell_text

__all__ = [
    "EXAMPLES",
    "Band",
    "Calls",
    "Rule",
    "Threshold",
    "Vote",
    "parse_condition",
    "parse_vote",
    "sides_text",
    "titles_in",
]

EXAMPLES = Path(__file__).parents[1] / "examples"

_CONDITION = re.compile(r"(<=?|>=?|==?(?![<>=]))\s*(\S.*)", re.DOTALL)
_SIGNS = str.maketrans({"\u2264": "<=", "\u2265": ">=", "\u2a7d": "<=", "\u2a7e": ">="})
_VOTE = re.compile(r"(all|[0-9]{1,3})\s+of\s+(.+)", re.IGNORECASE)
_SEVERAL = re.compile(r"(max|min)\((.*,.*)\)", re.IGNORECASE)
_EXTREMES = {"max": 1, "min": -1}
_DIRECTIONS = {"high": 1, "higher": 1, "low": -1, "lower": -1}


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


class Band(NamedTuple):
    """A threshold beyond which a score is worth so many points. Points towards benign are negative."""

    points: int
    threshold: Threshold


class Vote(NamedTuple):
    """A call that is made when at least `needed` of the `voters`, which are other predictors, make it."""

    needed: int
    voters: tuple[str, ...]

    def __str__(self) -> str:
        return f"{self.needed} of {', '.join(self.voters)}"


def parse_vote(text: str) -> Vote:
    """Read a vote.

    >>> parse_vote("2 of A, B, C"), parse_vote("all of A, B").needed
    (Vote(needed=2, voters=('A', 'B', 'C')), 2)
    """
    if not (match := _VOTE.fullmatch(text.strip())):
        raise InputError(f"{quoted(text)} is not a vote, such as '2 of A, B, C' or 'all of A, B'")
    voters = tuple(name.strip() for name in match[2].split(","))
    needed = int(match[1]) if match[1].isdigit() else len(voters)
    if not 1 <= needed <= len(voters):
        raise InputError(f"the vote {quoted(text)} must need from 1 to {len(voters)} of its predictors")
    return Vote(needed, voters)


def _check_sides(benign: Threshold | Calls | None, pathogenic: Threshold | Calls | None) -> None:
    both = f"benign_if {quoted(str(benign))} and pathogenic_if {quoted(str(pathogenic))}"
    match benign, pathogenic:
        case Threshold() as first, Threshold() as second if _overlap(first, second):
            raise InputError(f"{both} overlap")
        case Calls(first_words), Calls(second_words) if first_words & second_words:
            raise InputError(f"{both} overlap")
        case (Threshold(), Calls()) | (Calls(), Threshold()):
            raise InputError(f"{both} mix a score and a call; use two thresholds or two calls")


def _direction(
    benign: Threshold | Calls | None, pathogenic: Threshold | Calls | None, stated: str | None
) -> int:
    named = None if stated is None else _DIRECTIONS.get(str(stated).lower())
    if stated is not None and named is None:
        raise InputError(f"the direction {quoted(str(stated))} is not high or low")
    if not (benign or pathogenic):
        if named is None:
            raise InputError("both sides of the rule are empty; give a side, or the direction high or low")
        return named
    implied = 0
    for side, sign in ((pathogenic, ">"), (benign, "<")):
        if isinstance(side, Threshold):
            implied = 1 if side.relation[0] == sign else -1
    if named not in (None, implied):
        raise InputError(f"the sides of the rule do not have the direction {quoted(str(stated))}")
    return implied


@dataclass(frozen=True, init=False)
class Rule:
    """How a predictor's score, or its own call, becomes a call of benign or pathogenic.

    Parameters
    ----------
    predictor : str
        The predictor's name, which a rules file has in its `tool` column.
    column : str, optional
        The header of the predictor's column in the variant tables. The default is the predictor's name. Where high
        scores are damaging, "max(A, B)" takes the largest of several columns; where low ones are, "min(A, B)".
    benign_if, pathogenic_if : str, optional
        A threshold such as ">=0.644" (or <, <=, >), or the predictor's own calls, as in "=D" or "=D|P". A side
        that is left out never calls. The two sides may not overlap.
    direction : {"high", "low"}, optional
        Which scores are damaging. With it, a rule for `tune` needs no sides. The attribute is 1 for high, -1 for
        low, and 0 where there are no scores.
    vote : str, optional
        In place of a column and sides, a vote among predictors of earlier rules, as in "2 of A, B, C".
    when : str, optional
        The variants that the rule is for, as in "Protein_position<=1959". A predictor may have several such rules,
        of which a variant takes the first that is for it.
    bands : iterable of Band
        The points that the scores are said to be worth.
    aliases : iterable of str
        The headers to look for, the best first. A rule that has them is passed over if none is found.
    scope : Scope, optional
        The kinds of variant on which the thresholds were calibrated. Only those count, unless others are asked for.

    Examples
    --------
    >>> Rule("SIFT", "SIFT_score", ">=0.08", "<=0.001").direction
    -1
    >>> Rule("Majority", vote="2 of SIFT, REVEL, CADD").vote.needed
    2
    """

    predictor: str
    column: str
    benign_if: Threshold | Calls | None
    pathogenic_if: Threshold | Calls | None
    direction: int = field(repr=False)
    vote: Vote | None = field(repr=False)
    when: str | None = field(repr=False)
    bands: tuple[Band, ...] = field(repr=False, compare=False)
    aliases: tuple[str, ...] = field(repr=False, compare=False)
    scope: Scope | None = field(repr=False, compare=False)

    def __init__(
        self,
        predictor: str,
        column: str | None = None,
        benign_if: str | Threshold | Calls | None = None,
        pathogenic_if: str | Threshold | Calls | None = None,
        *,
        direction: str | None = None,
        vote: str | None = None,
        when: str | None = None,
        bands: Iterable[Band] = (),
        aliases: Iterable[str] = (),
        scope: Scope | None = None,
    ) -> None:
        if not isinstance(predictor, str) or not predictor.strip():
            raise InputError("the predictor's name is missing")
        if predictor in (baseline.name for baseline in BASELINES):
            raise InputError(f"{quoted(predictor)} is the name of a baseline; give the predictor another")
        with at(quoted(predictor)):
            if column is not None and not (isinstance(column, str) and column.strip()):
                raise InputError("the name of its column is missing")
            sides = (benign_if, pathogenic_if)
            if not all(isinstance(one, str | Threshold | Calls | None) for one in sides):
                raise InputError("each side of a rule must be text, as in '>=0.644' or '=D', or None")
            benign, pathogenic = (parse_condition(one) if isinstance(one, str) else one for one in sides)
            _check_sides(benign, pathogenic)
            if vote is not None and (column or benign or pathogenic or direction):
                raise InputError("a vote has no column, sides or direction of its own")
            vars(self).update(
                predictor=predictor,
                column=column or predictor,
                benign_if=benign,
                pathogenic_if=pathogenic,
                direction=_direction(benign, pathogenic, direction) if vote is None else 0,
                vote=None if vote is None else parse_vote(vote),
                when=when,
                bands=tuple(bands),
                aliases=tuple(aliases),
                scope=scope,
            )
            if (several := _SEVERAL.fullmatch(self.column)) and self.direction != _EXTREMES[
                several[1].lower()
            ]:
                raise InputError("max(...) is for scores that are damaging when high, and min(...) when low")

    def on_column(self, column: str) -> Rule:
        """Return the same rule for a column with another header."""
        rule = copy(self)
        vars(rule)["column"] = column
        return rule

    @property
    def has_sides(self) -> bool:
        """Whether the rule can make a call, and so is more than a column and a direction."""
        return bool(self.benign_if or self.pathogenic_if or self.vote)

    @property
    def is_plain(self) -> bool:
        """Whether the rule is on one column, and for every variant."""
        return self.vote is None and self.when is None


def titles_in(column: str) -> list[str]:
    """The headers that a rule's column names.

    >>> titles_in("max(DS_AG, DS_AL)"), titles_in("REVEL")
    (['DS_AG', 'DS_AL'], ['REVEL'])
    """
    several = _SEVERAL.fullmatch(column)
    return [title.strip() for title in several[2].split(",")] if several else [column]


def sides_text(rule: Rule | None) -> list[str]:
    """Write the benign and the pathogenic side, with "never" for one that does not call."""
    if rule is None:
        return ["never", "never"]
    if not rule.is_plain:
        return ["as given", "as given"]
    return [str(rule.benign_if or "never"), str(rule.pathogenic_if or "never")]
