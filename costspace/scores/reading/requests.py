"""What is wanted of every file of variants."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from costspace.scores.filters import Filter
from costspace.scores.labels import Labels
from costspace.scores.reading.word_cells import OwnCalls
from costspace.scores.rules import Rule
from costspace.scores.scopes import Scope

__all__ = ["Request"]


@dataclass
class Request:
    """What is wanted of every file, and the words that they have had so far."""

    label: str | None
    labels: Labels
    columns: Mapping[str, str]
    genes: Filter | None
    filters: Sequence[Filter]
    scopes: Sequence[Scope]
    is_scope_given: bool
    """A file that gives no consequences is then refused, where under a preset's own scope it is only noted."""
    by: str | None
    conditions: Mapping[str, Filter]
    """The `when` of the rules, by its text."""
    own_calls: Mapping[Rule, OwnCalls]
    label_codes: dict[str, int] = field(default_factory=dict)
    terms_seen: set[str] = field(default_factory=set)
