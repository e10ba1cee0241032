"""Opening all the files before any is read, so that a preset can be fitted to the columns that they share."""

import os
from collections.abc import Iterable, Mapping, Sequence

from costspace.scores.presets import may_be_its_score
from costspace.scores.reading.files import VariantFile
from costspace.scores.reading.requests import Request
from costspace.scores.rules import Rule, titles_in
from exactgeom.errors import InputError, option, quoted
from exactgeom.io.reading.cells import key
from exactgeom.io.reading.sources import Stream, is_file, open_stream
from exactgeom.io.variants.columns import TITLES
from exactgeom.io.variants.files import open_variants

__all__ = ["chosen_columns", "open_files", "present_rules"]


def chosen_columns(columns: Mapping[str, str], rules: Sequence[Rule]) -> dict[str, str]:
    """Check the fields whose columns the user has chosen, and spell each as it is known."""
    fields = list(
        dict.fromkeys([*(rule.predictor for rule in rules), "label", "gene", "consequence", *TITLES])
    )
    chosen = {}
    for field, title in columns.items():
        found = [one for one in fields if one == field] or [one for one in fields if key(one) == key(field)]
        if not found:
            raise InputError(f"{option('columns')}: {quoted(field)} is not one of {', '.join(fields)}")
        chosen[found[0]] = str(title)
    return chosen


def _listed(sources: object) -> list[object]:
    is_one = is_file(sources) or isinstance(sources, Stream) or hasattr(sources, "columns")
    return [sources] if is_one or not isinstance(sources, Iterable) else list(sources)


def _check_distinct(sources: Sequence[object]) -> None:
    seen = set()
    for source in sources:
        name = os.path.realpath(source) if isinstance(source, str | os.PathLike) else id(source)
        if name in seen:
            shown = source if isinstance(name, str) else "a table"
            raise InputError(f"{shown}: the file is given twice, which would count its variants twice")
        seen.add(name)


def open_files(
    by_class: Mapping[int | None, object], request: Request, rules: Sequence[Rule], sheet: str | None
) -> list[VariantFile]:
    """Open the sources of each class. Those under None have a column of labels."""
    sources = [(side, source) for side, given in by_class.items() for source in _listed(given)]
    if not sources:
        raise InputError("there are no variant tables")
    _check_distinct([source for _, source in sources])
    needs_label = any(side is None for side, _ in sources)
    if needs_label and request.label is None:
        raise InputError(
            f"give {option('label', 'COLUMN')}, or give each class its own files with "
            f"{option('pathogenic_files')} and {option('benign_files')}"
        )
    if request.label is not None and not needs_label:
        raise InputError(f"every file has its class already; leave out {option('label')}")
    known = [
        *(title for rule in rules for column in (rule.column, *rule.aliases) for title in titles_in(column)),
        *(condition.column for condition in request.filters),
        *request.columns.values(),
        *filter(None, (request.label, request.by)),
        *(title for titles in TITLES.values() for title in titles),
    ]
    opened = [open_stream(source) if is_file(source) else source for _, source in sources]  # type: ignore[arg-type]
    is_workbook = [isinstance(one, Stream) and one.is_workbook for one in opened]
    files = []
    for (side, _), source, has_sheets in zip(sources, opened, is_workbook, strict=True):
        its_sheet = sheet if has_sheets or not any(is_workbook) else None
        files.append(VariantFile(open_variants(source, known, its_sheet), side, request))
    return files


def _why_absent(rule: Rule, files: Sequence[VariantFile]) -> str | None:
    lacking = [file.table.name for file in files if file.columns.title_of(rule) is None]
    if len(lacking) == len(files):
        if alike := [title for title in files[0].table.titles if may_be_its_score(title, rule.predictor)]:
            choice = option("columns", f"{rule.predictor}={alike[0]}")
            return (
                f"Left out, since {quoted(alike[0])} may not be the calibrated score (if it is, add {choice})"
            )
        return "No column was found for"
    if lacking:
        return f"Left out, since {lacking[0]} has no column for them"
    if rule.bands and not rule.has_sides:
        return "Left out, since they have no band of that strength"
    return None


def present_rules(rules: Sequence[Rule], files: Sequence[VariantFile]) -> tuple[list[Rule], dict[str, str]]:
    """Return the rules that can be used, each with the column that it has, and why each of the others cannot."""
    absent = {rule.predictor: reason for rule in rules if (reason := _why_absent(rule, files))}
    present = [rule for rule in rules if rule.predictor not in absent]
    if all(rule.vote for rule in present):
        names = ", ".join(file.table.name for file in files)
        if any(all(file.columns.title_of(rule) for file in files) for rule in rules if not rule.vote):
            raise InputError(f"{names}: none of the predictors here has a band of that strength")
        first = rules[0]
        raise InputError(
            f"{names}: no column is named {quoted(first.column)}, and no other predictor of the rules is found; "
            f"name one with {option('columns', f'{first.predictor}=HEADER')}, or write rules for your own columns"
        )
    return [_with_column(rule, files[0]) for rule in present], absent


def _with_column(rule: Rule, file: VariantFile) -> Rule:
    """A preset's rule under the header that was found, so that a tuned rules file names that one."""
    return rule.on_column(str(file.columns.title_of(rule))) if rule.aliases else rule
