"""A result's data frame is the command's CSV."""

import io

import pandas as pd
import pytest

import costspace as cs

STUDY, COSTS = cs.example("demo"), "10,5,1"
RESULTS = {
    "partition --example demo": lambda: cs.partition(STUDY),
    "best --example demo": lambda: cs.best(STUDY),
    f"best --example demo --costs {COSTS}": lambda: cs.best(STUDY, COSTS),
    "sweep --example demo": lambda: cs.sweep(STUDY),
    "evaluate --example synthetic": lambda: cs.evaluate(cs.example_variants()),
    "evaluate --example synthetic --by gene": lambda: cs.evaluate(cs.example_variants(by="gene")),
    "bootstrap --example synthetic --resamples 5": lambda: cs.bootstrap(cs.example_variants(), 5),
    f"bootstrap --example synthetic --resamples 5 --costs {COSTS}": lambda: cs.bootstrap(
        cs.example_variants(), 5, costs=COSTS
    ),
    "bootstrap --example synthetic --resamples 5 --by gene": lambda: cs.by_group(
        cs.bootstrap, cs.example_variants(by="gene"), resamples=5
    ),
}


@pytest.mark.parametrize("line", RESULTS)
def test_the_frame_is_the_csv(run, line):
    written = pd.read_csv(io.StringIO(run(*line.split(), "--format=csv").stdout))
    frame = pd.read_csv(io.StringIO(RESULTS[line]().to_frame().to_csv(index=False)))
    pd.testing.assert_frame_equal(frame, written, check_dtype=False, rtol=1e-13)
