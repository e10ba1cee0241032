"""VCFs, and the tables of VEP, dbNSFP and ANNOVAR."""

import gzip
import random
from collections import Counter
from fractions import Fraction

import pytest

from costspace import InputError, Rule, evaluate, read_variants
from exactgeom.io.reading import sources
from proofs_tests.scores import oracle
from proofs_tests.scores.annotated import ANN, CSQ, PARTS, declared, vcf

BENIGN = "9 A G y=B"


@pytest.mark.parametrize(
    "encode", [str.encode, lambda text: gzip.compress(text.encode()), lambda text: text.encode("utf-16")]
)
def test_keys_that_the_header_does_not_declare(scores, encode):
    text = vcf([], "1 A G CLNSIG=Pathogenic;REVEL=0.9", "2 A G CLNSIG=Benign;REVEL=0.1")
    assert scores(encode(text), label="CLNSIG") == "P0.9 B0.1"


@pytest.mark.parametrize(
    ("header", "record", "expected"),
    [
        ([declared("y", "A"), declared("REVEL", "A")], "1 A G,T y=P,B;REVEL=0.9,.", "P0.9 B-"),
        ([declared("REVEL", "R")], "1 A G,T y=P;REVEL=1,0.7,0.8", "P0.7 P0.8"),
        ([], "1 A G y=P;X_REVEL=1;REVEL=0,1;REVELS=7", "P1.0"),
        ([], "1 A G y=Pathogenic%2CLikely_pathogenic;REVEL=0.2%3B0.6", "P0.6"),
        ([], r"1 A G,T y=P;REVEL=0.1\x3b0.2;ALLELE_END;REVEL=0.7;ALLELE_END", "P0.2 P0.7"),
        ([PARTS], "1 A G y=P;CSQ=G|m|X|0.2&.&0.4,G|m|X|0.3,G|u|Y|", "P0.4"),
        ([PARTS], "1 A G,T,* y=P;CSQ=T|m|X|0.2,G|m|X|0.3", "P0.3 P0.2"),
        ([PARTS], "1 CA C,CCA,CAA y=P;CSQ=-|m|X|0.1,CA|m|X|0.2,AA|m|X|0.3", "P0.1 P0.2 P0.3"),
        ([PARTS], "1 A G y=P;CSQ=T|m|X|0.9,G|m|X|0.3", "P0.3"),
        ([PARTS], "1 ATG ACG y=P;CSQ=C|m|X|0.3,", "P0.3"),
        ([CSQ.format("Allele|ALLELE_NUM|REVEL")], "1 AT AC,GT y=P;CSQ=G|2|0.2,C|1|0.1", "P0.1 P0.2"),
        ([ANN], "1 C CC,CCC y=P;ANN=CCC|m|0.2,CC|m|0.1", "P0.1 P0.2"),
    ],
)
def test_each_allele_has_its_own_values(scores, header, record, expected):
    assert scores(vcf(header, record, BENIGN)) == f"{expected} B-"


@pytest.mark.parametrize(
    ("header", "record", "message"),
    [
        (
            [declared("REVEL", "A")],
            "1 A G,T y=P;REVEL=0.9",
            "line 4: REVEL does not have a value for each allele",
        ),
        ([], "1 A G,T y=P;REVEL=0.9,0.1", "line 3: REVEL may have a value for each allele"),
        (
            [PARTS],
            "1 AT AC,GT y=P;CSQ=G|m|X|0.2",
            "line 4: an entry of CSQ fits none of the record's alleles",
        ),
        ([PARTS], "1 A G y=P;CSQ=G|m|0.2", "line 4: an entry of CSQ has 3 parts, but the header lists 4"),
        ([PARTS], "1 A G y=P;CSQ=G|m|X|high", "line 4, column 'REVEL': 'high' is not a number"),
        ([], "1 A G y=P;CSQ=G|m|X|0.2", "no ##INFO line that lists the parts of CSQ"),
    ],
)
def test_a_record_with_no_single_reading_is_refused(scores, header, record, message):
    with pytest.raises(InputError, match=message):
        scores(vcf(header, record, BENIGN))


