"""What two cohorts can show: the strength of each outcome, its chance, and the cases that are needed."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from exactgeom.errors import InputError, at, check_whole, option, quoted
from exactgeom.io.numbers import Number, Numeral, decimal_text, exact_share
from exactgeom.results import Columns, Result
from ps4.cohorts.studies import enriched, enrichment_factor
from ps4.likelihood.inputs import MODELS, Hypotheses, check_group, count, target
from ps4.likelihood.precision import check_digits
from ps4.planning.chances import cases_needed, strength_chances
from ps4.planning.design import STRENGTHS, Design
from ps4.statistics.display import Section, as_columns
from ps4.verdicts.panel import PanelRules
from ps4.verdicts.study import Evidence
from ps4.verdicts.wording import strength_words

__all__ = ["Plan", "plan"]

MAX_GRID_CARRIERS = 100
MAX_DECIMALS = 12
_VERDICT = ("applied_points", "strength", "withheld", "limited", "capped", "points", "index_case")


@dataclass(frozen=True, repr=False)
class Plan(Result):
    """What two cohorts can show, as `plan` returns it. Its data frame has a row for each pair of counts.

    Attributes
    ----------
    design : Design
        The sizes, hypotheses and rules.
    outcomes : mapping
        The `Evidence` for each pair of case and control carriers. It is None where the model gives no result.
    frequency, odds_ratio : Fraction or None
        The carrier frequency among controls and the true odds ratio, if they were given.
    chances : mapping of str to Fraction
        The chance of each strength, correctly rounded to `decimals` places. It is empty without a frequency.
    power : Fraction or None
    strength : str or None
        The least strength that the power is for.
    cases_needed : int or None
        A number of cases that has that power, where one case fewer has not. It is None if none was found among
        up to `most_cases_tried`.

    Examples
    --------
    >>> plan(10000, 10000).outcomes[10, 2].strength
    'pathogenic_strong'
    """

    design: Design
    outcomes: Mapping[tuple[int, int], Evidence | None] = field(hash=False)
    frequency: Fraction | None = None
    odds_ratio: Fraction | None = None
    decimals: int = 4
    chances: Mapping[str, Fraction] = field(default_factory=dict, hash=False)
    power: Fraction | None = None
    strength: str | None = None
    cases_needed: int | None = None
    most_cases_tried: int | None = None

    def __repr__(self) -> str:
        sizes = f"total_cases={self.design.total_cases}, total_controls={self.design.total_controls}"
        return f"Plan({sizes}, cases_needed={self.cases_needed})"

    def grid(self) -> list[list[str]]:
        """Return the strengths, in a row for each number of case carriers and a column for each of controls'."""
        cases, controls = max(self.outcomes)
        rows = ([self.outcomes[k, m] for m in range(controls + 1)] for k in range(cases + 1))
        return [[result.strength if result else "none" for result in row] for row in rows]

    def chance_texts(self) -> dict[str, str]:
        """Return each strength's chance with all its decimals."""
        scale = 10**self.decimals
        parts = {name: divmod(int(chance * scale), scale) for name, chance in self.chances.items()}
        return {name: Numeral(f"{whole}.{rest:0{self.decimals}}") for name, (whole, rest) in parts.items()}

    def design_sentence(self) -> str:
        """State the sizes, the targets and any rules."""
        design, hypotheses = self.design, self.design.hypotheses
        high, low = (decimal_text(one, 15) for one in (hypotheses.association, hypotheses.non_association))
        rules = "".join(f"; {phrase}" for phrase in design.rules.phrases())
        rules += "; the index case is not counted" if hypotheses.index_case else "; no index case"
        return (
            f"{design.total_cases:,} cases and {design.total_controls:,} controls; "
            f"an odds ratio of at least {high} against at most {low}{rules}."
        )

    def truth_sentence(self) -> str | None:
        """State what the chances assume."""
        if self.frequency is None or self.odds_ratio is None:
            return None
        frequency, odds_ratio = decimal_text(self.frequency, 15), decimal_text(self.odds_ratio, 15)
        return f"Chances at a carrier frequency of {frequency} in controls and a true odds ratio of {odds_ratio}."

    def power_sentence(self) -> str | None:
        """State the cases that are needed, if a power was asked for."""
        if self.power is None:
            return None
        wanted = strength_words(str(self.strength))
        goal = f"a chance of at least {decimal_text(self.power, 15)} of evidence that reaches {wanted}"
        if self.cases_needed is None:
            return (
                f"With these controls, no number of cases that was tried gives {goal}. "
                f"They were doubled up to {self.most_cases_tried:,}, the limit for this variant."
            )
        return (
            f"With these controls, {self.cases_needed:,} cases give {goal}, and one case fewer does not. "
            "Counts are whole, so the chance does not rise evenly: check the number that you choose."
        )

    def _summary(self) -> list[str]:
        return list(filter(None, (self.design_sentence(), self.truth_sentence(), self.power_sentence())))

    def _table(self) -> Columns:
        rows = [
            {"cases": k, "controls": m, **{name: getattr(result, name, None) for name in _VERDICT}}
            for (k, m), result in self.outcomes.items()
        ]
        return as_columns(rows[0], rows)

    def _repr_html_(self) -> str:
        grid = self.grid()
        header = ["Case carriers \\ control carriers", *map(str, range(len(grid[0])))]
        rows = [[str(k), *map(strength_words, row)] for k, row in enumerate(grid)]
        page = Section(header, rows, self._summary()).html()
        chances = [(strength_words(name), text) for name, text in self.chance_texts().items()]
        return page + Section(("Strength", "Chance"), chances).html() if chances else page


