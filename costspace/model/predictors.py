"""A predictor, known by its rates and perhaps by its counts."""

from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass
from fractions import Fraction

from costspace.model.checks import in_field_order, proportion
from costspace.model.counts import BAD_COUNTS, Counts
from exactgeom.errors import InputError, at, quoted
from exactgeom.io.numbers import Number

__all__ = ["RATES", "Predictor", "rate"]

RATES = ("sensitivity", "specificity", "coverage")


def rate(right: int, wrong: int) -> Fraction | None:
    """Return the part of these calls that are right, or None if there are no calls."""
    return Fraction(right, right + wrong) if right + wrong else None


@dataclass(frozen=True, init=False, slots=True)
class Predictor:
    """A pathogenicity predictor, known by its rates and perhaps by the counts behind them.

    Parameters
    ----------
    name : str
        What results call it.
    sensitivity, specificity : number
        From 0 to 1, or text such as "95%", among the variants that get a call. A float stands for its
        shortest decimal.
    coverage : number, optional
        The part of the variants that get a call.

    Attributes
    ----------
    sensitivity, specificity : Fraction or None
        None only where six counts show that no variant of that class gets a call.
    counts : Counts or None
        Set by `from_counts`.

    Examples
    --------
    >>> Predictor("VEST", 0.971, "0.824").sensitivity
    Fraction(971, 1000)
    """

    name: str
    sensitivity: Fraction | None
    specificity: Fraction | None
    coverage: Fraction | None
    counts: Counts | None

    def __init__(
        self, name: str, sensitivity: Number, specificity: Number, coverage: Number | None = None
    ) -> None:
        if not isinstance(name, str) or not name.strip():
            raise InputError(f"a predictor needs a name, not {name!r}")
        put = object.__setattr__
        put(self, "name", name)
        put(self, "counts", None)
        try:
            put(self, "sensitivity", proportion(sensitivity, "sensitivity"))
            put(self, "specificity", proportion(specificity, "specificity"))
            put(self, "coverage", None if coverage is None else proportion(coverage, "coverage"))
        except InputError as error:
            raise InputError(f"{quoted(name)}: {error}") from None

    @classmethod
    def from_counts(
        cls, name: str, counts: Iterable[int | None], coverage: Number | None = None
    ) -> Predictor:
        """Make a predictor from its calls on labelled variants.

        Parameters
        ----------
        name : str
            What results call it.
        counts : iterable of int
            (tp, fn, tn, fp), or those and the rejections of each class.
        coverage : number, optional
            For four counts. Six give the coverage themselves.

        Returns
        -------
        Predictor
            With six counts it may call nothing in a class, and then has only a per-class cost.

        Examples
        --------
        >>> Predictor.from_counts("A", (9, 1, 6, 4, 3, 2)).coverage
        Fraction(4, 5)
        """
        with at(quoted(str(name))):
            if isinstance(counts, str | bytes | Set | Mapping):
                raise InputError(BAD_COUNTS)
            given = in_field_order(counts, Counts._fields)
            if len(given) not in (4, 6):
                raise InputError(BAD_COUNTS)
            checked = Counts(*given)  # type: ignore[arg-type]  # Counts itself refuses a None out of place.
            tp, fn, tn, fp = checked[:4]
            pathogenic = tp + fn + (checked.rejected_pathogenic or 0)
            benign = tn + fp + (checked.rejected_benign or 0)
            if not pathogenic:
                raise InputError("tp + fn is 0, which leaves the sensitivity undefined")
            if not benign:
                raise InputError("tn + fp is 0, which leaves the specificity undefined")
            if checked.complete:
                counted = Fraction(tp + fn + tn + fp, pathogenic + benign)
                if coverage is not None and proportion(coverage, "coverage") != counted:
                    raise InputError(f"the six counts give a coverage of {counted}, not {coverage}")
                coverage = counted
        predictor = cls(name, 0, 0, coverage)
        object.__setattr__(predictor, "sensitivity", rate(tp, fn))
        object.__setattr__(predictor, "specificity", rate(tn, fp))
        object.__setattr__(predictor, "counts", checked)
        return predictor

    def defined_rates(self) -> tuple[Fraction, Fraction]:
        """Return the sensitivity and the specificity, or raise InputError if one of them is 0/0."""
        if self.sensitivity is None or self.specificity is None:
            kind, undefined = (
                ("pathogenic", "sensitivity") if self.sensitivity is None else ("benign", "specificity")
            )
            raise InputError(
                f"{quoted(self.name)} gives no {kind} variant a call, which leaves the {undefined} undefined; "
                "it can be priced only if no call counts as a cost (model misc+rej), with per-class coverage"
            )
        return self.sensitivity, self.specificity