def test_cut_and_joined_files_are_refused(scores):
    text = vcf([], "1 A G y=P;REVEL=0.9", BENIGN)
    with pytest.raises(InputError, match="line 5: a record needs eight columns"):
        scores(text + "1\t12\t.\tA")
    with pytest.raises(InputError, match="line 5: a second header"):
        scores(text + text)


def test_a_name_in_both_info_and_csq_needs_its_place(scores):
    text = vcf([PARTS], "1 A G y=P;SYMBOL=Y;CSQ=G|m|X|0.9", "2 A G y=B;SYMBOL=X;CSQ=G|m|X|0.1")
    assert scores(text, filters="CSQ/SYMBOL=X") == "P0.9 B0.1"
    with pytest.raises(InputError, match=r"'INFO/SYMBOL'.*'CSQ/SYMBOL'"):
        scores(text, filters="SYMBOL=X")


def test_the_recipe_of_the_cost_paper(saved):
    records = [
        "1 A G y=P;S=criteria_provided,_multiple_submitters,_no_conflicts;CSQ=G|missense_variant|X|0.7,G|intron|Y|1",
        "2 A G y=B;S=practice_guideline;CSQ=G|missense_variant|X|0.1",
        "3 A G y=B;S=criteria_provided,_single_submitter;CSQ=G|missense_variant|X|0.9",
        "4 A G y=B;S=practice_guideline;CSQ=G|missense_variant&splice_region_variant|X|0.9",
        "5 A G y=B;S=practice_guideline;CSQ=G|intron|X|0.9,G|intron|Y|0.9",
    ]
    filters = [
        "Consequence=missense_variant",
        "Consequence!=splice_region_variant",
        "S=practice guideline|expert|criteria provided, multiple submitters, no conflicts",
    ]
    result = evaluate(read_variants(saved(vcf([PARTS], *records)), "y", "clingen", filters=filters))
    assert result.predictors[0].score_range == (Fraction("0.1"), Fraction("0.7"))
    assert [one[1:] for one in result.sample.readings[0].left_out] == [(1, 8), (1, 7), (1, 6)]
    assert (result.sample.unused_values, result.sample.repeats) == (("S=expert",), 0)


VEP = """## ENSEMBL VARIANT EFFECT PREDICTOR
## REVEL : Rare Exome Variant Ensemble Learner
#Uploaded_variation	Location	Allele	Feature	Consequence	Extra
rs1	1:1	G	T1	missense_variant	y=pathogenic,likely_pathogenic;REVEL=0.5
rs1	1:1	G	T2	missense_variant	y=pathogenic,likely_pathogenic;REVEL=0,1
rs1	1:1	G	T3	intron_variant	y=pathogenic,likely_pathogenic
rs1	1:1	T	T1	missense_variant	y=benign;REVEL=0.1
.	1:6-7	-	T1	frameshift_variant	y=pathogenic
.	1:9	C	T1	intron_variant	-
"""
DBNSFP = "#chr\tpos(1-based)\tref\talt\tREVEL_rankscore\tREVEL_score\ty\n" + "".join(
    f"1\t{row}\n".replace(" ", "\t")
    for row in ("1 A G 0 .;0.5 P", "1 A T 0 0.1;0.1 B", "1 A G 0 1 .", "1 A G 0 1 P")
)
ANNOVAR = (
    "Chr,Start,End,Ref,Alt,y,REVEL_score,Otherinfo\nchr1,1,1,A,G,P,1,het,30,9\nchr1,1,1,A,T,B,0.1,het,8,7\n"
)


def test_the_tables_of_annotation_tools(scores):
    assert scores(VEP) == "P1.0 B0.1 P-"
    assert scores(VEP.replace("\ty=", "\t y=").replace("Extra", "EXTRA")) == "P1.0 B0.1 P-"
    assert scores(DBNSFP) == scores(ANNOVAR) == "P1.0 B0.1"


