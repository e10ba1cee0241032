"""The evidence of one study: the paper's likelihood ratio, and how much of it may be applied."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING

from gmpy2 import mpfr

from exactgeom.errors import InputError, quoted
from exactgeom.io.numbers import Number
from exactgeom.results import Columns, Result
from ps4.likelihood import quadrature, rational, series
from ps4.likelihood.bigfloat import BigFloat, number_text, to_bigfloat
from ps4.likelihood.inputs import MODELS, Counts, Hypotheses
from ps4.likelihood.precision import Float, ScaledFloat, bits_for, check_digits, divide, working_precision
from ps4.likelihood.strata import StratifiedTable
from ps4.likelihood.targets import Ratio, check_model
from ps4.statistics.contingency import statistics_of
from ps4.statistics.display import SHOWN_DIGITS, Section, as_columns
from ps4.verdicts import wording
from ps4.verdicts.base import BaseEvidence
from ps4.verdicts.fields import NO_VALUES, Value, as_text, verdict_values
from ps4.verdicts.panel import NO_RULES, PanelRules
from ps4.verdicts.points import Score, formula_score, points_of, quotient, rounded_points

__all__ = [
    "METHODS",
    "Evidence",
    "Sensitivity",
    "evidence",
    "labelled_values",
    "sensitivity",
    "study_values",
    "weigh",
]

_METHODS = {"series": series, "quadrature": quadrature, "rational": rational}
METHODS = tuple(_METHODS)


@dataclass(frozen=True, init=False, repr=False)
class Evidence(BaseEvidence):
    """The evidence of one study, as `evidence` returns it.

    Numbers are mpmath's, and are right to `digits` digits. They can be formatted like floats.

    Attributes
    ----------
    applied_points : mpmath number
        The points that may be used in a classification.
    strength : str
        Their strength, such as "pathogenic_strong", "benign_supporting" or "none".
    withheld : str or None
        The reason why no points may be applied, if there is one.
    limited : bool
        Whether the exact conditional test lowered the applied points.
    capped : bool
        Whether a panel's `max_points` lowered them.
    index_case : bool
        Whether one case carrier was taken as the patient who brought the variant to attention.
    lr, points : mpmath number
        The likelihood ratio and its points by the paper's formula, whatever is applied.
    formula_strength : str
        The strength of `points`.
    counts, hypotheses, digits, method, rules
        What the result was computed from.

    Examples
    --------
    >>> result = evidence(2, 2000, 200, 800000)
    >>> f"{result.applied_points:.2f} of {result.points:.2f} points", result.limited
    ('1.27 of 4.93 points', True)
    """

    counts: Counts
    hypotheses: Hypotheses
    digits: int
    method: str
    rules: PanelRules

    if TYPE_CHECKING:
        _points: Float
        _odds: tuple[Ratio, Ratio]
        _likelihoods: tuple[ScaledFloat, ScaledFloat]

    def __init__(
        self,
        counts: Counts,
        hypotheses: Hypotheses,
        digits: int = 30,
        method: str = "series",
        rules: PanelRules = NO_RULES,
    ) -> None:
        if not (isinstance(counts, Counts) and isinstance(hypotheses, Hypotheses)):
            raise InputError("give Counts(...) and Hypotheses(...), or give the numbers to evidence(...)")
        digits = check_digits(digits)
        bits = bits_for(digits)
        check_model(counts, hypotheses)
        if method not in _METHODS:
            raise InputError(f"there is no method {quoted(str(method))}; choose from {', '.join(METHODS)}")
        table = StratifiedTable([(counts, hypotheses)])
        if method == "rational":
            rational.check_available(table)
        with working_precision(bits):
            odds = table.odds(bits)
            likelihoods = series.likelihoods(counts.cases, counts.controls, *odds, bits)
            if method != "series":
                likelihoods = _cross_checked(method, counts, odds, likelihoods, bits)
            lr, shift = quotient(likelihoods)
            points = points_of(lr, shift, bits)
        vars(self).update(
            counts=counts,
            hypotheses=hypotheses,
            digits=digits,
            method=method,
            rules=rules,
            lr=to_bigfloat(bits, lr, shift),
            points=rounded_points(points, bits),
            _strata=table,
            _points=points,
            _odds=odds,
            _likelihoods=likelihoods,
        )

    def __reduce__(self) -> tuple[type[Evidence], tuple[object, ...]]:
        return Evidence, (self.counts, self.hypotheses, self.digits, self.method, self.rules)

    def _formula_score(self) -> Score:
        return formula_score(self._strata, bits_for(self.digits), self._points)

    def _summary(self) -> list[str]:
        return wording.verdict_sentences(self, self._shown_digits)

    def _table(self) -> Columns:
        targets = {
            "association": self.hypotheses.association,
            "non_association": self.hypotheses.non_association,
        }
        row = {**self.counts._asdict(), **targets, **study_values(self)}
        return as_columns(row, [row])

    def _repr_html_(self) -> str:
        """Show all that `ps4 calc` prints."""
        tables, sentences = [], self._summary()
        for title, rows in labelled_values(self, self._shown_digits).items():
            tables.append(Section((title, ""), rows, sentences).html())
            sentences = []
        return "\n".join([*tables, sensitivity(self)._repr_html_()])

    @property
    def is_adjusted(self) -> bool:
        """Whether a confidence level moved a target."""
        return self._strata.is_adjusted

    @property
    def likelihood_association(self) -> BigFloat:
        """The share of the integral of L that lies above p1."""
        return to_bigfloat(bits_for(self.digits), *self._likelihoods[0])

    @property
    def likelihood_non_association(self) -> BigFloat:
        """The share of the integral of L that lies below p0."""
        return to_bigfloat(bits_for(self.digits), *self._likelihoods[1])

    @property
    def baseline_points(self) -> BigFloat:
        """The points of (1-p1)/p0: what the formula gives before any carrier is counted."""
        bits = bits_for(self.digits)
        (a1, b1), (a0, b0) = self._odds
        with working_precision(bits):
            return rounded_points(points_of(divide(b1 * (a0 + b0), a0 * (a1 + b1)), 0, bits), bits)

    @property
    def adjusted_targets(self) -> tuple[BigFloat, BigFloat]:
        """The targets of association and non-association, after any confidence adjustment."""
        bits = bits_for(self.digits)
        with working_precision(bits):
            (high,), (low,) = self._strata.targets(bits)
            return to_bigfloat(bits, divide(*high)), to_bigfloat(bits, divide(*low))


def study_values(result: Evidence) -> dict[str, Value]:
    """Return each of FIELDS, in order. This is where the table statistics are computed."""
    return {
        **NO_VALUES,
        **verdict_values(result),
        "baseline_points": result.baseline_points,
        "likelihood_association": result.likelihood_association,
        "likelihood_non_association": result.likelihood_non_association,
        **vars(statistics_of(result.counts, result.digits)),
    }


def labelled_values(result: Evidence, digits: int) -> dict[str, list[tuple[str, str]]]:
    """Return the numbers behind the verdict as labelled values, under their headings."""
    targets = [number_text(target, digits) for target in result.adjusted_targets]
    fields = as_text(study_values(result), digits)
    return wording.sections(fields, result.counts, result.hypotheses, targets, result.method)


def _cross_checked(
    method: str, counts: Counts, odds: tuple[Ratio, Ratio], first: tuple[ScaledFloat, ScaledFloat], bits: int
) -> tuple[ScaledFloat, ScaledFloat]:
    """Compute the likelihoods by another method. The series' error bound vouches for their digits."""
    second: tuple[ScaledFloat, ScaledFloat] = _METHODS[method].likelihoods(
        counts.cases, counts.controls, *odds, bits
    )
    for pair in zip(first, second, strict=True):
        ratio, shift = quotient(pair)
        if not abs(ratio * mpfr(2) ** shift - 1) < mpfr(2) ** -(bits + 8):
            raise InputError(f"the {method} method does not reach this many digits here; use series")
    return second


