"""Each predictor's call on each variant, and the counts of those calls."""

from collections import Counter
from collections.abc import Iterable, Sequence
from copy import replace
from dataclasses import dataclass, field

import numpy as np

from costspace.model.costs import Value
from costspace.model.counts import Counts
from costspace.scores.decimals import Array
from costspace.scores.ranks import RankedScores
from costspace.scores.rules import Rule, Threshold, Vote
from exactgeom.errors import InputError, quoted
from exactgeom.io.reading.cells import key

__all__ = [
    "ABSTAINS",
    "CALLS_BENIGN",
    "CALLS_PATHOGENIC",
    "CALL_NAMES",
    "UNSCORED",
    "PredictorCalls",
    "calls_by_vote",
    "calls_from_scores",
    "count_columns",
    "counts_of",
    "one_named",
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
    has_several : array of bool, or None
        Whether each variant has an entry for each of several transcripts. It is None if none has.
    words : array of str, or None
        For a predictor whose column has its own calls, the one that counts for each variant.
    """

    name: str
    calls: Array = field(repr=False)
    rule: Rule | None = None
    scores: RankedScores | None = field(default=None, repr=False)
    has_several: Array | None = field(default=None, repr=False)
    words: Array | None = field(default=None, repr=False)

    @property
    def several_transcripts(self) -> int:
        """How many variants have an entry for each of several transcripts."""
        return 0 if self.has_several is None else int(np.count_nonzero(self.has_several))

    @property
    def other_calls(self) -> dict[str, int]:
        """The predictor's own calls that neither side of its rule names, with the number of variants that have each."""
        if self.words is None:
            return {}
        return dict(sorted(Counter(self.words[self.calls == ABSTAINS].tolist()).items()))

    def in_each_class(self, call: int, is_pathogenic: Array) -> tuple[int, int]:
        """Count the pathogenic and the benign variants that have this call."""
        has_call = self.calls == call
        pathogenic = int(np.count_nonzero(has_call & is_pathogenic))
        return pathogenic, int(np.count_nonzero(has_call)) - pathogenic

    def counts(self, is_pathogenic: Array) -> Counts:
        """Count the calls in each class."""
        fn, tn = self.in_each_class(CALLS_BENIGN, is_pathogenic)
        tp, fp = self.in_each_class(CALLS_PATHOGENIC, is_pathogenic)
        pathogenic = int(np.count_nonzero(is_pathogenic))
        return counts_of(tn, fp, fn, tp, len(is_pathogenic) - pathogenic, pathogenic)

    def take(self, rows: Array) -> PredictorCalls:
        """Keep only these variants."""
        return replace(
            self,
            calls=self.calls.take(rows),
            scores=None if self.scores is None else self.scores.take(rows),
            has_several=None if self.has_several is None else self.has_several.take(rows),
            words=None if self.words is None else self.words.take(rows),
        )

    def rule_at(self, benign_cut: int, pathogenic_cut: int) -> Rule | None:
        """Return the rule that cuts the scores at these ranks, or None if that calls nothing."""
        if self.scores is None or self.rule is None:
            return self.rule  # With no scores there is no other rule to choose.
        benign = self.scores.threshold(benign_cut - 1, benign=True) if benign_cut else None
        pathogenic = (
            self.scores.threshold(pathogenic_cut, benign=False) if pathogenic_cut < len(self.scores) else None
        )
        return Rule(self.name, self.rule.column, benign, pathogenic) if benign or pathogenic else None


def counts_of(tn: int, fp: int, fn: int, tp: int, benign: int, pathogenic: int) -> Counts:
    """Make the six counts from the benign and the pathogenic calls in each class, and the classes' sizes."""
    return Counts(*count_columns(tn, fp, fn, tp, benign, pathogenic))


def count_columns(
    tn: Value, fp: Value, fn: Value, tp: Value, benign: int, pathogenic: int
) -> tuple[Value, ...]:
    """Do as `counts_of` for arrays too, and return a plain tuple."""
    return tp, fn, tn, fp, pathogenic - tp - fn, benign - tn - fp


def calls_from_scores(rule: Rule, scores: RankedScores) -> Array:
    """Apply a rule's thresholds to each variant's score."""
    calls = np.int8(ABSTAINS) * ~np.isnan(scores.keys)
    for side, call in ((rule.benign_if, CALLS_BENIGN), (rule.pathogenic_if, CALLS_PATHOGENIC)):
        if isinstance(side, Threshold):
            calls += np.int8(call - ABSTAINS) * scores.meet(side)
    return np.asarray(calls)


def one_named(names: Sequence[str], name: str) -> str:
    """Find the predictor that a user means: by its exact name, or else in spite of case and punctuation."""
    found = {one for one in names if one == name} or {one for one in names if key(one) == key(name)}
    if len(found) != 1:
        known = ", ".join(map(quoted, dict.fromkeys(names)))
        raise InputError(f"{quoted(name)} does not name one predictor; there are {known}")
    return found.pop()


def _voters(predictors: Sequence[PredictorCalls], names: Iterable[str]) -> list[PredictorCalls]:
    by_name = {predictor.name: predictor for predictor in predictors}
    voters = [by_name[one_named(list(by_name), name)] for name in names]
    if len(set(voters)) < len(voters):
        raise InputError(f"a predictor is named twice in {quoted(', '.join(names))}")
    return voters


def calls_by_vote(predictors: Sequence[PredictorCalls], vote: Vote) -> Array:
    """Make the call that enough voters make, unless enough make the other too. With too few scores there is none."""
    ballots = np.array([voter.calls for voter in _voters(predictors, vote.voters)])
    is_benign = (ballots == CALLS_BENIGN).sum(axis=0) >= vote.needed
    is_pathogenic = (ballots == CALLS_PATHOGENIC).sum(axis=0) >= vote.needed
    is_unscored = (ballots != UNSCORED).sum(axis=0) < vote.needed
    cases = [is_unscored, is_benign == is_pathogenic, is_benign]
    return np.select(cases, [UNSCORED, ABSTAINS, CALLS_BENIGN], CALLS_PATHOGENIC).astype(np.int8)


def with_agreements(
    predictors: Sequence[PredictorCalls], sets: Iterable[Sequence[str]]
) -> tuple[PredictorCalls, ...]:
    """Return the predictors, and for each set of names one more, "A+B", that calls only when all of them agree."""
    joined = {predictor.name: predictor for predictor in predictors}
    for names in sets:
        if isinstance(names, str) or len(names) < 2:
            raise InputError(
                "give the predictors that must agree in pairs, as in agree=[('REVEL', 'BayesDel')]"
            )
        voters = tuple(voter.name for voter in _voters(predictors, names))
        if (name := "+".join(voters)) in joined:
            raise InputError(f"the name {quoted(name)} is repeated")
        joined[name] = PredictorCalls(name, calls_by_vote(predictors, Vote(len(voters), voters)))
    return tuple(joined.values())
