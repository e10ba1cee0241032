"""The same input, good or bad, gets the same answer or a refusal from `calc`, `batch` and the library."""

import csv
import io
import json
import random

import pytest

from ps4 import InputError, assess

CASES = ["6/6179", "6/6179 people", "7/12358 alleles", "0/900", "3/2000", "9", "0/0", "12/10", "x/100"]
CONTROLS = [
    *("32/118698", "32/118698 alleles", "32/118698 alleles (2 hom)", "AC=32/AN=118700", "32/118698 people"),
    *("32/118698 alleles (2 hom, 9 hemi)", "3/118698 alleles (2 hom)", "1/20000", "1/20001", "0/0", "32"),
]
NAMES = ["c.100A>G", "7-117559590-A-G", "X-31121761-C-G", "chrY:2787412:C:T", "m.3243A>G"]


def drawn(rng):
    def sometimes(*values):
        return rng.choice(values) if rng.random() < 0.2 else None

    studies = [
        (rng.choice(CASES[:5] * 4 + CASES), rng.choice(CONTROLS)) for _ in range(rng.choice([1, 1, 2, 3]))
    ]
    settings = {
        "case_alleles": sometimes(True),
        "control_alleles": sometimes(True),
        "control_homozygotes": sometimes(0, 2, 5),
        "control_people": sometimes(60000, 80000, 10),
        "sex": sometimes("male", "female", "both"),
        "enrichment": sometimes(2),
        "index_case": sometimes(False),
        rng.choice(["shared_controls", "independent"]): rng.choice([True, None])
        if len(studies) > 1
        else None,
    }
    return (
        rng.choice(NAMES[:2] * 3 + NAMES),
        studies,
        {name: one for name, one in settings.items() if one is not None},
    )


def flags(settings):
    words = []
    for name, value in settings.items():
        flag = name.replace("_", "-")
        words += (
            [f"--{flag}"] if value is True else [f"--no-{flag}"] if value is False else [f"--{flag}", value]
        )
    return words


def by_library(name, studies, settings):
    try:
        result = assess(studies, variant=name, digits=10, **settings).evidence
    except InputError:
        return None
    return pytest.approx(float(result.applied_points), abs=1e-7), result.strength


def by_calc(ps4, name, studies, settings):
    result = ps4("calc", *sum(studies, ()), "--variant", name, "--format", "json", *flags(settings))
    record = json.loads(result.stdout) if result.exit_code == 0 else None
    return record and (float(record["applied_points"]), record["strength"])


def by_batch(batch, name, studies, settings):
    homozygotes = settings.get("control_homozygotes")
    rows = [(name, f"lab {number}", *study, homozygotes) for number, study in enumerate(studies)]
    csv.writer(table := io.StringIO()).writerows([("variant", "study", "cases", "controls", "h"), *rows])
    settings = settings | ({} if homozygotes is None else {"control_homozygotes": "h"})
    result = batch(table.getvalue(), "--combine", "variant", *flags(settings))
    is_weighed = result.exit_code == 0 and result.rows[0]["strength"]
    return (float(result.rows[0]["applied_points"]), result.rows[0]["strength"]) if is_weighed else None


def test_calc_batch_and_the_library_agree(ps4, batch):
    rng, answered = random.Random(0), 0
    for _ in range(250):
        given = drawn(rng)
        wanted = by_library(*given)
        assert (by_calc(ps4, *given), by_batch(batch, *given)) == (wanted, wanted), given
        answered += wanted is not None
    assert 50 < answered < 200
