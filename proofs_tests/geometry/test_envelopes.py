import gc
import random
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from exactgeom import InputError, Polygon, check_envelope, lower_envelope
from exactgeom.envelopes.sieve import contenders
from exactgeom.kernel.compilation.compiled import forced_mode
from exactgeom.testing import planes
from proofs_tests.geometry.cases import DOMAINS, HEXAGON, SQUARE, TRIANGLE
from proofs_tests.inputs import bowl, cloud, hard_cases


def by_clipping(given_planes, domain):
    """The naive envelope: each plane's cell is the domain clipped by every other plane."""
    cells = {}
    for plane in given_planes:
        cell = Polygon(domain)
        for other in given_planes:
            a, b, c = (theirs - ours for ours, theirs in zip(plane, other, strict=True))
            cell = cell and (cell.clip((a, b, c)) if a or b else cell if c >= 0 else None)
        if cell:
            cells[tuple(i for i, other in enumerate(given_planes) if other == plane)] = cell
    return sorted(cells.items())


def checked(given_planes, domain=TRIANGLE):
    envelope = lower_envelope(given_planes, domain)
    assert check_envelope(given_planes, domain, envelope) is None
    return envelope


def in_domains(strategy):
    return st.sampled_from(DOMAINS).flatmap(lambda domain: st.tuples(strategy(domain), st.just(domain)))


@given(in_domains(lambda domain: planes(domain=domain, min_size=2, max_size=14)))
def test_equals_the_naive_envelope(drawn):
    assert [(cell.winners, cell.polygon) for cell in checked(*drawn).cells] == by_clipping(*drawn)


@given(in_domains(lambda domain: planes(domain=domain, min_size=2, max_size=14)))
def test_compiled_code_gives_the_same_envelope(drawn):
    pytest.importorskip("numba")
    with forced_mode("compiled"):
        envelope = lower_envelope(*drawn)
    assert envelope == lower_envelope(*drawn)


def test_progress_rises_towards_the_total(mode):
    reports = []
    lower_envelope(bowl(2000, 0), TRIANGLE, progress=lambda done, total: reports.append(done / total))
    assert reports == sorted(set(reports)) and 0.5 < reports[-1] <= 1


@pytest.mark.parametrize("domain", DOMAINS)
def test_small_integers_tie_everywhere(domain, mode):
    draw = random.Random(1)
    for _ in range(150):
        sites = [(draw.randint(-4, 4), draw.randint(-4, 4)) for _ in range(draw.randint(1, 60))]
        assert checked([(-8 * u, -8 * v, u * u + v * v + draw.randint(0, 1)) for u, v in sites], domain).cells


@pytest.mark.parametrize("name", hard_cases(100, 0))
def test_hard_inputs(name, mode):
    given_planes = hard_cases(1300, 0)[name]()
    cells = checked(given_planes).cells
    if name.endswith("all win"):
        assert len(cells) == 1300
    if name == "one cell with n sides":
        assert len(cells[0].polygon.vertices) == 1299


def test_planes_that_arrive_after_a_cell_of_many_sides(mode):
    for seed in range(5):
        draw = random.Random(seed)
        fan = hard_cases(300, 0)["one cell with n sides"]()
        scale = max(map(abs, fan[0]))
        caps = [tuple(value + draw.randint(-scale, scale) // 10**4 for value in fan[0]) for _ in range(300)]
        assert len(checked(fan + caps).cells) >= 300


@pytest.mark.parametrize(
    "array",
    [
        cloud(5000, 1),
        cloud(5000, 2) // 2**25,
        cloud(5000, 3) // 2**20 + 2**62,
        (cloud(5000, 4) // 2**20 + 2**40).astype(np.uint64) + np.uint64(2**63),
        (cloud(5000, 5) // 2**23).astype(np.int8),
        cloud(5000, 6).astype(np.float32),
        cloud(5000, 7) * 1e299,
        cloud(5000, 8) * 5e-324,
        cloud(5000, 9) * [1e-200, 1e-200, 0],
        cloud(5000, 10) // 2**24 * 2.0**-52 + 1,
        abs(cloud(5000, 11)) * np.logspace(-300, 290, 5000)[:, None],
        np.vstack([abs(cloud(5000, 12)), np.zeros((3, 3), int)]),
        np.array(bowl(1500, 13)),
        cloud(5000, 14).astype(object) * 10**30,
    ],
    ids=lambda array: str(array.dtype),
)
@pytest.mark.parametrize("domain", [TRIANGLE, HEXAGON], ids=["triangle", "hexagon"])
def test_the_float_filter_changes_nothing(array, domain, mode):
    assert lower_envelope(array, domain) == lower_envelope(array.tolist(), domain)


def test_the_filter_keeps_a_plane_that_wins_by_less_than_a_float_can_show():
    array = np.vstack([abs(cloud(5000, 0)) * 2**20 + 2**60, [[0, 0, 2**60]] * 500, [[1, 1, 2**60 - 1]]])
    assert [cell.winners for cell in checked(array).cells] == [(5500,)]


@pytest.mark.parametrize("scale", [[1, 1, 1], [1, 1, 0]], ids=["general", "tied at the origin"])
def test_the_filter_discards_nearly_everything(scale):
    assert len(contenders(cloud(50_000, 0) * scale, None, Polygon(TRIANGLE))[0]) < 2000


def test_no_planes_have_no_cells():
    assert lower_envelope([], SQUARE).cells == lower_envelope(np.empty((0, 3)), SQUARE).cells == ()


@pytest.mark.parametrize("bad", [np.nan, np.inf, -np.inf])
def test_a_value_that_is_not_finite_is_refused_and_never_filtered_away(bad):
    array = cloud(5000, 0).astype(float)
    array[4321, 2] = bad
    with pytest.raises(InputError, match=r"plane 4321: .* finite"):
        lower_envelope(array, TRIANGLE)
    assert gc.isenabled()


def test_the_wrong_shape_is_refused():
    with pytest.raises(InputError, match="shape"):
        lower_envelope(np.zeros((3, 2)), TRIANGLE)
    with pytest.raises(InputError, match="plane 1"):
        lower_envelope([(0, 0, Fraction(1)), (1, 2)], TRIANGLE)
