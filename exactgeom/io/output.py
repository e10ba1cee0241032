"""Results out, as JSON."""

import json
from collections.abc import Mapping
from fractions import Fraction

from exactgeom.io.numbers import fraction_text
from exactgeom.version import __version__

__all__ = ["json_text"]


def _json_value(value: object) -> str:
    if isinstance(value, Fraction):
        return fraction_text(value)
    raise TypeError(f"{type(value).__name__} has no JSON form")


def json_text(name: str, fields: Mapping[str, object]) -> str:
    """A result as JSON, under the format `name`/1. Each Fraction becomes "p/q".

    Each item of a list at the top level takes one line, which keeps a long result quick to write and to diff.
    """
    encode = json.JSONEncoder(ensure_ascii=False, allow_nan=False, default=_json_value).encode

    def laid_out(value: object) -> str:
        if isinstance(value, list | tuple) and value:
            return "[\n    " + ",\n    ".join(map(encode, value)) + "\n  ]"
        return encode(value)

    record = {"format": f"{name}/1", "version": __version__, **fields}
    return "{\n" + ",\n".join(f"  {encode(k)}: {laid_out(v)}" for k, v in record.items()) + "\n}\n"
