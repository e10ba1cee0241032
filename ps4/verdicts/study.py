"""The evidence of one study: the paper's likelihood ratio, and how much of it may be applied."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from gmpy2 import mpfr
from mpmath import mp

from exactgeom.errors import InputError, quoted
from exactgeom.io.numbers import Number
from ps4.likelihood import quadrature, rational, series
from ps4.likelihood.inputs import MODELS, Counts, Hypotheses
from ps4.likelihood.precision import Float, Real, Wide, bits_for, divided, real, working
from ps4.likelihood.strata import StratifiedTable
from ps4.likelihood.targets import Ratio, check_model
from ps4.verdicts.points import Score, formula_score, graded, points_of, quotient, shown_points
from ps4.verdicts.rules import Verdict, judge

__all__ = ["METHODS", "Evidence", "Weighed", "evidence", "sensitivity", "weigh"]

_ROUTES = {"series": series, "quadrature": quadrature, "rational": rational}
METHODS = tuple(_ROUTES)


class Weighed:
    """What the evidence of one study and of several have in common. The verdict is worked out on first use."""

    lr: Real
    points: Real
    digits: int
    _table: StratifiedTable

    def _formula_score(self) -> Score:
        """The score that `lr` and `points` show. Call it inside `working`."""
        raise NotImplementedError

    @property
    def _joint_score(self) -> Score:
        """The paper's formula on the stratified table. Read it inside `working`."""
        return self._formula_score()

    @cached_property
    def _verdict(self) -> Verdict:
        bits = bits_for(self.digits)
        with working(bits):
            return judge(self._table, self._joint_score, bits)

    @property
    def formula_strength(self) -> str:
        """The strength of `points`."""
        with working(bits_for(self.digits)):
            return graded(self._formula_score())

    @property
    def applied_points(self) -> Real:
        """The points that may be used in a classification. They are 0 if the evidence is withheld."""
        return shown_points(self._verdict.points, bits_for(self.digits))

    @property
    def strength(self) -> str:
        """The strength of `applied_points`, such as "pathogenic_strong", "benign_supporting" or "none"."""
        return self._verdict.strength

    @property
    def withheld(self) -> str | None:
        """The reason why no points may be applied, if there is one."""
        return self._verdict.withheld

    @property
    def limited(self) -> bool:
        """Whether the exact conditional test lowered the applied points."""
        return self._verdict.limited

    def __repr__(self) -> str:
        numbers = (f"{name}={mp.nstr(getattr(self, name), 6)}" for name in ("lr", "points", "applied_points"))
        return f"{type(self).__name__}({', '.join(numbers)}, strength={self.strength!r}, withheld={self.withheld!r})"


@dataclass(frozen=True, init=False, repr=False)
class Evidence(Weighed):
    """The evidence of one study. `lr` and `points` are the paper's; `applied_points` and `strength` may be used.

    Numbers are mpmath's, right to `digits` digits; `mpmath.nstr(x, digits)` shows them all.
    """

    counts: Counts
    hypotheses: Hypotheses
    digits: int
    method: str

    if TYPE_CHECKING:
        _points: Float
        _odds: tuple[Ratio, Ratio]
        _likelihoods: tuple[Wide, Wide]

    def __init__(
        self, counts: Counts, hypotheses: Hypotheses, digits: int = 30, method: str = "series"
    ) -> None:
        if not (isinstance(counts, Counts) and isinstance(hypotheses, Hypotheses)):
            raise InputError("give Counts(...) and Hypotheses(...), or give the numbers to evidence(...)")
        bits = bits_for(digits)
        check_model(counts, hypotheses)
        if method not in _ROUTES:
            raise InputError(f"there is no method {quoted(str(method))}; choose from {', '.join(METHODS)}")
        table = StratifiedTable([(counts, hypotheses)])
        if method == "rational":
            rational.check_route(table)
        with working(bits):
            odds = table.odds(bits)
            likelihoods = series.likelihoods(counts.cases, counts.controls, *odds, bits)
            if method != "series":
                likelihoods = _second_route(method, counts, odds, likelihoods, bits)
            lr, shift = quotient(likelihoods)
            points = points_of(lr, shift, bits)
        vars(self).update(
            counts=counts,
            hypotheses=hypotheses,
            digits=digits,
            method=method,
            lr=real(bits, lr, shift),
            points=shown_points(points, bits),
            _table=table,
            _points=points,
            _odds=odds,
            _likelihoods=likelihoods,
        )

    def __reduce__(self) -> tuple[type["Evidence"], tuple[object, ...]]:
        return Evidence, (self.counts, self.hypotheses, self.digits, self.method)

    def _formula_score(self) -> Score:
        return formula_score(self._table, bits_for(self.digits), self._points)

    @property
    def joint_points(self) -> Real:
        """The paper's formula on the stratified table. For one study that is `points`."""
        return self.points

    @property
    def is_adjusted(self) -> bool:
        """Whether a confidence level moved a target."""
        return self._table.is_adjusted

    @property
    def likelihood_association(self) -> Real:
        """The share of the integral of L that lies above p1."""
        return real(bits_for(self.digits), *self._likelihoods[0])

    @property
    def likelihood_non_association(self) -> Real:
        """The share of the integral of L that lies below p0."""
        return real(bits_for(self.digits), *self._likelihoods[1])

    @property
    def baseline_points(self) -> Real:
        """The points of (1-p1)/p0: what the formula gives before any carrier is counted."""
        bits = bits_for(self.digits)
        (a1, b1), (a0, b0) = self._odds
        with working(bits):
            return shown_points(points_of(divided(b1 * (a0 + b0), a0 * (a1 + b1)), 0, bits), bits)

    @property
    def adjusted_targets(self) -> tuple[Real, Real]:
        """The targets of association and non-association, after any confidence adjustment."""
        bits = bits_for(self.digits)
        with working(bits):
            (high,), (low,) = self._table.targets(bits)
            return real(bits, divided(*high)), real(bits, divided(*low))


