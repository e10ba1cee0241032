"""One result for each gene, panel or other group."""

from collections.abc import Callable, Mapping
from copy import replace
from dataclasses import dataclass, field
from functools import cached_property
from inspect import signature
from typing import Any

from costspace.inputs import Source, as_study, read_groups
from costspace.model.checks import MAX_GROUPS
from costspace.model.display import few_names
from costspace.model.sample_sizes import FEW_PER_CLASS, MIN_PER_CLASS, ClassSizes
from costspace.model.studies import reading_lines
from costspace.model.verdicts import Verdict
from costspace.model.wording import caution_lines, listed
from exactgeom.errors import InputError, check_whole, option
from exactgeom.results import Columns, Result
from exactgeom.runtime.progress import Progress

__all__ = ["GROUP_FIELDS", "Group", "Groups", "are_variants", "by_group"]

GROUP_FIELDS = ("group", "group_pathogenic", "group_benign", "not_judged")
"""The columns that come before those of each group's own table."""


@dataclass(frozen=True)
class Group:
    """The result for one group, or why it has none.

    Attributes
    ----------
    name : str
        The group's name.
    pathogenic, benign : int or None
        The number of its variants in each class, or None if only rates are known.
    result : Partition, Ranking or the like, or None
        What the function gave, or None if the group is not judged.
    not_judged : str or None
        Why it is not.
    """

    name: str
    pathogenic: int | None
    benign: int | None
    result: Any
    not_judged: str | None = None

    @cached_property
    def verdict(self) -> Verdict | None:
        """Who wins in this group, in brief."""
        return None if self.result is None else self.result._verdict()

    @property
    def is_small(self) -> bool:
        """Whether a class has so few variants that chance may have chosen the winner."""
        return any(size is not None and size < FEW_PER_CLASS for size in (self.pathogenic, self.benign))

    @property
    def is_too_small(self) -> bool:
        """Whether a class has too few variants for the group to be judged."""
        return any(size is not None and size < MIN_PER_CLASS for size in (self.pathogenic, self.benign))

    def cells(self) -> tuple[str, int | None, int | None, str | None]:
        """Give the values of GROUP_FIELDS."""
        return self.name, self.pathogenic, self.benign, self.not_judged


@dataclass(frozen=True, repr=False)
class Groups(Result):
    """A result for each group. `groups["ATM"]` is that of one, or None if it is not judged.

    `to_frame()` has the rows of every group's own frame, after the group's name and size. A group that is not
    judged has one row, which says why.

    Attributes
    ----------
    groups : tuple of Group
        In the order of the source.
    source : tuple of str
        Sentences on what was read.

    Examples
    --------
    >>> from costspace import Predictor, partition
    >>> by_group(partition, {"ATM": [Predictor("A", 0.9, 0.8)], "NF1": [Predictor.from_counts("A", (2, 1, 50, 3))]})
    <Groups: ATM A, NF1 not judged>
    """

    groups: tuple[Group, ...]
    source: tuple[str, ...] = field(default=(), compare=False)
    origin: Any = field(default=None, compare=False)
    """The `Reading` of the table, or the `Sample` of all the variants, if there is one."""

    def __getitem__(self, name: str) -> Any:
        return {group.name: group.result for group in self.groups}[name]

    @property
    def winners(self) -> dict[str, tuple[str, ...]]:
        """The predictors that lead in each group that is judged."""
        return {group.name: group.verdict.winners for group in self.groups if group.verdict}

    @property
    def surest_first(self) -> list[Group]:
        """The groups as reports list them: large ones, small ones, and last those that are not judged."""
        return sorted(self.groups, key=lambda group: (group.result is None, group.is_small))

    @property
    def settings_lines(self) -> list[str]:
        """The settings in words. They are those of the first group that is judged."""
        return next((group.verdict.settings.splitlines() for group in self.groups if group.verdict), [])

    @cached_property
    def cautions(self) -> tuple[str, ...]:
        """Sentences on the small groups, the cautions that every group has, and those on each group's winners."""
        judged = [group for group in self.groups if group.verdict]
        own = [group.result.cautions for group in judged]
        cautions = [
            caution for first in own[:1] for caution in first if all(caution in other for other in own)
        ]
        having: dict[str, list[str]] = {}
        for group, its_own in zip(judged, own, strict=True):
            on_winners = group.verdict.cautions if group.verdict else None
            for caution in its_own if on_winners is None else on_winners:
                having.setdefault(caution, []).append(group.name)
        cautions += [
            f"In {listed(names, most=8)}: {one}" for one, names in having.items() if one not in cautions
        ]
        if small := [group.name for group in judged if group.is_small]:
            cautions.insert(
                0,
                f"With under {FEW_PER_CLASS} variants in a class, "
                f"chance may have chosen the winner in {listed(small)}.",
            )
        if any(group.pathogenic is None for group in judged):
            cautions.insert(0, "Rates do not show how large a group is, so some may be too small to judge.")
        return tuple(cautions)

    def __repr__(self) -> str:
        leads = [
            f"{one.name} {' = '.join(one.verdict.winners) if one.verdict else 'not judged'}"
            for one in self.groups
        ]
        return f"<Groups: {few_names(leads)}>"

    def _summary(self) -> list[str]:
        return [*self.source, *self.settings_lines, *caution_lines(self.cautions)]

    def _table(self) -> Columns:
        tables: list[Columns] = [
            {} if group.result is None else group.result._table() for group in self.groups
        ]
        titles = [*GROUP_FIELDS, *max(tables, key=len)]
        rows = [
            (*group.cells(), *row)
            for group, table in zip(self.groups, tables, strict=True)
            for row in (
                zip(*table.values(), strict=True) if table else [[None] * (len(titles) - len(GROUP_FIELDS))]
            )
        ]
        return dict(zip(titles, zip(*rows, strict=True), strict=True))