def weigh(counts: Counts, hypotheses: Hypotheses, digits: int = 30, method: str = "series") -> Evidence:
    """Do what `evidence` does, for counts and hypotheses that have been built already.

    Parameters
    ----------
    counts : Counts
    hypotheses : Hypotheses
    digits : int, default 30
        The significant digits that are right in every number, up to 1,000.
    method : {"series", "quadrature", "rational"}
        How the integrals are computed. All three give the same digits.

    Returns
    -------
    Evidence

    Examples
    --------
    >>> weigh(Counts(0, 100, 1, 100000), Hypotheses(5, 1))
    Evidence(lr=495.775, points=8.47405, applied_points=0, strength='none', withheld='against_data')
    """
    return Evidence(counts, hypotheses, digits, method)


_cached_hypotheses = lru_cache(maxsize=256, typed=True)(Hypotheses)


def evidence(
    cases: Number,
    total_cases: Number,
    controls: Number,
    total_controls: Number,
    association: Number = 5,
    non_association: Number = 1,
    digits: int = 30,
    *,
    association_ci: Number | None = None,
    non_association_ci: Number | None = None,
    model: str = MODELS[0],
    method: str = "series",
    index_case: bool = True,
) -> Evidence:
    """Compute the PS4 evidence that one case-control study gives for a variant.

    With L(p) = p^cases (1-p)^controls, the likelihood ratio is the integral of L over the p for which the
    odds ratio is at least `association`, divided by its integral where that is at most `non_association`.
    The time grows as the square root of the carriers.

    Parameters
    ----------
    cases, total_cases : int
        The carriers among the cases, and the number of cases. Text and numpy's integers are accepted too.
    controls, total_controls : int
        The same for the controls.
    association : number, default 5
        The least odds ratio of a pathogenic variant.
    non_association : number, default 1
        The greatest odds ratio of a benign variant.
    digits : int, default 30
        The significant digits that are right in every number, up to 1,000.
    association_ci, non_association_ci : number or str, optional
        A confidence level, such as 0.95 or "95%", that moves the target to its confidence limit.
    model : {"noncarriers", "margins"}
        How a target gives the probability that a carrier is a case. The default is the paper's.
    method : {"series", "quadrature", "rational"}
        How the integrals are computed. All three give the same digits.
    index_case : bool, default True
        Whether the variant came to attention because one of these cases carries it. That patient is then not
        evidence. Give False if the variant was chosen without looking at these cases.

    Returns
    -------
    Evidence

    Raises
    ------
    InputError
        If the counts are impossible, or a setting cannot be used.

    References
    ----------
    Rowlands et al. (2024), "The PS4-Likelihood Ratio Calculator".

    Examples
    --------
    >>> result = evidence(10, 10000, 2, 10000)
    >>> f"{result.lr:.25g}", result.strength
    ('33.27943248886831065200722', 'pathogenic_strong')
    >>> evidence(5000, 60000, 4000, 53000).withheld
    'intermediate_effect'
    """
    stated = association, non_association, association_ci, non_association_ci, model, index_case
    try:
        hypotheses = _cached_hypotheses(*stated)
    except TypeError:  # A list cannot be looked up. Without the cache it gets its own message.
        hypotheses = Hypotheses(*stated)
    return Evidence(Counts(cases, total_cases, controls, total_controls), hypotheses, digits, method)


