"""The numbers that Aguirre et al. 2023 published, beside the same numbers computed afresh."""

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from textwrap import fill

from costspace.inputs import example
from costspace.model.predictors import Predictor
from costspace.model.pricing import MISC, MISC_REJ
from costspace.partitions.partition import Partition, partition
from exactgeom.io.comparisons import Comparison, ComparisonReport

__all__ = ["paper_partitions", "reproduce"]

RHO = Fraction(1, 2)

RECIPE = (
    "The demos use the rates in the authors' config files, at rho 0.5.",
    "The paper does not state its recipe for section 2.5. This one was inferred, by trying conventions: "
    "pool the ClinVar 2019 and 2020 sets of Pejaver et al. 2022; call at their supporting thresholds; count a "
    "missing score as no call; round sensitivity, specificity and coverage to three decimals; take rho 0.5.",
)
NOT_REPRODUCED = {
    "Sections 2.2 and 2.3": "the rates of the seventeen predictors are in Supplementary Table S1, "
    "which this project could not obtain",
    "Section 2.4": "the TP53 rates come from another study's tables, which this project does not have",
    "Section 2.6": "the rates of the two ATM guidelines are in Supplementary Table S3, "
    "which this project could not obtain",
}

# The demos' values are from the outputs in the authors' repository, with the three decimals that they round to.
_LOSERS = dict.fromkeys(["PolyPhen-2", "SIFT", "fathmm"], "0.000")
_DEMO_SHARES = {"VEST": "0.724", "CADD": "0.208", "MutPred": "0.068", **_LOSERS}
_DEMO_AREAS = {"VEST": "0.362", "CADD": "0.104", "MutPred": "0.034"}
_MISC_SHARES = {"VEST": "0.960", "CADD": "0.040", "MutPred": "0.000", **_LOSERS}
_PERCENT_SHARES = {"BayesDel": "79", "MutPred2": "8.7", "REVEL": "5"}
_PERCENT_REJECTED = {"BayesDel": "20", "MutPred2": "23", "REVEL": "27"}
_WINNERS = "7"


def _compared(
    source: str,
    quantity: str,
    published: Mapping[str, str],
    values: Mapping[str, Fraction],
    scale: Fraction | int = 1,
) -> Iterator[Comparison]:
    return (
        Comparison(source, f"{name} {quantity}", text, values[name] * scale)
        for name, text in published.items()
    )


def _coverage(predictor: Predictor) -> Fraction:
    return Fraction(1) if predictor.coverage is None else predictor.coverage


def paper_partitions() -> dict[str, Partition]:
    """Compute the authors' two demos and section 2.5, from the shipped rates and counts.

    >>> paper_partitions()["demo-misc"].shares["VEST"]
    Fraction(95, 99)
    """
    demo = example("demo")
    rounded = [
        Predictor(one.name, *(round(rate, 3) for rate in (*one.defined_rates(), _coverage(one))))
        for one in example("pejaver").predictors
    ]
    return {
        "demo-misc-rej": partition(demo, RHO, MISC_REJ),
        "demo-misc": partition(demo, RHO, MISC),
        "section-2.5": partition(rounded, RHO, MISC_REJ),
    }


def reproduce(partitions: Mapping[str, Partition]) -> ComparisonReport:
    """Set the paper's numbers beside those of `paper_partitions()`."""
    full, misc, pejaver = (partitions[name] for name in ("demo-misc-rej", "demo-misc", "section-2.5"))
    rejected = {one.name: 1 - _coverage(one) for one in example("pejaver").predictors}
    comparisons = (
        *_compared("demo-misc-rej", "share", _DEMO_SHARES, full.shares),
        *_compared("demo-misc-rej", "area", _DEMO_AREAS, full.shares, full.pricing.space.area),
        *_compared("demo-misc", "share", _MISC_SHARES, misc.shares),
        *_compared("section-2.5", "share, %", _PERCENT_SHARES, pejaver.shares, 100),
        *_compared("section-2.5", "reject rate, %", _PERCENT_REJECTED, rejected, 100),
        Comparison("section-2.5", "predictors that win", _WINNERS, Fraction(len(pejaver.winners))),
    )
    gaps = (f"{part}: {reason}." for part, reason in NOT_REPRODUCED.items())
    remarks = f"Recipe:\n{_bullets(RECIPE)}\nCannot be reproduced:\n{_bullets(gaps)}"
    fields = {"rho": RHO, "recipe": RECIPE, "not_reproduced": NOT_REPRODUCED}
    return ComparisonReport("costspace", "source", 5, comparisons, remarks, fields)


def _bullets(items: Iterable[str]) -> str:
    return "".join(fill(item, 100, initial_indent="  - ", subsequent_indent="    ") + "\n" for item in items)
