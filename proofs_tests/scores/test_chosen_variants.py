"""Which variants count, and which score belongs to which allele, transcript and gene."""

import gzip

import pytest

from costspace import InputError, Rule, evaluate, read_variants
from proofs_tests.scores.annotated import CSQ, declared, vcf

VEP = CSQ.format("Allele|Consequence|SYMBOL|REVEL")
SNPEFF = (
    '##INFO=<ID=ANN,Number=.,Type=String,Description="Functional annotations: '
    "'Allele | Annotation | Gene_Name | Feature_ID | AA.pos / AA.length' \">"
)
SPLICEAI = (
    '##INFO=<ID=SpliceAI,Number=.,Type=String,Description="SpliceAIv1.3.1 variant annotation. '
    'Format: ALLELE|SYMBOL|DS_AG|DS_AL|DS_DG|DS_DL|DP_AG|DP_AL|DP_DG|DP_DL">'
)
KINDS = """y,Consequence,CADD_PHRED,REVEL
P,stop_gained,40,
P,missense_variant,20,0.9
B,intron_variant,1,
B,missense_variant,24,0.1
B,,1,
"""
BENIGN = "9 A G y=B;CSQ=G|missense_variant|X|0.1"


@pytest.fixture
def read(saved):
    return lambda text, rules="clingen", **choices: read_variants(saved(text), "y", rules, **choices)


def counts(variants):
    """TP, FN, TN, FP, and the pathogenic and the benign variants with no call."""
    return {one.name: tuple(one.counts) for one in evaluate(variants).predictors}


def test_a_preset_counts_the_kinds_that_it_was_calibrated_on(read):
    variants = read(KINDS)
    assert counts(variants) == {"CADD": (0, 1, 0, 0, 0, 1), "REVEL": (1, 0, 1, 0, 0, 0)}
    assert variants.sample.books.left_out == {"no consequence is given": 1, "not missense": 2}
    assert counts(read(KINDS, consequence="any"))["CADD"] == (1, 1, 2, 0, 0, 1)
    assert counts(read(KINDS, consequence="stop_gained|intron_variant"))["CADD"] == (1, 0, 1, 0, 0, 0)


@pytest.mark.parametrize(
    ("titles", "missense", "other"),
    [
        ("consequence", "Missense", "Synonymous"),
        ("Func.refGene,ExonicFunc.refGene", "exonic,nonsynonymous SNV", "intronic,."),
        ("Variant_Classification", "Missense_Mutation", "Nonsense_Mutation"),
        ("aaref,aaalt", "R,Q", "R,X"),
        ("aaref,aaalt", "Arg,His", "Arg,Ter"),
        ("Effect", "Missense variant (splice region)", "stop_gained/splice_region"),
        ("Effect", "missense_variant splice_region_variant", "splice region variant"),
    ],
)
def test_consequences_as_each_tool_writes_them(scores, titles, missense, other):
    text = f"y,REVEL,{titles}\nP,0.9,{missense}\nP,0.5,{other}\nB,0.1,{missense}\n"
    assert scores(text, consequence=()) == "P0.9 B0.1"


def test_a_scope_that_cannot_be_checked_is_said_and_one_that_is_asked_for_is_refused(run, saved, read):
    text = "y,REVEL\nP,0.9\nB,0.1\n"
    printed = run("evaluate", saved(text), "--label=y", "--rules=clingen").stdout
    assert "Could not check that the variants are missense" in printed
    assert "Repeats cannot be told apart in 2 rows" in printed
    with pytest.raises(InputError, match="no column of consequences"):
        read(text, consequence="missense_variant")


def test_an_allele_with_no_annotation_beside_one_that_has_it_is_left_out(read):
    sample = read(vcf([VEP], "1 G C,T,* y=P;CSQ=C|missense_variant|X|0.9", BENIGN), consequence="any").sample
    assert (sample.pathogenic, sample.books.read, list(sample.books.left_out.values())) == (1, 4, [1, 1])


@pytest.mark.parametrize(
    ("titles", "first", "second"),
    [
        ("chr,hg19_pos,ref,alt", "1,5,C,T", "1,5,C,T"),
        ("chr,pos,ref,alt", "X,5,C,T", "23,5,C,T"),
        ("chr,pos,ref,alt", "1,100,C,G", "1,99,ACT,AGT"),
    ],
)
def test_two_spellings_are_one_variant(scores, titles, first, second):
    assert scores(f"{titles},REVEL,y\n{first},0.9,P\n{second},0.1,P\n1,9,C,T,0.1,B\n") == "P0.9 B0.1"


