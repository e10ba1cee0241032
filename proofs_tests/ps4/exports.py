"""A made-up gene, and gnomAD browser exports of it. Its names are worked out here from its whole sequence."""

import random
from typing import NamedTuple

HEADER = (
    "Chromosome,Position,rsIDs,Reference,Alternate,Filters - exomes,Filters - genomes,Filters - joint,Transcript,"
    "Transcript Consequence,VEP Annotation,Flags,Allele Count,Allele Number,Homozygote Count,Hemizygote Count,"
    "Allele Count European (non-Finnish),Allele Number European (non-Finnish),"
    "Homozygote Count European (non-Finnish),Hemizygote Count European (non-Finnish),"
    "Allele Count African/African American,Allele Number African/African American,"
    "Homozygote Count African/African American,Hemizygote Count African/African American\n"
)
EXONS = [(200, 349), (700, 819), (1000, 1179)]
"""Their first and last bases, counted along the transcript's strand."""
LENGTH, START = 1400, 5_000_000
CONSEQUENCES = ["missense_variant", "synonymous_variant", "stop_gained", "intron_variant"]


def other_strand(bases):
    return bases.translate(str.maketrans("ACGT", "TGCA"))[::-1]


class Variant(NamedTuple):
    """`old` starts at `at` along the transcript's strand, and is replaced by `new`."""

    at: int
    old: str
    new: str


class Gene:
    def __init__(self, seed, strand=1):
        self.rng, self.strand = random.Random(seed), strand
        repeats = (
            self.rng.choice(["A", "C", "G", "T", "CA"]) * self.rng.choice([1] * 40 + [3, 16])
            for _ in range(LENGTH)
        )
        self.bases = "".join(repeats)[:LENGTH]
        self.genome = self.bases if strand > 0 else other_strand(self.bases)
        self.exonic = [at for first, last in EXONS for at in range(first, last + 1)]

    def distance(self, at):
        return min(abs(at - one) for one in self.exonic)

    def place(self, at):
        nearest = min(self.exonic, key=lambda one: abs(at - one))
        if at < self.exonic[0] or at > self.exonic[-1]:
            return str(at - nearest) if at < nearest else f"*{at - nearest}"
        return f"{self.exonic.index(nearest) + 1}{at - nearest:+}".removesuffix("+0")

    def draw(self, indel_share=0.08):
        at = self.rng.randrange(100, LENGTH - 100)
        if self.rng.random() > indel_share:
            return Variant(
                at, self.bases[at], self.rng.choice([base for base in "ACGT" if base != self.bases[at]])
            )
        bases = self.bases[at : at + self.rng.choice([1, 1, 2, 3])]
        return self.rng.choice([Variant(at, bases, ""), Variant(at, "", bases), Variant(at, "", "GAT")])

    def shifts(self, variant):
        """Every place along its repeat where the variant can be written."""
        wanted = self.bases[: variant.at] + variant.new + self.bases[variant.at + len(variant.old) :]
        if variant.old and variant.new:
            return [variant]
        places = range(variant.at - 80, variant.at + 80)
        tried = (
            Variant(at, self.bases[at : at + len(variant.old)], wanted[at : at + len(variant.new)])
            for at in places
        )
        return [
            one
            for one in tried
            if self.bases[: one.at] + one.new + self.bases[one.at + len(one.old) :] == wanted
        ]

    def site(self, variant, before=0, after=0):
        """The position and the alleles, with so many bases of the genome on each side."""
        at, old, new = variant
        if self.strand < 0:
            at, old, new = LENGTH - at - len(old), other_strand(old), other_strand(new)
        left, right = self.genome[at - before : at], self.genome[at + len(old) : at + len(old) + after]
        return START + at - before, left + old + right, left + new + right

    def listed_site(self, variant):
        """As gnomAD writes it: as far left as it goes, with a base before an insertion or a deletion."""
        return min(self.site(one, before=not (one.old and one.new)) for one in self.shifts(variant))

    def change(self, variant, with_bases=False):
        at, old, new = variant
        if old and new:
            return f"c.{self.place(at)}{old}>{new}"
        if new and self.bases[at - len(new) : at] != new:
            return f"c.{self.place(at - 1)}_{self.place(at)}ins{new}"
        first, last = (at, at + len(old) - 1) if old else (at - len(new), at - 1)
        span = self.place(first) if first == last else f"{self.place(first)}_{self.place(last)}"
        return f"c.{span}{'del' if old else 'dup'}{old + new if with_bases else ''}"

    def variants(self, number):
        """So many draws, less the repeats and those that a gene's page does not list."""
        drawn = (self.draw() for _ in range(number))
        return list({self.listed_site(one): one for one in drawn if self.distance(one.at) <= 75}.values())

    def export(self, variants, chromosome="17", failed="AC0", consequences=CONSEQUENCES):
        """Every twentieth row has failed a filter, and every seventh is named on another transcript."""
        lines = [HEADER]
        for number, variant in enumerate(variants, 1):
            position, reference, alternate = self.listed_site(variant)
            name = f"ENST01.1,{self.change(self.shifts(variant)[-1])}" if number % 7 else "ENST02.1,"
            filters = f"{failed if number % 20 == 0 else 'PASS'},NA,AC0"
            consequence, hemizygotes = consequences[number % len(consequences)], int(chromosome == "X")
            counts = f"9,300000,1,{2 * hemizygotes},5,200000,1,{hemizygotes},4,100000,0,{hemizygotes}"
            lines.append(
                f"{chromosome},{position},,{reference},{alternate},{filters},{name},{consequence},,{counts}\n"
            )
        return "".join(lines)
