"""A study that has not been done yet: its sizes and its rules, and the strength that each outcome would have."""

from dataclasses import dataclass

from exactgeom.errors import InputError
from ps4.likelihood.inputs import Counts, Hypotheses
from ps4.likelihood.targets import check_model
from ps4.verdicts.panel import PanelRules
from ps4.verdicts.points import strength
from ps4.verdicts.study import Evidence

__all__ = ["STRENGTHS", "SYMBOLS", "Design"]

SYMBOLS = {strength(points): f"{points:+}" if points else "." for points in (8, 4, 2, 1, 0, -1, -2, -4, -8)}
"""What stands for each strength in a table: its least points."""
STRENGTHS = tuple(SYMBOLS)
"""Every strength, from the strongest towards pathogenic to the strongest towards benign."""


@dataclass(frozen=True)
class Design:
    """The sizes of the two cohorts, and the hypotheses and rules by which their carriers will be weighed."""

    total_cases: int
    total_controls: int
    hypotheses: Hypotheses
    rules: PanelRules

    def evidence(self, cases: int, controls: int, digits: int) -> Evidence | None:
        """Weigh so many carriers. There is no result if a whole group carries and the model cannot take that."""
        counts = Counts(cases, self.total_cases, controls, self.total_controls)
        try:
            check_model(counts, self.hypotheses)
        except InputError:
            return None
        return Evidence(counts, self.hypotheses, digits, rules=self.rules)

    def strength(self, cases: int, controls: int) -> str:
        """Return the applied strength, which is exact at any number of digits."""
        result = self.evidence(cases, controls, 1)
        return result.strength if result else "none"
