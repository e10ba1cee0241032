"""The equations of Aguirre et al. 2023, proved for all values by running the product's formulas on symbols."""

from sympy import Eq, Matrix, Rational, cancel, solve, symbols

from costspace.model.costs import (
    misc_plane,
    misc_rej_plane,
    moved_corner,
    per_class_weights,
    pooled_weights,
)
from costspace.partitions.pairwise import boundary_lines
from exactgeom.kernel.constructions import boundary

se, sp, alpha, rho, c0, c1, c2, rc0, rc1, y = symbols("se sp alpha rho c0 c1 c2 rc0 rc1 y", positive=True)


def same(first, second):
    """For rational functions, `cancel` gives a normal form, so this is a decision and not a heuristic."""
    return cancel(first - second) == 0


def dot(factors, values):
    return sum(factor * value for factor, value in zip(factors, values, strict=True))


def test_the_weights_are_equations_1_and_5():
    equation_1 = rho * (1 - se) * c0 + (1 - rho) * (1 - sp) * c1
    assert same(dot(pooled_weights(se, sp, 1, rho), (c0, c1, c2)), equation_1)
    assert same(dot(pooled_weights(se, sp, alpha, rho), (c0, c1, c2)), alpha * equation_1 + (1 - alpha) * c2)


def test_equation_4_follows_from_3():
    weights = pooled_weights(se, sp, 1, rho)
    ours = dot(misc_plane(weights), (rc1, y, 1))
    equation_3 = rho * (1 - se) * rc0 + (1 - rho) * (1 - sp) * rc1
    equation_4 = ((1 - rho) * (1 - sp) - rho * (1 - se)) * rc1 + rho * (1 - se)
    assert same(ours, equation_3.subs(rc0, 1 - rc1))
    assert same(ours, equation_4)
    assert same(ours.subs(rc1, c1 / (c0 + c1)), dot(weights, (c0, c1, c2)) / (c0 + c1))


def test_equation_8_follows_from_7():
    weights, rc2, total = pooled_weights(se, sp, alpha, rho), symbols("rc2"), c0 + c1 + c2
    ours = dot(misc_rej_plane(weights), (rc0, rc1, 1))
    equation_7 = alpha * rho * (1 - se) * rc0 + alpha * (1 - rho) * (1 - sp) * rc1 + (1 - alpha) * rc2
    equation_8 = (
        (alpha * rho * (1 - se) + alpha - 1) * rc0
        + (alpha * (1 - rho) * (1 - sp) + alpha - 1) * rc1
        + 1
        - alpha
    )
    assert same(ours, equation_7.subs(rc2, 1 - rc0 - rc1))
    assert same(ours, equation_8)
    assert same(ours.subs({rc0: c0 / total, rc1: c1 / total}), dot(weights, (c0, c1, c2)) / total)


def test_equation_9_follows_from_8():
    (se_i, sp_i, a_i, d_i), (se_j, sp_j, a_j, d_j) = (symbols(f"se_{k} sp_{k} a_{k} d_{k}") for k in "ij")
    first, second = (
        misc_rej_plane(pooled_weights(*rates, rho)) for rates in ((se_i, sp_i, a_i), (se_j, sp_j, a_j))
    )
    # The geometry holds a plane as integers over a common denominator.
    [line] = boundary_lines([(*(d_i * v for v in first), d_i), (*(d_j * v for v in second), d_j)])
    ours = dot(line, (rc0, rc1, 1)) / (d_i * d_j)
    equation_9 = (
        (rho * (a_i * (1 - se_i) - a_j * (1 - se_j)) + a_i - a_j) * rc0
        + ((1 - rho) * (a_i * (1 - sp_i) - a_j * (1 - sp_j)) + a_i - a_j) * rc1
        + a_j
        - a_i
    )
    assert same(ours, dot(first, (rc0, rc1, 1)) - dot(second, (rc0, rc1, 1)))
    assert same(ours, equation_9)


def test_a_boundary_has_the_sign_of_the_gap_between_any_two_planes():
    first, second = ((*symbols(f"a{k} b{k} c{k}"), symbols(f"d{k}", positive=True)) for k in (1, 2))
    gap = dot(first[:3], (rc0, rc1, 1)) / first[3] - dot(second[:3], (rc0, rc1, 1)) / second[3]
    assert cancel(dot(boundary(first, second), (rc0, rc1, 1)) / gap).is_positive


def test_misc_is_the_case_of_full_coverage():
    weights = pooled_weights(se, sp, 1, rho)
    full, misc = dot(misc_rej_plane(weights), (rc0, rc1, 1)), dot(misc_plane(weights), (rc1, y, 1))
    assert same(full.subs(rc0, 1 - rc1), misc)
    # Along each ray from (0, 0) all costs scale alike, so the winner is the one on the hypotenuse.
    assert same(full, (rc0 + rc1) * misc.subs(rc1, rc1 / (rc0 + rc1)))


def test_a_misc_interval_has_the_share_of_its_wedge_in_the_triangle():
    """So at full coverage the two models give equal shares, and not only equal winners."""
    rates = [symbols(f"se_{k} sp_{k}") for k in "ij"]
    ends = []
    for plane, point in ((misc_plane, (rc1, y, 1)), (misc_rej_plane, (1 - rc1, rc1, 1))):
        [line] = boundary_lines([(*plane(pooled_weights(*pair, 1, rho)), 1) for pair in rates])
        ends += solve(Eq(dot(line, point), 0), rc1, check=False)
    assert line[2] == 0
    wedge = Matrix([[1, 0], [1 - ends[1], ends[1]]]).det() / 2
    assert same(wedge / Rational(1, 2), ends[0])


def test_pooled_and_per_class_costs_agree_exactly_at_equal_coverage():
    tp, fn, tn, fp, lost_p, lost_b = counts = symbols("tp fn tn fp lost_p lost_b", positive=True)
    called = tp + fn + tn + fp
    pooled = pooled_weights(tp / (tp + fn), tn / (tn + fp), called / (called + lost_p + lost_b), rho)
    gaps = [one - other for one, other in zip(pooled, per_class_weights(*counts, rho), strict=True)]
    equal_coverage = lost_p * (tn + fp) / (tp + fn)
    assert all(same(gap.subs(lost_b, equal_coverage), 0) for gap in gaps)
    [only] = solve(gaps[0], lost_b)
    assert same(only, equal_coverage)


def test_changing_rho_maps_the_triangle_projectively():
    """Each predictor's cost at the moved point is one positive multiple, the same for all, of its cost at 1/2."""
    x, w = symbols("x w", positive=True)
    moved = moved_corner((x, y, w), rho)
    before = dot(misc_rej_plane(pooled_weights(se, sp, alpha, Rational(1, 2))), (x, y, w))
    after = dot(misc_rej_plane(pooled_weights(se, sp, alpha, rho)), moved)
    assert same(after, 2 * rho * (1 - rho) * before)
    matrix = Matrix(moved).jacobian((x, y, w))
    assert matrix.free_symbols == {rho}
    assert same(matrix.det(), 2 * rho**2 * (1 - rho) ** 2)
    for corner in ((0, 0, 1), (1, 0, 1), (0, 1, 1)):
        image = moved_corner(corner, rho)
        assert all(same(value / image[2], fixed) for value, fixed in zip(image, corner, strict=True))
