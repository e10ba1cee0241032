"""What the evidence of one study and the evidence of several have in common: a verdict."""

from functools import cached_property

from exactgeom.results import Result
from ps4.likelihood.bigfloat import BigFloat
from ps4.likelihood.precision import bits_for, working_precision
from ps4.likelihood.strata import StratifiedTable
from ps4.statistics.display import SHOWN_DIGITS, short_repr
from ps4.verdicts.panel import PanelRules
from ps4.verdicts.points import Score, rounded_points, strength_of_score
from ps4.verdicts.rules import Verdict, apply_rules

__all__ = ["BaseEvidence"]


class BaseEvidence(Result):
    """The base of `Evidence` and `Combined`. The verdict is worked out when it is first read."""

    lr: BigFloat
    points: BigFloat
    digits: int
    rules: PanelRules
    _strata: StratifiedTable

    def _formula_score(self) -> Score:
        """The score that `lr` and `points` show. Call it inside `working_precision`."""
        raise NotImplementedError

    @property
    def _joint_score(self) -> Score:
        """The paper's formula on the stratified table. Read it inside `working_precision`."""
        return self._formula_score()

    @cached_property
    def _verdict(self) -> Verdict:
        bits = bits_for(self.digits)
        with working_precision(bits):
            return self.rules.applied_to(apply_rules(self._strata, self._joint_score, bits), self._strata)

    @property
    def formula_strength(self) -> str:
        """The strength of `points`."""
        with working_precision(bits_for(self.digits)):
            return strength_of_score(self._formula_score())

    @property
    def applied_points(self) -> BigFloat:
        """The points that may be used in a classification. They are 0 if the evidence is withheld."""
        if self._verdict.is_full_score:
            return self.joint_points
        return rounded_points(self._verdict.points, bits_for(self.digits))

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

    @property
    def index_case(self) -> bool:
        """Whether one case carrier brought the variant to attention, and so is not evidence."""
        return self._strata.index_case

    @property
    def capped(self) -> bool:
        """Whether a panel's `max_points` lowered the applied points."""
        return self._verdict.cap is not None

    @property
    def joint_points(self) -> BigFloat:
        """The points that the paper's formula gives the stratified table. For one study they are `points`."""
        return self.points

    @property
    def _shown_digits(self) -> int:
        return min(self.digits, SHOWN_DIGITS)

    def __repr__(self) -> str:
        return short_repr(self, ("lr", "points", "applied_points", "strength", "withheld"))