def test_different_variants_at_one_place_stay_apart(scores):
    summary = (
        "#AlleleID,Assembly,Chromosome,Start,ReferenceAllele,AlternateAllele,PositionVCF,ReferenceAlleleVCF,"
        "AlternateAlleleVCF,y,REVEL\n1,GRCh38,1,5,na,na,5,C,T,P,0.9\n2,GRCh38,1,5,na,na,5,C,G,B,0.1\n"
        "1,GRCh37,1,77,na,na,77,C,T,P,0.9\n"
    )
    assert scores(summary) == "P0.9 B0.1"
    assert scores(vcf([], "5 C <DEL> y=P;REVEL=0.9;END=90", "5 C <DEL> y=B;REVEL=0.1;END=50")) == "P0.9 B0.1"


@pytest.mark.parametrize(
    ("header", "info"),
    [
        (VEP, "y={};CSQ=A|missense_variant|TSC2|{},A|downstream_gene_variant|PKD1|"),
        (SNPEFF, "y={};REVEL={};ANN=A|missense_variant|TSC2|T1|,A|downstream_gene_variant|PKD1|T2|"),
    ],
)
@pytest.mark.parametrize("consequence", [(), "any"])
def test_a_nearby_gene_does_not_get_the_counts(read, header, info, consequence):
    text = vcf([header], "1 G A " + info.format("P", 0.9), "2 G A " + info.format("B", 0.1))
    assert list(read(text, by="gene", consequence=consequence).groups()) == ["TSC2"]


def test_each_gene_has_its_own_score(read):
    both = "1 G A y=P;CSQ=A|missense_variant|X|0.9,A|missense_variant|Y|0.1"
    groups = read(
        vcf([VEP], both, "9 A G y=B;CSQ=G|missense_variant|X|0.1,G|missense_variant|Y|0.1"), by="gene"
    ).groups()
    assert {name: counts(group)["REVEL"][:2] for name, group in groups.items()} == {"X": (1, 0), "Y": (0, 1)}


def test_the_column_of_genes_may_be_named_for_groups(read):
    text = "y,REVEL,locus\nP,0.9,A\nB,0.1,B\n"
    assert list(read(text, by="gene", gene_column="locus").groups()) == ["A", "B"]


def test_allele_num_decides_between_alleles_that_are_written_alike(read):
    header = [declared("y", "A"), CSQ.format("Allele|ALLELE_NUM|CADD_PHRED")]
    text = vcf(header, "1 CAA C,CA y=Benign,Pathogenic;CSQ=-|1|1.0,-|2|35")
    assert counts(read(text)) == {"CADD": (1, 0, 1, 0, 0, 0)}


def test_snpsifts_list_by_transcript_goes_to_the_substitution(scores):
    header = [declared("y", "A"), declared("dbNSFP_REVEL_score", "A")]
    assert scores(vcf(header, "1 C T,CA y=P,B;dbNSFP_REVEL_score=.,0.95")) == "P0.95 B-"
    with pytest.raises(InputError, match="line 5"):
        scores(vcf(header, "1 C T,G y=P,B;dbNSFP_REVEL_score=.,0.95"))


def test_snpeffs_alleles_of_a_tumour_and_short_entries(scores):
    tumour = "1 A C,G y=P;REVEL=0.9;ANN=C|missense_variant|X|T|,G|missense_variant|X|T|,G-C|stop_gained|X|T|"
    assert scores(vcf([SNPEFF, declared("REVEL", 1)], tumour, "9 A G y=B")) == "P0.9 P0.9 B-"
    assert (
        scores(vcf([VEP], "1 A G y=P;CSQ=G|missense_variant|X|0.9,G|intron_variant", BENIGN)) == "P0.9 B0.1"
    )


