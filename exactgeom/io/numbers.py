"""Text to exact numbers and back."""

import re
import unicodedata
from decimal import Decimal
from fractions import Fraction
from numbers import Rational, Real

from gmpy2 import mpq, mpz

from exactgeom.errors import InputError, quoted

__all__ = [
    "MAX_DIGITS",
    "MAX_EXPONENT",
    "Number",
    "Numeral",
    "decimal_text",
    "exact",
    "exact_share",
    "fraction_text",
    "has_percent_sign",
    "is_number",
    "lay_out_decimal",
    "parse_count",
    "parse_fraction",
    "parse_number",
]

type Number = int | float | str | Fraction | Decimal

MAX_DIGITS = 1000
MAX_EXPONENT = 1000

_DECIMAL = re.compile(r"([+-]?)(?=\.?\d)(\d*)(?:\.(\d*))?(?:[eE]([+-]?\d+))?", re.ASCII)
_RATIO = re.compile(r"([+-]?\d+)(?: */ *(\d+))?", re.ASCII)
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}([,. '\u2019])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d*)?", re.ASCII)
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
_DATE = re.compile(rf"\d{{4}}-\d\d-\d\d(?:[ T][\d:]+)?|\d\d?-{_MONTH}(?:-\d+)?|{_MONTH}-\d+", re.IGNORECASE)
# Minus signs, no-break and thin spaces, and full-width forms. NFKC would also read 10 squared as 102.
_TYPOGRAPHY = {
    **dict.fromkeys((0x2010, 0x2011, 0x2013, 0x2212), "-"),
    **dict.fromkeys((0xA0, 0x2009, 0x202F), " "),
    **{code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFF05, 0xFF1A)},
}


class Numeral(str):
    """The text of a number that this project has written. A workbook holds it as a number, and other text as text."""

    __slots__ = ()


def _plain(text: str) -> str:
    return (text if text.isascii() else text.translate(_TYPOGRAPHY)).strip()


def _ambiguous(text: str, mark: str) -> InputError:
    return InputError(
        f"{quoted(text)} is ambiguous: {mark!r} may mark thousands or decimals; "
        "write it with no thousands mark and no spare decimals"
    )


def _ungrouped(text: str, mark: str) -> str:
    return text.replace(mark, "").replace(",", ".")


def is_number(text: str) -> bool:
    """Whether the text is a plain decimal, as a spreadsheet would read it."""
    return _DECIMAL.fullmatch(text) is not None


def parse_fraction(text: str) -> Fraction:
    """Read "p/q" or "p", of any length: the inverse of `fraction_text`."""
    match = _RATIO.fullmatch(text)
    if not match:
        raise InputError(f"{quoted(text)} is not an exact number, p or p/q")
    denominator = int(mpz(match[2] or 1))
    if not denominator:
        raise InputError(f"{quoted(text)} divides by zero")
    return Fraction(int(mpz(match[1].lstrip("+"))), denominator)


def parse_number(text: str, decimal_comma: bool = False) -> Fraction:
    """Read a decimal or a ratio exactly.

    A comma is a decimal mark where it can be nothing else. `1,234` is refused unless `decimal_comma` says
    that the file writes its decimals so.

    >>> parse_number("0.926"), parse_number("0,926"), parse_number("1/3"), parse_number("1e-05")
    (Fraction(463, 500), Fraction(463, 500), Fraction(1, 3), Fraction(1, 100000))
    """
    if text.startswith("0.") and text[2:].isdigit() and text.isascii() and len(text) <= MAX_DIGITS:
        return Fraction(int(text[2:]), 10 ** (len(text) - 2))  # Most rates; twice as quick as the way below.
    plain = _plain(text)
    if len(plain) > MAX_DIGITS and sum(map(str.isdigit, plain)) > MAX_DIGITS:
        raise InputError(f"{quoted(text)} is past the limit of {MAX_DIGITS:,} digits")
    if "/" in plain and _RATIO.fullmatch(plain):
        return parse_fraction(plain)
    if "," in plain:
        grouped = _GROUPED.fullmatch(plain)
        if grouped and ("." in plain or plain.count(",") > 1):
            plain = _ungrouped(plain, grouped[1])
        elif grouped and grouped[1] == "," and not decimal_comma:
            raise _ambiguous(text, ",")
        plain = plain.replace(",", ".")
    match = _DECIMAL.fullmatch(plain)
    if not match and _DATE.fullmatch(plain):
        raise InputError(
            f"{quoted(text)} is a date: a spreadsheet turned it into one; retype the cell as text"
        )
    if not match:
        raise InputError(f"{quoted(text)} is not a number" if plain else "the value is missing")
    sign, whole, decimals, exponent = match.groups("")
    power = int(exponent or 0)
    if abs(power) > MAX_EXPONENT:
        raise InputError(f"{quoted(text)} is past the limit of {MAX_EXPONENT:,} on an exponent")
    power -= len(decimals)
    digits = int(sign + whole + decimals)
    return Fraction(digits * 10**power) if power >= 0 else Fraction(digits, 10**-power)


def parse_count(text: str, decimal_comma: bool = False) -> int:
    """Read a whole number that is not negative.

    A comma that does not group thousands, as in `1,0` or `10,00`, is most likely a slip in a larger number. It is
    a decimal mark only if `decimal_comma` says that the file writes its decimals so.

    >>> [parse_count(text) for text in ("12", "10,000", "1 250 000", "3.0", "1e4")]
    [12, 10000, 1250000, 3, 10000]
    """
    if text.isascii() and text.isdigit() and len(text) <= MAX_DIGITS:
        return int(text)
    plain = _plain(text)
    if grouped := _GROUPED.fullmatch(plain):
        mark = grouped[1]
        lone = plain.count(".") + plain.count(",") == 1
        if lone and (mark == "." or (mark == "," and decimal_comma)):
            raise _ambiguous(text, mark)
        plain = _ungrouped(plain, mark)
    value = parse_number(plain, decimal_comma)
    if "," in plain and not decimal_comma:
        raise InputError(f"{quoted(text)} is not a count: a comma may only group thousands, as in 10,000")
    if value.denominator != 1 or value < 0:
        raise InputError(f"{quoted(text)} is not a count: it must be a whole number, 0 or more")
    return value.numerator


def exact(value: Number) -> Fraction:
    """A Python value as a Fraction. A float stands for its shortest decimal.

    >>> exact(0.1), exact("2/6")
    (Fraction(1, 10), Fraction(1, 3))
    """
    if type(value) is Fraction:
        return value
    if isinstance(value, Rational):
        return Fraction(int(value.numerator), int(value.denominator))
    if isinstance(value, str | Real | Decimal):
        return parse_number(str(value))
    raise InputError(f"{quoted(repr(value))} is not a number")


def has_percent_sign(text: str) -> bool:
    return text.rstrip().endswith(("%", "\uff05"))


def exact_share(value: Number) -> Fraction:
    """As `exact`, for a rate or a level, which may also be written as a percentage.

    >>> exact_share("95%") == exact_share(0.95) == Fraction(19, 20)
    True
    """
    if isinstance(value, str) and has_percent_sign(value):
        return parse_number(value.rstrip()[:-1], decimal_comma=True) / 100
    return exact(value)


def fraction_text(value: Fraction | int) -> str:
    """As "p/q" or "p", past Python's limit on the digits of an integer too."""
    return str(mpq(value))


def decimal_text(value: Fraction | int, digits: int = 6) -> str:
    """The value rounded to `digits` significant digits, half to even. Only zero prints as 0.

    Zeros at the end are dropped only where the text is the exact value.

    >>> [decimal_text(Fraction(*v), 4) for v in ((2, 3), (1, 2), (500001, 10**6), (1, 3 * 10**400))]
    ['0.6667', '0.5', '0.5000', '3.333e-401']
    """
    if not value:
        return Numeral("0")
    size, denominator = abs(mpz(value.numerator)), mpz(value.denominator)
    # num_digits may count one too many, so this starts at or above the exponent and steps down to it.
    exponent = size.num_digits(10) - denominator.num_digits(10) + 2
    whole = 0
    while whole < 10 ** (digits - 1):
        exponent -= 1
        shift = digits - 1 - exponent
        divisor = denominator * mpz(10) ** max(-shift, 0)
        whole, rest = divmod(size * mpz(10) ** max(shift, 0), divisor)
    if 2 * rest + whole % 2 > divisor:
        whole += 1
    text = str(whole)
    exponent += len(text) - digits
    text = text[:digits] if rest else text.rstrip("0")
    return lay_out_decimal(text, exponent, digits, is_negative=value < 0)


def lay_out_decimal(figures: str, exponent: int, digits: int, is_negative: bool) -> str:
    """Write significant figures as a decimal, given the power of ten of the first.

    A number under 0.0001, or one with more than `digits` places before the point, is written with an exponent.

    >>> [lay_out_decimal("25", exponent, 4, is_negative=False) for exponent in (-5, -2, 0, 3, 4)]
    ['2.5e-5', '0.025', '2.5', '2500', '2.5e4']
    """
    if -5 < exponent < 0:
        text = "0." + figures.rjust(len(figures) - exponent - 1, "0")
    elif 0 <= exponent < digits:
        whole, decimals = figures[: exponent + 1].ljust(exponent + 1, "0"), figures[exponent + 1 :]
        text = f"{whole}.{decimals}" if decimals else whole
    else:
        text = f"{figures[0]}.{figures[1:]}e{exponent}" if figures[1:] else f"{figures}e{exponent}"
    return Numeral("-" + text if is_negative else text)
