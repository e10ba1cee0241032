"""The config files of the authors' program: `rho=...` under [rho], and `name=se,sp[,coverage]` under [predictors].

configparser would lose the line numbers that messages need.
"""

import re
from collections.abc import Iterator

from costspace.inputs.rates import parse_rate
from costspace.model.predictors import RATES, Predictor
from costspace.model.studies import Study
from exactgeom.errors import InputError, at, quoted

__all__ = ["is_config", "parse_config"]

_OUR_SECTION = re.compile(rb"\[ *(?:rho|predictors) *\]\s*?(?:[#;\r\n]|$)", re.IGNORECASE)
_SECTION = re.compile(r"\[([^]]*)\]\s*(?:[#;].*)?")
_COMMENT = re.compile(r"#|\s;|;\s*$")


def is_config(head: bytes) -> bool:
    """Tell whether a file's start has a section of a config. Without its NUL bytes, UTF-16 reads as ASCII."""
    return b"[" in head and _OUR_SECTION.search(head.replace(b"\0", b"")) is not None


def _uncommented(text: str) -> str:
    return _COMMENT.split(text, maxsplit=1)[0]


def _lines(text: str) -> list[tuple[int, str]]:
    """Return the lines that say something. An indented line with no name continues the one before."""
    lines: list[tuple[int, str]] = []
    for number, raw in enumerate(re.split(r"\r\n?|\n", text), 1):
        line = raw.strip()
        if not line or line.startswith(("#", ";")):
            continue
        unfinished = lines and lines[-1][1].endswith((",", "=", ":"))
        if unfinished and raw[0].isspace() and not re.search(r"[=:\[]", _uncommented(line)):
            lines[-1] = lines[-1][0], f"{lines[-1][1]} {line}"
        else:
            lines.append((number, line))
    return lines


def _entry(line: str) -> tuple[str, str]:
    """Split a line into its name and its value. A name may hold a colon or a hash, and a comment anything."""
    for text in (_uncommented(line), line):
        for mark in "=:":
            name, found, value = text.partition(mark)
            if found:
                return name.strip(), _uncommented(value).strip().strip("\"'")
    raise InputError(f"expected name=values but found {quoted(line)}")


def _sections(text: str) -> Iterator[tuple[str | None, int, str]]:
    section = None
    for number, line in _lines(text):
        if header := _SECTION.fullmatch(line):
            section = header[1].strip().lower()
        else:
            yield section, number, line


def _predictor(name: str, value: str, first: Predictor | None) -> Predictor:
    cells = value.removesuffix(",").split(",")
    with at(quoted(name)):
        if len(cells) not in (2, 3):
            raise InputError(
                f"expected sensitivity,specificity or sensitivity,specificity,coverage but found {quoted(value)}"
            )
        if first and (first.coverage is None) != (len(cells) == 2):
            raise InputError(f"it has {len(cells)} rates and {quoted(first.name)} has {5 - len(cells)}")
        rates = [parse_rate(cell, what) for cell, what in zip(cells, RATES, strict=False)]
    return Predictor(name, *rates)


def parse_config(text: str, source: str) -> Study:
    """Read the study in a config. Other sections are passed over, as in the authors' program, but with a note."""
    rho = None
    predictors: list[Predictor] = []
    seen: dict[tuple[str, str], int] = {}
    notes: dict[str, str] = {}
    for section, number, line in _sections(text):
        with at(place := f"{source}, line {number}"):
            if section is None:
                raise InputError(f"{quoted(line)} stands before [rho] and [predictors]")
            if section not in ("rho", "predictors"):
                notes.setdefault(section, f"{place}: the section {quoted(section)} is not used")
                continue
            name, value = _entry(line)
            name = name.lower() if section == "rho" else name
            if seen.setdefault((section, name), number) != number:
                raise InputError(f"the name {quoted(name)} is repeated from line {seen[section, name]}")
            if section == "predictors":
                predictors.append(_predictor(name, value, predictors[0] if predictors else None))
            elif name == "rho":
                rho = parse_rate(value, "rho")
            else:
                notes[name] = f"{place}: {quoted(name)} under [rho] is not used"
    if not predictors:
        raise InputError(f"{source}: there are no predictors under [predictors]")
    if notes and rho is None:
        raise InputError(f"{next(iter(notes.values()))}, and no rho=... stands under [rho]; is it misspelt?")
    return Study(tuple(predictors), rho, tuple(notes.values()))
