"""Tables of labelled variants, read under some rules."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from copy import replace
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from costspace.model.checks import one_of
from costspace.model.display import few_names
from costspace.scores.calls import CALL_NAMES, PredictorCalls, one_named, with_agreements
from costspace.scores.cells import canonical
from costspace.scores.decimals import Array
from costspace.scores.filters import Filter, parse_filter, parse_filters
from costspace.scores.labels import BENIGN, PATHOGENIC, Labels, texts
from costspace.scores.predictors import apply_rules, needed_rules
from costspace.scores.reading.choosing import OTHER_GENES
from costspace.scores.reading.files import VariantFile
from costspace.scores.reading.opening import chosen_columns, open_files, present_rules
from costspace.scores.reading.pooling import Pool, pool
from costspace.scores.reading.requests import Request
from costspace.scores.reading.values import Values
from costspace.scores.reading.word_cells import OwnCalls
from costspace.scores.rule_files import as_rules
from costspace.scores.rules import EXAMPLES, Rule
from costspace.scores.samples import Books, Sample, sample_text
from costspace.scores.scopes import scopes_of
from exactgeom.errors import InputError, option, quoted
from exactgeom.io.reading.cells import key
from exactgeom.io.reading.sources import open_stream
from exactgeom.results import Columns, Result

__all__ = ["Variants", "example_variants", "read_variants"]


@dataclass(frozen=True, eq=False, repr=False)
class Variants(Result):
    """Labelled variants, with each predictor's call on each of them.

    `to_frame()` has a row for each variant that counts, with its class and each predictor's call.

    Attributes
    ----------
    sample : Sample
        Where the variants came from, and how many there are.
    is_pathogenic : array of bool
        The class of each variant.
    predictors : tuple of PredictorCalls
        Each predictor's calls, in the order of the rules.

    Examples
    --------
    >>> example_variants()
    <Variants: 128 pathogenic and 249 benign, called by Alpha, Beta, Gamma, Delta>
    """

    sample: Sample
    is_pathogenic: Array = field(repr=False)
    predictors: tuple[PredictorCalls, ...] = field(repr=False)
    _members: Variants | None = field(default=None, repr=False)
    """Each variant once for each of its groups, with the scores that it has there."""
    _spans: Mapping[str, range] = field(default_factory=dict, repr=False)

    def with_agreements(self, pairs: Iterable[Sequence[str]]) -> Variants:
        """Add, for each pair of names, a predictor that calls only when those two agree."""
        pairs = list(pairs)
        members = self._members and self._members.with_agreements(pairs)
        return replace(self, predictors=with_agreements(self.predictors, pairs), _members=members)

    def groups(self) -> dict[str, Variants]:
        """Split the variants by the column that `read_variants` was given as `by`.

        Returns
        -------
        dict of str to Variants
            Every group, in the order of their names, however small. A variant that names two groups is in both, with
            the scores of its rows in each.

        Examples
        --------
        >>> {name: group.sample.benign for name, group in example_variants(by="gene").groups().items()}
        {'GENE1': 88, 'GENE2': 68, 'GENE3': 93}
        """
        if self.sample.by is None:
            raise InputError(f"these variants have no groups; read them with {option('by', 'COLUMN')}")
        members = self._members or self
        return {
            name: members._group(name, np.arange(span.start, span.stop)) for name, span in self._spans.items()
        }

    def _group(self, name: str, rows: Array) -> Variants:
        is_pathogenic = self.is_pathogenic.take(rows)
        pathogenic = int(np.count_nonzero(is_pathogenic))
        sample = replace(
            self.sample, pathogenic=pathogenic, benign=len(rows) - pathogenic, by=None, group=name
        )
        return Variants(sample, is_pathogenic, tuple(predictor.take(rows) for predictor in self.predictors))

    def __repr__(self) -> str:
        names = few_names([predictor.name for predictor in self.predictors])
        return f"<Variants: {self.sample.pathogenic:,} pathogenic and {self.sample.benign:,} benign, called by {names}>"

    def _summary(self) -> list[str]:
        return sample_text(self.sample).splitlines()

    def _table(self) -> Columns:
        columns = {"label": np.where(self.is_pathogenic, "pathogenic", "benign").tolist()}
        for predictor in self.predictors:
            columns[f"{predictor.name} call"] = np.array(CALL_NAMES, object).take(predictor.calls).tolist()
        return columns


def _gene_filter(genes: tuple[str, ...], gene_column: str | None, by: str | None) -> Filter | None:
    if gene_column is not None and not genes and key(by or "") != "gene":
        raise InputError(
            f"{option('gene_column')} says where to look for genes; add {option('genes', 'GENE')} "
            f"or {option('by', 'gene')}"
        )
    return Filter("genes", "gene", "=", genes) if genes else None


def _books(files: Sequence[VariantFile], found: Pool) -> Books:
    left_out = sum((file.chooser.left_out for file in files), Counter[str]()) + Counter(found.reasons)
    left_out += Counter({"a label that is in neither class": sum(found.labels.values())})
    return Books(
        sum(file.chooser.read for file in files), len(found.is_pathogenic), found.repeats, dict(left_out)
    )


def _unused_values(request: Request) -> tuple[str, ...]:
    conditions = [*request.filters, *request.conditions.values()]
    unused = [f"{one.column}={value}" for one in conditions for value in one.unseen()]
    if request.is_scope_given:
        unused += [
            f"consequence={term}" for one in request.scopes for term in sorted(one.terms - request.terms_seen)
        ]
    return tuple(unused)


def _check_sample(sample: Sample, request: Request) -> None:
    files = ", ".join(sample.files)
    if request.genes and (unseen := request.genes.unseen()):
        raise InputError(f"{files}: no row is in the gene {quoted(unseen[0])}")
    if not (sample.pathogenic and sample.benign):
        losses = [
            line
            for line in sample_text(sample).splitlines()
            if line.startswith(("Alleles", "Left out for", "Values"))
        ]
        sizes = f"{sample.pathogenic:,} variants are pathogenic and {sample.benign:,} benign"
        if not request.is_scope_given and any(one.reason in sample.books.left_out for one in request.scopes):
            losses.append(f"To count every kind of variant, give {option('consequence', 'any')}")
        raise InputError(
            ". ".join([f"{files}: {sizes}; both are needed", *(one.rstrip(".") for one in losses)])
        )


def read_variants(
    paths: object = (),
    label: str | None = None,
    rules: object = None,
    *,
    pathogenic_files: object = (),
    benign_files: object = (),
    filters: str | Iterable[str] = (),
    genes: str | Iterable[str] = (),
    gene_column: str | None = None,
    pathogenic: str | Iterable[str] = (),
    benign: str | Iterable[str] = (),
    leave_out: str | Iterable[str] = (),
    strength: str | int | None = None,
    votes: str | Iterable[str] = (),
    exclude: str | Iterable[str] = (),
    by: str | None = None,
    columns: Mapping[str, str] | None = None,
    sheet: str | None = None,
    consequence: str | Iterable[str] = (),
    conflicts: str | None = None,
) -> Variants:
    """Read labelled variants, and call each of them under each rule.

    Parameters
    ----------
    paths : path, open file or data frame, or several of these
        VCFs or tables, which are pooled. A variant counts once, with each predictor's most damaging score.
    label : str
        The column, or the field of a VCF, that has the labels.
    rules : "clingen", "pejaver2022", "walker2023", table or iterable of Rule
        How each predictor's score becomes a call. A preset uses those of its predictors that every file has.
    pathogenic_files, benign_files : as `paths`
        Files whose variants are all in that class, and need no label.
    filters : str or iterable of str
        Keep only the rows that meet all these conditions, such as "Consequence=missense_variant" or "AF<0.01|.".
    genes : str or iterable of str
        Keep only the rows of these genes.
    gene_column : str, optional
        The header of the column of genes, if it is not a usual one.
    pathogenic, benign, leave_out : str or iterable of str
        What labels other than ClinVar's, 1/0 and 1/-1 mean.
    strength : str or int, optional
        For rules with bands, the least evidence that makes a call, as for `read_rules`.
    votes : str or iterable of str
        Each adds a predictor that calls by a vote, such as "2 of REVEL, CADD, SIFT".
    exclude : str or iterable of str
        Predictors to leave out of the result. They may still vote.
    by : str, optional
        The column by which `Variants.groups` splits the variants.
    columns : mapping of str to str, optional
        The header of a predictor's column, or of label, gene, consequence, chrom, pos, ref, alt or variant.
    sheet : str, optional
        The sheet of a workbook to read.
    consequence : str or iterable of str
        The kinds of variant that count, such as "missense_variant", or "any". A preset brings its own.
    conflicts : {"refuse", "leave-out"}, default "refuse"
        What to do with a variant whose rows are in different classes.

    Returns
    -------
    Variants
        The input of `evaluate`, `tune` and `bootstrap`.

    Examples
    --------
    >>> sample = read_variants(EXAMPLES / "synthetic.csv", "label", [Rule("A", "alpha score", "<0.5")]).sample
    >>> sample.pathogenic, sample.benign, sum(sample.left_out.values())
    (128, 249, 23)
    """
    if rules is None:
        raise InputError(
            f"give {option('rules')}: a table of rules, or the preset clingen, pejaver2022 or walker2023"
        )
    filters, consequence = texts(filters), texts(consequence)
    given = as_rules([*as_rules(rules, strength), *(Rule(vote, vote=vote) for vote in texts(votes))])
    excluded = {one_named([rule.predictor for rule in given], name) for name in texts(exclude)}
    wanted = needed_rules(given, excluded)
    chosen = chosen_columns(columns or {}, given) | ({"gene": gene_column} if gene_column else {})
    one_of(conflicts := conflicts or "refuse", ("refuse", "leave-out"), option("conflicts"))
    request = Request(
        chosen.get("label", label),
        Labels(texts(benign), texts(pathogenic), texts(leave_out)),
        chosen,
        _gene_filter(texts(genes), gene_column, by),
        parse_filters(filters),
        scopes_of(consequence, (rule.scope for rule in wanted)),
        bool(consequence),
        by,
        {rule.when: parse_filter(rule.when) for rule in wanted if rule.when is not None},
        {rule: OwnCalls(rule) for rule in wanted if not (rule.direction or rule.vote)},
    )
    files = open_files(
        {None: paths, PATHOGENIC: pathogenic_files, BENIGN: benign_files}, request, wanted, sheet
    )
    present, absent = present_rules(wanted, files)
    if all(rule.predictor in excluded for rule in present):
        raise InputError(f"{option('exclude')} leaves no predictor")
    found = pool(files, [rule for rule in present if not rule.vote], refuses_conflicts=conflicts == "refuse")
    labels, labels_seen = request.labels, set(map(canonical, request.label_codes))
    books = _books(files, found)
    sample = Sample(
        files=tuple(file.table.grid.file_name for file in files),
        label=request.label,
        labels=labels,
        rules=tuple(present),
        genes=request.genes.values if request.genes else (),
        gene_column=gene_column,
        sheet=sheet,
        pathogenic=int(np.count_nonzero(found.is_pathogenic)),
        benign=int(np.count_nonzero(~found.is_pathogenic)),
        left_out=found.labels,
        other_genes=books.left_out.get(OTHER_GENES, 0),
        unused_labels=tuple(
            one
            for one in (*labels.pathogenic, *labels.benign, *labels.leave_out)
            if canonical(one) not in labels_seen
        ),
        readings=tuple(file.table.reading() for file in files),
        filters=filters,
        repeats=found.repeats,
        absent=absent,
        unused_values=_unused_values(request),
        by=by,
        books=books,
        scope=" and ".join(scope.words for scope in request.scopes) or None,
        unchecked=tuple(file.table.grid.file_name for file in files if file.chooser.is_unchecked),
        unnamed=found.unnamed,
        conflicts=conflicts,
    )
    _check_sample(sample, request)

    def called(values: Mapping[Rule | str, Values]) -> tuple[PredictorCalls, ...]:
        predictors = apply_rules(present, values, request.own_calls)
        return tuple(predictor for predictor in predictors if predictor.name not in excluded)

    if found.members is None:
        return Variants(sample, found.is_pathogenic, called(found.values))
    members = Variants(sample, found.is_pathogenic.take(found.members.variants), called(found.members.values))
    return Variants(sample, found.is_pathogenic, called(found.values), members, found.members.spans)


def example_variants(label: str | None = None, rules: object = None, **choices: Any) -> Variants:
    """Read the shipped table of 400 synthetic variants.

    Parameters
    ----------
    label, rules, **choices
        As for `read_variants`. The defaults are the table's own label and rules.

    Returns
    -------
    Variants

    Examples
    --------
    >>> [predictor.name for predictor in example_variants().predictors]
    ['Alpha', 'Beta', 'Gamma', 'Delta']
    """
    rules = EXAMPLES / "synthetic_rules.tsv" if rules is None else rules
    table = open_stream(EXAMPLES / "synthetic.csv", "synthetic.csv")
    return read_variants(table, label or "label", rules, **choices)
