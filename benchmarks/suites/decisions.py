"""`best`, `sweep`, `reproduce`, figures and audits, which have no peer: as whole processes and as library calls."""

import shlex
import sys
from functools import partial
from pathlib import Path
from random import Random

from benchmarks.harness import Contender, Race, command, costspace
from costspace import best, partition, read_study, sweep
from proofs_tests.inputs import rates, write_rates

EXAMPLE = Path(__file__).parents[2] / "costspace" / "examples" / "pejaver.csv"
FLOATS = Path(__file__).parents[2] / "proofs_tests" / "audits" / "floats.py"


def audit_races():
    sound = shlex.join([sys.executable, "-IS", str(FLOATS), "none"])
    for program, fields in (
        ("costspace", "{}"),
        ("ps4", "{cases} {total_cases} {controls} {total_controls}"),
    ):
        for examples in (100, 1000):
            words = program, "audit", "--command", f"{sound} {fields}", "--examples", examples
            yield Race(f"{program} audit, {examples:,} examples", Contender(partial(command, *words)))


def group_races(settings):
    """A long table of counts, with 13 predictors in each gene."""
    table, random = settings.scratch / "genes.csv", Random(settings.seed)
    genes = 20 if settings.quick else 200
    rows = (
        f"gene{gene},tool{tool},"
        + ",".join(str(random.randrange(most // 2, most)) for most in (200, 30, 300, 40, 50, 50))
        for gene in range(genes)
        for tool in range(13)
    )
    table.write_text("\n".join(["gene,name,tp,fn,tn,fp,mp,mn", *rows]))
    for line in ("partition", "best --costs 10,5,1", "best --costs 20..100,5..10,1"):
        yield Race(f"{line} --by, {genes} genes", costspace(*line.split(), table, "--by", "gene"))
    yield Race("bootstrap --costs, a table of counts", costspace("bootstrap", EXAMPLE, "--costs", "10,5,1"))


def races(settings):
    table, folder = settings.scratch / "rates.csv", settings.scratch
    yield Race("costspace --version", costspace("--version"))
    yield Race("reproduce", costspace("reproduce"))
    yield Race("reproduce -o", costspace("reproduce", "-o", folder / "paper"))
    yield from group_races(settings)
    if not settings.quick:
        yield from audit_races()
    calls = {
        "partition": partition,
        "best at costs": partial(best, costs="10,5,1"),
        "best": best,
        "sweep": sweep,
    }
    for size in (17, 170) if settings.quick else (17, 170, 10**4, 10**5):
        write_rates(table, rates(size, settings.seed + 1, decimals=4))
        for line in ("best --costs 10,5,1", "best", "sweep"):
            yield Race(f"{line}, {size:,} predictors", costspace(*line.split(), table))
        if size < 1000:
            for line, output in (
                ("partition --plot", "a.png"),
                ("partition --report", "a.html"),
                ("sweep --plot", "a.png"),
            ):
                yield Race(f"{line}, {size:,} predictors", costspace(*line.split(), folder / output, table))
            for name, function in calls.items():
                yield Race(
                    f"library {name}, {size:,} predictors",
                    Contender(partial(function, read_study(table)), bool),
                )