class Sensitivity(Result, Mapping[str, Evidence]):
    """The paper's sensitivity analysis: a read-only mapping from each change to the `Evidence` after it.

    Examples
    --------
    >>> sensitivity(evidence(5, 10000, 1, 10000))["one case carrier fewer"].counts
    Counts(cases=4, total_cases=10000, controls=1, total_controls=10000)
    """

    def __init__(self, changes: Mapping[str, Evidence]) -> None:
        self._changes = dict(changes)

    def __getitem__(self, change: str) -> Evidence:
        return self._changes[change]

    def __iter__(self) -> Iterator[str]:
        return iter(self._changes)

    def __len__(self) -> int:
        return len(self._changes)

    def __hash__(self) -> int:
        return hash(frozenset(self.items()))

    def __repr__(self) -> str:
        return f"Sensitivity({', '.join(f'{change}: {after.strength}' for change, after in self.items())})"

    def _table(self) -> Columns:
        rows = [
            {"change": change, **after.counts._asdict(), **verdict_values(after)}
            for change, after in self.items()
        ]
        return as_columns(rows[0] if rows else ["change"], rows)

    def _repr_html_(self) -> str:
        digits = min([SHOWN_DIGITS, *(after.digits for after in self.values())])
        return Section(wording.SENSITIVITY_HEADER, wording.sensitivity_rows(self, digits)).html()


def sensitivity(result: Evidence) -> Sensitivity:
    """Weigh a study again with one case carrier fewer, and with one control carrier more.

    Parameters
    ----------
    result : Evidence

    Returns
    -------
    Sensitivity
        A mapping from each change to its evidence. A change that gives an impossible table is left out.

    Examples
    --------
    >>> {change: other.strength for change, other in sensitivity(evidence(5, 10000, 1, 10000)).items()}
    {'one case carrier fewer': 'pathogenic_supporting', 'one control carrier more': 'none'}
    """
    if not isinstance(result, Evidence):
        raise InputError("the sensitivity analysis is of one study; give the result of evidence(...)")
    k, cases, m, controls = result.counts
    changes = {"one case carrier fewer": (k - 1, m), "one control carrier more": (k, m + 1)}
    found = {}
    for change, (k, m) in changes.items():
        with suppress(InputError):
            found[change] = Evidence(
                Counts(k, cases, m, controls), result.hypotheses, result.digits, rules=result.rules
            )
    return Sensitivity(found)
