"""The likelihood ratio, as a problem for the runner of audits: its inputs, their simpler forms, and the comparison."""

import sys
from collections.abc import Callable, Iterator, Mapping
from dataclasses import asdict, dataclass
from decimal import Decimal, localcontext
from fractions import Fraction

from hypothesis import strategies as st
from mpmath import mp

from exactgeom.testing.implementations import written
from exactgeom.testing.runner import WRONG
from ps4.likelihood.inputs import Counts
from ps4.testing.formats import UNBOUNDED_EXPONENTS, checked_table
from ps4.testing.strategies import CaseControlTable, case_control_tables
from ps4.verdicts.study import evidence

__all__ = ["OUT_OF_RANGE", "LikelihoodRatioProblem"]

OUT_OF_RANGE = "out-of-range"
"""A wrong answer where no float holds the LR. It takes another cure than one where a float would do."""

_DIGITS = 30
_FLOATS = Decimal(sys.float_info.min), Decimal(sys.float_info.max)
_USUAL = tuple(CaseControlTable._field_defaults.values())
_REDUCTIONS: list[Callable[[int], int]] = [
    lambda count: 0,
    lambda count: count - count % 10 ** (len(str(count)) - 1),
    lambda count: count // 10,
    lambda count: count // 2,
]


def _exact_lr(table: CaseControlTable, digits: int = _DIGITS) -> str:
    return str(mp.nstr(evidence(*table, digits=digits).lr, digits))


def _fits_a_float(table: CaseControlTable) -> bool:
    return _FLOATS[0] <= Decimal(_exact_lr(table)) <= _FLOATS[1]


@dataclass(frozen=True)
class LikelihoodRatioProblem:
    """The settings of an audit of the likelihood ratio. `exactgeom.testing.runner.Problem` explains the methods."""

    tolerance: Fraction
    max_carriers: int
    max_total: int
    decimals: int
    targets: tuple[Fraction, Fraction] | None
    """These are the targets of every input, or None if they vary."""
    float_range: bool

    @property
    def settings(self) -> Mapping[str, object]:
        return asdict(self)

    def _allows(self, table: CaseControlTable) -> bool:
        k, cases, m, controls = table[:4]
        possible = k < cases <= self.max_total and m < controls <= self.max_total
        return possible and max(k, m) <= self.max_carriers and (not self.float_range or _fits_a_float(table))

    def inputs(self) -> st.SearchStrategy[CaseControlTable]:
        high, low = self.targets or (None, None)
        tables = case_control_tables(
            max_carriers=self.max_carriers,
            max_total=self.max_total,
            decimals=self.decimals,
            association=high,
            non_association=low,
        )
        return tables.map(checked_table).filter(self._allows)

    def simplest(self) -> list[CaseControlTable]:
        total = min(1000, self.max_total)
        k, m = (min(count, self.max_carriers, total - 1) for count in (3, 1))
        return [checked_table((k, total, m, total, *(self.targets or _USUAL)))]

    def simpler(self, case: CaseControlTable) -> Iterator[CaseControlTable]:
        found = [] if self.targets else [CaseControlTable(*case[:4])]
        for columns in ((0, 1, 2, 3), (0, 2), (1, 3), (0,), (2,), (1,), (3,)):
            for reduce in _REDUCTIONS:
                k, cases, m, controls = (reduce(n) if i in columns else n for i, n in enumerate(case[:4]))
                found.append(CaseControlTable(k, cases, m, controls, *case[4:]))
        return filter(self._allows, found)

    def size(self, case: CaseControlTable) -> tuple[int, ...]:
        return case.cases + case.controls, case.total_cases + case.total_controls, case[4:] != _USUAL

    def compare(self, case: CaseControlTable, got: Decimal) -> tuple[str, str] | None:
        with localcontext(UNBOUNDED_EXPONENTS):
            exact = Decimal(_exact_lr(case))
            if got.is_finite() and abs(got - exact) <= exact * Decimal(written(self.tolerance)):
                return None
        kind = WRONG if _fits_a_float(case) else OUT_OF_RANGE
        return kind, f"the LR should be {_exact_lr(case, 17)} but is {str(got).lower()}"

    def record(self, case: CaseControlTable, got: Decimal | None) -> dict[str, object]:
        return {**case._asdict(), "expected": _exact_lr(case), "got": None if got is None else str(got)}

    def describe(self, case: CaseControlTable, got: Decimal | None) -> str:
        expected = f"The LR is {_exact_lr(case, 17)}.\n" if got is None else ""
        return f"{Counts(*case[:4])}, targets {' and '.join(map(written, case[4:]))}\n{expected}"
