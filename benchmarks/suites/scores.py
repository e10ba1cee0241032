"""`evaluate`, `tune` and `bootstrap`, as whole processes and library calls; the first beside scripts."""

import csv
import gzip
import shutil
import subprocess
import sys
from functools import partial
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from benchmarks.harness import Contender, Race, command, costspace
from costspace import bootstrap, evaluate, read_rules, read_variants, tune
from costspace.reports.samples import RULE_HEADER, rule_cells

PEERS = Path(__file__).parents[1] / "peers"
OPTIONS = "--label", "clnsig", "--rules", "pejaver2022"
COUNTS = "name", "tp", "fn", "tn", "fp", "missing_pathogenic", "missing_benign"


def write_variants(path, rows, seed):
    """Like the ClinVar sets: 13 scores, 5% missing, with 2 to 12 decimals, after some columns that are not used."""
    random, rules = np.random.default_rng(seed), read_rules("pejaver2022")
    with path.open("w") as stream:
        print("position,gene,transcript,clnsig", *(rule.column for rule in rules), sep=",", file=stream)
        for start in range(0, rows, 50_000):
            size = min(50_000, rows - start)
            sick = random.random(size) < 0.4
            harm = sick - 0.5 + random.normal(0, 0.3, size)
            columns = [[f"{i},GENE{i % 2000},ENST{i % 5000:011}" for i in range(start, start + size)]]
            columns.append(np.where(sick, "Likely_pathogenic", "Benign/Likely_benign").tolist())
            for number, rule in enumerate(rules):
                ends = [float(side.score) for side in (rule.benign_if, rule.pathogenic_if) if side]
                noisy = harm + random.normal(0, 0.3 + number / 30, size)
                scores = np.mean(ends) + rule.direction * 2 * (np.ptp(ends) or 1) * noisy
                texts = list(map(repr, scores.round((2, 3, 3, 4, 6, 12)[number % 6]).tolist()))
                columns.append(np.where(random.random(size) < 0.05, "NA", texts).tolist())
            stream.writelines(",".join(row) + "\n" for row in zip(*columns, strict=True))
    return [path]


def without_positions(source, folder):
    """The peers count rows. With no column of positions, `evaluate` does too, and does not merge their repeats."""
    (path := folder / source.name).write_text(source.read_text().replace("hg19_pos", "place", 1))
    return path


def repeated(path, source, rows):
    header, *lines = source.read_text().splitlines(keepends=True)
    with path.open("w") as stream:
        stream.write(header)
        stream.writelines(lines[i % len(lines)] for i in range(rows))
    return [path]


def write_wide(path, source):
    """The same variants in 450 columns, parted by tabs, among cells like dbNSFP's."""
    random = np.random.default_rng(0)
    kinds = [".", ".", "D", "T;T", "12", "0.5", "0.001", "0.12345", "ENST00000379370"]
    runs = ["\t".join(random.choice(kinds, 25)) for _ in range(997)]
    with source.open() as lines, path.open("w") as stream:
        titles = next(lines).strip().split(",")
        others = [f"c{number}" for number in range(450 - len(titles))]
        mixed = [name for i, title in enumerate(titles) for name in (*others[25 * i : 25 * i + 25], title)]
        print(*mixed, *others[25 * len(titles) :], sep="\t", file=stream)
        ending = "\t." * (450 - 26 * len(titles)) + "\n"
        for row, line in enumerate(lines):
            cells = enumerate(line.strip().split(","), 17 * row)
            stream.write("\t".join(f"{runs[i % 997]}\t{cell}" for i, cell in cells) + ending)
    return [path]


def write_vcf(path, source):
    """The same variants as VEP writes them with its dbNSFP plugin: three missense transcripts and two others each."""
    usual = (
        "Allele|Consequence|IMPACT|SYMBOL|Gene|Feature_type|Feature|BIOTYPE|EXON|INTRON|HGVSc|HGVSp|cDNA_position|"
        "CDS_position|Protein_position|Amino_acids|Codons|Existing_variation|DISTANCE|STRAND|FLAGS|SYMBOL_SOURCE|HGNC_ID"
    )
    with source.open() as lines, gzip.open(path, "wt", compresslevel=4) as stream:
        columns = next(lines).strip().split(",")[4:]
        stream.write(
            '##fileformat=VCFv4.2\n##contig=<ID=1>\n##INFO=<ID=clnsig,Number=.,Type=String,Description="Class">\n'
            '##INFO=<ID=CSQ,Number=.,Type=String,Description="Consequence annotations from Ensembl VEP. '
            f'Format: {usual}|{"|".join(columns)}">\n#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO\n'
        )
        for line in lines:
            position, gene, transcript, label, scores = line.strip().replace("NA", "").split(",", 4)
            place = f"{gene}|ENSG00000188157|Transcript|{transcript}"
            missense = f"protein_coding|3/12||||{position}|610|204|T/A|Acc/Gcc|rs{position}||1||HGNC|HGNC:329"
            entries = [
                f"G|missense_variant|MODERATE|{place}.{n}|{missense}|{scores.replace(',', '|')}"
                for n in "123"
            ]
            other = f"G|downstream_gene_variant|MODIFIER|{place}|lncRNA|||||||||||812|-1||HGNC|"
            entries += [other + "|" * len(columns)] * 2
            stream.write(f"1\t{int(position) + 1}\t.\tA\tG\t.\t.\tclnsig={label};CSQ={','.join(entries)}\n")
    return [path]


