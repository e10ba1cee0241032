"""A saved partition, read back. Only its form is checked here; `verification` checks what it claims."""

import json
from collections import Counter
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from gmpy2 import mpq

from exactgeom.errors import InputError, at, quoted
from exactgeom.io.numbers import parse_fraction, parse_number

__all__ = ["Certificate", "RecordedPredictor", "RecordedRegion", "parse_certificate"]

T = TypeVar("T")

FORMAT = "costspace.partition/1"
_COUNTS = ("tp", "fn", "tn", "fp", "rejected_pathogenic", "rejected_benign")
_RATES = ("sensitivity", "specificity", "coverage")
_KINDS = {str: "a string", list: "a list", dict: "an object", int: "a whole number"}


class RecordedPredictor(NamedTuple):
    name: str
    rates: list[Any]
    """Sensitivity, specificity and coverage. Beside six counts, the first two may be None for 0/0."""
    counts: list[int]
    """None, four or six."""


class RecordedRegion(NamedTuple):
    winners: list[str]
    share: Any
    vertices: list[list[Any]]


@dataclass(frozen=True)
class Certificate:
    """Its numbers are gmpy2 rationals."""

    model: str
    rho: Any
    coverage: str
    where: list[str]
    predictors: list[RecordedPredictor]
    regions: list[RecordedRegion]


def _a(kind: type[T], value: object, what: str) -> T:
    if type(value) is not kind:
        raise InputError(f"{what} {'is missing' if value is None else 'must be ' + _KINDS[kind]}")
    return value


def _list_of(kind: type[T], value: object, what: str) -> list[T]:
    return [_a(kind, item, f"each of {what}") for item in _a(list, value, what)]


def _number(value: object, what: str) -> Any:
    text = _a(str, value, what)
    try:
        return mpq(parse_number(text) if "." in text or "e" in text else parse_fraction(text))
    except InputError as error:
        raise InputError(f"{what}: {error}") from None


def _choice(record: dict[str, Any], what: str, *choices: str) -> str:
    value = _a(str, record.get(what), what)
    if value not in choices:
        raise InputError(f"{what} is {quoted(value)} but must be {' or '.join(choices)}")
    return value


def _predictor(record: dict[str, Any], number: int) -> RecordedPredictor:
    with at(f"predictor {number}"):
        given = max((index + 1 for index, what in enumerate(_COUNTS) if what in record), default=0)
        counts = [
            _a(int, record.get(what), what) for what in _COUNTS[: 6 if given > 4 else 4 if given else 0]
        ]
        undefined = {what for what in _RATES[:2] if given == 6 and what in record and record[what] is None}
        rates = [None if what in undefined else _number(record.get(what), what) for what in _RATES]
        return RecordedPredictor(_a(str, record.get("name"), "name"), rates, counts)


def _region(record: dict[str, Any], number: int, dimensions: int) -> RecordedRegion:
    with at(f"region {number}"):
        points = _list_of(list, record.get("vertices"), "vertices")
        if any(len(point) != dimensions for point in points):
            raise InputError(f"each vertex must have {dimensions} coordinates under this model")
        vertices = [[_number(value, "a coordinate") for value in point] for point in points]
        winners = _list_of(str, record.get("winners"), "winners")
        return RecordedRegion(winners, _number(record.get("share"), "share"), vertices)


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Refuse a repeated key, since a person or another program may read the value that was not checked."""
    record = dict(pairs)
    if len(record) < len(pairs):
        key, _ = Counter(key for key, _ in pairs).most_common(1)[0]
        raise InputError(f"the key {quoted(key)} is given twice in one object; keep one")
    return record


def parse_certificate(text: str) -> Certificate:
    try:
        loaded = json.loads(text, object_pairs_hook=_object)
    except InputError:
        raise
    except (ValueError, RecursionError) as error:
        raise InputError(
            f"not JSON ({error}); save a result with costspace partition --format json"
        ) from None
    record = _a(dict, loaded, "the whole file")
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
