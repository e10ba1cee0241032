"""Each tool's call on each variant, and the counts of those calls."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from costspace.model.predictors import Counts
from costspace.scores.cells import entries, word
from costspace.scores.ranks import Levels, Scores, by_class, rank
from costspace.scores.rules import Calls, Rule, Threshold
from exactgeom.errors import InputError, quoted
from exactgeom.io.columns import Array, Column
from exactgeom.io.tables import key

__all__ = [
    "CALLS_BENIGN",
    "CALLS_PATHOGENIC",
    "UNSCORED",
    "OwnCalls",
    "Tool",
    "count_columns",
    "counts_of",
    "own_tool",
    "read_calls",
    "scored_tool",
    "with_agreements",
]

# From the least damaging up, for a cell with one call a transcript takes the greatest.
UNSCORED, CALLS_BENIGN, ABSTAINS, CALLS_PATHOGENIC = range(4)


@dataclass(frozen=True, eq=False)
class Tool:
    name: str
    calls: Array = field(repr=False)
    """For each variant: UNSCORED, CALLS_BENIGN, ABSTAINS or CALLS_PATHOGENIC."""
    rule: Rule | None = None
    """None for two tools joined."""
    levels: Levels | None = field(default=None, repr=False)
    """None unless the rule has thresholds."""
    several: int = 0
    """How many cells have an entry for each transcript."""
    other_calls: dict[str, int] = field(default_factory=dict)
    """The tool's own calls that neither side of its rule names, and on how many variants."""

    def counts(self, is_pathogenic: Array) -> Counts:
        benign, pathogenic = by_class(self.calls, is_pathogenic, 4).tolist()
        tn, fp, fn, tp = (
            row[call] for row in (benign, pathogenic) for call in (CALLS_BENIGN, CALLS_PATHOGENIC)
        )
        return counts_of(tn, fp, fn, tp, sum(benign), sum(pathogenic))

    def rule_at(self, benign_cut: int, pathogenic_cut: int) -> Rule | None:
        """The rule with these cuts among its levels, or None if that calls nothing. With no levels, its own."""
        if self.levels is None or self.rule is None:
            return self.rule
        benign = self.levels.threshold(benign_cut - 1, benign=True) if benign_cut else None
        pathogenic = (
            self.levels.threshold(pathogenic_cut, benign=False) if pathogenic_cut < len(self.levels) else None
        )
        return Rule(self.name, self.rule.column, benign, pathogenic) if benign or pathogenic else None


class OwnCalls(NamedTuple):
    """One file's calls for one tool."""

    calls: Array
    several: int
    others: Counter[str]


def counts_of(tn: int, fp: int, fn: int, tp: int, benign: int, pathogenic: int) -> Counts:
    """From the benign and the pathogenic calls in each class, and the classes' sizes."""
    return Counts(*count_columns(tn, fp, fn, tp, benign, pathogenic))


def count_columns(tn: Any, fp: Any, fn: Any, tp: Any, benign: int, pathogenic: int) -> tuple[Any, ...]:
    """Do as `counts_of` for arrays too, and return a plain tuple."""
    return tp, fn, tn, fp, pathogenic - tp - fn, benign - tn - fp


def scored_tool(rule: Rule, files: Sequence[Scores]) -> Tool:
    levels = rank(files, rule.direction)
    call_at = np.full(len(levels) + 1, ABSTAINS, np.int8)
    if isinstance(rule.benign_if, Threshold):
        call_at[: levels.cut(rule.benign_if, benign=True)] = CALLS_BENIGN
    if isinstance(rule.pathogenic_if, Threshold):
        call_at[levels.cut(rule.pathogenic_if, benign=False) :] = CALLS_PATHOGENIC
    call_at[-1] = UNSCORED
    return Tool(rule.tool, call_at.take(levels.ranks), rule, levels, sum(one.several for one in files))


def read_calls(column: Column, kept: Array, rule: Rule) -> OwnCalls:
    sides = ((rule.benign_if, CALLS_BENIGN), (rule.pathogenic_if, CALLS_PATHOGENIC))
    meanings = {one: call for side, call in sides if isinstance(side, Calls) for one in side.words}
    codes = column.codes[kept]
    uses = np.bincount(codes, minlength=len(column.texts)).tolist()
    call_of, several, others = np.zeros(len(uses), np.int8), 0, Counter[str]()
    for code, text in enumerate(column.texts.tolist()):
        given, many = entries(text)
        try:
            calls = [(meanings.get(word(entry), ABSTAINS), entry) for entry in given]
        except InputError as error:
            raise column.error({code: error}) from None
        call_of[code], entry = max(calls, default=(UNSCORED, ""))
        several += many * uses[code]
        if call_of[code] == ABSTAINS:
            others[entry] += uses[code]
    return OwnCalls(call_of.take(codes), several, others)


def own_tool(rule: Rule, files: Sequence[OwnCalls]) -> Tool:
    others = sum((one.others for one in files), Counter[str]())
    calls = np.concatenate([one.calls for one in files])
    return Tool(rule.tool, calls, rule, None, sum(one.several for one in files), dict(sorted(others.items())))


def _named(tools: Sequence[Tool], name: str) -> Tool:
    found = [one for one in tools if one.name == name] or [one for one in tools if key(one.name) == key(name)]
    if len(found) != 1:
        names = ", ".join(quoted(one.name) for one in tools)
        raise InputError(f"{quoted(name)} does not name one tool; the rules have {names}")
    return found[0]


def with_agreements(tools: Sequence[Tool], pairs: Iterable[Sequence[str]]) -> tuple[Tool, ...]:
    """The tools, and for each pair one more, "A+B", that calls only when both agree."""
    joined = {tool.name: tool for tool in tools}
    for pair in pairs:
        if isinstance(pair, str) or len(pair) != 2:
            raise InputError("give the tools that must agree in pairs, as in agree=[('REVEL', 'BayesDel')]")
        first, second = (_named(tools, name) for name in pair)
        if (name := f"{first.name}+{second.name}") in joined:
            raise InputError(f"the name {quoted(name)} is repeated")
        calls = np.where(first.calls == second.calls, first.calls, ABSTAINS)
        calls[(first.calls == UNSCORED) | (second.calls == UNSCORED)] = UNSCORED
        joined[name] = Tool(name, calls)
    return tuple(joined.values())