def _size(keyword: str, value: Number) -> int:
    with at(option(keyword)):
        check_group(keyword.removeprefix("total_"), 0, count(value))
        return count(value)


def _share(keyword: str, value: Number) -> Fraction:
    with at(option(keyword)):
        share = exact_share(value)
        if not 0 < share < 1:
            raise InputError("it must lie between 0 and 1")
        return share


def _wanted_strengths(strength: str, towards: str) -> tuple[str, ...]:
    """Return a strength, and those beyond it in its direction."""
    name = strength.strip().lower().replace(" ", "_").replace("-", "_")
    name = name if name in STRENGTHS else f"{towards}_{name}"
    if name not in STRENGTHS or name == "none":
        raise InputError(
            f"{option('strength')}: {quoted(strength)} is not supporting, moderate, strong or very_strong"
        )
    index = STRENGTHS.index(name)
    return STRENGTHS[index::-1] if name.startswith("pathogenic") else STRENGTHS[index:]


def plan(
    total_cases: Number,
    total_controls: Number,
    association: Number = 5,
    non_association: Number = 1,
    *,
    max_case_carriers: int = 12,
    max_control_carriers: int = 12,
    frequency: Number | None = None,
    odds_ratio: Number | None = None,
    power: Number | None = None,
    strength: str = "strong",
    decimals: int = 4,
    digits: int = 6,
    enrichment: Number | None = None,
    min_carriers: Number | None = None,
    max_points: Number | None = None,
    association_ci: Number | None = None,
    non_association_ci: Number | None = None,
    model: str = MODELS[0],
    index_case: bool = True,
) -> Plan:
    """Work out what a study of two cohorts can show, before it is done.

    Parameters
    ----------
    total_cases, total_controls : int
        The people in each cohort.
    association, non_association, enrichment, min_carriers, max_points, association_ci, non_association_ci, model
        These are as in `assess`.
    index_case : bool, default True
        As in `evidence`. It changes how each outcome is weighed, and not its chance.
    max_case_carriers, max_control_carriers : int, default 12
        The table of outcomes goes up to so many carriers, at most 100.
    frequency : number, optional
        The share of the controls' population who carry the variant. That is about twice its allele frequency.
    odds_ratio : number, optional
        The true odds ratio in these cohorts. With `frequency`, it gives the chance of each strength.
    power : number, optional
        The chance with which `strength` should be reached, such as 0.8 or "80%". It gives the cases needed.
    strength : str, default "strong"
        It is towards pathogenic if the true odds ratio is above `non_association`, and else towards benign. A full
        name, such as "benign_moderate", gives the direction itself.
    decimals : int, default 4
        The decimals of each chance, up to 12.
    digits : int, default 6
        The significant digits of each outcome's points.

    Returns
    -------
    Plan

    Raises
    ------
    InputError
        If a setting cannot be used, or the variant is too common for its outcomes to be weighed one by one.

    Examples
    --------
    >>> found = plan(5000, 50000, frequency="0.0001", odds_ratio=10, power=0.8)
    >>> float(found.chances["pathogenic_very_strong"]), found.cases_needed
    (0.416, 6044)
    """
    with at(option("enrichment")):
        factor = None if enrichment is None else enrichment_factor(enrichment)
    hypotheses = enriched(
        Hypotheses(association, non_association, association_ci, non_association_ci, model, index_case),
        factor,
    )
    sizes = _size("total_cases", total_cases), _size("total_controls", total_controls)
    design = Design(*sizes, hypotheses, PanelRules(min_carriers, max_points))
    cases = min(check_whole(option("max_case_carriers"), max_case_carriers, 0, MAX_GRID_CARRIERS), sizes[0])
    controls = min(
        check_whole(option("max_control_carriers"), max_control_carriers, 0, MAX_GRID_CARRIERS), sizes[1]
    )
    decimals, digits = check_whole(option("decimals"), decimals, 1, MAX_DECIMALS), check_digits(digits)
    outcomes = {(k, m): design.evidence(k, m, digits) for k in range(cases + 1) for m in range(controls + 1)}
    if frequency is None or odds_ratio is None:
        if (frequency, odds_ratio, power) != (None, None, None):
            raise InputError(f"chances and power need both {option('frequency')} and {option('odds_ratio')}")
        return Plan(design, outcomes)
    share = _share("frequency", frequency)
    with at(option("odds_ratio")):
        truth = target(odds_ratio)
    wanted = _wanted_strengths(strength, "pathogenic" if truth > hypotheses.non_association else "benign")
    goal = None if power is None else _share("power", power)
    chances = strength_chances(design, share, truth, decimals)
    if goal is None:
        return Plan(design, outcomes, share, truth, decimals, chances)
    needed, most_tried = cases_needed(design, share, truth, wanted, goal)
    return Plan(design, outcomes, share, truth, decimals, chances, goal, wanted[0], needed, most_tried)
