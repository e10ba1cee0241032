"""Every allele that is read is counted, merged or left out, under any mix of files, labels, filters and groups."""

import io
from collections import defaultdict
from typing import NamedTuple

from hypothesis import given, settings
from hypothesis import strategies as st

from costspace import read_variants
from proofs_tests.scores.annotated import CSQ, declared, vcf


class Entry(NamedTuple):
    consequence: str
    gene: str
    frequency: str
    score: str


class Allele(NamedTuple):
    position: int
    base: str
    label: str
    entries: list[Entry]


entries = st.builds(
    Entry,
    st.sampled_from(["missense_variant", "missense_variant", "intron_variant", ""]),
    st.sampled_from("XY"),
    st.sampled_from(["", "0.001", "0.5"]),
    st.sampled_from(["0.1", "0.9"]),
)
alleles = st.builds(
    Allele,
    st.integers(1, 4),
    st.sampled_from("CG"),
    st.sampled_from(["P", "P", "B", "B", "VUS"]),
    st.lists(entries, min_size=1, max_size=3),
)
files = st.lists(st.tuples(st.booleans(), st.lists(alleles, min_size=1, max_size=8)), min_size=1, max_size=3)
FILTERS = {
    "AF<0.01|.": lambda entry: entry.frequency != "0.5",
    "AF!=.": lambda entry: entry.frequency != "",
    "SYMBOL!=Z": lambda entry: True,
}
ANCHORS = [
    Allele(at, "T", label, [Entry("missense_variant", "X", "0.001", "0.1")])
    for at, label in ((8, "P"), (9, "B"))
]


def as_vcf(some):
    """Each record has a second allele, which is `*` or has no annotation."""
    records = [
        f"{one.position} A {one.base},{'*' if one.position % 2 else 'N'} y={one.label};CSQ="
        + ",".join("|".join([one.base, *entry]) for entry in one.entries)
        for one in some
    ]
    return vcf([declared("y", 1), CSQ.format("Allele|Consequence|SYMBOL|AF|REVEL")], *records)


def as_table(some):
    rows = (
        ",".join(["1", str(one.position), "A", one.base, one.label, *entry])
        for one in some
        for entry in one.entries
    )
    return "\n".join(["chr,pos,ref,alt,y,Consequence,SYMBOL,AF,REVEL", *rows, ""])


@settings(max_examples=50)
@given(
    files,
    st.sets(st.sampled_from(sorted(FILTERS))),
    st.sampled_from([(), "any"]),
    st.sampled_from([(), "X"]),
    st.sampled_from([None, "gene"]),
)
def test_the_books_balance_and_agree_with_a_plain_count(files, filters, consequence, genes, by):
    files = [(is_vcf, [*ANCHORS, *some]) for is_vcf, some in files]
    read, labels, scores = 0, defaultdict(set), defaultdict(list)
    for is_vcf, some in files:
        for one in some:
            read += 2 if is_vcf else len(one.entries)
            for entry in one.entries:
                in_scope = consequence == "any" or entry.consequence == "missense_variant"
                if in_scope and genes in ((), entry.gene) and all(FILTERS[text](entry) for text in filters):
                    labels[one[:2]].add(one.label)
                    scores[one[:2]].append(float(entry.score))
    expected = sorted(
        (found == {"P"}, max(scores[name])) for name, found in labels.items() if found in ({"P"}, {"B"})
    )

    streams = [io.StringIO((as_vcf if is_vcf else as_table)(some)) for is_vcf, some in files]
    choices = {"filters": sorted(filters), "consequence": consequence, "genes": genes, "by": by}
    variants = read_variants(streams, "y", "clingen", conflicts="leave-out", **choices)
    books, found = variants.sample.books, variants.predictors[0].scores
    assert books.read == read == books.counted + books.merged + sum(books.left_out.values())
    assert books.counted == len(expected)
    assert books.merged >= 0
    values = (float(found.score_of(key)) for key in found.keys)
    assert sorted(zip(variants.is_pathogenic, values, strict=True)) == expected
