"""The cases or the controls of a study: from counts as they were reported to carriers among people.

`to_people` is the one way there, for a calculation and for a table alike.
"""

from typing import NamedTuple

from exactgeom.errors import InputError, option, quoted
from exactgeom.io.numbers import parse_count
from ps4.cohorts.reports import ALLELES, PEOPLE, Report

__all__ = ["PLINK_ALLELE_TESTS", "SEXES", "Given", "Group", "check_sex", "from_plink", "to_people"]

PLINK_ALLELE_TESTS = ("TREND", "ALLELIC")
SEXES = ("male", "female", "both")
_NOT_AUTOSOMES = ("X", "Y", "M")


class Group(NamedTuple):
    """The carriers among some people.

    If they were not given as such, `note` says how they were worked out, and `typed` has the two numbers that were.
    """

    carriers: int
    people: int
    note: str = ""
    typed: tuple[int, int] | None = None


class Given(NamedTuple):
    """What options, titles or other cells say of a group, apart from its own count."""

    unit: str | None = None
    total_unit: str | None = None
    total: int | None = None
    homozygotes: int | None = None
    hemizygotes: int | None = None
    people: int | None = None
    is_heterozygotes: bool = False
    """Whether the count leaves out the homozygotes and the hemizygotes."""


def check_sex(sex: str | None) -> str | None:
    if sex is not None and str(sex).lower() not in SEXES:
        raise InputError(f"{option('sex')} is {quoted(str(sex))} but must be male, female or both")
    return sex and sex.lower()


def _option(group: str, what: str) -> str:
    return option(f"{group.removesuffix('s')}_{what}")


def _agreed(what: str, in_cell: int | None, apart: int | None) -> int | None:
    if in_cell is not None and apart not in (None, in_cell):
        raise InputError(f"the {what} here is {in_cell:,}, but it is also given as {apart:,}")
    return apart if in_cell is None else in_cell


def _completed(group: str, report: Report, given: Given) -> Report:
    """The report with all that is given apart. The two may not disagree."""
    if {ALLELES, PEOPLE} in ({report.unit, given.unit}, {report.total_unit, given.total_unit}):
        raise InputError(
            "the counts, and their title or the options, disagree on whether they are alleles or people"
        )
    total = _agreed("total", report.total, given.total)
    total_unit = report.total_unit or given.total_unit
    unit = report.unit or given.unit or total_unit
    if total is None and given.people is None:
        raise InputError(f"'{report.number}' has no total; write carriers/total, as in 10/10000")
    if unit == ALLELES and total_unit is None and total is not None:
        raise InputError(
            f"it counts alleles, but its total does not say; give {_option(group, 'alleles')} if that is AN"
        )
    if given.homozygotes is not None and unit != ALLELES and not given.is_heterozygotes:
        raise InputError(
            f"{_option(group, 'homozygotes')} needs {_option(group, 'alleles')}, if these are alleles"
        )
    homozygotes = _agreed("number of homozygotes", report.homozygotes, given.homozygotes)
    hemizygotes = _agreed("number of hemizygotes", report.hemizygotes, given.hemizygotes)
    return Report(report.number, total, unit, total_unit, homozygotes, hemizygotes)


def _check_alleles(group: str, report: Report) -> None:
    alleles, total, _, total_unit, homozygotes, hemizygotes = report
    if total_unit == ALLELES and total is not None and alleles > total:
        raise InputError(f"the AC of the {group} ({alleles:,}) is above their AN ({total:,})")
    if 2 * (homozygotes or 0) + (hemizygotes or 0) > alleles:
        zygotes = {"homozygotes": homozygotes, "hemizygotes": hemizygotes}
        who = " and ".join(f"{number:,} {name}" for name, number in zygotes.items() if number)
        raise InputError(f"{who} need more than the {alleles:,} alleles counted")


