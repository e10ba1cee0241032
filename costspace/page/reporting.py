"""A report, and how it is worked out from variants, counts or rates."""

# The public signatures here name types that are loaded late, and inspect.signature must still read them.
from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any, cast

from costspace.decisions.choices import rank_predictors
from costspace.decisions.groups import are_variants, by_group
from costspace.inputs import Source, as_study, read_groups
from costspace.model.display import few_names
from costspace.model.ranges import CostRanges, are_ranges
from costspace.model.studies import Study, reading_lines
from costspace.model.wording import caution_lines, listed
from costspace.page.findings import Findings
from costspace.page.rendering import render
from costspace.partitions.partition import Partition, partition
from exactgeom.errors import InputError, option
from exactgeom.io.destinations import OutputPath, open_output
from exactgeom.io.numbers import Number
from exactgeom.results import Columns, Result

if TYPE_CHECKING:  # These load numpy and the table reader, which a report on a few rates does not need.
    from costspace.scores.variants import Variants

__all__ = ["Report", "report", "report_on_partition"]


class Report(Findings, Result):
    """Everything on the page of `costspace report`. `save` writes that page.

    `to_frame()` has the shares, of each group if there are groups.

    Attributes
    ----------
    partition : Partition or None
        The map of all the data. A long table of groups has none.
    ranking : Ranking or None
        The ranking of all the data, if one set of costs was given.
    evaluation : Evaluation or None
        The rules, rates and bands on all the variants, if the report is from variants.
    groups : Groups or None
        Each group's partition.
    group_rankings : Groups or None
        Each group's ranking, if one set of costs was given.
    sources : tuple of str
        Sentences on where the data came from, and on what was left out.

    Examples
    --------
    >>> from costspace import example
    >>> report(example("pejaver"), costs="100,10,1").answer[0]
    "Use no predictor: 'No call' costs 1, which is cheaper than all of them."
    """

    def to_html(self) -> str:
        """Write the page.

        Returns
        -------
        str
            A whole HTML document, which loads nothing else.
        """
        return render(self)

    def save(self, path: OutputPath) -> None:
        """Write the page to a file.

        Parameters
        ----------
        path : path
            The file, whose name should end in .html.
        """
        page = self.to_html()
        with open_output(path) as stream:
            stream.write(page)

    def __repr__(self) -> str:
        return f"<Report: {few_names(self.answer[:1])}>"

    def _summary(self) -> list[str]:
        return [*self.answer, *caution_lines(self.cautions), "save('report.html') writes the page."]

    def _table(self) -> Columns:
        shares = self.groups or self.partition
        return shares._table() if shares else {}


def _study_sources(study: Study) -> tuple[str, ...]:
    return *study.credit, *reading_lines(study.reading), *(f"Note: {note}" for note in study.notes)


def report_on_partition(result: Partition, study: Study) -> Report:
    """Make the report of a study whose partition is already known."""
    return Report(result, sources=_study_sources(study))


class _Question:
    """The settings of a report. One set of costs gives a ranking, where ranges narrow the map."""

    def __init__(self, costs: CostRanges | None, **settings: Any) -> None:
        self.has_one_scenario = costs is not None and not are_ranges(costs)
        self.for_ranking = {**settings, "costs": costs}
        self.for_map = settings if self.has_one_scenario else self.for_ranking

    def of_study(self, study: Study) -> Report:
        ranking = rank_predictors(study, **self.for_ranking) if self.has_one_scenario else None
        return replace(report_on_partition(partition(study, **self.for_map), study), ranking=ranking)

    def with_groups(self, whole: Report, source: object) -> Report:
        rankings = by_group(rank_predictors, source, **self.for_ranking) if self.has_one_scenario else None
        return replace(whole, groups=by_group(partition, source, **self.for_map), group_rankings=rankings)

    def of_variants(self, variants: Variants) -> Report:
        from costspace.scores.evaluation import evaluate, notes
        from costspace.scores.samples import sample_text

        if silent := [rule.predictor for rule in variants.sample.rules if not rule.has_sides]:
            raise InputError(f"with no thresholds, {listed(silent)} makes no calls to price; tune finds some")
        # The page gives rates only for all the variants, so thousands of small groups need not be evaluated.
        evaluation = evaluate(replace(variants, sample=replace(variants.sample, by=None)))
        sources = *sample_text(evaluation.sample).splitlines(), *notes(evaluation)
        whole = replace(self.of_study(evaluation.study), evaluation=evaluation, sources=sources)
        return whole if variants.sample.by is None else self.with_groups(whole, variants)

    def of_studies(self, studies: Mapping[str, Source]) -> Report:
        result = self.with_groups(Report(None), studies)
        if not (result.groups and result.groups.winners):
            raise InputError("every group is too small to judge, so there is nothing to report")
        return replace(result, sources=result.groups.source)


def report(
    source: Variants | Source | Mapping[str, Source],
    *,
    costs: CostRanges | None = None,
    rho: Number | None = None,
    model: str | None = None,
    baselines: bool = False,
    where: str | Iterable[str] = (),
    coverage: str | None = None,
    by: str | None = None,
    notes: str | Iterable[str] = (),
) -> Report:
    """Work out a report that says which predictor to use, under which conditions, and on what evidence.

    Parameters
    ----------
    source : Variants, Study, iterable of Predictor, path, open file, data frame or mapping
        Labelled variants from `read_variants`, with groups if they were read with `by`; anything that `partition`
        takes; or the study of each group.
    costs : sequence of numbers, or str, optional
        One set of costs such as "100,10,1", for which the report answers; or ranges, as for `partition`.
    rho, model, baselines, where, coverage
        As for `partition`.
    by : str, optional
        The header of the column of groups, if the source is a long table of counts.
    notes : str or iterable of str
        Your own words on where the data came from, which open the page's sources.

    Returns
    -------
    Report
        Its `save` writes the page.

    References
    ----------
    Aguirre et al. 2023, Int. J. Mol. Sci. 24(14):11872, doi:10.3390/ijms241411872.

    Examples
    --------
    >>> from costspace import Predictor
    >>> result = report([Predictor("A", 0.5, 1, 0.6), Predictor("B", 1, 0.6, 0.5)], costs=(10, 5, 2))
    >>> result.answer[0], result.to_html()[:15]
    ('Cheapest predictor: B', '<!doctype html>')
    """
    # Each is read more than once, so it may not stay an iterator.
    costs = tuple(costs) if isinstance(costs, Iterator) else costs
    constraints = where if isinstance(where, str) else tuple(where)
    question = _Question(
        costs, rho=rho, model=model, baselines=baselines, where=constraints, coverage=coverage
    )
    if are_variants(source):
        if by is not None:
            raise InputError(f"for variants, give {option('by')} to read_variants")
        result = question.of_variants(cast("Variants", source))
    elif isinstance(source, Mapping):
        result = question.of_studies(source)
    elif by is not None:
        result = question.of_studies(read_groups(source, by))
    else:
        result = question.of_study(as_study(source))
    own_words = (notes,) if isinstance(notes, str) else tuple(notes)
    return replace(result, sources=(*own_words, *result.sources))
