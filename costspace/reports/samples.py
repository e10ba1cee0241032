"""What the JSON and CSV reports on labelled variants say of those variants and their rules."""

from dataclasses import asdict

from costspace.scores.rules import Rule
from costspace.scores.samples import Sample

__all__ = ["RULE_HEADER", "rule_cells", "rule_record", "sample_record"]

RULE_HEADER = ("tool", "column", "benign_if", "pathogenic_if")


def rule_cells(rule: Rule) -> list[str]:
    """Write the rule as a row of a rules file."""
    return [rule.predictor, rule.column, str(rule.benign_if or ""), str(rule.pathogenic_if or "")]


def rule_record(rule: Rule | None) -> dict[str, object]:
    """Record a rule's column and sides. A side that never calls is the empty text, as in a rules file."""
    return dict(zip(RULE_HEADER[1:], rule_cells(rule)[1:] if rule else (None, "", ""), strict=True))


def _further_parts(rule: Rule) -> dict[str, str]:
    parts = {"vote": rule.vote, "when": rule.when}
    if not rule.has_sides:
        parts["direction"] = "high" if rule.direction > 0 else "low"
    return {name: str(part) for name, part in parts.items() if part}


def sample_record(sample: Sample) -> dict[str, object]:
    """Record where the variants came from, and under which labels and rules they were read."""
    rules = [{"name": rule.predictor, **rule_record(rule), **_further_parts(rule)} for rule in sample.rules]
    readings = [reading.as_record() for reading in sample.readings]
    return {
        **vars(sample),
        "labels": asdict(sample.labels),
        "books": asdict(sample.books),
        "rules": rules,
        "readings": readings,
    }
