"""What the reports on labelled variants say of those variants and their rules."""

from dataclasses import asdict

from costspace.model.wording import listed
from costspace.scores.rules import Rule
from costspace.scores.variants import Sample
from exactgeom.errors import quoted

__all__ = [
    "RULE_HEADER",
    "rule_cells",
    "rule_record",
    "sample_record",
    "sample_text",
    "sides_text",
    "tallied",
]

RULE_HEADER = ("tool", "column", "benign_if", "pathogenic_if")


def rule_cells(rule: Rule) -> list[str]:
    """A row of a rules file."""
    return [rule.tool, rule.column, str(rule.benign_if or ""), str(rule.pathogenic_if or "")]


def rule_record(rule: Rule | None) -> dict[str, object]:
    """A side that never calls is the empty text, as in a rules file."""
    return dict(zip(RULE_HEADER[1:], rule_cells(rule)[1:] if rule else (None, "", ""), strict=True))


def sides_text(rule: Rule | None) -> list[str]:
    return [side or "never" for side in (rule_cells(rule)[2:] if rule else ("", ""))]


def tallied(counts: dict[str, int]) -> str:
    return listed([f"{quoted(text)} {count:,}" for text, count in counts.items()])


def sample_text(sample: Sample) -> str:
    genes = f" in {listed(sample.genes)} ({sample.other_genes:,} rows are in other genes)" * bool(
        sample.genes
    )
    text = f"{sample.pathogenic:,} pathogenic and {sample.benign:,} benign variants{genes}"
    if sample.left_out:
        text += f"\nLeft out for their labels: {tallied(sample.left_out)}"
    if sample.unused_labels:
        text += (
            f"\nLabels that were named but that no row has: {listed(list(map(quoted, sample.unused_labels)))}"
        )
    return text


def sample_record(sample: Sample) -> dict[str, object]:
    rules = [{"name": rule.tool, **rule_record(rule)} for rule in sample.rules]
    return {**vars(sample), "labels": asdict(sample.labels), "rules": rules}
