"""Tables of labelled variants, read under some rules."""

import os
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from costspace.model.display import few_names
from costspace.scores.calls import CALL_NAMES, PredictorCalls, calls_from_scores, calls_from_words, read_calls
from costspace.scores.cells import canonical, entries
from costspace.scores.labels import LEFT_OUT, PATHOGENIC, Labels, texts
from costspace.scores.ranks import read_scores
from costspace.scores.rules import EXAMPLES, Rule, as_rules
from costspace.scores.samples import Sample, sample_text
from exactgeom.errors import InputError, option, quoted
from exactgeom.io.columns import Array, Column, read_columns
from exactgeom.io.files import FilePath
from exactgeom.io.grids import unused_sheet
from exactgeom.io.tables import cell_text, read_table
from exactgeom.results import Columns, Result

__all__ = ["Variants", "example_variants", "read_variants"]

_GENE_HEADERS = ("symbol", "gene symbol", "hugo symbol", "gene name", "gene.refGene", "gene")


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


def _classes(column: Column, labels: Labels) -> Array:
    """The class of each of the column's texts."""
    found, errors = [], {}
    for code, text in enumerate(column.texts.tolist()):
        try:
            found.append(labels.classify(text))
        except InputError as error:
            errors[code] = error
            if len(errors) > 1000:  # Not a column of labels: any of them shows the fault.
                break
    if errors:
        raise column.error(errors)
    try:
        labels.check_together(column.texts.tolist())
    except InputError as error:
        raise column.table.error(column.table.header_line, column.position, error) from None
    return np.array(found, np.int8)


def _in_genes(column: Column, genes: Sequence[str], seen: set[str]) -> Array:
    wanted = {gene.strip().casefold() for gene in genes}
    named = [wanted.intersection(map(str.casefold, entries(text)[0])) for text in column.texts.tolist()]
    seen.update(*named)
    return np.array(list(map(bool, named))).take(column.codes)


def _files(paths: FilePath | Iterable[FilePath]) -> tuple[str, ...]:
    files = tuple(os.fspath(path) for path in ([paths] if isinstance(paths, str | os.PathLike) else paths))
    if not files:
        raise InputError("there are no variant tables")
    file, times = Counter(map(os.path.realpath, files)).most_common(1)[0]
    if times > 1:
        raise InputError(f"{file}: the file is given twice, which would count its variants twice")
    return files


def read_variants(
    paths: FilePath | Iterable[FilePath],
    label: str,
    rules: FilePath | Iterable[Rule],
    *,
    genes: str | Iterable[str] = (),
    gene_column: str | None = None,
    pathogenic: str | Iterable[str] = (),
    benign: str | Iterable[str] = (),
    leave_out: str | Iterable[str] = (),
    sheet: str | None = None,
) -> Variants:
    """Read tables of labelled variants, and call each variant under each rule.

    Parameters
    ----------
    paths : path or iterable of paths
        The tables, which are pooled. Each has a column of labels and a column for each rule.
    label : str
        The header of the column of labels.
    rules : path, "pejaver2022" or iterable of Rule
        How each predictor's score becomes a call.
    genes : str or iterable of str
        Keep only the rows of these genes.
    gene_column : str, optional
        The header of the column of genes, if it is not a usual one.
    pathogenic, benign, leave_out : str or iterable of str
        What labels other than ClinVar's, 1/0 and 1/-1 mean.
    sheet : str, optional
        The sheet of a workbook to read.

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
    files, chosen, genes = _files(paths), as_rules(rules), texts(genes)
    if gene_column is not None and not genes:
        raise InputError(
            f"{option('gene_column')} says where to look for the genes of {option('genes')}; "
            f"add {option('genes', 'GENE')}"
        )
    labels = Labels(texts(benign), texts(pathogenic), texts(leave_out))
    gene_headers = [] if not genes else [(gene_column,) if gene_column else _GENE_HEADERS]
    headers = [(label,), *gene_headers, *((rule.column,) for rule in chosen)]
    classes, left_out, other_genes, genes_seen = [], Counter[str](), 0, set[str]()
    parts: list[list[Any]] = [[] for _ in chosen]
    any_workbook, labels_seen = False, set[str]()
    for file in files:
        table = read_table(file, [name for names in headers for name in names], sheet)
        any_workbook = any_workbook or table.grid.sheet is not None
        if genes and not gene_column and table.find(*_GENE_HEADERS) is None:
            raise table.error(
                table.header_line, None, f"no column of genes is found; name it with {option('gene_column')}"
            )
        columns = read_columns(table, [table.require(*names) for names in headers])
        labelled = next(columns)
        class_of = _classes(labelled, labels)
        labels_seen.update(map(canonical, labelled.texts.tolist()))
        within = _in_genes(next(columns), genes, genes_seen) if genes else np.ones(len(labelled.codes), bool)
        other_genes += int(np.count_nonzero(~within))
        uses = np.bincount(labelled.codes[within], minlength=len(class_of))
        for code in np.flatnonzero((class_of == LEFT_OUT) & (uses > 0)):
            left_out[cell_text(labelled.texts[code])] += int(uses[code])
        row_classes = class_of.take(labelled.codes)
        kept = within & (row_classes != LEFT_OUT)
        classes.append(row_classes[kept] == PATHOGENIC)
        for rule, part, column in zip(chosen, parts, columns, strict=True):
            direction = rule.direction
            part.append(read_scores(column, kept, direction) if direction else read_calls(column, kept, rule))
    if sheet is not None and not any_workbook:
        raise unused_sheet(", ".join(files))
    for gene in genes:
        if gene.strip().casefold() not in genes_seen:
            raise InputError(f"{', '.join(files)}: no row is in the gene {quoted(gene)}")
    is_pathogenic = np.concatenate(classes)
    sizes = int(np.count_nonzero(is_pathogenic)), int(np.count_nonzero(~is_pathogenic))
    if not all(sizes):
        raise InputError(
            f"{', '.join(files)}: {sizes[0]:,} variants are pathogenic and {sizes[1]:,} benign; both are needed"
        )
    predictors = tuple(
        (calls_from_scores if rule.direction else calls_from_words)(rule, parts.pop(0)) for rule in chosen
    )
    left = dict(sorted(left_out.items()))
    unused = tuple(
        one
        for one in (*labels.pathogenic, *labels.benign, *labels.leave_out)
        if canonical(one) not in labels_seen
    )
    sample = Sample(
        files, label, labels, chosen, genes, gene_column, sheet, *sizes, left, other_genes, unused
    )
    return Variants(sample, is_pathogenic, predictors)


def example_variants(
    label: str | None = None, rules: FilePath | Iterable[Rule] | None = None, **choices: Any
) -> Variants:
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
    return read_variants(EXAMPLES / "synthetic.csv", label or "label", rules, **choices)
