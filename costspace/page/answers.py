"""The answer with which a report opens, in plain words."""

from collections import Counter
from collections.abc import Iterator

from costspace.decisions.choices import Ranking
from costspace.decisions.compromises import Compromise
from costspace.decisions.groups import Groups
from costspace.decisions.scenarios import verdict_on_baselines
from costspace.model.wording import listed, percent, tied
from costspace.partitions.partition import baseline_text
from exactgeom.io.numbers import decimal_text

__all__ = ["answer_lines"]

_MOST_NAMED = 4


def _at_costs(result: Ranking) -> Iterator[str]:
    """Give the two sentences of `best`, with the one to act on first."""
    least = result.ranking[0].cost
    sentences = [f"Cheapest predictor: {tied(result.winners)}", verdict_on_baselines(result.scenario, least)]
    yield from reversed(sentences) if result.baseline_wins else sentences
    yield f"The expected cost of {listed(result.winners, ' and ')} is {decimal_text(least)} for each variant."


def _over_scenarios(result: Compromise) -> Iterator[str]:
    shares = result.partition
    scope = "within these limits" if shares.pricing.where else "at any costs"
    first, *others = shares.regions
    if shares.baseline_share == 1:
        yield f"Use no predictor: {scope}, that is cheaper than all of them."
    elif others:
        yield "Which predictor is cheapest depends on your costs."
    elif shares.baseline_share:
        yield f"{tied(first.winners)} is the cheapest predictor {scope}, but using none can be cheaper still."
    else:
        yield f"{tied(first.winners)} is cheapest {scope}."
    if others:
        rest = listed(
            [f"{tied(one.winners)} in {percent(one.share)}" for one in others], most=_MOST_NAMED - 1
        )
        yield f"Among the predictors, {tied(first.winners)} is cheapest in {percent(first.share)} of scenarios, {rest}."
        on_average = tied([one.name for one in result.least_mean])
        at_worst = tied([one.name for one in result.least_worst])
        yield (
            f"If you must choose one without knowing the costs, {on_average} loses least on average against the "
            f"best choice, and {at_worst} loses least in the worst case."
        )
    if shares.baseline_share < 1:
        yield baseline_text(shares)


def _among_groups(groups: Groups) -> Iterator[str]:
    verdicts = [group.verdict for group in groups.groups if group.verdict]
    if verdicts:
        leads = Counter(tied(verdict.winners) for verdict in verdicts).most_common()
        counted = listed([f"{names} in {times:,}" for names, times in leads], most=_MOST_NAMED)
        yield f"{verdicts[0].measure.winner} among the predictors, by group: {counted} of {len(verdicts):,}."
    results = [group.result for group in groups.groups]
    if without := sum(isinstance(result, Ranking) and result.baseline_wins for result in results):
        yield f"Groups in which using no predictor is cheaper still: {without:,}."
    if unjudged := len(results) - len(verdicts):
        yield f"Groups that could not be judged: {unjudged:,} of {len(results):,}."


def answer_lines(whole: Ranking | Compromise | None, groups: Groups | None) -> Iterator[str]:
    """Write the answer for all the data, and then for the groups."""
    if isinstance(whole, Ranking):
        yield from _at_costs(whole)
    elif whole:
        yield from _over_scenarios(whole)
    if groups:
        yield from _among_groups(groups)
