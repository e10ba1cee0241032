"""gnomAD's groups of genetic ancestry, under each name that they have had."""

from exactgeom.io.reading.cells import key

__all__ = ["ALL", "ANCESTRIES", "ANCESTRY_TITLES", "ancestry_code"]

ALL = "all"
"""Every group together."""

ANCESTRIES = {
    "afr": ("African/African American", "African", "African American"),
    "ami": ("Amish",),
    "amr": ("Admixed American", "Latino/Admixed American", "Latino"),
    "asj": ("Ashkenazi Jewish", "Ashkenazi"),
    "eas": ("East Asian",),
    "fin": ("European (Finnish)", "Finnish"),
    "mid": ("Middle Eastern",),
    "nfe": ("European (non-Finnish)", "non-Finnish European"),
    "oth": ("Remaining", "Remaining individuals", "Other", "rmi"),
    "sas": ("South Asian",),
}
ANCESTRY_TITLES = ("ancestry", "genetic ancestry", "ancestry group", "population", "pop", "ethnicity")
"""The titles of a column that gives the ancestry of a row's patients."""

_CODES = {key(name): code for code, names in ANCESTRIES.items() for name in (code, *names)}


def ancestry_code(name: str) -> str:
    """The code of a group. A name that is not one of gnomAD's stands for itself, without case or punctuation.

    >>> ancestry_code("non-Finnish European"), ancestry_code("All"), ancestry_code("Old Order")
    ('nfe', 'all', 'oldorder')
    """
    return _CODES.get(key(name), key(name))
