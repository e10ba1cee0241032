"""The answer with which a report opens, in plain words."""

from collections import Counter
from collections.abc import Iterator, Sequence

from costspace.decisions.choices import Ranking
from costspace.decisions.compromises import Compromise
from costspace.decisions.groups import Groups
from costspace.decisions.scenarios import verdict_on_baselines
from costspace.model.wording import listed, percent, tied
from costspace.partitions.partition import Partition, baseline_text
from exactgeom.io.numbers import decimal_text

__all__ = ["answer_lines"]

_MOST_NAMED = 4


def _at_costs(result: Ranking) -> Iterator[str]:
    """Give the two sentences of `best`, with the one to act on first."""
    least = result.ranking[0].cost
    sentences = [f"Cheapest predictor: {tied(result.winners)}", verdict_on_baselines(result.scenario, least)]
    yield from reversed(sentences) if result.baseline_wins else sentences
    yield f"The expected cost of {listed(result.winners, ' and ')} is {decimal_text(least)} for each variant."


def _headline(shares: Partition) -> str:
    scope = "at any costs within the limits below" if shares.pricing.where else "at any costs"
    if shares.baseline_share == 1:
        return f"Use no predictor: none of them costs less than that {scope}."
    if len(shares.regions) > 1:
        return "Which predictor is cheapest depends on your costs."
    cheapest = f"{tied(shares.winners)} is the cheapest predictor {scope}"
    return f"{cheapest}, but using none can be cheaper still." if shares.baseline_share else f"{cheapest}."


def _first_few(parts: Sequence[str]) -> str:
    """Join what is said of the first winners, and count the rest."""
    text = "; ".join(parts[:_MOST_NAMED])
    if len(parts) > _MOST_NAMED:
        text += f". Other winners: {len(parts) - _MOST_NAMED:,}"
    return text


def _if_one_must_do(result: Compromise) -> str:
    on_average = tied([one.name for one in result.least_mean])
    at_worst = tied([one.name for one in result.least_worst])
    opening = (
        f"If you must choose one without knowing the costs, {on_average} loses least against the best choice"
    )
    if on_average == at_worst:
        return f"{opening}, both on average and at worst."
    return f"{opening} on average, and {at_worst} loses least at worst."


def _over_scenarios(result: Compromise) -> Iterator[str]:
    shares = result.partition
    yield _headline(shares)
    if len(shares.regions) > 1 or shares.baseline_share == 1:
        parts = [f"{tied(region.winners)} in {percent(region.share)}" for region in shares.regions]
        yield f"The cheapest predictor, by share of the cost scenarios: {_first_few(parts)}."
    if shares.baseline_share < 1:
        if len(shares.regions) > 1:
            yield _if_one_must_do(result)
        yield baseline_text(shares)


def _among_groups(groups: Groups) -> Iterator[str]:
    verdicts = [group.verdict for group in groups.groups if group.verdict]
    rankings = [group.result for group in groups.groups if isinstance(group.result, Ranking)]
    if without := sum(ranking.baseline_wins for ranking in rankings):
        yield f"Use no predictor in {without:,} of the {len(verdicts):,} groups judged: that is cheaper there."
    if verdicts:
        leads = Counter(tied(verdict.winners) for verdict in verdicts).most_common()
        parts = [f"{names} in {times:,}" for names, times in leads]
        lead = "The cheapest predictor" if rankings else "The predictor with the largest share"
        yield f"{lead}, in the {len(verdicts):,} groups judged: {_first_few(parts)}."
    if unjudged := len(groups.groups) - len(verdicts):
        yield f"Groups that could not be judged: {unjudged:,} of {len(groups.groups):,}."


def answer_lines(whole: Ranking | Compromise | None, groups: Groups | None) -> Iterator[str]:
    """Write the answer for all the data, and then for the groups."""
    if isinstance(whole, Ranking):
        yield from _at_costs(whole)
    elif whole:
        yield from _over_scenarios(whole)
    if groups:
        yield from _among_groups(groups)
