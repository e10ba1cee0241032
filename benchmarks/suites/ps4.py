"""PS4: the LR and points beside mpmath and FLINT, batches beside pandas and SciPy, and each command."""

import csv
import math
import random
import sys
from functools import partial
from importlib.util import find_spec
from itertools import chain, cycle
from pathlib import Path

import mpmath

from benchmarks.harness import Contender, Race, command
from ps4 import evidence, table_statistics

DIGITS = 50
SCRIPT = Path(__file__).parents[1] / "peers" / "ps4_scipy.py"
POOLED = "All_datasets_NCase_Carriers_N__pct", "All_datasets_NControl_Carriers_N__pct"
COHORTS = [
    f"{cohort}_{group}_Carriers_N__pct"
    for cohort in ("BRIDGES", "CARRIERS", "UKB")
    for group in ("Case", "Control")
]


def table(rng, carriers):
    """A table with this many carriers, and a true odds ratio from 0.5 to 10."""
    cases, controls = (rng.randint(20_000, 300_000) + 5 * carriers for _ in range(2))
    odds = math.exp(rng.uniform(math.log(0.5), math.log(10))) * cases / controls
    k = int(carriers * odds / (1 + odds) + rng.random())
    return k, cases, carriers - k, controls


def tables(seed, number, least, most):
    rng = random.Random(seed)
    return [table(rng, round(least * (most / least) ** rng.random())) for _ in range(number)]


def ours(work, digits=DIGITS, **options):
    results = (evidence(*counts, digits=digits, **options) for counts in work)
    return [(result.lr, result.points) for result in results]


def with_verdicts(work):
    return [evidence(*counts, digits=DIGITS).strength for counts in work]


def by_mpmath(work):
    """Both integrals start at 0, and are not normalised: the quickest way to ask."""
    found = []
    with mpmath.workdps(DIGITS):
        base = mpmath.log(mpmath.mpf("2.08"))
        for k, cases, m, controls in work:
            odds = mpmath.mpf(cases - k) / (controls - m)
            lr = mpmath.betainc(m + 1, k + 1, 0, 1 / (1 + 5 * odds)) / mpmath.betainc(
                k + 1, m + 1, 0, odds / (1 + odds)
            )
            found.append((lr, mpmath.log(lr) / base))
    return found


def by_flint(work):
    import flint

    found = []
    with flint.ctx.workdps(DIGITS):
        base = flint.arb("2.08").log()
        for k, cases, m, controls in work:
            odds = flint.arb(cases - k) / (controls - m)
            lr = (1 / (1 + 5 * odds)).beta_lower(m + 1, k + 1) / (odds / (1 + odds)).beta_lower(k + 1, m + 1)
            found.append((lr, lr.log() / base))
    return found


def points(found):
    return [float(value) for _, value in found]


def close(first, second, tolerance=1e-9):
    return all(
        math.isclose(a, b, rel_tol=tolerance, abs_tol=tolerance) for a, b in zip(first, second, strict=True)
    )


def library_races(settings):
    # mpmath's betainc gives up on some tables from about 4,000 carriers, so it is left out past there.
    sizes = [(2000, 1, 20), (300, 20, 1000), (100, 1000, 1200), (100, 1000, 3000), (30, 10**4, 10**5)]
    for number, least, most in sizes[:3] if settings.quick else [*sizes, (5, 10**7, 2 * 10**7)]:
        work = tables(settings.seed, number, least, most)
        peers = {"mpmath betainc": by_mpmath} if most <= 3000 else {}
        if find_spec("flint"):
            peers["python-flint beta_lower"] = by_flint
        yield Race(
            f"LR and points at {DIGITS} digits, {number:,} tables of {least:,} to {most:,} carriers",
            Contender(partial(ours, work), points),
            {name: Contender(partial(peer, work), points) for name, peer in peers.items()},
            close,
        )
        yield Race(
            f"the verdict too, {number:,} tables of {least:,} to {most:,} carriers",
            Contender(partial(with_verdicts, work)),
        )
    work = tables(settings.seed, 20, 1, 10**4)
    for name, options in {
        "1,000 digits": {"digits": 1000},
        "margins model": {"model": "margins"},
        "both confidence levels": {"association_ci": 0.95, "non_association_ci": 0.95},
        "rational method": {"method": "rational"},
        "quadrature method": {"method": "quadrature"},
    }.items():
        yield Race(
            f"20 tables of 1 to 10,000 carriers, {name}", Contender(partial(ours, work, **options), len)
        )
    statistics = Contender(lambda: [table_statistics(*counts) for counts in work], len)
    yield Race("20 tables of 1 to 10,000 carriers, table statistics", statistics)


