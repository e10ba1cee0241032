"""The fields of a VCF, as its header declares them and as its first records show them."""

import re
from collections import Counter
from typing import Literal, NamedTuple

from exactgeom.errors import InputError
from exactgeom.io.reading.cells import key

__all__ = ["FIXED", "Annotation", "Field", "VcfHeader", "parse_header"]

FIXED = ("CHROM", "POS", "ID", "REF", "ALT", "QUAL", "FILTER")

_SETTING = re.compile(r'(?<!\w)(\w+)=("(?:[^"\\]|\\.)*"|[^,>]*)')
_FORMAT = re.compile(r"""(?:Format:|annotations:)\s*['"]?([^|'"]+(?:\|[^|'"]*)+)""")
_FIRST_RECORDS = 1000
_SPLICEAI_PARTS = ["ALLELE", "SYMBOL", "DS_AG", "DS_AL", "DS_DG", "DS_DL", "DP_AG", "DP_AL", "DP_DG", "DP_DL"]


class Field(NamedTuple):
    """A fixed column, a key of INFO, or a part of the entries of the annotation whose key is `within`."""

    name: str
    within: str | None = None
    number: str = "1"
    """As the header has it: 0 for a flag, A for a value for each alternate allele, and R for one for each allele."""
    half_of: tuple[str, int] | None = None
    """For one of two numbers in a part such as SnpEff's `AA.pos / AA.length`: that part, and 0 or 1."""

    @property
    def part(self) -> str:
        return self.half_of[0] if self.half_of else self.name


class Annotation(NamedTuple):
    """A key of INFO, such as CSQ or ANN, that has an entry for each allele and transcript or gene.

    `usual_width` is the number of parts that most of its first entries have.
    """

    parts: list[str]
    tool: Literal["VEP", "SnpEff", "SpliceAI"]
    usual_width: int

    def part_among(self, *names: str) -> str | None:
        return next((name for name in names if name in self.parts), None)

    @property
    def allele_part(self) -> str | None:
        return self.part_among("Allele", "ALLELE")

    @property
    def gene_part(self) -> str | None:
        return self.part_among("SYMBOL", "Gene_Name")

    @property
    def consequence_part(self) -> str | None:
        return self.part_among("Consequence", "Annotation")


class VcfHeader(NamedTuple):
    fields: list[Field]
    annotations: dict[str, Annotation]

    def titles(self) -> list[str]:
        """Each field's name. SpliceAI's, and one that several places have, come with the place, as in CSQ/AF."""
        placed = {within for within, annotation in self.annotations.items() if annotation.tool == "SpliceAI"}
        names = {(key(field.name), field.within) for field in self.fields if field.within not in placed}
        places = Counter(name for name, _ in names)
        return [
            f"{field.within}/{field.name}"
            if field.within in placed or (field.within and places[key(field.name)] > 1)
            else field.name
            for field in self.fields
        ]


def _first_values(body: bytes) -> dict[str, list[str]]:
    """Each key of INFO that the first records have, with its values."""
    values: dict[str, list[str]] = {}
    for record in body.split(b"\n", _FIRST_RECORDS)[:_FIRST_RECORDS]:
        for item in b"".join(record.split(b"\t", 8)[7:8]).decode().split(";"):
            name, _, value = item.partition("=")
            if name.strip() not in ("", "."):
                values.setdefault(name.strip(), []).append(value)
    return values


def _annotation(name: str, description: str, values: list[str]) -> Annotation | None:
    listing = _FORMAT.search(description)
    parts = [part.strip() for part in listing[1].split("|")] if listing else []
    if name == "SpliceAI" and not parts and any("|" in value for value in values):
        parts = _SPLICEAI_PARTS
    widths = Counter(entry.count("|") + 1 for value in values for entry in value.split(",") if "|" in entry)
    usual_width = max(widths, key=lambda width: (widths[width], width == len(parts)), default=len(parts))
    if parts[:3] == _SPLICEAI_PARTS[:3]:
        return Annotation(parts, "SpliceAI", usual_width)
    if parts and (name in ("CSQ", "ANN") or "VEP" in description):
        return Annotation(parts, "SnpEff" if "Functional annotations" in description else "VEP", usual_width)
    return None


def _fields_of(within: str, annotation: Annotation) -> list[Field]:
    fields = [Field(part, within) for part in dict.fromkeys(annotation.parts)]
    for part in dict.fromkeys(annotation.parts):
        if len(halves := part.split("/")) == 2:
            fields += [
                Field(half.strip(), within, half_of=(part, index)) for index, half in enumerate(halves)
            ]
    return fields


def parse_header(lines: list[str], body: bytes, name: str) -> VcfHeader:
    """Read the `##` lines. A key of INFO that they do not declare is known if one of the first records has it."""
    values = _first_values(body)
    declared = [dict(_SETTING.findall(line[8:])) for line in lines if line.startswith("##INFO=<")]
    keys = {settings["ID"]: settings for settings in declared if "ID" in settings}
    for found in values:
        if found in ("CSQ", "ANN") and found not in keys:
            raise InputError(
                f"{name}: the header has no ##INFO line that lists the parts of {found}; put it back"
            )
        keys.setdefault(found, {})
    fields, annotations = [*map(Field, FIXED)], {}
    for found, settings in keys.items():
        if annotation := _annotation(found, settings.get("Description", ""), values.get(found, [])):
            annotations[found] = annotation
        else:
            fields.append(Field(found, "INFO", settings.get("Number", ".")))
    for within, annotation in annotations.items():
        fields += _fields_of(within, annotation)
    return VcfHeader(fields, annotations)