def test_a_missing_frequency_is_kept_or_dropped_only_when_the_user_says(scores):
    text = "y,REVEL,AF\nP,0.9,\nP,0.8,0.001\nB,0.2,0.5\nB,0.1,0.001\n"
    with pytest.raises(InputError, match=r"line 2.*'AF<0.01\|.'.*'AF!=.'"):
        scores(text, filters="AF<0.01")
    assert scores(text, filters="AF<0.01|.") == "P0.9 P0.8 B0.1"
    assert scores(text, filters=["AF<0.01", "AF!=."]) == "P0.8 B0.1"
    with pytest.raises(InputError, match="is not a condition"):
        scores(text, filters="AF!>0.01")


def test_positions_and_lengths_under_a_filter(scores):
    records = [
        f"{at} A G y={y};REVEL=0.{at};ANN=G|missense_variant|X|T|{place}"
        for at, y, place in ((1, "P", "2/1863"), (2, "P", "900/950"), (3, "B", "5/400"))
    ]
    assert scores(vcf([SNPEFF], *records), filters="AA.length<=1000") == "P0.2 B0.3"
    assert scores(vcf([SNPEFF], *records), filters="AA.pos<=100") == "P0.1 B0.3"
    table = "y,REVEL,Protein_position\nP,0.9,-/3056\nP,0.8,12/3056\nB,0.1,7-8/3056\n"
    assert scores(table, filters="Protein_position<100") == "P0.8 B0.1"


def test_dbnsfps_lists_are_in_step(scores, read):
    text = "y\tgenename\tVEP_canonical\tREVEL_score\nP\tA;B\tYES;.\t0.173;0.653\nB\tA;B\t.;YES\t0.1;0.2\n"
    assert scores(text) == "P0.653 B0.2"
    assert scores(text, filters="VEP_canonical=YES") == "P0.173 B0.2"
    assert scores(text, genes="B") == "P0.653 B0.2"
    groups = read(text, by="gene").groups()
    assert [counts(group)["REVEL"][:2] for group in groups.values()] == [(0, 1), (1, 0)]
    with pytest.raises(InputError, match="it cannot be told which of them are chosen"):
        scores(text.replace("0.173;", "0.1;0.173;"), filters="VEP_canonical=YES")


def test_a_transcript_of_veps_takes_its_own_item_of_dbnsfps_list(scores):
    header = [CSQ.format("Allele|Feature|CANONICAL|Ensembl_transcriptid|REVEL_score")]
    records = "1 A G y=P;CSQ=G|T1.4||T1&T2|0.9&0.2,G|T2.1|YES|T1&T2|0.9&0.2", "2 A G y=B;CSQ=G|T1|YES|T1|0.1"
    assert scores(vcf(header, *records), filters="CANONICAL=YES") == "P0.2 B0.1"
    with pytest.raises(InputError, match="annotate with Ensembl_transcriptid"):
        scores(vcf(header, *records).replace("Ensembl_transcriptid", "other"), filters="CANONICAL=YES")


def test_a_list_of_something_else_is_not_in_step_with_the_scores(scores):
    text = "y\tpanel\tREVEL\nP\theart;brain\t0.1;0.9\nP\theart\t0.5\nB\theart\t0.1\n"
    assert scores(text, filters="panel=heart") == "P0.9 P0.5 B0.1"
    assert scores(text, filters="panel!=brain") == "P0.5 B0.1"


def test_a_gene_takes_the_items_of_its_own_transcripts(scores):
    header = [CSQ.format("Allele|SYMBOL|Feature|Ensembl_transcriptid|REVEL_score")]
    records = (
        "1 A G y=P;CSQ=G|A|T1|T1&T2|0.1&0.9,G|B|T2|T1&T2|0.1&0.9",
        "2 A G y=B;CSQ=G|A|NM_1|T1&T3|0.1&0.2",
    )
    assert scores(vcf(header, *records), genes="A") == "P0.1 B0.2"


BY_TRANSCRIPT = """Location,Allele,Consequence,SYMBOL,CANONICAL,y,REVEL,SpliceAI_max
1:1,G,intron_variant,A,YES,P,0.9,0.9
1:1,G,splice_donor_variant,A,,P,0.9,0.9
1:1,G,upstream_gene_variant,B,YES,P,,
1:2,G,intron_variant,B,YES,P,0.8,0.9
1:3,G,intron_variant,B,YES,B,0.1,0
"""


def test_the_rows_of_one_variant_are_judged_together(scores, read, monkeypatch):
    monkeypatch.setattr("costspace.scores.reading.files._BATCH_ROWS", 1)
    assert scores(BY_TRANSCRIPT, genes="B") == "P0.8 B0.1"
    assert counts(read(BY_TRANSCRIPT, "walker2023", filters="CANONICAL=YES")) == {
        "SpliceAI": (1, 0, 1, 0, 0, 0)
    }


