"""What a variant does to a transcript, in the Sequence Ontology's terms, however each tool writes them."""

import re

from exactgeom.io.reading.cells import is_missing, key
from exactgeom.io.variants.hgvs import AMINO_ACIDS

__all__ = [
    "AMINO_ACID_TITLES",
    "NEARBY",
    "SPLICE_SITES",
    "TITLES",
    "is_known",
    "term_of",
    "terms_of",
    "terms_of_residues",
]

TITLES = (
    "Consequence",
    "Annotation",
    "VEP Annotation",
    "ANN[*].EFFECT",
    "ANN[0].EFFECT",
    *(f"ExonicFunc.{genes}" for genes in ("refGene", "refGeneWithVer", "ensGene", "knownGene")),
    "MC",
    "Molecular consequence",
    "most_severe_consequence",
    "Variant_Classification",
    "base.so",
    "Sequence Ontology",
    "Effect",
    "Variant type",
    "Mutation type",
)
"""The titles of a column of consequences, the best first. ANNOVAR has the rest of them under Func beside ExonicFunc."""
AMINO_ACID_TITLES = ("aaref", "aaalt")
"""dbNSFP gives no consequence, but these show it."""

SPLICE_SITES = frozenset(("splice_donor", "splice_acceptor", "splice_site"))
"""The two bases at each end of an intron. Terms such as splice_donor_region_variant are about others."""
NEARBY = frozenset(("upstream_gene", "downstream_gene"))

_SYNONYMS = {
    "missense": ("nonsynonymous SNV", "nonsynonymous", "non_synonymous_coding", "MIS"),
    "synonymous": ("synonymous SNV", "synonymous_coding", "silent", "SYN"),
    "stop_gained": ("stopgain", "nonsense", "STG"),
    "stop_lost": ("stoploss", "nonstop", "STL"),
    "start_lost": ("startloss", "initiator_codon"),
    "frameshift": (
        "frameshift insertion",
        "frameshift deletion",
        "Frame_Shift_Ins",
        "Frame_Shift_Del",
        "FSI",
        "FSD",
    ),
    "inframe_insertion": (
        "nonframeshift insertion",
        "In_Frame_Ins",
        "conservative_inframe_insertion",
        "disruptive_inframe_insertion",
    ),
    "inframe_deletion": (
        "nonframeshift deletion",
        "In_Frame_Del",
        "conservative_inframe_deletion",
        "disruptive_inframe_deletion",
    ),
    "splice_site": ("splicing", "ncRNA_splicing", "canonical splice", "essential splice site", "SPL"),
    "splice_donor": ("splice_site_donor",),
    "splice_acceptor": ("splice_site_acceptor",),
    "splice_region": (),
    "transcript_ablation": (),
    "intron": ("intronic", "INT"),
    "5_prime_utr": ("UTR5", "5' UTR", "UT5"),
    "3_prime_utr": ("UTR3", "3' UTR", "UT3"),
    "upstream_gene": ("upstream", "5'Flank"),
    "downstream_gene": ("downstream", "3'Flank"),
}
"""Each term without its `_variant`, and what ANNOVAR, ClinVar, MAF files, OpenCRAVAT and papers call it."""
_TERMS = {key(word): term for term, words in _SYNONYMS.items() for word in (term, *words)}
_RESIDUES = {word.upper(): name for letter, name in AMINO_ACIDS.items() for word in (letter, name)}


def term_of(word: str) -> str:
    """One consequence in its one spelling. A word that is not known stands for itself.

    >>> [term_of(word) for word in ("missense_variant", "nonsynonymous SNV", "NMD_transcript_variant")]
    ['missense', 'missense', 'nmdtranscript']
    """
    plain = re.sub("(?<=.)(variant|mutation)$", "", key(word))
    return _TERMS.get(plain, plain)


def terms_of(cell: str) -> frozenset[str]:
    """Each term in a cell. A space parts two only where it follows one that ends in `_variant`."""
    words = () if is_missing(cell) else re.split(r"[;&,|+/()]|(?<=_variant) ", cell)
    return frozenset(term_of(word) for word in words if not is_missing(word))


def is_known(term: str) -> bool:
    return term in _SYNONYMS


def terms_of_residues(old: str, new: str) -> frozenset[str]:
    """The consequence that two amino acids show, in one letter or three, and with X, * or Ter for a stop."""
    before, after = (_RESIDUES.get(word.strip().upper()) for word in (old, new))
    if not (before and after):
        return frozenset()
    if before == after:
        return frozenset(["synonymous"])
    if before == "Ter":
        return frozenset(["stop_lost"])
    return frozenset(["stop_gained" if after == "Ter" else "missense"])
