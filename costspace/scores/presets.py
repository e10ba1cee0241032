"""The calibrated predictors, and the headers under which annotation tools write their scores.

The thresholds hold for one score of each predictor alone, so a near namesake is never listed: a rank score, BayesDel
with allele frequency, CADD's raw score, PolyPhen-2 HumDiv, MutPred, VEST3, SIFT4G, fathmm-MKL or VARITY_ER. Neither is
a bare name that could mean one of those, such as CADD or BayesDel.
"""

import re
from typing import NamedTuple

from costspace.scores.scopes import MISSENSE, OUTSIDE_SPLICE_SITES, Scope
from exactgeom.io.reading.cells import key

__all__ = ["PEJAVER_COLUMNS", "PRESETS", "STRENGTHS", "headers_of", "may_be_its_score"]


class Preset(NamedTuple):
    """The papers whose bands a preset has, as the shipped table names them, and the variants that they are for."""

    sources: tuple[str, ...]
    scope: Scope


PRESETS = {
    "clingen": Preset(("Pejaver 2022", "Bergquist 2025"), MISSENSE),
    "pejaver2022": Preset(("Pejaver 2022",), MISSENSE),
    "walker2023": Preset(("Walker 2023",), OUTSIDE_SPLICE_SITES),
}
STRENGTHS = {"supporting": 1, "moderate": 2, "strong": 4, "very-strong": 8}

PEJAVER_COLUMNS = {
    "BayesDel": "BayesDel_nsfp33a_noAF",
    "CADD": "CADDv1.6_PHRED",
    "EA": "EA_1.0",
    "FATHMM": "FATHMM_score",
    "GERP++": "GERP++_RS",
    "MPC": "MPC_score",
    "MutPred2": "MutPred2.0_score",
    "PhyloP": "phyloP100way_vertebrate",
    "PolyPhen2": "pph2_prob",
    "PrimateAI": "PrimateAI_score",
    "REVEL": "REVEL_score",
    "SIFT": "SIFT_score",
    "VEST4": "VEST4_score",
}
"""The predictors of Pejaver et al. 2022, with their headers in that paper's data."""

_HEADERS = {
    "BayesDel": "BayesDel_noAF_score BayesDel_noAF bayesdel.bayesdel_noAF_score",
    "CADD": "CADD_phred CADD_phred_hg19 CADD_PHRED cadd_exome.phred",
    "EA": "EA_score Evolutionary_Action",
    "FATHMM": "FATHMM_score fathmm.fathmm_score FATHMM",
    "GERP++": "GERP++_RS gerp.gerp_rs GERP++",
    "MPC": "MPC_score MPC",
    "MutPred2": "MutPred2_score MutPred2",
    "PhyloP": "phyloP100way_vertebrate phylop.phylop100_vert",
    "PolyPhen2": "Polyphen2_HVAR_score Polyphen2_HVAR PolyPhen_humvar_score PolyPhen PolyPhen_score",
    "PrimateAI": "PrimateAI_score PrimateAI primateai.primateai_score",
    "REVEL": "REVEL_score REVEL",
    "SIFT": "SIFT_score SIFT",
    "VEST4": "VEST4_score VEST4 vest.score",
    "AlphaMissense": "AlphaMissense_score am_pathogenicity alphamissense.am_pathogenicity AlphaMissense",
    "ESM1b": "ESM1b_score ESM1b",
    "VARITY_R": "VARITY_R_score VARITY_R varity_r.varity_r",
}
"""dbNSFP's header, which ANNOVAR and VEP's dbNSFP plugin keep, is first. OpenCRAVAT's are `module.column`."""

_DELTA_SCORES = ("DS_AG", "DS_AL", "DS_DG", "DS_DL")
_SPLICEAI_HEADERS = (
    *(
        f"max({', '.join(prefix + score for score in _DELTA_SCORES)})"
        for prefix in ("SpliceAI_", "SpliceAI_pred_", "dbNSFP_SpliceAI_")
    ),
    *("spliceai_ds_max", "SpliceAI_max", "SpliceAI_pred", "SpliceAI"),
    f"max({', '.join(_DELTA_SCORES)})",
)
"""Its own or dbNSFP's four scores, VEP's, gnomAD's largest, and a column that holds its whole entries."""

_OTHER_SCORE = re.compile(
    "raw|rank|addaf|h(?:um)?div|mkl|xf|pred|_nr|class|_m?af$|mammal|primate", re.IGNORECASE
)


def may_be_its_score(title: str, predictor: str) -> bool:
    """Tell whether a header starts with a predictor's name, and does not go on to name another of its scores.

    >>> [may_be_its_score(title, "CADD") for title in ("CADD", "CADD score", "CADD_RAW", "CADDY")]
    [True, True, False, False]
    """
    first_word = re.split("[_ .]", title)[0]
    return key(first_word) == key(predictor) and not _OTHER_SCORE.search(title, len(first_word))


def headers_of(predictor: str) -> tuple[str, ...]:
    """List the headers of a calibrated predictor's score, the best first. Any other predictor has none.

    >>> headers_of("REVEL")
    ('REVEL_score', 'dbNSFP_REVEL_score', 'REVEL')
    """
    if key(predictor) == "spliceai":
        return _SPLICEAI_HEADERS
    for name, headers in _HEADERS.items():
        if key(name) == key(predictor):
            first, *others = headers.split()
            from_snpsift = f"dbNSFP_{first}"
            return tuple(dict.fromkeys([first, from_snpsift, *others, PEJAVER_COLUMNS.get(name, first)]))
    return ()
