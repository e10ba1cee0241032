"""Which variants a result is about, and how that is put into words."""

from dataclasses import dataclass, field

from costspace.model.wording import listed
from costspace.scores.labels import Labels
from costspace.scores.rules import Rule
from exactgeom.errors import quoted

__all__ = ["Sample", "sample_text", "tallied"]


@dataclass(frozen=True)
class Sample:
    """Where the variants came from, and which of them count.

    Attributes
    ----------
    files, label, labels, rules, genes, gene_column, sheet
        What `read_variants` was given.
    pathogenic, benign : int
        The number of variants in each class.
    left_out : dict of str to int
        How many rows have each label that is in neither class.
    other_genes : int
        How many rows are outside the genes that were asked for.
    unused_labels : tuple of str
        The labels that the user named and that no row has.
    """

    files: tuple[str, ...]
    label: str
    labels: Labels
    rules: tuple[Rule, ...]
    genes: tuple[str, ...]
    gene_column: str | None
    sheet: str | None
    pathogenic: int
    benign: int
    left_out: dict[str, int] = field(hash=False)
    other_genes: int
    unused_labels: tuple[str, ...]


def tallied(counts: dict[str, int]) -> str:
    """List each text with the number of times that it occurs."""
    return listed([f"{quoted(text)} {count:,}" for text, count in counts.items()])


def sample_text(sample: Sample) -> str:
    """Say how many variants count, and which rows were left out."""
    text = f"{sample.pathogenic:,} pathogenic and {sample.benign:,} benign variants"
    if sample.genes:
        text += f" in {listed(sample.genes)} ({sample.other_genes:,} rows are in other genes)"
    if sample.left_out:
        text += f"\nLeft out for their labels: {tallied(sample.left_out)}"
    if sample.unused_labels:
        unused = listed([quoted(label) for label in sample.unused_labels])
        text += f"\nLabels that were named but that no row has: {unused}"
    return text