def test_a_variant_counts_once_across_files_and_formats(scores):
    text = vcf([], "5 ACT A y=P;REVEL=0.3", "1 A T y=LB;REVEL=0.2", "1 A C y=B")
    assert scores(VEP, text, ANNOVAR) == "P1.0 B0.2 P0.3 B-"


@pytest.mark.parametrize("label", ["B", "VUS"])
def test_a_variant_with_two_labels_is_refused(scores, label):
    with pytest.raises(
        InputError, match=rf"'1:1:G' is 'P' in .*0.txt, line 2, but '{label}' in .*1.txt, line 4"
    ):
        scores(ANNOVAR, vcf([], BENIGN, f"1 A G y={label};REVEL=0.2"))


def test_rows_with_no_place_are_not_one_variant(scores):
    assert (
        scores("chr,pos,ref,alt,y,REVEL\n.,.,.,.,P,0.9\n.,.,.,.,P,0.8\n1,1,A,G,B,0.1\n") == "P0.9 P0.8 B0.1"
    )
    assert scores("id,y,REVEL\na,P,0.9\nb,B,0.1\na,P,1\n", columns={"variant": "id"}) == "P1.0 B0.1"


def test_clinvars_genes(scores):
    records = "1 A G y=P;REVEL=1;GENEINFO=ATM:472", "2 A G y=B;REVEL=0;GENEINFO=C11orf65:160140|ATM:472"
    assert scores(vcf([], *records, BENIGN), genes="ATM") == "P1.0 B0.0"


def test_a_place_that_pandas_has_written_as_floats(scores):
    assert scores(ANNOVAR, "chr,pos,ref,alt,y,REVEL\n1.0,1.0,A,T,B,0.2\n") == "P1.0 B0.2"


def test_the_class_may_be_the_files(run, saved):
    sick, well = (
        saved(vcf([], *records), name)
        for name, records in (("p.vcf", ["1 A G REVEL=0.9"]), ("b.vcf", ["2 A G REVEL=0.1"]))
    )
    words = "evaluate", "--rules=clingen", "--format=csv", "--pathogenic-file", sick, "--benign-file"
    assert run(*words, well).stdout.splitlines()[1].startswith("REVEL,1,0,1,0,0,0,")
    again = saved(sick.read_text(), "again.vcf")
    assert "is pathogenic in" in run(*words, again).stderr


def test_counts_are_those_of_cyvcf2(saved, monkeypatch):
    cyvcf2 = pytest.importorskip("cyvcf2")
    monkeypatch.setattr(sources, "CHUNK_BYTES", 2000)
    chance, records = random.Random(0), []
    for position in range(1, 200):
        alleles = chance.sample("CGT", chance.choice([1, 1, 2]))
        entries = [
            f"{allele}|{chance.choice(['missense', 'intron'])}|X|{chance.choice(['', round(chance.random(), 2)])}"
            for allele in alleles * chance.randint(1, 3)
        ]
        records.append(f"{position} A {','.join(alleles)} y={chance.choice('PB')};CSQ={','.join(entries)}")
    path = saved(vcf(["##contig=<ID=1>", declared("y", 1), PARTS], *records))
    truths, calls = [], []
    for record in cyvcf2.VCF(str(path)):
        for allele in record.ALT:
            cells = [
                one.split("|")[3]
                for one in record.INFO["CSQ"].split(",")
                if one.startswith(f"{allele}|missense")
            ]
            if cells:
                truths.append(record.INFO["y"] == "P")
                calls.append(max(float(cell) > 0.5 for cell in cells if cell) if any(cells) else None)
    variants = read_variants(
        path, "y", [Rule("REVEL", None, "<=0.5", ">0.5")], filters="Consequence=missense"
    )
    assert min(Counter(calls).values()) > 10
    assert evaluate(variants).predictors[0].counts == oracle.counted(truths, calls)
