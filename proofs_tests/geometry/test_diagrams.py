from fractions import Fraction

import numpy as np
import pytest

from exactgeom import Polygon, check_voronoi, voronoi
from exactgeom.kernel.compilation.compiled import forced_mode
from proofs_tests.geometry.cases import HEXAGON, SQUARE
from proofs_tests.geometry.point_sets import HARD_SETS, fractions, small_sets


def by_clipping(points, domain, weights):
    """Each cell is the domain, clipped to where its point is no farther than each other point."""
    sites = list(zip(points, weights or [0] * len(points), strict=True))
    cells = []
    for index, ((x, y), w) in enumerate(sites):
        cell = Polygon(domain) if sites.index(sites[index]) == index else None
        for (u, v), other in sites:
            a, b, c = 2 * (x - u), 2 * (y - v), u * u + v * v - other - x * x - y * y + w
            if cell is not None and (a, b) != (0, 0):
                cell = cell.clip((a, b, c))
            elif c < 0:
                cell = None
        cells.append(cell)
    return tuple(cells)


@pytest.mark.parametrize("domain", [SQUARE, HEXAGON, [("1/2", "1/2"), ("5/2", "1/2"), ("1/2", "5/2")]])
def test_equals_clipping(domain, mode):
    for points, weights in small_sets(200, 1):
        diagram = voronoi(points, domain, weights)
        assert diagram.cells == by_clipping(points, domain, weights), (points, weights)
        assert check_voronoi(points, domain, diagram, weights) is None


@pytest.mark.parametrize("name", HARD_SETS)
def test_hard_sets(name, mode):
    """The domain has its corners on input points or between them, so that the walls tie too."""
    points = HARD_SETS[name][-120:]
    xs, ys = (sorted(values) for values in zip(*fractions(points), strict=True))
    left, right = xs[len(xs) // 8], xs[-1] if xs[-1] > xs[0] else xs[0] + 1
    bottom, top = (ys[0] + ys[len(ys) // 2]) / 2, ys[-1] if ys[-1] > ys[0] else ys[0] + 1
    domain = [(left, bottom), (right, bottom), (right, top), (left, top)]
    levels = np.random.default_rng(0).integers(3, size=len(points)).tolist()
    for weights in (None, [level * (right - left) ** 2 / 256 for level in levels]):
        diagram = voronoi(points, domain, weights)
        assert check_voronoi(points, domain, diagram, weights) is None
        with forced_mode("plain"):
            assert diagram == voronoi(fractions(points), domain, weights)


def test_the_cells_of_a_grid_are_squares(mode):
    points = np.indices((20, 20)).reshape(2, -1).T + 0.5
    cells = voronoi(points, [(0, 0), (20, 0), (20, 20), (0, 20)]).cells
    assert cells[21] == Polygon([(1, 1), (2, 1), (2, 2), (1, 2)])  # Made alone, before the rest.
    assert {(cell.area, len(cell.vertices)) for cell in cells} == {(1, 4)}


def test_no_points_and_one_point():
    assert voronoi([], SQUARE).cells == ()
    assert voronoi([(50, 50)], SQUARE).cells == (Polygon(SQUARE),)


def test_the_checker_names_each_fault():
    points = [(0, 0), (1, 0), (0, 0)]
    assert "but 2 cells" in check_voronoi(points, SQUARE, voronoi(points[:2], SQUARE))
    assert "repeats point 0" in check_voronoi(points, SQUARE, voronoi(points, SQUARE, [0, 1, 1]))
    assert "beaten" in check_voronoi(points, SQUARE, voronoi(points, SQUARE, [0, Fraction(1, 10**50), 0]))