def test_a_column_that_gives_an_allele_several_names_is_refused(scores):
    with pytest.raises(InputError, match="gives one allele several names"):
        scores(vcf([VEP], "1 A G y=P;CSQ=G|m|X|0.9,G|m|Y|0.9", BENIGN), columns={"variant": "SYMBOL"})


def test_the_bands_of_three_points(read):
    assert counts(read("y,REVEL\nP,0.90\nB,0.03\n", strength=3)) == {"REVEL": (1, 0, 1, 0, 0, 0)}


def test_not_reported_is_missing_here_as_in_a_table_of_predictors(scores):
    assert scores("y,REVEL\nP,NR\nP,n.a.\nB,0.1\nNR,0.5\n") == "P- P- B0.1"


def test_labels_of_low_penetrance(scores):
    text = "y,REVEL\npathogenic_low_penetrance,0.9\nlikely_pathogenic_low_penetrance,0.8\nB,0.1\n"
    assert scores(text) == "P0.9 P0.8 B0.1"


def test_variants_in_both_classes_are_counted_and_may_be_left_out(scores):
    text = "chr,pos,ref,alt,y,REVEL\n" + "".join(
        f"1,{at},A,G,{y},0.{at}\n" for at, labels in enumerate(("PB", "BP", "P", "B"), 1) for y in labels
    )
    with pytest.raises(InputError, match="and so with 1 more"):
        scores(text)
    assert scores(text, conflicts="leave-out") == "P0.3 B0.4"


def test_too_many_groups_are_refused(read):
    text = "id,y,REVEL\n" + "".join(f"v{number},{'PB'[number % 2]},0.5\n" for number in range(150_000))
    with pytest.raises(InputError, match="the number of groups"):
        read(text, by="id")


DELTAS = (
    ("P", "0.00|0.00|0.91|0.08"),
    ("P", "0.00|0.20|0.00|0.00"),
    ("P", "0.19|0.00|0.00|0.11"),
    ("B", "0.10|0.00|0.00|0.01"),
)
PLACES = "-28|-46|-2|-31"


def spliceai_table(titles, cell):
    return f"y\t{titles}\n" + "".join(f"{y}\t{cell(scores)}\n" for y, scores in DELTAS)


def spliceai_vcf(header, info):
    return vcf([header], *(f"{at} C T y={y};{info(scores)}" for at, (y, scores) in enumerate(DELTAS, 1)))


def four(prefix, mark):
    return mark.join(prefix + name for name in ("DS_AG", "DS_AL", "DS_DG", "DS_DL"))


@pytest.mark.parametrize(
    "text",
    [
        spliceai_vcf(SPLICEAI, lambda scores: f"SpliceAI=T|NEAR|0|0|0|0|{PLACES},T|RYR1|{scores}|{PLACES}"),
        spliceai_vcf(CSQ.format("Allele|" + four("SpliceAI_pred_", "|")), lambda scores: f"CSQ=T|{scores}"),
        spliceai_vcf(
            declared("spliceai_ds_max", 1), lambda scores: f"spliceai_ds_max={max(scores.split('|'))}"
        ),
        spliceai_table(four("SpliceAI_", "\t"), lambda scores: scores.replace("|", "\t")),
        spliceai_table("SpliceAI", lambda scores: f"T|RYR1|{scores}|{PLACES}"),
        spliceai_table("SpliceAI_pred", lambda scores: f"RYR1|{scores}|{PLACES}"),
    ],
    ids=["its own", "VEP", "gnomAD", "four columns", "whole entries", "VEP's table"],
)
def test_spliceai_as_each_tool_writes_it(read, text):
    assert counts(read(text, "walker2023")) == {"SpliceAI": (2, 0, 1, 0, 1, 0)}


