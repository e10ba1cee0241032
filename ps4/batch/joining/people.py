"""A listed variant's carriers and people, in the patients' ancestry and sex."""

from collections import Counter
from collections.abc import Sequence

from exactgeom.errors import InputError, at, option
from ps4.batch.cells import read_count, read_group
from ps4.batch.columns import InputColumn
from ps4.batch.joining.sources import ControlRow, ControlSource
from ps4.batch.settings import Settings
from ps4.cohorts.groups import Group
from ps4.likelihood.inputs import check_group, count

__all__ = ["People"]

_ALLELES_THAT_SHOW_THE_SEXES = 10_000
"""Among so many alleles, the hemizygotes' share is close to the males' share of the chromosomes."""


def _typed_people(settings: Settings) -> int | None:
    for field in ("control_people", "total_controls"):
        for text in getattr(settings, field):
            if text.strip()[:1].isdigit():
                with at(option(field)):
                    check_group("controls", 0, count(text))
                    return count(text)
    return None


def _number(row: ControlRow, column: InputColumn | int | None) -> int | None:
    with at(row.place):
        return read_count(row.cells, column, row.source.table.decimal_comma)  # type: ignore[arg-type]


class People:
    """How the rows of the controls become groups of people.

    Attributes
    ----------
    typed : int or None
        The number of controls that the user gave. It stands for the people where a table cannot give them.
    """

    def __init__(self, rows: Sequence[ControlRow], settings: Settings) -> None:
        self.typed, self._sex = _typed_people(settings), settings.sex
        self._best_covered: Counter[ControlSource] = Counter()
        self._with_hemizygotes = {
            row.source
            for row in rows
            if row.chromosome is None
            and any(_number(row, columns.group.hemizygotes) for columns in row.source.counts.values())
        }
        sex_linked = [row for row in rows if self.chromosome(row) in ("X", "Y")]
        if sex_linked and self._sex is None:
            raise InputError(
                f"{sex_linked[0].source.table.name}: on chromosome {sex_linked[0].chromosome or 'X'}, the controls "
                f"must be of the patients' sex; give {option('sex')} (male, female or both), and the controls of "
                f"that sex with {option('total_controls')}"
            )
        for source in dict.fromkeys(row.source for row in rows):
            own = [row for row in sex_linked if row.source is source]
            self._check_source(source, own)

    def chromosome(self, row: ControlRow) -> str | None:
        """A row's chromosome, which is XY where X and Y share it. Hemizygotes show a table to be of X."""
        if row.is_pseudoautosomal:
            return "XY"
        return row.chromosome or ("X" if row.source in self._with_hemizygotes else None)

    def _check_source(self, source: ControlSource, sex_linked: Sequence[ControlRow]) -> None:
        """Refuse a table that needs a number of people and has none, or has one that its alleles contradict."""
        group, males = next(iter(source.counts.values()))
        name = source.table.name
        needs_typed = bool(sex_linked and group.is_converted and not males) or (
            group.is_converted and not group.total
        )
        if not needs_typed or group.people is not None:
            return
        if len(source.counts) > 1:
            raise InputError(
                f"{name}: it does not give the people of each ancestry here; split your table by ancestry, and "
                f"give each part its own {option('population')} and {option('total_controls')}"
            )
        if self.typed is None:
            whose = (
                "of the patients' ancestry and sex, as AN does not give them here" if sex_linked else "in all"
            )
            raise InputError(f"{name}: give {option('total_controls')} the number of controls {whose}")
        if not (sex_linked and group.total):
            return
        most = self._best_covered[source] = max(_number(row, group.total) or 0 for row in sex_linked)
        alleles = sum(_number(row, group.column) or 0 for row in sex_linked)
        possible = most // 2 if self._sex == "female" else most
        if group.hemizygotes and alleles >= _ALLELES_THAT_SHOW_THE_SEXES:
            men = most * sum(_number(row, group.hemizygotes) or 0 for row in sex_linked) // alleles
            estimate = {"male": men, "female": (most - men) // 2}.get(str(self._sex), (most + men) // 2)
            possible = min(possible, estimate)
        if 4 * self.typed > 5 * possible:  # No site is called in everybody, and the sexes are only estimated.
            raise InputError(
                f"{option('total_controls')} is {self.typed:,}, but the alleles of {name} show no more than about "
                f"{possible:,} such people; give the controls of this ancestry and sex, and not their alleles"
            )

    def _of_the_sex(self, row: ControlRow, ancestry: str) -> int | None:
        """The controls of the patients' sex who were tested at a site on X or Y."""
        group, males = row.source.counts[ancestry]
        alleles = _number(row, group.total)
        if males:
            men = _number(row, males[1])
            if alleles is None or men is None:
                return 0
            return {"male": men, "female": (alleles - men) // 2}.get(str(self._sex), (alleles + men) // 2)
        if alleles is None or self.typed is None:
            return self.typed
        # The number that is given holds at a well covered site. Elsewhere it falls with AN.
        most = self._best_covered[row.source]
        people = self.typed if 10 * alleles >= 9 * most else self.typed * alleles // most
        return min(people, alleles // 2 if self._sex == "female" else alleles)

    def at(self, row: ControlRow, ancestry: str) -> Group | InputColumn:
        """The carriers of a row's variant among the people who were tested there, or else the column that is blank."""
        if ancestry not in row.source.counts:
            raise row.source.no_such_group(ancestry)
        group, males = row.source.counts[ancestry]
        chromosome = self.chromosome(row)
        if chromosome in ("X", "Y") and group.is_converted and group.people is None:
            if (people := self._of_the_sex(row, ancestry)) == 0:
                return group.column
            group = group._replace(people=people, hemizygotes=males[0] if males else group.hemizygotes)
        if group.people is None and (chromosome == "M" or group.total is None) and self.typed:
            if group.is_converted:
                group = group._replace(people=self.typed)
            elif "/" not in row.cells[group.column.number]:
                group = group._replace(total=self.typed)
        with at(row.place):
            return read_group(row.cells, group, row.source.table.decimal_comma, lambda: chromosome, self._sex)  # type: ignore[arg-type]
