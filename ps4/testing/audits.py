"""Audits of a program or a Python function that computes the likelihood ratio."""

from collections.abc import Callable, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import partial
from typing import Any

from exactgeom.errors import InputError, at, option
from exactgeom.io.numbers import Number, exact
from exactgeom.runtime.progress import Progress
from exactgeom.testing.implementations import call_function, parse_command, run_command
from exactgeom.testing.reports import assert_passed
from exactgeom.testing.runner import EXAMPLES, TIMEOUT, Audit, run_audit
from ps4.testing.formats import checked_table, fields, read_lr, returned_lr
from ps4.testing.problem import LikelihoodRatioProblem
from ps4.testing.strategies import CARRIERS, DECIMALS, TOTAL, CaseControlTable

__all__ = ["assert_matches_exact", "audit"]

type Function = Callable[[int, int, int, int, float, float], object]

# The exact LR is taken to 30 digits.
_LEAST_TOLERANCE = Fraction(1, 10**25)


def _ask_program(words: list[str], table: CaseControlTable, timeout: float) -> Decimal:
    return read_lr(run_command(words, fields(table), timeout))


def _ask_function(function: Function, table: CaseControlTable, timeout: float) -> Decimal:
    return returned_lr(call_function(function, (*table[:4], *map(float, table[4:])), timeout))


def audit(
    implementation: str | Function,
    table: Sequence[Number] | None = None,
    *,
    tolerance: Number = "0.001",
    max_carriers: int = CARRIERS,
    max_total: int = TOTAL,
    decimals: int = DECIMALS,
    association: Number | None = None,
    non_association: Number | None = None,
    float_range: bool = False,
    examples: int = EXAMPLES,
    seed: int = 0,
    timeout: float = TIMEOUT,
    progress: Progress = None,
) -> Audit[CaseControlTable]:
    """Compare an implementation's likelihood ratio with the exact one, on inputs that are built to be hard.

    Parameters
    ----------
    implementation : callable or str
        A function of the first six arguments of `ps4.evidence`, or a command with their names in braces.
        A command that leaves out a target is tested at the default targets.
    table : sequence of numbers, optional
        Four counts and up to two targets. If it is given, this is the only input.
    tolerance : number, default 0.001
        The relative error that a likelihood ratio may have.
    max_carriers, max_total, decimals, association, non_association
        These bound the inputs, as in `case_control_tables`.
    float_range : bool
        Whether to keep to tables whose likelihood ratio a float can hold.
    examples, seed : int
        How many inputs to try, and which.
    timeout : float
        The seconds after which a run is a hang.
    progress : callable, optional
        It is called with the work done and the work in all.

    Returns
    -------
    Audit
        Its `failures` has one shrunk input for each kind of failure.

    Examples
    --------
    >>> [failure] = audit(lambda *table: 0.0, (5000, 60000, 4000, 53000)).failures
    >>> failure.kind
    'out-of-range'
    """
    with at(option("tolerance")):
        if not _LEAST_TOLERANCE <= exact(tolerance) < 1:
            raise InputError("it is relative, and must be from 1e-25 to below 1")
    asked = {"association": association, "non_association": non_association}
    fixed = {name: value for name, value in asked.items() if value is not None}
    given = None
    if table is not None:
        given = checked_table((checked_table(table)._asdict() | fixed).values())
    if isinstance(implementation, str):
        ask = partial(_ask_program, parse_command(implementation, CaseControlTable._fields[:4]))
        for name, usual in CaseControlTable._field_defaults.items():
            if name not in fixed and f"{{{name}}}" not in implementation:
                if given and getattr(given, name) != usual:
                    raise InputError(f"the input's {name} is not {usual}, so the command needs {{{name}}}")
                fixed[name] = usual
    else:
        ask = partial(_ask_function, implementation)
    targets = None
    if fixed:
        # Any valid counts serve to check the targets.
        example = given or checked_table((0, 1, 0, 1, *(CaseControlTable._field_defaults | fixed).values()))
        targets = example.association, example.non_association
    problem = LikelihoodRatioProblem(
        exact(tolerance), max_carriers, max_total, decimals, targets, float_range
    )
    return run_audit(problem, ask, given, examples=examples, seed=seed, timeout=timeout, progress=progress)


def assert_matches_exact(
    implementation: str | Function, table: Sequence[Number] | None = None, **settings: Any
) -> None:
    """Run `audit` as a test.

    Parameters
    ----------
    implementation, table, **settings
        These are passed to `audit`.

    Raises
    ------
    AssertionError
        If anything fails. The message shows each kind of failure on a shrunk input.

    Examples
    --------
    >>> from ps4 import evidence
    >>> assert_matches_exact(lambda *table: evidence(*table).lr, examples=10)
    """
    __tracebackhide__ = True
    assert_passed(audit(implementation, table, **settings))
