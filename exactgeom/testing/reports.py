"""An audit as JSON, and as a failed assertion."""

from collections.abc import Mapping
from typing import Any

from exactgeom.testing.runner import Audit, Failure

__all__ = ["assert_passed", "audit_record", "failure_record"]


def failure_record(audit: Audit[Any], failure: Failure[Any]) -> dict[str, object]:
    """Return one failure's fields for JSON."""
    about = {"kind": failure.kind, "detail": failure.detail, "times": failure.times}
    return {**about, **audit.problem.record(failure.case, failure.got)}


def audit_record(audit: Audit[Any], saved: Mapping[str, Mapping[str, str]]) -> dict[str, object]:
    """Return the audit's fields for JSON. `saved` has the file and the replay command of each kind of failure."""
    failures = [{**failure_record(audit, one), **saved.get(one.kind, {})} for one in audit.failures]
    return {
        **audit.settings,
        "tried": audit.tried,
        "failed": sum(one.times for one in audit.failures),
        "counterexample": failures[0] if failures else None,
        "failures": failures,
    }


def assert_passed(audit: Audit[Any]) -> None:
    """Raise AssertionError, with the report as its message, if anything failed."""
    __tracebackhide__ = True
    if audit.failures:
        raise AssertionError(audit.text())
