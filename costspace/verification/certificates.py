"""A saved partition, read back. Only its form is checked here; `verify` checks what it claims."""

import json
from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from gmpy2 import mpq

from exactgeom.errors import InputError, at, quoted
from exactgeom.io.numbers import parse_fraction, parse_number

__all__ = ["Certificate", "RecordedPredictor", "RecordedRegion", "parse_certificate"]


FORMAT = "costspace.partition/1"
_COUNTS: tuple[str, ...] = ("tp", "fn", "tn", "fp", "rejected_pathogenic", "rejected_benign")
_RATES = ("sensitivity", "specificity", "coverage")
_KINDS = {str: "a string", list: "a list", dict: "an object", int: "a whole number"}


class RecordedPredictor(NamedTuple):
    name: str
    rates: list[mpq]
    """Sensitivity, specificity and coverage. Beside six counts, the first two may be None for 0/0."""
    counts: list[int]
    """There are none, four or six."""


class RecordedRegion(NamedTuple):
    winners: list[str]
    share: mpq
    vertices: list[list[mpq]]


@dataclass(frozen=True)
class Certificate:
    """What a saved partition records: its settings, its inputs and the regions that it claims."""

    model: str
    rho: mpq
    coverage: str
    where: list[str]
    predictors: list[RecordedPredictor]
    regions: list[RecordedRegion]


def _checked[T](kind: type[T], value: object, what: str) -> T:
    """Return the value if it has this type, or else raise InputError."""
    if type(value) is not kind:
        raise InputError(f"{what} {'is missing' if value is None else 'must be ' + _KINDS[kind]}")
    return value


def _list_of[T](kind: type[T], value: object, what: str) -> list[T]:
    return [_checked(kind, item, f"each of {what}") for item in _checked(list, value, what)]


def _number(value: object, what: str) -> mpq:
    text = _checked(str, value, what)
    try:
        return mpq(parse_number(text) if "." in text or "e" in text else parse_fraction(text))
    except InputError as error:
        raise InputError(f"{what}: {error}") from None


def _choice(record: dict[str, object], what: str, *choices: str) -> str:
    value = _checked(str, record.get(what), what)
    if value not in choices:
        raise InputError(f"{what} is {quoted(value)} but must be {' or '.join(choices)}")
    return value


def _predictor(record: dict[str, object], number: int) -> RecordedPredictor:
    with at(f"predictor {number}"):
        given = max((index + 1 for index, what in enumerate(_COUNTS) if what in record), default=0)
        if given > 4:
            expected = _COUNTS
        elif given > 0:
            expected = _COUNTS[:4]
        else:
            expected = ()
        counts = [_checked(int, record.get(what), what) for what in expected]
        undefined = {what for what in _RATES[:2] if given == 6 and what in record and record[what] is None}
        rates = [None if what in undefined else _number(record.get(what), what) for what in _RATES]
        return RecordedPredictor(_checked(str, record.get("name"), "name"), rates, counts)


def _region(record: dict[str, object], number: int, dimensions: int) -> RecordedRegion:
    with at(f"region {number}"):
        points = _list_of(list, record.get("vertices"), "vertices")
        if any(len(point) != dimensions for point in points):
            raise InputError(f"each vertex must have {dimensions} coordinates under this model")
        vertices = [[_number(value, "a coordinate") for value in point] for point in points]
        winners = _list_of(str, record.get("winners"), "winners")
        return RecordedRegion(winners, _number(record.get("share"), "share"), vertices)


def _object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """Refuse a repeated key, since a person or another program may read the value that was not checked."""
    record = dict(pairs)
    if len(record) < len(pairs):
        key, _ = Counter(key for key, _ in pairs).most_common(1)[0]
        raise InputError(f"the key {quoted(key)} is given twice in one object; keep one")
    return record


def parse_certificate(text: str) -> Certificate:
    """Read a saved partition, or raise InputError if the text does not have that form."""
    try:
        loaded = json.loads(text, object_pairs_hook=_object)
    except InputError:
        raise
    except (ValueError, RecursionError) as error:
        raise InputError(
            f"not JSON ({error}); save a result with costspace partition --format json"
        ) from None
    record = _checked(dict, loaded, "the whole file")
    _choice(record, "format", FORMAT)
    model = _choice(record, "model", "misc", "misc+rej")
    predictors = _list_of(dict, record.get("predictors"), "predictors")
    regions = _list_of(dict, record.get("regions"), "regions")
    return Certificate(
        model,
        _number(record.get("rho"), "rho"),
        _choice(record, "coverage", "pooled", "per-class"),
        _list_of(str, record.get("where"), "where"),
        [_predictor(one, number) for number, one in enumerate(predictors, 1)],
        [_region(one, number, 1 if model == "misc" else 2) for number, one in enumerate(regions, 1)],
    )
