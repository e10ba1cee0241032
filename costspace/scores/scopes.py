"""The kinds of variant that count. A threshold holds only for the kinds on which it was calibrated."""

from collections.abc import Iterable
from typing import NamedTuple

from exactgeom.errors import InputError, option
from exactgeom.io.variants.consequences import SPLICE_SITES, term_of

__all__ = ["MISSENSE", "OUTSIDE_SPLICE_SITES", "Scope", "scopes_of"]


class Scope(NamedTuple):
    """The variants that have one of some consequences; or, if it `excludes`, those that have none on any transcript."""

    terms: frozenset[str]
    words: str
    excludes: bool = False

    @property
    def reason(self) -> str:
        """Why another variant is left out."""
        return self.words.replace("outside", "at") if self.excludes else f"not {self.words}"


MISSENSE = Scope(frozenset(["missense"]), "missense")
OUTSIDE_SPLICE_SITES = Scope(SPLICE_SITES, "outside the two bases of a splice site", excludes=True)


def scopes_of(consequences: Iterable[str], of_rules: Iterable[Scope | None]) -> tuple[Scope, ...]:
    """The scope that the user gives, or none for "any"; or else those that the rules bring."""
    words = [word.strip() for text in consequences for word in text.split("|")]
    terms = frozenset(map(term_of, words))
    if not words:
        return tuple(dict.fromkeys(filter(None, of_rules)))
    if terms == {"any"}:
        return ()
    if terms & {"", "any"}:
        raise InputError(f"{option('consequence')} takes terms such as missense_variant, or else 'any' alone")
    return (Scope(terms, " or ".join(words)),)
