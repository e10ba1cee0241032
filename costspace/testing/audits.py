"""Audits of a program or a Python function that computes shares."""

from collections.abc import Callable
from copy import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from costspace.model.checks import proportion
from costspace.model.pricing import MISC_REJ, pricing_for
from costspace.model.studies import Study, names_of
from costspace.testing.problem import Partitioning
from costspace.testing.protocol import Shares, config_text, rates_of, read_shares, returned_shares
from costspace.testing.strategies import DECIMALS, MAX_RHO, MIN_RHO
from exactgeom.errors import InputError, option
from exactgeom.io.numbers import Number
from exactgeom.testing.implementations import call_function, parse_command, run_command
from exactgeom.testing.reports import assert_passed
from exactgeom.testing.runner import Audit, run_audit

__all__ = ["assert_matches_exact", "audit"]

_MAX_SIZE = 5

type Function = Callable[[float, dict[str, tuple[float, ...]]], object]


def _ask_program(words: list[str], study: Study, timeout: float) -> Shares:
    with TemporaryDirectory() as folder:
        path = Path(folder, "input.config")
        path.write_text(config_text(study), encoding="utf-8")
        return read_shares(run_command(words, {"": str(path)}, timeout), set(names_of(study.predictors)))


def _ask_function(function: Function, study: Study, timeout: float) -> Shares:
    rates = {one.name: tuple(map(float, rates_of(one))) for one in study.predictors}
    returned = call_function(function, (float(study.rho or 0), rates), timeout)
    return returned_shares(returned, names_of(study.predictors))


def audit(
    implementation: str | Function,
    study: Study | None = None,
    *,
    model: str | None = None,
    tolerance: Number = "0.001",
    max_size: int = _MAX_SIZE,
    decimals: int = DECIMALS,
    rho: Number | None = None,
    min_rho: Number = MIN_RHO,
    max_rho: Number = MAX_RHO,
    **search: Any,
) -> Audit[Study]:
    """Compare an implementation's shares with the exact ones, on one study or on many hard ones.

    An implementation gets rates alone, so the shares are those of pooled coverage, even for a study with counts.

    Parameters
    ----------
    implementation : str or callable
        A command with `{}` for a config file's path, or a function that returns {name: share}. The function takes
        rho and {name: (sensitivity, specificity[, coverage])}, all floats.
    study : Study, optional
        The one input to compare on. Without it, the audit searches for an input that fails.
    model : {"misc", "misc+rej"}, optional
        The default is the study's, or else "misc+rej", in which no call counts as a cost.
    tolerance : number
        How far off a share may be.
    rho : number, optional
        Use this rho only.
    max_size, decimals, min_rho, max_rho
        The bounds of the search, as for `predictor_sets`.
    **search
        Any of `examples`, `seed`, `timeout` (in seconds, for each run) and `progress`.

    Returns
    -------
    Audit
        Its `failures` hold one shrunk input for each kind of failure.

    Examples
    --------
    >>> def first_takes_all(rho, predictors):
    ...     return {next(iter(predictors)): 1.0}
    >>> [failure] = audit(first_takes_all, examples=10).failures
    >>> failure.kind, len(failure.case.predictors)
    ('wrong', 2)
    """
    bounds_rho = (min_rho, max_rho) != (MIN_RHO, MAX_RHO)
    if rho is not None and bounds_rho:
        raise InputError(f"give either {option('rho')}, or {option('min_rho')} and {option('max_rho')}")
    if study is not None:
        if bounds_rho or (max_size, decimals) != (_MAX_SIZE, DECIMALS):
            raise InputError(
                "max_size, decimals, min_rho and max_rho steer the search; leave them out with a study"
            )
        pricing = pricing_for(study, rho, model)
        study, model = replace(study, rho=pricing.rho), pricing.model
    low, high = (proportion(bound if rho is None else rho, "rho") for bound in (min_rho, max_rho))
    problem = Partitioning(
        model or MISC_REJ, proportion(tolerance, "the tolerance"), max_size, decimals, low, high
    )
    if isinstance(implementation, str):
        ask = partial(_ask_program, parse_command(implementation, [""]))
    else:
        ask = partial(_ask_function, implementation)
    return run_audit(problem, ask, None if study is None else problem.as_given(study), **search)


def assert_matches_exact(implementation: str | Function, study: Study | None = None, **settings: Any) -> None:
    """Run `audit` as a test.

    Parameters
    ----------
    implementation, study, **settings
        As for `audit`.

    Raises
    ------
    AssertionError
        If the audit finds a failure. The message shows each one, shrunk.

    Examples
    --------
    >>> from costspace import Predictor, partition
    >>> def shares(rho, predictors):
    ...     return partition([Predictor(name, *rates) for name, rates in predictors.items()], rho).shares
    >>> assert_matches_exact(shares, examples=10)
    """
    __tracebackhide__ = True
    assert_passed(audit(implementation, study, **settings))