def test_spliceais_entries_go_to_their_alleles_and_splice_sites_are_left_out(read):
    records = (
        f"1 C T,CA y=P,B;SpliceAI=CA|X|0|0|0|0|{PLACES},T|X|0|0.9|0|0|{PLACES};"
        "CSQ=T|intron_variant|X|,CA|intron_variant|X|",
        f"2 C T y=P;SpliceAI=T|X|1|0|0|0|{PLACES};CSQ=T|intron_variant|X|,T|splice_donor_variant|X|",
    )
    variants = read(vcf([declared("y", "A"), SPLICEAI, VEP], *records), "walker2023")
    assert counts(variants) == {"SpliceAI": (1, 0, 1, 0, 0, 0)}
    assert list(variants.sample.books.left_out.values()) == [1]


@pytest.mark.parametrize(
    ("consequences", "expected"),
    [
        ("T|intron_variant|A|", {"A": (0, 1, 0), "B": (1, 0, 0)}),
        ("T|intron_variant|A|,T|upstream_gene_variant|B|", {"A": (0, 1, 0), "B": (1, 0, 0)}),
        ("T|intergenic_variant||", {"A": (0, 1, 0), "B": (1, 0, 0)}),
        ("T|intron_variant|B|,T|intron_variant|C|", {"A": (0, 1, 0), "B": (1, 0, 0), "C": (0, 0, 1)}),
    ],
)
def test_spliceais_score_stays_with_the_gene_that_it_names(read, consequences, expected):
    sick = f"1 C T y=P;SpliceAI=T|A|0|0|0|0|{PLACES},T|B|0.9|0|0|0|{PLACES};CSQ={consequences}"
    text = vcf([SPLICEAI, VEP], sick, "9 A G y=B;CSQ=G|intron_variant|Z|")
    assert counts(read(text, "walker2023"))["SpliceAI"][0] == 1
    groups = read(text, "walker2023", by="gene").groups()
    for gene, (tp, fn, no_call) in expected.items():
        assert counts(groups[gene])["SpliceAI"] == (tp, fn, 0, 0, no_call, 0)
        assert counts(read(text, "walker2023", genes=[gene, "Z"]))["SpliceAI"] == (tp, fn, 0, 0, no_call, 1)


def test_a_row_takes_the_whole_entries_of_its_own_gene(read):
    cell = f"G|A|0|0|0|0|{PLACES},G|B|0.9|0|0|0|{PLACES}"
    text = f"y\tgene\tSpliceAI\nP\tA\t{cell}\nB\tA\t{cell}\n"
    assert counts(read(text, "walker2023")) == {"SpliceAI": (1, 0, 0, 1, 0, 0)}
    assert counts(read(text, "walker2023", genes="A")) == {"SpliceAI": (0, 1, 1, 0, 0, 0)}


def test_genes_come_from_the_annotation_that_has_the_scores(read):
    header = [CSQ.format("Allele|Consequence|SYMBOL"), VEP.replace("ID=CSQ", "ID=ANN")]
    records = (
        f"{at} A G y={y};CSQ=|missense_variant|;ANN=G|missense_variant|X|0.5" for at, y in enumerate("PB", 1)
    )
    assert list(read(vcf(header, *records), by="gene").groups()) == ["X"]


def test_a_rule_takes_the_most_damaging_of_several_columns_and_so_does_its_tuned_copy(run, saved, read):
    text = "y,a,b\nP,0.1,0.9\nP,0.8,\nB,0.2,0.1\nB,,\n"
    assert counts(read(text, [Rule("X", "max(a, b)", "<=0.2", ">=0.8")])) == {"X": (2, 0, 1, 0, 0, 1)}
    with pytest.raises(InputError, match="min"):
        Rule("X", "max(a, b)", ">=0.8", "<=0.2")
    path = saved(text + text.partition("\n")[2] * 9)
    run("tune", path, "--label=y", "--score=max(a, b)=high", "--costs=9,9,1", "-o", "tuned.csv")
    assert list(counts(read_variants(path, "y", "tuned.csv")).values()) == [(20, 0, 10, 0, 0, 10)]


def test_the_genotypes_of_many_samples_may_pack_very_well(scores, monkeypatch):
    monkeypatch.setattr("exactgeom.io.reading.packing.FREE_BYTES", 1000)
    lines = vcf([], *(f"{at} A G y={'PB'[at % 2]};REVEL=0.5" for at in range(1, 21))).splitlines()
    text = "\n".join([lines[0], *(line + "\t0/0" * 50_000 for line in lines[1:]), ""]).encode()
    assert len(text) > 400 * len(packed := gzip.compress(text))
    assert len(scores(packed).split()) == 20
