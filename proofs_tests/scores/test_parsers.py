"""Whatever is done to a VCF's entries, a filter or a rule, it is read or refused with an InputError."""

import io
import random
from collections import Counter

import pytest

from costspace import InputError, evaluate, read_rules, read_variants
from costspace.scores.filters import parse_filter
from proofs_tests.scores.annotated import CSQ, declared, vcf

PIECES = [*"|,;=&./-*<>!()[]%\\'\" \t\n01eACé", "", "1e999", "9" * 30, "%3B", "<DEL>", "max(", " of ", "nan"]
HEADER = [
    declared("y", "A"),
    declared("dbNSFP_CADD_phred", "A"),
    CSQ.format("Allele|Consequence|SYMBOL|ALLELE_NUM|Protein_position|REVEL"),
    declared("SpliceAI", ".").replace("As in", "Format: ALLELE|SYMBOL|DS_AG|DS_AL|DS_DG|DS_DL"),
]
RECORDS = vcf(
    HEADER,
    "1 CA C,TA y=P,B;dbNSFP_CADD_phred=.,20;CSQ=-|missense_variant|X|1|5/90|0.9,TA|missense_variant|X|2|7-8|0.1&0.2",
    "2 A G y=P;END=2;CSQ=G|missense_variant|X|1|5|0.9,G|upstream_gene_variant|Y|1||",
    "3 A G y=B;CSQ=G|missense_variant|Y|1|5|0.1",
)
RULES = (
    'tool,column,benign_if,pathogenic_if,vote,when\nA,"max(a, b)",<=0.3,>0.5,,at<=9\nB,b,=T,=D|P,,\n'
    'C,,,,"2 of A, B",\n'
)
BANDS = "tool,points,if\nA,-1,<=0.3\nA,1,>=0.6\nA,2,>=0.8\n"


def outcomes(text, read, times, start=0):
    """How often a text is read and how often refused, with a few of its characters from `start` on replaced."""
    chance, found = random.Random(0), Counter()
    for _ in range(times):
        changed = text
        for _ in range(chance.randint(1, 3)):
            at = chance.randrange(start, len(text))
            changed = changed[:at] + chance.choice(PIECES) + changed[at + chance.randint(0, 2) :]
        try:
            read(changed)
            found["read"] += 1
        except InputError:
            found["refused"] += 1
    return found


def test_entries_of_a_vcf():
    def read(text):
        variants = read_variants(io.StringIO(text), "y", "clingen", by="gene", filters="Protein_position<50")
        books = evaluate(variants).sample.books
        assert books.read == books.counted + books.merged + sum(books.left_out.values())

    assert set(outcomes(RECORDS, read, 120, RECORDS.index("\n1\t"))) == {"read", "refused"}


@pytest.mark.parametrize("text", ["AF<=0.01|.", "Consequence!=missense_variant|stop_lost"])
def test_filters_and_their_cells(text):
    assert len(outcomes(text, lambda changed: parse_filter(changed).holds("0.5"), 1000)) == 2
    assert outcomes("12-13/3056&0.5;.", parse_filter(text).holds, 1000)["read"]


@pytest.mark.parametrize("text", [RULES, BANDS], ids=["sides", "bands"])
def test_rules(text):
    assert len(outcomes(text, lambda changed: read_rules(io.StringIO(changed)), 100)) == 2