def through_a_pipe(source, times):
    """Run `evaluate` on the rows of a table so many times over, which no disk then has to hold."""
    words = [Path(sys.executable).with_name("costspace"), "evaluate", "-", *OPTIONS, "--format=json"]
    with subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) as process:
        for turn in range(times):
            with source.open("rb") as rows:
                if turn:
                    rows.readline()
                shutil.copyfileobj(rows, process.stdin, 2**20)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, words)


def results(text):
    return [([row[key] for key in COUNTS], float(row["auc"])) for row in csv.DictReader(text.splitlines())]


def same(ours, theirs):
    return all(a == b and abs(x - y) < 1e-6 for (a, x), (b, y) in zip(ours, theirs, strict=True))


def evaluate_race(name, paths, scratch, libraries=("polars",), options=()):
    rules = scratch / "rules.tsv"
    rows = [RULE_HEADER, *map(rule_cells, read_rules("pejaver2022"))]
    rules.write_text("".join("\t".join(row) + "\n" for row in rows))
    peers = {
        f"{library} (float)": Contender(
            partial(command, sys.executable, PEERS / f"evaluate_{library}.py", rules, "clnsig", *paths),
            results,
        )
        for library in filter(find_spec, libraries)
    }
    ours = costspace("evaluate", *paths, *OPTIONS, *options, "--format=csv", answer=results)
    return Race(f"evaluate, {name}", ours, peers, same)


def command_races(name, paths, scratch):
    yield evaluate_race(name, paths, scratch, ("polars", "pandas"))
    for line in ("tune --costs 10,5,1", "tune", "bootstrap", "bootstrap --jobs 2"):
        yield Race(f"{line}, {name}", costspace(*line.split(), *paths, *OPTIONS))


def large_races(settings, table):
    scratch = settings.scratch
    write_variants(table, 100_000, settings.seed)
    vcf = write_vcf(scratch / "vep.vcf.gz", table)
    yield evaluate_race(
        "100,000 VEP records", vcf, scratch, ["cyvcf2"], ["--filter=Consequence=missense_variant"]
    )
    write_variants(table, 200_000, settings.seed)
    wide = write_wide(scratch / "wide.tsv", table)
    yield evaluate_race("200,000 rows by 450 columns", wide, scratch)
    times = -(-5 * 10**9 // wide[0].stat().st_size)
    yield Race(
        "evaluate, 5 GB of the same through a pipe", Contender(partial(through_a_pipe, wide[0], times))
    )
    wide[0].unlink()
    yield from command_races(
        "1,000,000 synthetic variants", write_variants(table, 10**6, settings.seed), scratch
    )


def races(settings):
    table = settings.scratch / "variants.csv"
    if settings.data:
        sources = sorted(settings.data.glob("pejaver_clinvar*.csv"))
        name, paths = "20,948 ClinVar variants", [without_positions(one, settings.scratch) for one in sources]
    else:
        name, paths = "20,948 synthetic variants", write_variants(table, 20_948, settings.seed)
    yield from command_races(name, paths, settings.scratch)
    read = partial(read_variants, paths, "clnsig", "pejaver2022")
    yield Race(f"library read_variants, {name}", Contender(read, bool))
    variants = read()
    calls = {
        "evaluate": evaluate,
        "tune at costs": partial(tune, costs="10,5,1"),
        "tune": tune,
        "bootstrap": bootstrap,
    }
    for call, function in calls.items():
        yield Race(f"library {call}, {name}", Contender(partial(function, variants), bool))
    if not settings.quick:
        yield from large_races(settings, table)
        if settings.data:
            yield evaluate_race(
                "a million ClinVar rows, repeated", repeated(table, paths[0], 10**6), settings.scratch
            )
