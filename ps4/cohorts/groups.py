"""The cases or the controls of a study: from counts of alleles or genotypes to carriers among people."""

import re
from typing import NamedTuple

from exactgeom.errors import InputError, option, quoted
from exactgeom.io.numbers import parse_count
from ps4.likelihood.inputs import parse_carriers

__all__ = [
    "ALLELES",
    "PEOPLE",
    "PLINK_ALLELE_TESTS",
    "Group",
    "Report",
    "from_plink",
    "parse_report",
    "to_people",
    "unit_of",
]

ALLELES, PEOPLE = "alleles", "people"
PLINK_ALLELE_TESTS = ("TREND", "ALLELIC")

_WORD = re.compile(r"ExAC|gnomAD|[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_ALLELE_WORDS = re.compile(r"\b(ac|an|alleles|chromosomes|allele ?(count|num|number|total)s?)\b")
_PEOPLE_WORDS = re.compile(r"\b(carriers?|people|persons|individuals|patients|probands|samples|subjects)\b")
_LABEL = re.compile(r"\b(?:AC|AN)(?:\s*[=:]|(?![a-z]))|\b(?:alleles?|chromosomes)\b", re.IGNORECASE)
_ZYGOTES = r"(?<![\d.])(\d[\d,]*)\s*{0}\w*|\bn?{0}\w*\s*[=:]?\s*(\d+(?:,\d{{3}})*)"
_HOMOZYGOTES = re.compile(_ZYGOTES.format("hom"), re.IGNORECASE)
_HEMIZYGOTES = re.compile(_ZYGOTES.format("hemi"), re.IGNORECASE)
_LETTERS = re.compile("[A-Za-z]{2}")
_NOT_AUTOSOMES = ("X", "Y", "M")


class Group(NamedTuple):
    """The carriers among some people. `note` says how they were worked out, if they were not given as such."""

    carriers: int
    people: int
    note: str = ""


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


def _carriers(report: Report) -> tuple[int, str]:
    """A homozygote has two of the alleles, and any other carrier has one."""
    if report.unit != ALLELES:
        return report.number, f"{report.number:,} carrying"
    if report.homozygotes is None:
        return report.number, f"AC {report.number:,} is {report.number:,} carrying, if none is homozygous"
    if 2 * report.homozygotes > report.number:
        raise InputError(
            f"{report.homozygotes:,} homozygotes need more than the {report.number:,} alleles counted"
        )
    carriers = report.number - report.homozygotes
    return carriers, f"AC {report.number:,} less {report.homozygotes:,} homozygous is {carriers:,} carrying"


def _people(group: str, report: Report, people: int | None, chromosome: str | None) -> tuple[int, str]:
    alleles = report.total if report.total_unit == ALLELES else None
    if people is None and alleles is None:
        assert report.total is not None  # A caller has refused a group that has no total.
        people = report.total
    if people is not None:
        if alleles is not None and alleles > 2 * people:
            raise InputError(f"{people:,} people cannot have an AN of {alleles:,}")
        if alleles is not None and alleles < people and chromosome != "Y":
            raise InputError(
                f"an AN of {alleles:,} shows that fewer than the {people:,} people were tested here"
            )
        return people, f"{people:,} people, as given"
    if chromosome in _NOT_AUTOSOMES or report.hemizygotes:
        where = (
            f"on chromosome {chromosome}" if chromosome in _NOT_AUTOSOMES else "where there are hemizygotes"
        )
        remedy = option(f"{group.removesuffix('s')}_people")
        raise InputError(f"{where}, the number of {group} cannot be had from AN; give it with {remedy}")
    assert alleles is not None
    condition = "" if chromosome else " if the variant is on an autosome"
    return alleles // 2, f"AN {alleles:,} is {alleles // 2:,} people{condition}"


def to_people(group: str, report: Report, people: int | None = None, chromosome: str | None = None) -> Group:
    """Turn a report on the "cases" or the "controls" into carriers among people.

    On an autosome, carriers are AC less the homozygotes, and people are AN/2, rounded down. Elsewhere the number
    of `people` must be given.

    >>> print(to_people("controls", parse_report("32/118699 alleles (2 hom)"), chromosome="7").note)
    Controls: AC 32 less 2 homozygous is 30 carrying; AN 118,699 is 59,349 people.
    """
    if (
        report.unit == report.total_unit == ALLELES
        and report.total is not None
        and report.number > report.total
    ):
        raise InputError(f"the AC of the {group} ({report.number:,}) is above their AN ({report.total:,})")
    carriers, how_carriers = _carriers(report)
    size, how_people = _people(group, report, people, chromosome)
    if ALLELES not in (report.unit, report.total_unit):
        return Group(carriers, size)
    if carriers > size and report.unit == ALLELES and report.homozygotes is None:
        remedy = option(f"{group.removesuffix('s')}_homozygotes")
        raise InputError(
            f"{carriers:,} alleles among {size:,} {group} need homozygotes; give them with {remedy}"
        )
    return Group(carriers, size, f"{group.capitalize()}: {how_carriers}; {how_people}.")


def from_plink(group: str, test: str, cell: str) -> Group:
    """Read AFF or UNAFF of a PLINK .model file, where the parts of a cell add up to the total.

    >>> from_plink("cases", "GENO", "10/5/15")[:2], from_plink("cases", "REC", "10/20")[:2]
    ((15, 30), (10, 30))
    """
    parts = [parse_count(part) for part in cell.split("/")]
    if test not in ("GENO", "DOM", "REC") or len(parts) != (3 if test == "GENO" else 2):
        raise InputError(f"{quoted(cell)} under the test {quoted(test)} is not a count of PLINK's .model")
    counted, total = sum(parts[:-1]), sum(parts)
    who = "have two copies of A1" if test == "REC" else "carry A1"
    return Group(counted, total, f"{group.capitalize()}: {counted:,} of {total:,} {who}.")
