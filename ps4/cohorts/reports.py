"""A group's counts as people type them: `3/1000`, `32/118698 alleles (2 hom)`, or under a title such as AC."""

import re
from typing import NamedTuple

from exactgeom.io.numbers import parse_count
from ps4.likelihood.inputs import parse_carriers

__all__ = ["ALLELES", "PEOPLE", "Report", "parse_report", "unit_of"]

ALLELES, PEOPLE = "alleles", "people"

_WORD = re.compile(r"ExAC|gnomAD|[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_ALLELE_WORDS = re.compile(r"\b(ac|an|alleles|chromosomes|allele ?(count|ct|num|number|total)s?)\b")
_PEOPLE_WORDS = re.compile(r"\b(carriers?|people|persons|individuals|patients|probands|samples|subjects)\b")
_LABEL = re.compile(r"\b(?:AC|AN)(?:\s*[=:]|(?![a-z]))|\b(?:alleles?|chromosomes)\b", re.IGNORECASE)
_ZYGOTES = r"(?<![\d.])(\d[\d,]*)\s*{0}\w*|\bn?{0}\w*\s*[=:]?\s*(\d+(?:,\d{{3}})*)"
_HOMOZYGOTES = re.compile(_ZYGOTES.format("hom"), re.IGNORECASE)
_HEMIZYGOTES = re.compile(_ZYGOTES.format("hemi"), re.IGNORECASE)
_LETTERS = re.compile("[A-Za-z]{2}")


class Report(NamedTuple):
    """A group's counts as they were reported. A unit is ALLELES, PEOPLE, or None if nothing names it."""

    number: int
    total: int | None
    unit: str | None = None
    total_unit: str | None = None
    homozygotes: int | None = None
    hemizygotes: int | None = None


def unit_of(title: str) -> str | None:
    """Return what a column's title says that it counts.

    >>> [unit_of(title) for title in ("ukbAC", "Allele Number", "Allele carriers", "Cases with an SNV")]
    ['alleles', 'alleles', 'people', None]
    """
    words = " ".join(_WORD.findall(title.replace(" an ", " "))).lower()
    if _PEOPLE_WORDS.search(words) and not re.search(r"\b(ac|an|alleles)\b", words):
        return PEOPLE
    return ALLELES if _ALLELE_WORDS.search(words) else None


def _remarked_count(pattern: re.Pattern[str], text: str) -> int | None:
    found = pattern.search(text)
    return parse_count(found[1] or found[2]) if found else None


def parse_report(text: str, decimal_comma: bool = False) -> Report:
    """Read a cell such as `3/1000`, `AC=32/AN=118698` or `32/118698 alleles (2 hom)`.

    >>> parse_report("32/118698 alleles (2 hom)")
    Report(number=32, total=118698, unit='alleles', total_unit='alleles', homozygotes=2, hemizygotes=None)
    """
    if not _LETTERS.search(text):
        return Report(*parse_carriers(text, decimal_comma))
    counts, remark = re.match(r"([^(\[]*)(.*)", text, re.DOTALL).groups()  # type: ignore[union-attr]
    first, _, second = counts.partition("/")
    # A remark with numbers of its own, as in `3/500 (3/1000 alleles)`, does not name the unit of the counts.
    remarked = None if re.search(r"\d\s*(/|allele|chromosome)", remark) else unit_of(remark)
    unit, total_unit = unit_of(first), unit_of(second)
    unit, total_unit = unit or total_unit or remarked, total_unit or unit or remarked
    number, total = parse_carriers(
        _LABEL.sub("", counts) if ALLELES in (unit, total_unit) else text, decimal_comma
    )
    zygotes = _remarked_count(_HOMOZYGOTES, text), _remarked_count(_HEMIZYGOTES, text)
    return Report(number, total, unit, None if total is None else total_unit, *zygotes)
