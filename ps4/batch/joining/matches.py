"""What a table of controls says of one row."""

from typing import Literal, NamedTuple

from ps4.cohorts.groups import Group

__all__ = ["Match"]

type Status = Literal["matched", "failed_filters", "absent", "not_covered", "refused"]


class Match(NamedTuple):
    """What the controls say of one row. If there is no `group`, `cause` says why."""

    status: Status
    group: Group | None = None
    cause: str = ""
    chromosome: str | None = None
    ancestry: str | None = None
