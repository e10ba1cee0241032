"""Cases joined to a table of controls that has the columns of a gnomAD browser export. Its counts are made up."""

import io

import pandas as pd
import pytest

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
WHOLE_GENE = HEADER + "".join(
    f"17,{1000 + i},,A,G,PASS,NA,ENST0{2 if i == 300 else 1}.1,,c.{9000 if i == 300 else i}A>G,1,200000,0,0,1,9000,0\n"
    for i in range(3, 600, 3)
)


@pytest.fixture
def join(batch, tmp_path):
    def run(names, *options, export=EXPORT, title="variant"):
        (path := tmp_path / "gnomad.csv").write_text(export)
        table = f"{title},cases\n" + "".join(f"{name},5/1000\n" for name in names)
        on = [] if "," in title else ["--on", title]
        return batch(table, "--controls-from", path, *on, *options)

    return run


def test_every_way_to_name_a_variant_finds_it(join):
    names = ["c.100A>G", "NM_1.2(G):c.100a>g (p.T34A)", "ENST01.5:c.100A>G", "p.(Thr34Ala)", "rs1"]
    result = join([*names, "17-1100-A-G", "chr17:g.1100A>G", "chr17:1100:AT:GT"])
    assert {tuple(used(row)) for row in result.rows} == {(5, 1000, 11, 100000)}
    assert float(result.rows[0]["points"]) == pytest.approx(float(evidence(5, 1000, 11, 100000).points))
    assert "8 of 8 rows matched" in result.stderr
    assert used(join(["17,1100,A,G"], title="CHROM,POS,REF,ALT").rows[0])[2:] == [11, 100000]


@pytest.mark.parametrize("name", ["nfe", "European (non-Finnish)", "non-Finnish European"])
def test_a_population_picks_its_columns(join, name):
    found, untested = join(["c.100A>G", "c.201_202delAG"], "--population", name).rows
    assert (used(found)[2:], untested["error"][:7]) == ([4, 50000], "no data")
    assert "population=" in found["settings"]


def test_an_absent_variant_has_no_carriers_only_among_a_given_number(join):
    result = join(["c.150G>T"])
    assert (result.exit_code, result.rows[0]["lr"], result.rows[0]["controls_match"]) == (0, "", "absent")
    absent, present = join(["c.150G>T", "c.100A>G"], "--total-controls", 100001).rows
    assert (used(absent)[2:], used(present)[2:]) == ([0, 100001], [11, 100000])


def test_a_failed_filter_is_flagged(join):
    result = join(["c.201_202del"])
    assert (result.rows[0]["controls_match"], "AC0" in result.rows[0]["notes"]) == ("failed_filters", True)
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


def test_a_variant_that_the_export_would_not_list_is_not_absent(join):
    outside = ["c.100+76A>G", "17-5000-A-G", "2-1100-A-G", "c.700A>G", "c.300A>G", "rs5"]
    rows = join([*outside, "c.100A>G", "17-1100-A-G"], "--total-controls", 100000, export=WHOLE_GENE).rows
    assert [bool(row["lr"]) for row in rows] == [False] * 6 + [True] * 2
    rows = join(["c.401_402insC", "c.199_200del", "17-1202-GAG-G"], "--total-controls", 100000).rows
    assert {row["controls_match"] for row in rows} == {"not_covered"}


def test_x_needs_the_number_of_people(join):
    export = HEADER + "X,1100,,A,G,PASS,NA,ENST01.1,,c.100A>G,12,150000,1,3,4,75000,0,1\n"
    assert "on chromosome X" in join(["c.100A>G"], export=export).stderr
    assert used(join(["c.100A>G"], "--total-controls", 100000, export=export).rows[0])[2:] == [11, 100000]


def test_faults_of_the_whole_join(join, batch, tmp_path):
    assert "it has 'European (non-Finnish)'" in join(["c.100A>G"], "--population", "afr").stderr
    assert "has no rows" in join(["c.100A>G"], export=HEADER).stderr
    too_many = join(["c.100A>G"], "--population", "nfe", "--total-controls", 100000, export=WHOLE_GENE)
    assert "more than 4,500 people" in too_many.stderr
    two_genes = "gene,hgvs,cases\nA,c.100A>G,5/1000\nB,c.100A>G,5/1000"
    assert (
        "several genes" in batch(two_genes, "--controls-from", tmp_path / "gnomad.csv", "--on", "hgvs").stderr
    )


def test_two_laboratories_share_the_joined_controls(batch, tmp_path):
    (path := tmp_path / "gnomad.csv").write_text(EXPORT)
    table = "v,lab,cases\nc.100A>G,a,5/1000\nc.100A>G,b,3/2000"
    options = "--controls-from", path, "--on", "v", "--combine", "v"
    assert "give --shared-controls" in batch(table, *options).stderr
    assert batch(table, *options, "--shared-controls").rows[0]["study_counts"] == "8/3000 against 11/100000"


def test_any_table_of_controls_joins_on_a_shared_column():
    controls = pd.DataFrame({"name": ["Ex 3 del"], "controls": [2], "total_controls": [9000]})
    settings = Settings(controls_from=controls, on="name")
    frame = read_batch(io.StringIO("name,cases\nEx 3 del,5/1000\nother,1/10"), settings).to_frame()
    assert (frame["used_total_controls"][0], frame["controls_match"].tolist()) == (
        9000,
        ["matched", "absent"],
    )
