"""Which variants a result is about, and how that is put into words."""

from dataclasses import dataclass, field

from costspace.model.wording import listed
from costspace.scores.labels import Labels
from costspace.scores.rules import Rule
from exactgeom.errors import quoted
from exactgeom.io.reading.records import Reading
from exactgeom.io.terminal import printable

__all__ = ["Books", "Sample", "sample_text", "tallied"]


@dataclass(frozen=True)
class Books:
    """What became of each allele of the VCFs and each row of the tables: `read` is the sum of all the rest.

    Attributes
    ----------
    read, counted, merged : int
        The alleles and rows that were read; the variants that count; and the rows that repeat a variant.
    left_out : dict of str to int
        How many were left out for each reason.
    """

    read: int
    counted: int
    merged: int
    left_out: dict[str, int] = field(hash=False)

    def sentence(self) -> str:
        parts = [f"{self.counted:,} counted", f"{self.merged:,} merged with another row of their variant"]
        parts += [f"{number:,} left out ({reason})" for reason, number in self.left_out.items()]
        return (
            f"Alleles read: {self.read:,} = {' + '.join(parts if self.merged else [parts[0], *parts[2:]])}."
        )


@dataclass(frozen=True)
class Sample:
    """Where the variants came from, and which of them count.

    Attributes
    ----------
    files, label, labels, rules, genes, gene_column, sheet, filters, by
        What `read_variants` was given.
    pathogenic, benign : int
        The number of variants in each class.
    left_out : dict of str to int
        How many variants have each label that is in neither class.
    other_genes : int
        How many rows are outside the genes that were asked for.
    unused_labels : tuple of str
        The labels that the user named and that no row has.
    readings : tuple of Reading
        For each file, the sheet and the columns that were used, and the rows that were left out, with why.
    repeats : int
        How many rows were merged into an earlier row of the same variant.
    absent : dict of str to str
        The predictors of a preset that were passed over, with why.
    unused_values : tuple of str
        What a filter asked for, as COLUMN=VALUE, that no row has.
    group : str or None
        The name of the group, if these are the variants of one.
    books : Books
        What became of all that was read. A group has the books of the whole.
    scope : str or None
        The kinds of variant that count, if not all do.
    unchecked : tuple of str
        The files that give no consequences, so that all their variants count whatever the scope.
    unnamed : int
        How many rows do not say which variant they are, and so count as one each.
    conflicts : {"refuse", "leave-out"}
        What was to be done with a variant whose rows are in different classes.
    """

    files: tuple[str, ...]
    label: str | None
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
    books: Books
    readings: tuple[Reading, ...] = ()
    filters: tuple[str, ...] = ()
    repeats: int = 0
    absent: dict[str, str] = field(default_factory=dict, hash=False)
    unused_values: tuple[str, ...] = ()
    by: str | None = None
    group: str | None = None
    scope: str | None = None
    unchecked: tuple[str, ...] = ()
    unnamed: int = 0
    conflicts: str = "refuse"


def tallied(counts: dict[str, int]) -> str:
    """List each text with the number of times that it occurs."""
    return listed([f"{quoted(text)} {count:,}" for text, count in counts.items()])


def sample_text(sample: Sample) -> str:
    """Say how many variants count, how they were read, and which rows were left out."""
    text = f"{sample.pathogenic:,} pathogenic and {sample.benign:,} benign variants"
    if sample.group is not None:
        return f"{text} in {listed([sample.group])}"
    if sample.genes:
        text += f" in {listed(sample.genes)} ({sample.other_genes:,} rows are in other genes)"
    lines = [text, printable(sample.books.sentence())]
    if sample.unchecked:
        lines.append(
            f"Could not check that the variants are {sample.scope}, as the rules need: "
            f"no consequences are given in {listed(sample.unchecked)}."
        )
    if sample.unnamed:
        lines.append(
            f"Repeats cannot be told apart in {sample.unnamed:,} rows that give no position and alleles."
        )
    if sample.left_out:
        lines.append(f"Left out for their labels: {tallied(sample.left_out)}")
    lines += [printable(sentence) for reading in sample.readings for sentence in reading.sentences()]
    for reason in dict.fromkeys(sample.absent.values()):
        names = [name for name, its_reason in sample.absent.items() if its_reason == reason]
        lines.append(f"{printable(reason)}: {listed(names)}")
    for what, unused in (("Labels", sample.unused_labels), ("Values", sample.unused_values)):
        if unused:
            lines.append(f"{what} that were named but that no row has: {listed(list(map(quoted, unused)))}")
    return "\n".join(lines)