def are_variants(source: object) -> bool:
    """Tell `Variants` from the rest without importing them, which would load numpy for a small table."""
    return hasattr(type(source), "groups") and hasattr(source, "is_pathogenic")


def _judged(function: Callable[..., Result], name: str, data: Any, settings: Mapping[str, Any]) -> Group:
    """Run the function on one group's variants or study, unless the group is too small."""
    has_variants = are_variants(data)
    data = data if has_variants else as_study(data)
    sizes = (
        ClassSizes(data.sample.pathogenic, data.sample.benign) if has_variants else ClassSizes.of_study(data)
    )
    pathogenic, benign = sizes or (None, None)
    group = Group(
        name, pathogenic, benign, None, f"too small to judge: under {MIN_PER_CLASS} variants in a class"
    )
    if group.is_too_small:
        return group
    if has_variants and "variants" not in signature(function).parameters:
        from costspace.scores.evaluation import evaluate

        data = evaluate(data).study
    try:
        return replace(group, result=function(data, **settings), not_judged=None)
    except InputError as error:
        return replace(group, not_judged=str(error))


def by_group(
    function: Callable[..., Result],
    source: Mapping[str, Source] | object,
    by: str | None = None,
    *,
    progress: Progress = None,
    **settings: Any,
) -> Groups:
    """Give a result for each gene, panel or other group. One with under 10 variants in a class is not judged.

    Parameters
    ----------
    function : callable
        `partition`, `best`, `bootstrap`, `tune`, or one of the functions that those stand for.
    source : Variants, mapping, path, open file or data frame
        Variants that were read with `by`; the study or the variants of each group, as from `read_groups`; or a
        long table of counts.
    by : str, optional
        The header of the long table's column of groups.
    progress : callable, optional
        Is called with the number of groups done and the total.
    **settings
        The function's other arguments, by name.

    Returns
    -------
    Groups

    Examples
    --------
    >>> from costspace import best, example_variants
    >>> sorted(by_group(best, example_variants(by="gene"), costs="10,5,1").winners)
    ['GENE1', 'GENE2', 'GENE3']
    """
    lines: list[str] = []
    origin = None
    if are_variants(source):
        from costspace.scores.samples import sample_text

        variants: Any = source
        parts, origin, lines = variants.groups(), variants.sample, sample_text(variants.sample).splitlines()
    elif isinstance(source, Mapping) or by is not None:
        parts = source if isinstance(source, Mapping) else read_groups(source, str(by))
        origin = getattr(next(iter(parts.values()), None), "reading", None)
        lines = reading_lines(origin)
    else:
        raise InputError(f"say which column names the groups, with {option('by')}")
    check_whole("the number of groups", len(parts), 1, MAX_GROUPS)
    groups = []
    for name, data in parts.items():
        groups.append(_judged(function, str(name), data, settings))
        if progress:
            progress(len(groups), len(parts))
    tried = [one for one in groups if not one.is_too_small]
    if tried and all(
        one.result is None for one in tried
    ):  # The fault is then in the settings, or in every group.
        raise InputError(tried[0].not_judged)
    if any(one.result is not None and not hasattr(one.result, "_verdict") for one in groups):
        raise InputError("give partition, best, bootstrap or tune as the function")
    return Groups(tuple(groups), tuple(lines), origin)