def write_cohort(path, rows, seed):
    """Distinct tables. As in a sequenced cohort, half the variants are seen once and a few are common."""
    rng = random.Random(seed)
    with path.open("w") as stream:
        stream.write("variant,cases,controls\n")
        for row in range(rows):
            counts = table(rng, min(int(rng.paretovariate(0.8)), 200_000))
            stream.write("v{},{}/{},{}/{}\n".format(row // 3, *counts))
    return path


def verdicts(path, _):
    with path.open() as stream:
        return [
            (
                row["strength"],
                row["withheld"],
                float(row["p_fisher"] or 0),
                float(row["applied_points"] or "nan"),
            )
            for row in csv.DictReader(stream)
        ]


def same_verdicts(ours, peers):
    """A row is passed over if floats gave it no answer, and its points if they are too large for floats to find."""
    for (*verdict, p_fisher, applied), (*other, other_p, other_applied) in zip(ours, peers, strict=True):
        if math.isnan(other_applied):
            continue
        if verdict != other or not close([p_fisher], [other_p]):
            return False
        if abs(applied) < 400 and not close([applied], [other_applied], 1e-6):
            return False
    return True


def batch_race(name, path, columns, output):
    """`columns` are those of cases and of controls, for each study in turn."""
    options = chain.from_iterable(zip(cycle(("--cases", "--controls")), columns))
    words = "ps4", "batch", path, *options, "-o", output
    script = Contender(
        partial(command, sys.executable, SCRIPT, path, output, *columns), partial(verdicts, output)
    )
    peers = {"pandas and SciPy": script} if find_spec("pandas") and find_spec("scipy") else {}
    return Race(
        f"ps4 batch, {name}",
        Contender(partial(command, *words), partial(verdicts, output)),
        peers,
        same_verdicts,
    )


def command_races(settings):
    output = settings.scratch / "out.csv"
    small = write_cohort(settings.scratch / "small.csv", 10_000, settings.seed)
    yield batch_race("10,000 distinct rows", small, ("cases", "controls"), output)
    if settings.data:
        brca = settings.data / "brca_case_control.csv"
        yield batch_race("11,227 BRCA variants, pooled", brca, POOLED, output)
        yield batch_race("11,227 BRCA variants, as three studies", brca, COHORTS, output)
    lines = {
        "--version": [],
        "calc 10/10000 2/10000": [],
        "calc 10/10000 2/10000 --plot": [settings.scratch / "curve.png"],
        "calc 10000000/100000000 10000000/100000000 --digits 1000": [],
        "reproduce": [],
        "reproduce -o": [settings.scratch / "paper"],
    }
    for line, more in lines.items():
        yield Race(f"ps4 {line}", Contender(partial(command, "ps4", *line.split(), *more)))
    batch = partial(command, "ps4", "batch", "-o", output)
    yield Race(
        "ps4 batch --combine, 10,000 distinct rows", Contender(partial(batch, small, "--combine", "variant"))
    )
    if not settings.quick:
        large = write_cohort(settings.scratch / "large.csv", 10**6, settings.seed)
        for jobs in (1, 2):
            yield Race(
                f"ps4 batch --jobs {jobs}, a million rows", Contender(partial(batch, large, "--jobs", jobs))
            )


def races(settings):
    yield from library_races(settings)
    yield from command_races(settings)