def _second_route(
    method: str, counts: Counts, odds: tuple[Ratio, Ratio], first: tuple[Wide, Wide], bits: int
) -> tuple[Wide, Wide]:
    """The likelihoods by another route. The series' error bound vouches for their digits."""
    second: tuple[Wide, Wide] = _ROUTES[method].likelihoods(counts.cases, counts.controls, *odds, bits)
    for pair in zip(first, second, strict=True):
        ratio, shift = quotient(pair)
        if not abs(ratio * mpfr(2) ** shift - 1) < mpfr(2) ** -(bits + 8):
            raise InputError(f"the {method} method does not reach this many digits here; use series")
    return second


def weigh(counts: Counts, hypotheses: Hypotheses, digits: int = 30, method: str = "series") -> Evidence:
    """`evidence`, on a `Counts` and a `Hypotheses`.

    >>> weigh(Counts(0, 100, 1, 100000), Hypotheses(5, 1))
    Evidence(lr=495.775, points=8.47405, applied_points=0.0, strength='none', withheld='against_data')
    """
    return Evidence(counts, hypotheses, digits, method)


_hypotheses = lru_cache(maxsize=256, typed=True)(Hypotheses)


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
) -> Evidence:
    """The PS4 evidence of `cases` carriers among `total_cases` and `controls` among `total_controls`.

    With L(p) = p^cases (1-p)^controls, the likelihood ratio is the integral of L over the p for which the
    odds ratio is at least `association`, over its integral where that is at most `non_association`
    (Rowlands et al. 2024). The time grows as the square root of the carriers.

    >>> result = evidence(10, 10000, 2, 10000)
    >>> mp.nstr(result.lr, 25), result.strength
    ('33.27943248886831065200722', 'pathogenic_strong')
    >>> evidence(5000, 60000, 4000, 53000).withheld
    'intermediate_effect'
    """
    hypotheses = _hypotheses(association, non_association, association_ci, non_association_ci, model)
    return Evidence(Counts(cases, total_cases, controls, total_controls), hypotheses, digits, method)


def sensitivity(result: Evidence) -> dict[str, Evidence]:
    """The paper's sensitivity analysis. A change that gives an impossible table is left out.

    >>> {change: other.strength for change, other in sensitivity(evidence(5, 10000, 1, 10000)).items()}
    {'one case carrier fewer': 'pathogenic_supporting', 'one control carrier more': 'none'}
    """
    k, cases, m, controls = result.counts
    changes = {"one case carrier fewer": (k - 1, m), "one control carrier more": (k, m + 1)}
    found = {}
    for change, (k, m) in changes.items():
        with suppress(InputError):
            found[change] = Evidence(Counts(k, cases, m, controls), result.hypotheses, result.digits)
    return found
