import json
from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from costspace import InputError, Predictor, example, partition
from costspace.reports.partition import as_json
from costspace.testing import predictor_sets
from costspace.verification.verify import verify_text

TINY = Fraction(1, 10**60)
PEJAVER = as_json(partition(example("pejaver"), method="envelope"))


def nudged(text):
    return str(Fraction(text) + TINY)


def move_vertex(regions, region):
    region["vertices"][-1][0] = nudged(region["vertices"][-1][0])


def trade_share(regions, region):
    regions[0]["share"], regions[1]["share"] = (
        nudged(regions[0]["share"]),
        str(Fraction(regions[1]["share"]) - TINY),
    )


def swap_winners(regions, region):
    regions[0]["winners"], regions[1]["winners"] = regions[1]["winners"], regions[0]["winners"]


ALTERATIONS = [
    move_vertex,
    trade_share,
    swap_winners,
    lambda regions, region: regions.remove(region),
    lambda regions, region: regions.append(region),
    lambda regions, region: region["winners"].pop(),
    lambda regions, region: region["winners"].append("nobody"),
    lambda regions, region: region["vertices"].pop(),
    lambda regions, region: region["vertices"].extend(region["vertices"][:]),
]


@given(predictor_sets(min_size=3) | predictor_sets(min_size=3, model="misc"), st.integers(0, 9))
def test_every_altered_result_is_refused(study, which):
    result = partition(study, method="envelope")
    assume(len(result.regions) > 1)
    for alter in ALTERATIONS:
        record = json.loads(as_json(result))
        alter(record["regions"], record["regions"][which % len(result.regions)])
        assert verify_text(json.dumps(record))


@pytest.mark.parametrize(
    ("alter", "words"),
    [
        (lambda record: record.update(rho="1/3"), "beaten by"),
        (lambda record: record.update(rho="3/2"), "rho is not"),
        (lambda record: record.update(coverage="per-class"), "beaten by"),
        (lambda record: record.update(where=["c0 > c1"]), "outside the space"),
        (lambda record: record.update(where=["c0 > c1", "c1 > c0"]), "no part of the space"),
        (lambda record: record.update(predictors=[], regions=[]), "no predictors"),
        (lambda record: record["predictors"][1].update(tp=1), "'CADD' has rates that do not follow"),
        (lambda record: record["predictors"][1].update(coverage="2"), "'CADD' has a rate that is not"),
        (lambda record: record["predictors"].append(record["predictors"][1]), "'CADD' is listed twice"),
        (
            lambda record: record["predictors"].append(record["predictors"][0] | {"name": "Twin"}),
            "'BayesDel', 'Twin'",
        ),
    ],
)
def test_altered_inputs_are_refused(alter, words):
    record = json.loads(PEJAVER)
    alter(record)
    assert words in verify_text(json.dumps(record))


def test_shares_longer_than_pythons_limit_on_digits():
    long = [Predictor(name, *(Fraction(k**900 // 2, k**900) + Fraction(j, 9) for k, j in pairs)) for name, pairs in
            {"A": [(3, 4), (7, 1), (11, 3)], "B": [(13, 1), (17, 4), (19, 2)]}.items()]  # fmt: skip
    text = as_json(partition(long))
    assert len(json.loads(text)["regions"][0]["share"]) > 10_000
    assert verify_text(text) is None


JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text()
    | st.sampled_from(["1/0", "-1", "1e-999999999"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=2),
)


@given(st.data(), JSON)
def test_any_value_in_any_place_gives_a_verdict_or_our_error(data, value):
    record = holder = json.loads(PEJAVER)
    while True:
        key = data.draw(st.sampled_from(list(holder) if isinstance(holder, dict) else range(len(holder))))
        if not (holder[key] and isinstance(holder[key], dict | list) and data.draw(st.integers(0, 4))):
            break
        holder = holder[key]
    holder[key] = value
    with suppress(InputError):
        assert isinstance(verify_text(json.dumps(record)), str | None)


@pytest.mark.parametrize(
    "text", ["", "[]", "[" * 100_000, "9" * 5000, '{"format": "costspace.partition/2"}'], ids=len
)
def test_what_is_not_a_certificate_is_bad_input(text):
    with pytest.raises(InputError):
        verify_text(text)
