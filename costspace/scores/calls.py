"""Each predictor's call on each variant, and the counts of those calls."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from costspace.model.costs import Value
from costspace.model.counts import Counts
from costspace.scores.cells import canonical, entries
from costspace.scores.ranks import RankedScores, Scores, by_class, rank_scores
from costspace.scores.rules import Calls, Rule, Threshold
from exactgeom.errors import InputError, quoted
from exactgeom.io.columns import Array, Column
from exactgeom.io.tables import key

__all__ = [
    "CALLS_BENIGN",
    "CALLS_PATHOGENIC",
    "CALL_NAMES",
    "UNSCORED",
    "OwnCalls",
    "PredictorCalls",
    "calls_from_scores",
    "calls_from_words",
    "count_columns",
    "counts_of",
    "read_calls",
    "with_agreements",
]

# These run from the least damaging up, because a cell with a call for each transcript takes the greatest.
UNSCORED, CALLS_BENIGN, ABSTAINS, CALLS_PATHOGENIC = range(4)
CALL_NAMES = ("no score", "benign", "no call", "pathogenic")


@dataclass(frozen=True, eq=False)
class PredictorCalls:
    """One predictor's call on each variant.

    Attributes
    ----------
    name : str
        The predictor's name.
    calls : array of int
        For each variant, one of UNSCORED, CALLS_BENIGN, ABSTAINS and CALLS_PATHOGENIC.
    rule : Rule or None
        The rule behind the calls. It is None for the agreement of two predictors.
    scores : RankedScores or None
        The scores behind the calls. It is None unless the rule has thresholds.
    several_transcripts : int
        How many cells have an entry for each transcript.
    other_calls : dict of str to int
        The predictor's own calls that neither side of its rule names, with the number of variants that have each.
    """

    name: str
    calls: Array = field(repr=False)
    rule: Rule | None = None
    scores: RankedScores | None = field(default=None, repr=False)
    several_transcripts: int = 0
    other_calls: dict[str, int] = field(default_factory=dict)

    def counts(self, is_pathogenic: Array) -> Counts:
        """Count the calls in each class."""
        benign, pathogenic = by_class(self.calls, is_pathogenic, 4).tolist()
        tn, fp, fn, tp = (
            row[call] for row in (benign, pathogenic) for call in (CALLS_BENIGN, CALLS_PATHOGENIC)
        )
        return counts_of(tn, fp, fn, tp, sum(benign), sum(pathogenic))

    def rule_at(self, benign_cut: int, pathogenic_cut: int) -> Rule | None:
        """Return the rule that cuts the scores at these ranks, or None if that calls nothing."""
        if self.scores is None or self.rule is None:
            return self.rule  # With no scores there is no other rule to choose.
        benign = self.scores.threshold(benign_cut - 1, benign=True) if benign_cut else None
        pathogenic = (
            self.scores.threshold(pathogenic_cut, benign=False) if pathogenic_cut < len(self.scores) else None
        )
        return Rule(self.name, self.rule.column, benign, pathogenic) if benign or pathogenic else None


class OwnCalls(NamedTuple):
    """The calls of one predictor in one file, where its column has words and not scores."""

    calls: Array
    several_transcripts: int
    others: Counter[str]


def counts_of(tn: int, fp: int, fn: int, tp: int, benign: int, pathogenic: int) -> Counts:
    """Make the six counts from the benign and the pathogenic calls in each class, and the classes' sizes."""
    return Counts(*count_columns(tn, fp, fn, tp, benign, pathogenic))


def count_columns(
    tn: Value, fp: Value, fn: Value, tp: Value, benign: int, pathogenic: int
) -> tuple[Value, ...]:
    """Do as `counts_of` for arrays too, and return a plain tuple."""
    return tp, fn, tn, fp, pathogenic - tp - fn, benign - tn - fp


def calls_from_scores(rule: Rule, files: Sequence[Scores]) -> PredictorCalls:
    """Apply a rule's thresholds to the scores of all the files."""
    scores = rank_scores(files, rule.direction)
    call_at = np.full(len(scores) + 1, ABSTAINS, np.int8)
    if isinstance(rule.benign_if, Threshold):
        call_at[: scores.cut(rule.benign_if, benign=True)] = CALLS_BENIGN
    if isinstance(rule.pathogenic_if, Threshold):
        call_at[scores.cut(rule.pathogenic_if, benign=False) :] = CALLS_PATHOGENIC
    call_at[-1] = UNSCORED
    return PredictorCalls(
        rule.predictor,
        call_at.take(scores.ranks),
        rule,
        scores,
        sum(one.several_transcripts for one in files),
    )


def read_calls(column: Column, kept: Array, rule: Rule) -> OwnCalls:
    """Read the `kept` rows of a column of words, such as D and T, under a rule that names them."""
    sides = ((rule.benign_if, CALLS_BENIGN), (rule.pathogenic_if, CALLS_PATHOGENIC))
    meanings = {one: call for side, call in sides if isinstance(side, Calls) for one in side.words}
    codes = column.codes[kept]
    uses = np.bincount(codes, minlength=len(column.texts)).tolist()
    call_of, several, others = np.zeros(len(uses), np.int8), 0, Counter[str]()
    for code, text in enumerate(column.texts.tolist()):
        given, many = entries(text)
        try:
            calls = [(meanings.get(canonical(entry), ABSTAINS), entry) for entry in given]
        except InputError as error:
            raise column.error({code: error}) from None
        call_of[code], entry = max(calls, default=(UNSCORED, ""))
        if many:
            several += uses[code]
        if call_of[code] == ABSTAINS:
            others[entry] += uses[code]
    return OwnCalls(call_of.take(codes), several, others)


def calls_from_words(rule: Rule, files: Sequence[OwnCalls]) -> PredictorCalls:
    """Pool the calls that `read_calls` found in each file."""
    others = sum((one.others for one in files), Counter[str]())
    calls = np.concatenate([one.calls for one in files])
    return PredictorCalls(
        rule.predictor,
        calls,
        rule,
        None,
        sum(one.several_transcripts for one in files),
        dict(sorted(others.items())),
    )


def _named(predictors: Sequence[PredictorCalls], name: str) -> PredictorCalls:
    found = [one for one in predictors if one.name == name] or [
        one for one in predictors if key(one.name) == key(name)
    ]
    if len(found) != 1:
        names = ", ".join(quoted(one.name) for one in predictors)
        raise InputError(f"{quoted(name)} does not name one predictor; the rules have {names}")
    return found[0]


def with_agreements(
    predictors: Sequence[PredictorCalls], pairs: Iterable[Sequence[str]]
) -> tuple[PredictorCalls, ...]:
    """Return the predictors, and for each pair one more, "A+B", that calls only when both agree."""
    joined = {predictor.name: predictor for predictor in predictors}
    for pair in pairs:
        if isinstance(pair, str) or len(pair) != 2:
            raise InputError(
                "give the predictors that must agree in pairs, as in agree=[('REVEL', 'BayesDel')]"
            )
        first, second = (_named(predictors, name) for name in pair)
        if (name := f"{first.name}+{second.name}") in joined:
            raise InputError(f"the name {quoted(name)} is repeated")
        calls = np.where(first.calls == second.calls, first.calls, ABSTAINS)
        calls[(first.calls == UNSCORED) | (second.calls == UNSCORED)] = UNSCORED
        joined[name] = PredictorCalls(name, calls)
    return tuple(joined.values())
