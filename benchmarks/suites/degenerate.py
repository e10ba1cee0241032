"""`lower_envelope` and its checker on hard inputs, at one size and at ten times it."""

from benchmarks.harness import Contender, Race
from exactgeom import check_envelope, lower_envelope
from proofs_tests.inputs import TRIANGLE, hard_cases


def races(settings):
    small, large = (100, 1000) if settings.quick else (3000, 30_000)
    for name in hard_cases(small, settings.seed):
        few, many = (hard_cases(n, settings.seed)[name]() for n in (small, large))
        envelope = lower_envelope(few, TRIANGLE)
        ours = Contender(lambda few=few: lower_envelope(few, TRIANGLE), lambda _: None)
        others = {
            "ten times the planes": Contender(
                lambda many=many: lower_envelope(many, TRIANGLE), lambda _: None
            ),
            "the checker": Contender(
                lambda few=few, envelope=envelope: check_envelope(few, TRIANGLE, envelope)
            ),
        }
        yield Race(f"{small:,} planes: {name}", ours, others)
