"""What passes between an audit and the implementation or a file: a table in, and one likelihood ratio out."""

import re
from collections.abc import Iterable
from contextlib import suppress
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal, InvalidOperation
from fractions import Fraction
from itertools import islice

from exactgeom.errors import InputError, at, quoted
from exactgeom.io.numbers import Number, decimal_text, parse_count, parse_fraction, parse_number
from exactgeom.io.reading.sources import File
from exactgeom.testing.implementations import UNREADABLE, Fault, written
from ps4.likelihood.inputs import Counts, Hypotheses
from ps4.likelihood.targets import check_model
from ps4.testing.strategies import CaseControlTable

__all__ = [
    "UNBOUNDED_EXPONENTS",
    "checked_table",
    "fields",
    "read_input",
    "read_lr",
    "returned_lr",
    "table_text",
]

UNBOUNDED_EXPONENTS = Context(prec=40, Emin=MIN_EMIN, Emax=MAX_EMAX, traps=[])
"""A likelihood ratio's exponent can be in the millions."""


def fields(table: CaseControlTable) -> dict[str, str]:
    return {name: written(value) for name, value in table._asdict().items()}


def checked_table(numbers: Iterable[Number]) -> CaseControlTable:
    """Check four counts and any targets, and round the targets to the decimals that the implementation gets."""
    values = list(numbers)
    if not 4 <= len(values) <= 6:
        raise InputError(f"a table is four counts and up to two targets, but this has {len(values)} values")
    counts, hypotheses = Counts.of(*values[:4]), Hypotheses.of(*values[4:])
    check_model(counts, hypotheses)
    return CaseControlTable(
        *counts, *(Fraction(written(t)) for t in (hypotheses.association, hypotheses.non_association))
    )


def read_input(path: File) -> CaseControlTable:
    """Read a file with one row, under the names of CaseControlTable's fields. The targets may be left out."""
    from exactgeom.io.reading.tables import read_table  # Polars loads only if there is a file to read.

    table = read_table(path, CaseControlTable._fields)
    columns = [table.require(name, [name]) for name in CaseControlTable._fields[:4]]
    rows = list(islice(table.rows(), 2))
    if len(rows) != 1:
        raise InputError(f"{table.name}: expected one row of counts but found {'more' if rows else 'none'}")
    values: list[Number] = [table.value(rows[0], column, parse_count) for column in columns]
    for name, default in CaseControlTable._field_defaults.items():
        column = table.find(name, [name])
        values.append(default if column is None else table.value(rows[0], column, parse_number))
    with at(f"{table.name}, line {rows[0].line}"):
        return checked_table(values)


def table_text(table: CaseControlTable) -> str:
    """Write the table as a file that `read_input` takes."""
    return "".join(",".join(row) + "\n" for row in (CaseControlTable._fields, fields(table).values()))


def _number(word: str) -> Decimal | None:
    with suppress(InputError, InvalidOperation):
        return Decimal(decimal_text(parse_fraction(word), UNBOUNDED_EXPONENTS.prec) if "/" in word else word)
    return None


def read_lr(output: str) -> Decimal:
    """Read the one number on the last line that a program printed.

    >>> read_lr("loading\\n[1] 8.5e-949\\n"), read_lr("LR=33.28")
    (Decimal('8.5E-949'), Decimal('33.28'))
    """
    words = re.split(r"[\s=:]+", output.strip().rpartition("\n")[2])
    numbers = [number for number in map(_number, words) if number is not None]
    if len(numbers) != 1:
        printed = quoted(output.strip()[-60:])
        raise Fault(UNREADABLE, f"expected one number, the LR, on the last line but it printed {printed}")
    return numbers[0]


def returned_lr(value: object) -> Decimal:
    """Read what a function returned: a float, Fraction, Decimal, mpmath number, or the text of one."""
    number = _number(
        decimal_text(value, UNBOUNDED_EXPONENTS.prec) if isinstance(value, Fraction) else str(value)
    )
    if number is None:
        raise Fault(UNREADABLE, f"expected a number, the LR, but it returned {quoted(repr(value))}")
    return number
