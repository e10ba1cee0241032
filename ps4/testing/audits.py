"""Audits of a program or a Python function that computes the likelihood ratio."""

from collections.abc import Callable, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import partial
from typing import Any

from exactgeom.errors import InputError, at
from exactgeom.io.numbers import Number, exact
from exactgeom.testing.implementations import call_function, parse_command, run_command
from exactgeom.testing.reports import assert_passed
from exactgeom.testing.runner import Audit, run_audit
from ps4.testing.formats import as_given, fields, read_lr, returned_lr
from ps4.testing.problem import Weighing
from ps4.testing.strategies import CARRIERS, DECIMALS, TOTAL, Table

__all__ = ["assert_matches_exact", "audit"]

Function = Callable[[int, int, int, int, float, float], object]

# The exact LR is taken to 30 digits.
_LEAST_TOLERANCE = Fraction(1, 10**25)


def _ask_program(words: list[str], table: Table, timeout: float) -> Decimal:
    return read_lr(run_command(words, fields(table), timeout))


def _ask_function(function: Function, table: Table, timeout: float) -> Decimal:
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
    **search: Any,
) -> Audit[Table]:
    """Compare an implementation's LR with the exact one, on `table` or else on hard inputs.

    It is a function of `evidence`'s first six arguments, or a command with their names in braces. A command that
    leaves out a target is tested at the default targets. `tolerance` is relative. `float_range` keeps to tables
    whose LR a float can hold, and the other bounds are those of `case_control_tables`. `search` takes `examples`,
    `seed`, `timeout` in seconds for each run, and `progress`.

    >>> [failure] = audit(lambda *table: 0.0, (5000, 60000, 4000, 53000)).failures
    >>> failure.kind
    'out-of-range'
    """
    with at("the tolerance"):
        if not _LEAST_TOLERANCE <= exact(tolerance) < 1:
            raise InputError("it is relative, and must be from 1e-25 to below 1")
    asked = {"association": association, "non_association": non_association}
    fixed = {name: value for name, value in asked.items() if value is not None}
    given = None if table is None else as_given(list((as_given(table)._asdict() | fixed).values()))
    if isinstance(implementation, str):
        ask = partial(_ask_program, parse_command(implementation, Table._fields[:4]))
        for name, usual in Table._field_defaults.items():
            if name not in fixed and f"{{{name}}}" not in implementation:
                if given and getattr(given, name) != usual:
                    raise InputError(f"the input's {name} is not {usual}, so the command needs {{{name}}}")
                fixed[name] = usual
    else:
        ask = partial(_ask_function, implementation)
    targets = given[4:] if given else as_given((0, 1, 0, 1, *(Table._field_defaults | fixed).values()))[4:]
    problem = Weighing(
        exact(tolerance), max_carriers, max_total, decimals, targets if fixed else None, float_range
    )
    return run_audit(problem, ask, given, **search)


def assert_matches_exact(
    implementation: str | Function, table: Sequence[Number] | None = None, **settings: Any
) -> None:
    """Raise AssertionError, with each failure shrunk, unless `audit` finds none.

    >>> from ps4 import evidence
    >>> assert_matches_exact(lambda *table: evidence(*table).lr, examples=10)
    """
    __tracebackhide__ = True
    assert_passed(audit(implementation, table, **settings))
