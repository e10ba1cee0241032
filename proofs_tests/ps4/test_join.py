"""Cases joined to a table of controls that has the columns of a gnomAD browser export. Its counts are made up."""

import io

import pandas as pd
import pytest

from proofs_tests.ps4.exports import Gene
from proofs_tests.ps4.test_alleles import used
from ps4 import evidence
from ps4.batch import Settings, read_batch

HEADER = (
    "Chromosome,Position,rsIDs,Reference,Alternate,Filters - exomes,Filters - genomes,Transcript,"
    "Protein Consequence,Transcript Consequence,Allele Count,Allele Number,Homozygote Count,Hemizygote Count,"
    "Allele Count European (non-Finnish),Allele Number European (non-Finnish),"
    "Homozygote Count European (non-Finnish),Hemizygote Count European (non-Finnish)\n"
)
EXPORT = HEADER + (
    "17,1100,rs1,A,G,PASS,NA,ENST01.1,p.Thr34Ala,c.100A>G,12,200001,1,0,4,100000,0,0\n"
    "17,1200,,CAG,C,AC0,PASS,ENST01.1,,c.201_202del,3,30000,0,0,0,0,0,0\n"
    "17,1300,,C,T,PASS,NA,ENST01.1,,c.300C>T,1,200000,0,0,1,100000,0,0\n"
    "17,9300,,C,T,PASS,NA,ENST02.1,,c.300C>T,5,200000,0,0,1,100000,0,0\n"
    "17,1400,,G,GC,PASS,NA,ENST01.1,,c.401dup,9,200000,0,0,1,100000,0,0\n"
)
SITES = (
    "##fileformat=VCFv4.2\n##contig=<ID=chr1,assembly=gnomAD_GRCh38>\n"
    + "".join(f"##INFO=<ID={name},Number=A>\n" for name in ("AC", "nhomalt", "AC_XY"))
    + "#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO\n"
    "chr1\t1100\t.\tA\tG,T\t.\tPASS\tAC=12,3;AN=20000;nhomalt=1,0;AC_XY=6,1;AN_XY=9000\n"
    "chr1\t1120\t.\tC\tT\t.\tAC0\tAC=0;AN=18000;nhomalt=0;AC_XY=0;AN_XY=8000\n"
    "chrX\t5000000\t.\tA\tG\t.\tPASS\tAC=12;AN=15000;nhomalt=1;AC_XY=3;AN_XY=5000\n"
    "chrX\t20000\t.\tA\tG\t.\tPASS\tAC=12;AN=20000;nhomalt=2;AC_XY=6;AN_XY=10000\n"
)


@pytest.fixture
def join(batch, tmp_path):
    def run(names, *options, export=EXPORT, title="variant"):
        (path := tmp_path / "gnomad.csv").write_text(export)
        table = f"{title},cases\n" + "".join(f"{name},5/1000\n" for name in names)
        on = [] if "," in title else ["--on", title]
        population = [] if "--population" in options else ["--population", "all"]
        return batch(table, "--controls-from", path, *on, *population, *options)

    return run


def test_every_way_to_name_a_variant_finds_it(join):
    names = ["c.100A>G", "NM_1.2(G):c.100a>g (p.T34A)", "ENST01.5:c.100A>G", "p.(Thr34Ala)", "rs1"]
    result = join([*names, "17-1100-A-G", "chr17:g.1100A>G", "chr17:1100:AT:GT"], "--transcript", "NM_1")
    assert {tuple(used(row)) for row in result.rows} == {(5, 1000, 11, 100000)}
    assert float(result.rows[0]["points"]) == pytest.approx(float(evidence(5, 1000, 11, 100000).points))
    assert "8 of 8 rows matched" in result.stderr
    assert used(join(["17,1100,A,G"], title="CHROM,POS,REF,ALT").rows[0])[2:] == [11, 100000]


@pytest.mark.parametrize("name", ["nfe", "European (non-Finnish)", "non-Finnish European"])
def test_a_population_picks_its_columns(join, name):
    export = EXPORT.replace("AC0", "PASS")
    found, untested = join(["c.100A>G", "c.201_202delAG"], "--population", name, export=export).rows
    assert (used(found)[2:], untested["error"][:7]) == ([4, 50000], "no data")
    assert "population=" in found["settings"]


def test_the_ancestry_must_be_stated(batch, tmp_path):
    (path := tmp_path / "gnomad.csv").write_text(EXPORT)
    result = batch("v,cases\nc.100A>G,5/1000", "--controls-from", path, "--on", "v")
    assert (result.exit_code, result.stdout, "--population" in result.stderr) == (2, "", True)


def test_a_column_of_ancestries_makes_strata(batch, tmp_path):
    gene = Gene(0)
    first, second, *_ = listed = [one for one in gene.variants(300) if one.old and one.new]
    (path := tmp_path / "gnomad.csv").write_text(gene.export(listed))
    site = "17-{}-{}-{}".format(*gene.site(first))
    table = f"v,origin,cases\n{gene.change(first)},nfe,5/1000\n{site},African,2/400\n{gene.change(second)},nfe,3/1000"
    options = "--controls-from", path, "--on", "v", "--population", "origin"
    assert "no row for 'African'; give --unlisted zero" in batch(table, *options).stderr
    assert [row["study_counts"] for row in batch(table, *options, "--unlisted", "zero").rows] == [
        "5/1000 against 4/100000; 2/400 against 4/50000",
        "3/1000 against 4/100000; 0/400 against 4/50000",
    ]
    assert (
        "'sas' is not here" in batch(table.replace("African", "sas"), *options, "--unlisted", "zero").stderr
    )
    rows = batch(table.replace("origin", "ancestry"), *options[:-1], "nfe").rows
    assert [row["controls_match"] for row in rows] == ["matched", "not_covered", "matched"]
    rows = batch(table.replace("origin", "ethnicity").replace("African", "Black"), *options[:-1], "nfe").rows
    assert "write nfe there" in rows[1]["error"]


