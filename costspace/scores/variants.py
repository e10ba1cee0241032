"""Tables of labelled variants, read under some rules."""

import os
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from costspace.scores.calls import Tool, own_tool, read_calls, scored_tool
from costspace.scores.cells import entries, word
from costspace.scores.labels import LEFT_OUT, PATHOGENIC, Labels, texts
from costspace.scores.ranks import read_scores
from costspace.scores.rules import EXAMPLES, Rule, as_rules
from exactgeom.errors import InputError, quoted
from exactgeom.io.columns import Array, Column, read_columns
from exactgeom.io.files import FilePath
from exactgeom.io.grids import unused_sheet
from exactgeom.io.tables import cell_text, read_table

__all__ = ["Sample", "Variants", "example_variants", "read_variants"]

_GENE_HEADERS = ("symbol", "gene symbol", "hugo symbol", "gene name", "gene.refGene", "gene")


@dataclass(frozen=True)
class Sample:
    """Where the variants came from, and which of them count."""

    files: tuple[str, ...]
    label: str
    labels: Labels
    rules: tuple[Rule, ...]
    genes: tuple[str, ...]
    gene_column: str | None
    sheet: str | None
    pathogenic: int
    benign: int
    left_out: dict[str, int]
    """How many rows have each label that is in neither class."""
    other_genes: int
    unused_labels: tuple[str, ...]
    """The labels that the user named and that no row has."""


@dataclass(frozen=True, eq=False)
class Variants:
    sample: Sample
    is_pathogenic: Array = field(repr=False)
    tools: tuple[Tool, ...] = field(repr=False)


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
    """Pool tables that have a column of labels and a column for each rule.

    `rules` is a file, "pejaver2022" or Rules. `genes` keeps only their rows. `pathogenic`, `benign` and
    `leave_out` name labels other than ClinVar's, 1/0 and 1/-1.

    >>> sample = read_variants(EXAMPLES / "synthetic.csv", "label", [Rule("A", "alpha score", "<0.5")]).sample
    >>> sample.pathogenic, sample.benign, sum(sample.left_out.values())
    (128, 249, 23)
    """
    files, chosen, genes = _files(paths), as_rules(rules), texts(genes)
    if gene_column is not None and not genes:
        raise InputError("--gene-column says where to look for the genes of --gene; add --gene GENE")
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
                table.header_line, None, "no column of genes is found; name it with --gene-column"
            )
        columns = read_columns(table, [table.require(*names) for names in headers])
        labelled = next(columns)
        class_of = _classes(labelled, labels)
        labels_seen.update(map(word, labelled.texts.tolist()))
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
    tools = tuple((scored_tool if rule.direction else own_tool)(rule, parts.pop(0)) for rule in chosen)
    left = dict(sorted(left_out.items()))
    unused = tuple(
        one for one in (*labels.pathogenic, *labels.benign, *labels.leave_out) if word(one) not in labels_seen
    )
    sample = Sample(
        files, label, labels, chosen, genes, gene_column, sheet, *sizes, left, other_genes, unused
    )
    return Variants(sample, is_pathogenic, tools)


def example_variants(
    label: str | None = None, rules: FilePath | Iterable[Rule] | None = None, **choices: Any
) -> Variants:
    """The shipped synthetic table, under its own rules or others. `choices` are those of `read_variants`.

    >>> [tool.name for tool in example_variants().tools]
    ['Alpha', 'Beta', 'Gamma', 'Delta']
    """
    rules = EXAMPLES / "synthetic_rules.tsv" if rules is None else rules
    return read_variants(EXAMPLES / "synthetic.csv", label or "label", rules, **choices)