def _carriers_of_alleles(report: Report, chromosome: str | None, sex: str | None) -> tuple[int, str]:
    """A homozygote has two of the alleles, and any other carrier has one. On X, the males are the hemizygotes."""
    alleles, homozygotes, hemizygotes = report.number, report.homozygotes, report.hemizygotes
    if sex == "female" and chromosome == "Y":
        raise InputError(f"the variant is on chromosome Y, but {option('sex')} is female")
    if sex in ("male", "female") and chromosome != "Y":
        if hemizygotes is None:
            raise InputError(
                f"the {sex} carriers cannot be told without the hemizygotes, as in 9/1500 alleles (3 hemi)"
            )
        if sex == "male":
            return hemizygotes, f"of AC {alleles:,}, the hemizygotes are {hemizygotes:,} males carrying"
        carriers = alleles - hemizygotes - (homozygotes or 0)
        others = f"{hemizygotes:,} hemizygous and {homozygotes or 0:,} homozygous"
        return carriers, f"AC {alleles:,} less {others} is {carriers:,} females carrying"
    if homozygotes is None:
        return alleles, f"AC {alleles:,} is {alleles:,} carrying, if none is homozygous"
    return (
        alleles - homozygotes,
        f"AC {alleles:,} less {homozygotes:,} homozygous is {alleles - homozygotes:,} carrying",
    )


def _people(
    group: str, report: Report, people: int | None, chromosome: str | None, sex: str | None
) -> tuple[int, str]:
    alleles = report.total if report.total_unit == ALLELES else None
    if alleles is None:
        people = report.total if people is None else people
        assert people is not None  # `_completed` has refused a group that has no total.
        return people, f"{people:,} people, as given"
    if people is not None:
        if alleles > 2 * people and sex in (None, "both"):
            raise InputError(f"{people:,} people cannot have an AN of {alleles:,}")
        if alleles < (2 * people if sex == "female" else people) and chromosome != "Y":
            raise InputError(
                f"an AN of {alleles:,} shows that fewer than the {people:,} people were tested here"
            )
        return people, f"{people:,} {f'{sex}s' if sex in ('male', 'female') else 'people'}"
    if chromosome in _NOT_AUTOSOMES or report.hemizygotes:
        where = (
            f"on chromosome {chromosome}" if chromosome in _NOT_AUTOSOMES else "where there are hemizygotes"
        )
        raise InputError(
            f"{where}, the number of {group} cannot be had from AN; give it with {_option(group, 'people')}"
        )
    condition = "" if chromosome else " if the variant is on an autosome"
    return alleles // 2, f"AN {alleles:,} is {alleles // 2:,} people{condition}"


def _sex_of_carriers(group: str, report: Report, chromosome: str | None, sex: str | None) -> str | None:
    """The sex whose carriers must be picked out of the alleles. The cases are all of it, but the controls are not."""
    is_sex_linked = chromosome in ("X", "Y") if chromosome else bool(report.hemizygotes)
    if group == "cases" or not is_sex_linked:
        return None
    if sex is None and report.hemizygotes and chromosome != "Y":
        raise InputError(
            f"where there are hemizygotes, the controls must be of the cases' sex; give {option('sex')} "
            "(male, female or both)"
        )
    return sex


def to_people(
    group: str, report: Report, given: Given, chromosome: str | None = None, sex: str | None = None
) -> Group | None:
    """Turn a report on the "cases" or the "controls" into carriers among people, or None if nobody was tested.

    On an autosome, carriers are AC less the homozygotes, and people are AN/2, rounded down. Elsewhere the number
    of people must be given.

    >>> from ps4.cohorts.reports import parse_report
    >>> print(to_people("controls", parse_report("32/118699 alleles (2 hom)"), Given(), "7").note)
    Controls: AC 32 less 2 homozygous is 30 carrying; AN 118,699 is 59,349 people.
    """
    if report.number == 0 and (given.total if report.total is None else report.total) == 0:
        return None
    report = _completed(group, report, given)
    if report.unit == ALLELES:
        _check_alleles(group, report)
        sex = _sex_of_carriers(group, report, chromosome, sex)
        carriers, how_carriers = _carriers_of_alleles(report, chromosome, sex)
    elif given.is_heterozygotes:
        others = (report.homozygotes or 0) + (report.hemizygotes or 0)
        carriers, sex = report.number + others, None
        how_carriers = f"{report.number:,} heterozygous and {others:,} homozygous or hemizygous"
    else:
        carriers, how_carriers, sex = report.number, f"{report.number:,} carrying", None
    people, how_people = _people(group, report, given.people, chromosome, sex)
    if ALLELES not in (report.unit, report.total_unit) and not given.is_heterozygotes:
        return Group(carriers, people)
    if carriers > people and report.unit == ALLELES and report.homozygotes is None:
        remedy = _option(group, "homozygotes")
        raise InputError(
            f"{carriers:,} alleles among {people:,} {group} need homozygotes; give them with {remedy}"
        )
    note = f"{group.capitalize()}: {how_carriers}; {how_people}."
    return Group(carriers, people, note, (report.number, report.total or people))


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
