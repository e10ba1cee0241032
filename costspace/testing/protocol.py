"""What passes between an audit and the implementation: a config file in, and shares out."""

import csv
import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from fractions import Fraction

from costspace.model.predictors import Predictor
from costspace.model.studies import Study
from exactgeom.errors import InputError, quoted
from exactgeom.io.numbers import Number, exact
from exactgeom.io.reading.cells import cell_text
from exactgeom.testing.implementations import UNREADABLE, Fault, written

__all__ = ["Shares", "config_text", "rates_of", "read_shares", "returned_shares"]

type Shares = dict[str, Fraction | float]
"""Shares by name. Only one that is infinite or not a number is kept as a float."""

_NOT_FINITE = re.compile(r"[+-]?(nan|inf|infinity)", re.IGNORECASE)
_NOT_A_KEY = re.compile(r"[=:]|^[#;\[ ]| $")
_REPORT_RULE = re.compile(r"^-{9} *\t[-\t]*\r?$", re.MULTILINE)


def rates_of(predictor: Predictor) -> tuple[Fraction, ...]:
    """Return the sensitivity, the specificity and any coverage."""
    coverage = () if predictor.coverage is None else (predictor.coverage,)
    return *predictor.defined_rates(), *coverage


def config_text(study: Study) -> str:
    """Write the study as a config file of the authors' program.

    >>> config_text(Study([Predictor("A", 0.5, 1)], Fraction(1, 100000))).split()
    ['[rho]', 'rho=0.00001', '[predictors]', 'A=0.5,1']
    """
    lines = ["[rho]", f"rho={written(study.rho or 0)}", "", "[predictors]"]
    for one in study.predictors:
        if _NOT_A_KEY.search(one.name) or not one.name.isprintable():
            raise InputError(f"the name {quoted(one.name)} cannot stand in a config file; rename it")
        lines.append(f"{one.name}={','.join(map(written, rates_of(one)))}")
    return "\n".join(lines) + "\n"


def _share(value: Number) -> Fraction | float:
    try:
        return exact(value)
    except InputError:
        if _NOT_FINITE.fullmatch(str(value).strip()):
            return float(value)
        raise


def _rows(output: str) -> Iterator[tuple[str, str]]:
    """Find each name and share: the first and last column of the authors' table, or else the first two of CSV."""
    if rule := _REPORT_RULE.search(output):
        rows = (line.strip().split("\t") for line in output[rule.end() :].splitlines())
        yield from ((cells[0].strip(), cells[-1]) for cells in rows if len(cells) > 1)
        return
    for line in output.splitlines():
        with suppress(csv.Error):
            cells = next(csv.reader([line]))
            if len(cells) > 1:
                yield cell_text(cells[0]), cells[1]


def read_shares(output: str, names: Collection[str]) -> Shares:
    """Read the shares that a program printed. Lines that name no predictor, such as a header, are passed over.

    >>> read_shares("name,share\\nA,0.25\\nB,3/4\\n", ["A", "B", "C"])
    {'A': Fraction(1, 4), 'B': Fraction(3, 4)}
    """
    shares: Shares = {}
    for name, text in _rows(output):
        if name in shares:
            raise Fault(UNREADABLE, f"it printed two shares for {quoted(name)}")
        if name in names:
            shares |= returned_shares({name: text}, names)
    if not shares:
        printed = quoted(output.strip())
        raise Fault(
            UNREADABLE, f"expected the authors' report or lines of name,share but it printed {printed}"
        )
    return shares


def returned_shares(value: object, names: Collection[str]) -> Shares:
    """Read the shares that a function returned, by name."""
    if not hasattr(value, "items") or any(name not in names for name, _ in value.items()):
        raise Fault(UNREADABLE, f"expected a dict of shares by name but it returned {quoted(repr(value))}")
    try:
        return {name: _share(share) for name, share in value.items()}
    except InputError as error:
        raise Fault(UNREADABLE, f"a share: {error}") from None
