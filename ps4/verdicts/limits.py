"""The strongest score that the exact conditional test allows a table, in each direction.

Towards pathogenic it is 1/P[K >= k] at the targets of non-association. Towards benign it is P[K <= k] at the targets
of association, which is the same upper tail with cases and controls exchanged.
"""

from collections.abc import Sequence

from ps4.likelihood.precision import Float
from ps4.likelihood.strata import StratifiedTable
from ps4.likelihood.targets import Ratio
from ps4.statistics.conditional import Stratum, exact_tail, log_tail
from ps4.verdicts.points import Score, least_score, log_base

__all__ = ["BENIGN", "PATHOGENIC", "limit_without_index_case", "plain_limit"]

PATHOGENIC, BENIGN = 1, -1
"""The two directions of evidence, as the sign of its points."""

MOST_STUDIES_IN_TURN = 50
"""With more studies than this, one bound stands for all the places where the index case may be."""


def _score_of_tail(strata: Sequence[Stratum], k: int, direction: int, bits: int) -> Score:
    def refined(bits: int) -> Float:
        return -direction * log_tail(strata, k, bits) / log_base(bits)

    def exact_lr() -> Ratio | None:
        tail = exact_tail(strata, k)
        return (tail[1], tail[0]) if tail and direction == PATHOGENIC else tail

    return Score(refined(bits), refined, exact_lr)


def _strata(table: StratifiedTable, direction: int) -> list[tuple[int, Stratum]]:
    """For each study with a carrier, the count whose upper tail is tested, and its law."""
    strata = []
    for (k, cases, m, controls), hypotheses in table.studies:
        if not k + m:
            continue
        if direction == PATHOGENIC:
            strata.append((k, Stratum(cases, controls, k + m, hypotheses.non_association.as_integer_ratio())))
        else:
            stratum = Stratum(cases, controls, k + m, hypotheses.association.as_integer_ratio())
            strata.append((m, stratum.mirrored()))
    return strata


def plain_limit(table: StratifiedTable, direction: int, bits: int) -> Score:
    """The limit for a variant that was fixed in advance."""
    observed, strata = zip(*_strata(table, direction), strict=True)
    return _score_of_tail(strata, sum(observed), direction, bits)


def limit_without_index_case(table: StratifiedTable, bits: int) -> Score:
    """The limit towards pathogenic for a variant that was found in one of its two or more case carriers.

    This is Weinberg's proband method. Given that one named case is a carrier, the others follow the usual law on the
    table without that case. The index case may be in any study that has a case carrier, so the weakest limit holds.
    """
    observed, strata = zip(*_strata(table, PATHOGENIC), strict=True)
    others = sum(observed) - 1
    if len(table.studies) > MOST_STUDIES_IN_TURN:
        return _score_of_tail(strata, others, PATHOGENIC, bits)
    limits = []
    for home in dict.fromkeys(stratum for k, stratum in zip(observed, strata, strict=True) if k):
        rest = list(strata)
        rest.remove(home)
        if home.cases > 1 and home.carriers > 1:  # Or else the study can have no other case carrier.
            rest.append(Stratum(home.cases - 1, home.controls, home.carriers - 1, home.odds_ratio))
        limits.append(_score_of_tail(rest, others, PATHOGENIC, bits))
    return least_score(limits)