def test_a_gene_or_a_transcript_is_heeded_wherever_it_stands(join):
    assert "several genes" in join(["BRCA1 c.100A>G", "BRCA2:c.150G>T"]).stderr
    [row] = join(["c.150G>T,NM_2.1"], "--on", "v", title="v,Feature").rows
    assert "named on NM_2" in row["error"]


def test_a_row_that_failed_a_filter_gets_no_result(join):
    result = join(["c.201_202del"])
    [row] = result.rows
    assert (row["controls_match"], row["lr"], "AC0" in row["error"]) == ("failed_filters", "", True)
    assert "1 failed their filters" in result.stderr


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("c.300C>T", "matches 2 rows"),
        ("185delAG", "no names of this form"),
        ("c.100C>G", "have A as the reference"),
        ("17-1100-C-G", "have A as the reference"),
    ],
)
def test_a_doubtful_name_is_refused_and_never_absent(join, name, cause):
    result = join([name, "ENST01:c.300C>T"], "--total-controls", 100000)
    assert (result.exit_code, cause in result.rows[0]["error"], used(result.rows[1])[2]) == (2, True, 1)


def test_an_indel_that_may_be_a_listed_one_is_not_absent(join):
    rows = join(["c.401_402insC", "c.199_200del", "17-1202-GAG-G", "rs5"]).rows
    assert {row["controls_match"] for row in rows} == {"not_covered"}


@pytest.mark.parametrize(
    ("sex", "people", "counts"),
    [("male", 50000, [3, 50000]), ("female", 50000, [8, 50000]), ("both", 100000, [11, 100000])],
)
def test_x_needs_the_sex_and_its_number_of_people(join, sex, people, counts):
    export = HEADER + "X,1100,,A,G,PASS,NA,ENST01.1,,c.100A>G,12,150000,1,3,4,75000,0,1\n"
    export += "X,1110,,A,G,PASS,NA,ENST01.1,,c.110A>G,1,15000,0,0,1,7500,0,0\n"
    assert "give --sex" in join(["c.100A>G"], "--total-controls", people, export=export).stderr
    assert "give --total-controls" in join(["c.100A>G"], "--sex", sex, export=export).stderr
    assert (
        "no more than" in join(["c.100A>G"], "--sex", sex, "--total-controls", 200000, export=export).stderr
    )
    found, absent = join(
        ["c.100A>G", "c.105C>G"], "--sex", sex, "--total-controls", people, export=export
    ).rows
    assert (used(found)[2:], used(absent)[2:]) == (counts, [0, people // 10])


def test_a_sites_vcf_serves_as_controls(join):
    names = ["1-1100-A-G", "1-1100-A-T", "1-1110-A-T", "X-5000000-A-G", "X-20000-A-G", "1-1120-C-T"]
    *rows, failed = join(names, "--sex", "male", export=SITES).rows
    assert [used(row)[2:] for row in rows] == [[11, 10000], [3, 10000], [0, 9000], [3, 5000], [10, 10000]]
    assert failed["controls_match"] == "failed_filters"
    assert used(join(names[3:4], "--sex", "female", export=SITES).rows[0])[2:] == [8, 5000]
    assert "it is on GRCh37" in join(["NC_000001.10:g.1110A>T"], "--sex", "male", export=SITES).stderr


def test_a_table_of_allele_counts_alone_takes_a_typed_total(join):
    export = "variant,AC\nc.100A>G,12\nTotal,12\n"
    assert used(join(["c.100A>G"], "--total-controls", 60706, export=export).rows[0])[2:] == [12, 60706]
    assert "give --total-controls" in join(["c.100A>G"], export=export).stderr


def test_faults_of_the_whole_join(join, batch, tmp_path):
    assert "it has nfe (European (non-Finnish))" in join(["c.100A>G"], "--population", "afr").stderr
    assert "has no rows" in join(["c.100A>G"], export=HEADER).stderr
    assert "named on ENST01" in join(["c.100A>G"], "--transcript", "ENST09").stderr
    two_genes = "gene,hgvs,cases\nA,c.100A>G,5/1000\nB,c.100A>G,5/1000"
    assert (
        "several genes"
        in batch(
            two_genes, "--controls-from", tmp_path / "gnomad.csv", "--on", "hgvs", "--population", "all"
        ).stderr
    )


def test_two_laboratories_share_the_joined_controls(batch, tmp_path):
    (path := tmp_path / "gnomad.csv").write_text(EXPORT)
    table = "v,lab,cases\nc.100A>G,a,5/1000\nc.100A>G,b,3/2000"
    options = "--controls-from", path, "--on", "v", "--combine", "v", "--population", "all"
    assert "give --shared-controls" in batch(table, *options).stderr
    assert batch(table, *options, "--shared-controls").rows[0]["study_counts"] == "8/3000 against 11/100000"


def test_any_table_of_controls_joins_on_a_shared_column():
    controls = pd.DataFrame({"name": ["Ex 3 del"], "controls": [2], "total_controls": [9000]})
    settings = Settings(controls_from=controls, on="name")
    frame = read_batch(io.StringIO("name,cases\nEx 3 del,5/1000\nother,1/10"), settings).to_frame()
    assert (frame["used_total_controls"][0], frame["controls_match"].tolist()) == (
        9000,
        ["matched", "not_covered"],
    )
