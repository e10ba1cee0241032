"""What a form's fields are, and the values that a browser sends for them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple
from urllib.parse import parse_qs

from ps4.web.jobs import Message

__all__ = [
    "ALLELE_FIELDS",
    "DESIGN_FIELDS",
    "METHOD_FIELDS",
    "OVERLAP_FIELD",
    "RULE_FIELDS",
    "Form",
    "FormField",
    "Problem",
    "common_settings",
    "failure",
    "option_names",
    "problems_named",
]


@dataclass(frozen=True)
class FormField:
    """A field of a form. Its `name` is the library's keyword, wherever there is one.

    Numbers are typed as text, for a browser's number field would round them to floats. The browser fills the lists
    of columns and sheets once it has a file. `hint` says what a field means when it is left alone.
    """

    name: str
    label: str
    hint: str = ""
    kind: Literal["text", "check", "choice", "sheet", "column", "column or number"] = "text"
    choices: Mapping[str, str] = field(default_factory=dict)
    is_wide: bool = False


class Form:
    """The values of a form. A field of a study has one for each study, in order."""

    def __init__(self, query: str) -> None:
        self._values = parse_qs(query, keep_blank_values=True)

    def texts(self, name: str) -> list[str]:
        return [text.strip() for text in self._values.get(name, [])]

    def text(self, name: str) -> str:
        return self.untrimmed(name).strip()

    def untrimmed(self, name: str) -> str:
        return self._values.get(name, [""])[0]


class Problem(NamedTuple):
    """A message for one field. `study` counts from 0."""

    name: str
    study: int
    message: str


ALLELE_FIELDS = (
    FormField("case_alleles", "Cases are alleles (AC/AN)", kind="check", is_wide=True),
    FormField("control_alleles", "Controls are alleles (AC/AN)", kind="check", is_wide=True),
)
DESIGN_FIELDS = (
    FormField(
        "no_index_case", "The variant was chosen without looking at these cases", kind="check", is_wide=True
    ),
    FormField(
        "sex",
        "Sex of the cases, on X and Y",
        kind="choice",
        choices={"": "Not stated", "male": "Male", "female": "Female", "both": "Both"},
        is_wide=True,
    ),
)
OVERLAP_FIELD = FormField(
    "overlap",
    "Studies with the same controls",
    kind="choice",
    choices={
        "": "Stop and ask",
        "shared_controls": "Are the same people",
        "independent": "Are different people",
    },
    is_wide=True,
)
RULE_FIELDS = (
    FormField("min_carriers", "Fewest carriers", "no rule"),
    FormField("max_points", "Most points", "no rule"),
)
METHOD_FIELDS = (
    FormField("association_ci", "Confidence on association", "none, or 95%"),
    FormField("non_association_ci", "Confidence on non-association", "none, or 95%"),
    FormField(
        "model",
        "Model",
        kind="choice",
        choices={"": "Non-carriers (paper)", "margins": "Margins"},
        is_wide=True,
    ),
)


def common_settings(form: Form) -> dict[str, object]:
    """Return the keywords that both forms give to the library in the same way."""
    settings: dict[str, object] = {one.name: bool(form.text(one.name)) for one in ALLELE_FIELDS}
    settings |= {name: form.text("overlap") == name for name in OVERLAP_FIELD.choices if name}
    settings |= {"index_case": not form.text("no_index_case"), "sex": form.text("sex") or None}
    return settings | {
        one.name: form.text(one.name) for one in (*RULE_FIELDS, *METHOD_FIELDS) if form.text(one.name)
    }


def option_names(fields: Iterable[FormField]) -> dict[str, str]:
    """Return what the library's messages are to call each keyword on this page."""
    answers = {
        name: f'the answer "{answer}" under "{OVERLAP_FIELD.label}"'
        for name, answer in OVERLAP_FIELD.choices.items()
        if name
    }
    return {one.name: f'"{one.label}"' for one in fields} | answers


def problems_named(message: str, fields: Iterable[FormField], note: str) -> list[Problem]:
    """Put a note on the first field that a message of the library names."""
    named = [one for one in fields if f'"{one.label}"' in message]
    named.sort(key=lambda one: message.index(f'"{one.label}"'))
    return [Problem(one.name, 0, note) for one in named[:1]]


def failure(status: str, problems: Iterable[Problem]) -> Message:
    """Return the last message of a job that has no result."""
    return {"state": "failed", "status": status, "problems": [problem._asdict() for problem in problems]}
