"""A variant is absent from an export only where that is shown."""

import csv
import io

import pytest

from proofs_tests.ps4.exports import Gene, Variant
from proofs_tests.ps4.test_alleles import used
from ps4.batch import Settings, read_batch

SMALL = """chr,pos,ref,alt,Transcript Consequence,Protein Consequence,AC,AN
1,901,A,G,c.1A>G,p.Met1?,2000,200000
1,1000,A,G,c.100A>G,p.Thr34Ala,2000,200000
1,1001,C,T,c.101C>T,p.Thr34Ile,2000,200000
1,1020,TAAG,T,c.121_123del,p.Lys41del,2000,180000
1,1050,G,A,c.150G>A,p.Leu50Leu,1,2000
"""


def joined(names, export, **settings):
    csv.writer(table := io.StringIO()).writerows(
        [("variant", "cases"), *((name, "20/1000") for name in names)]
    )
    batch = read_batch(
        io.StringIO(table.getvalue()), Settings(controls_from=io.StringIO(export), on="variant", **settings)
    )
    return [dict(zip(batch.header, row, strict=True)) for row in batch.rows()]


def spellings(gene, variant):
    """Every way to write the variant, at every place in its repeat."""
    for one in gene.shifts(variant):
        yield from (
            gene.change(one),
            gene.change(one, with_bases=True),
            f"ENST01.3(G):{gene.change(one).lower()}",
        )
        yield "17-{}-{}-{}".format(*gene.site(one, before=1))
        yield "chr17:{}:{}:{}".format(*gene.site(one, before=2, after=3))
        position, old, new = gene.site(one)
        yield f"NC_000017.11:{position - 1}:{old}:{new}"
        yield f"17 {position - (not old)} {old or '-'} {new or '-'}"
        if old:
            span = f"{position}_{position + len(old) - 1}"
            yield f"chr17:g.{span}del{f'ins{new}' if new else ''}"
            at, bases = one.at, gene.bases[one.at - 1]
            yield f"c.{gene.place(at - 1)}_{gene.place(at + len(old) - 1)}delins{bases}{one.new}"
        else:
            yield f"chr17:g.{position - 1}_{position}ins{new}"


@pytest.mark.parametrize(("seed", "strand"), [(0, 1), (1, -1)])
def test_a_listed_variant_is_never_absent_however_it_is_spelled(seed, strand):
    gene = Gene(seed, strand)
    listed = gene.variants(700)
    indels = [one for one in listed if not (one.old and one.new)]
    names = [name for one in [*listed[:60], *indels] for name in spellings(gene, one)]
    rows = joined(names, gene.export(listed), population="nfe", digits=3)
    assert [row["variant"] for row in rows if row["controls_match"] == "absent"] == []
    assert sum(row["controls_match"] == "matched" for row in rows) > len(rows) / 3


@pytest.mark.parametrize("strand", [1, -1])
def test_a_true_absence_gets_its_evidence_under_either_name(strand):
    gene = Gene(2, strand)
    listed = gene.variants(700)
    unlisted = [one for one in (gene.draw(indel_share=0) for _ in range(300)) if one not in listed]
    by_site, by_change = (
        joined(names, gene.export(listed), population="nfe", digits=3)
        for names in (["17-{}-{}-{}".format(*gene.site(one)) for one in unlisted], map(gene.change, unlisted))
    )
    for variant, first, second in zip(unlisted, by_site, by_change, strict=True):
        assert first["controls_match"] == second["controls_match"]
        if gene.distance(variant.at) > 75:
            assert first["controls_match"] == "not_covered"
        elif gene.exonic[10] < variant.at < gene.exonic[-10] and not gene.distance(variant.at):
            assert (used(first), first["strength"]) == ([20, 1000, 0, 100000], "pathogenic_very_strong")


@pytest.mark.parametrize(
    ("changes", "cause"),
    [({"failed": "PASS"}, "no filtered variants"), ({"consequences": ["missense_variant"]}, "no synonymous")],
)
def test_an_export_that_hides_a_kind_shows_no_absence(changes, cause):
    gene = Gene(2)
    listed = gene.variants(700)
    missing = next(one for one in listed if one.at in gene.exonic[20:100] and one.old and one.new)
    others = [one for one in listed if one != missing]
    assert (
        joined([gene.change(missing)], gene.export(others), population="all")[0]["controls_match"] == "absent"
    )
    [row] = joined([gene.change(missing)], gene.export(others, **changes), population="all")
    assert (row["controls_match"], cause in row["error"], "export it again" in row["error"]) == (
        "not_covered",
        True,
        True,
    )


def test_an_export_with_no_indels_shows_no_indel_to_be_absent():
    gene = Gene(2)
    substitutions = [one for one in gene.variants(700) if one.old and one.new]
    [row] = joined(
        [gene.change(Variant(250, gene.bases[250], ""))], gene.export(substitutions), population="all"
    )
    assert "no insertions or deletions" in row["error"]


@pytest.mark.parametrize(
    ("name", "status"),
    [
        *((name, "not_covered") for name in ("p.Met1Val", "p.Ter100Gln", "p.Thr34Val", "p.Lys41fs")),
        *(
            (name, "not_covered")
            for name in ("c.100_101delinsGT", "1-1000-AC-GT", "c.100_101inv", "c.30_95del")
        ),
        *((name, "not_covered") for name in ("c.400G>A", "c.100+3A>G", "2-1000-A-T", "c.122_124del")),
        ("NM_007300.4:c.110A>G", "not_covered"),
        ("NM_007300.4:c.100A>G", "not_covered"),
        ("c.121delAAG", "refused"),
        ("c.100insA", "refused"),
        ("p.T34A", "matched"),
        ("c.121_123delAAG", "matched"),
        ("c.100delAinsG", "matched"),
        ("c.100A>T", "absent"),
        ("c.110dup", "absent"),
    ],
)
def test_only_a_plain_change_that_is_placed_can_be_absent(name, status):
    [row] = joined([name], SMALL, total_controls=100000)
    assert (row["controls_match"], bool(row["strength"])) == (status, status in ("matched", "absent"))


@pytest.mark.parametrize(
    ("name", "typed", "people"),
    [
        ("c.150G>T", 100000, 1000),
        ("c.110A>G", None, 90000),
        ("c.110A>G", 500, 500),
        ("1-1000-A-T", None, 100000),
    ],
)
def test_the_controls_are_the_people_at_its_base_or_the_fewer_beside_it(name, typed, people):
    assert used(joined([name], SMALL, total_controls=typed)[0]) == [20, 1000, 0, people]


def test_a_stated_transcript_is_taken_for_the_exports():
    rows = joined(["NM_1.4:c.100A>G", "NM_1.4:c.110A>G", "NM_2.1:c.100A>G"], SMALL, transcript="NM_1.3")
    assert [row["controls_match"] for row in rows] == ["matched", "absent", "not_covered"]


def test_names_that_disagree_with_the_export_stop_the_run(batch, tmp_path):
    (path := tmp_path / "g.csv").write_text(SMALL)

    def run(*names):
        table = "variant,cases\n" + "".join(f"{name},20/1000\n" for name in names)
        return batch(table, "--controls-from", path, "--on", "variant")

    result = run("c.100G>T", "c.101A>T", "c.150G>C", "c.110A>G")
    assert (result.exit_code, result.stdout, "2 of the 3 names" in result.stderr) == (2, "", True)
    assert [row["controls_match"] for row in run("c.100G>T", "c.110A>G").rows] == ["refused", "not_covered"]
    result = run("c.110A>G")
    assert (result.exit_code, result.stderr.startswith("No row matches the controls")) == (0, True)
