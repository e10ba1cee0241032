"""The fields of a VCF, as its header declares them and as its first records show them."""

import re
from collections import Counter
from typing import NamedTuple

from exactgeom.errors import InputError
from exactgeom.io.reading.cells import key

__all__ = ["FIXED", "Annotation", "Field", "VcfHeader", "parse_header"]

FIXED = ("CHROM", "POS", "ID", "REF", "ALT", "QUAL", "FILTER")

_SETTING = re.compile(r'(\w+)=("(?:[^"\\]|\\.)*"|[^,>]*)')
_FORMAT = re.compile(r"""(?:Format:|annotations:)\s*['"]?([^|'"]+(?:\|[^|'"]*)+)""")
_INFO_KEY = re.compile(r"(?:^|;)([^=;\s]+)")
_FIRST_RECORDS = 1000


class Field(NamedTuple):
    """A fixed column, a key of INFO, or a part of the entries of the annotation whose key is `within`."""

    name: str
    within: str | None = None
    number: str = "1"
    """As the header has it: 0 for a flag, A for a value for each alternate allele, and R for one for each allele."""


class Annotation(NamedTuple):
    """A key of INFO, such as CSQ or ANN, that has an entry for each allele and transcript."""

    parts: list[str]
    trims_alleles: bool
    """VEP drops the base that all the alleles of an insertion or a deletion start with. SnpEff does not."""


class VcfHeader(NamedTuple):
    fields: list[Field]
    annotations: dict[str, Annotation]

    def titles(self) -> list[str]:
        """Each field's name. One that several places have is written with its place, as in INFO/AF and CSQ/AF."""
        places = Counter(name for name, _ in {(key(field.name), field.within) for field in self.fields})
        return [
            f"{field.within}/{field.name}" if field.within and places[key(field.name)] > 1 else field.name
            for field in self.fields
        ]


def parse_header(lines: list[str], body: bytes, name: str) -> VcfHeader:
    """Read the `##` lines. A key of INFO that they do not declare is known if one of the first records has it."""
    numbers: dict[str, str] = {}
    annotations: dict[str, Annotation] = {}
    for line in lines:
        settings = dict(_SETTING.findall(line[8:])) if line.startswith("##INFO=<") else {}
        if "ID" in settings:
            description = settings.get("Description", "")
            listing = _FORMAT.search(description)
            parts = [part.strip() for part in listing[1].split("|")] if listing else []
            if parts and (settings["ID"] in ("CSQ", "ANN") or "VEP" in description):
                annotations[settings["ID"]] = Annotation(parts, "Functional annotations" not in description)
            else:
                numbers[settings["ID"]] = settings.get("Number", ".")
    for record in body.split(b"\n", _FIRST_RECORDS)[:_FIRST_RECORDS]:
        for found in _INFO_KEY.findall("".join(record.decode().split("\t", 8)[7:8])):
            if found in ("CSQ", "ANN") and found not in annotations and found not in numbers:
                raise InputError(
                    f"{name}: the header has no ##INFO line that lists the parts of {found}; put it back"
                )
            if found != "." and found not in annotations:
                numbers.setdefault(found, ".")
    fields = [*map(Field, FIXED), *(Field(found, "INFO", number) for found, number in numbers.items())]
    for within, annotation in annotations.items():
        fields += [Field(part, within) for part in dict.fromkeys(annotation.parts)]
    return VcfHeader(fields, annotations)
