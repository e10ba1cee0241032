"""`costspace partition` and `verify` as whole processes, beside the authors' program and a pandas script."""

import csv
import re
import sys
from importlib.util import find_spec
from pathlib import Path

from benchmarks.harness import Contender, Race, command, costspace
from costspace import example
from exactgeom.io.numbers import decimal_text
from proofs_tests.inputs import rates, write_rates

SCRIPT = Path(__file__).parents[1] / "peers" / "partition_qhull.py"


def _shares(text):
    return {
        row["name"]: float(row["share"]) for row in csv.DictReader(text.splitlines()) if row["share"] != "0"
    }


def _printed_shares(text):
    return {
        name: float(percent) / 100 for name, percent in re.findall(r"^(tool\d+) +(\S+)%$", text, re.MULTILINE)
    }


def _close(ours, theirs):
    return all(abs(ours.get(name, 0) - theirs.get(name, 0)) < 1e-4 for name in {*ours, *theirs})


def _config_races(settings):
    for name in ("demo",) if settings.quick else ("demo", "pejaver"):
        predictors = example(name).predictors
        lines = ["[rho]", "rho=0.5", "[predictors]"]
        for one in predictors:
            rounded = (
                decimal_text(round(rate, 3)) for rate in (one.sensitivity, one.specificity, one.coverage)
            )
            lines.append(f"{one.name}={','.join(rounded)}")
        config = settings.scratch / f"{name}.config"
        config.write_text("\n".join(lines))
        peers = {}
        if settings.authors:
            program = settings.authors.resolve() / "csp" / "csp_rej.py"
            peers["the authors' program"] = Contender(
                lambda p=program, c=config: command(sys.executable, p, c)
            )
        yield Race(
            f"{len(predictors)} predictors ({name})", costspace("partition", config, "--format", "csp"), peers
        )


def races(settings):
    yield from _config_races(settings)
    table, result = settings.scratch / "rates.csv", settings.scratch / "result.json"
    n = 10**4 if settings.quick else 10**5
    script = Contender(lambda: command(sys.executable, SCRIPT, table), _shares)
    peers = {"pandas and Qhull (float)": script} if find_spec("pandas") and find_spec("scipy") else {}
    for name, size, options in [
        ("17 decimals", 1000, {"decimals": 17}),
        ("all coverages 1", n, {"decimals": 6, "full_coverage": True}),
        ("17 decimals", 10 * n, {"decimals": 17}),
        ("17 decimals", n, {"decimals": 17}),
    ]:
        write_rates(table, rates(size, settings.seed, **options))
        ours = costspace("partition", table, answer=_printed_shares)
        yield Race(f"{size:,} predictors, {name}", ours, peers, _close)
    yield Race(f"{n:,} predictors, with baselines", costspace("partition", table, "--baselines"))
    yield Race(f"{n:,} predictors, as CSV", costspace("partition", table, "--format", "csv"))
    yield Race(f"{n:,} predictors, as JSON", costspace("partition", table, "--format", "json", "-o", result))
    if result.exists():
        yield Race(f"{n:,} predictors, verify", costspace("verify", result))
    for size in (20,) if settings.quick else (20, 50):
        write_rates(table, rates(size, settings.seed))
        yield Race(
            f"{size} predictors by arrangement", costspace("partition", table, "--method", "arrangement")
        )
