"""Results as a notebook uses them: formatted, shown, pickled and turned into data frames."""

import math
import pickle
import random
from fractions import Fraction

import mpmath
import numpy as np
import pandas as pd
import pytest

import ps4
from ps4 import BigFloat, InputError, combine, evidence, sensitivity, table_statistics
from ps4.batch import Settings, read_batch

ROWS = "variant,cases,controls\n<b>,10/10000,2/10000\nv2,5000/60000,4000/53000\nv3,,\nv4,1/1000,100/800000\n"


@pytest.fixture
def counts_file(tmp_path):
    path = tmp_path / "counts.csv"
    path.write_text(ROWS)
    return path


@pytest.fixture
def results(counts_file):
    one = evidence(10, 10000, 2, 10000)
    total = combine([one, evidence(9, 12000, 2, 12000)])
    statistics = table_statistics(10, 10000, 2, 10000)
    return [one, total, total.statistics, statistics, sensitivity(one), read_batch(counts_file)]


def test_every_result_pickles_hashes_and_shows_itself(results):
    for result in results:
        copy = pickle.loads(pickle.dumps(result))
        assert (copy, hash(copy)) == (result, hash(result))
        assert len(repr(result)) < 140
        assert "<table>" in result._repr_html_()
        assert copy.to_frame().equals(result.to_frame())


@pytest.mark.parametrize("specification", [".2f", ".3g", "+.1e", ">12.4", ",.0f", ".1%", "g", "f", "08.3f"])
def test_a_number_is_formatted_as_the_same_float_is(specification):
    rng = random.Random(0)
    for value in [0.0, 5.0, 0.125, *(rng.uniform(-1, 1) * 10.0 ** rng.randint(-14, 10) for _ in range(200))]:
        assert format(BigFloat(value), specification) == format(value, specification)


def test_formats_are_right_where_a_float_is_not():
    # The digits are those of the paper's integrals in exact fractions, and of mpmath's betainc.
    assert f"{evidence(1, 10000, 1, 10000).lr:.25f}" == "0.1481481481481481481481481"
    tiny = evidence(5000, 60000, 4000, 53000).lr
    assert (f"{tiny:.3g}", f"{tiny:.2g}", f"{tiny:>12.1e}") == ("8.54e-949", "8.5e-949", "    8.5e-949")
    assert f"{tiny:.2f}" == "0.00"
    assert f"{BigFloat('-2.5e+4000000000'):.3g}" == "-2.5e+4000000000"


def test_numbers_stay_mpmath_numbers_and_keep_their_digits():
    result = evidence(1, 10000, 1, 10000, digits=60)
    assert isinstance(result.lr, mpmath.mpf)
    assert mpmath.nstr(pickle.loads(pickle.dumps(result.lr)), 60) == "0." + "148" * 20
    assert pickle.loads(pickle.dumps(result.points)) == result.points < 0
    with mpmath.workdps(60):
        assert abs(27 * result.lr - 4) < 1e-58
        assert abs(mpmath.log(result.lr, mpmath.mpf("2.08")) - result.points) < 1e-58


def test_the_display_says_what_calc_says(ps4):
    page = evidence(1, 1000, 100, 800000)._repr_html_().replace("&#x27;", "'")
    for line in ps4("calc", "1/1000", "100/800000").stdout.splitlines()[:-1]:
        for cell in line.replace("\u2500", "").split("  "):
            assert cell.strip() in page
    assert page.index("seen in only one patient") < page.index("single_carrier")


def test_a_total_shows_each_study(results):
    frame = results[1].to_frame()
    assert frame["total_cases"].tolist() == [10000, 12000, 22000]
    assert frame["points"].round(2).tolist() == [4.79, 3.85, 8.64]
    assert "9/12,000 cases, 2/12,000 controls" in results[1]._repr_html_()


def test_a_batch_can_be_shown_and_read_again(counts_file):
    batch = read_batch(counts_file, Settings(digits=np.int64(6)))
    assert "&lt;b&gt;" in batch._repr_html_()
    assert list(batch.rows()) == list(batch.rows())
    frame = batch.to_frame()
    assert frame["lr"][:2].tolist() == ["33.2794", "8.54289e-949"]
    assert frame["points"][0] == 4.78576
    assert math.isnan(frame["points"][2])
    assert str(batch.tally) == "3 computed, 1 with no data, 0 with an error"


def test_numpy_and_pandas_values_are_accepted():
    row = pd.Series([10, 10000, 2, 10000], index=ps4.Counts._fields)
    expected = evidence(10, 10000, 2, 10000, 2.5, digits=12, association_ci="95%")
    assert evidence(*row.to_numpy(), np.float64(2.5), digits=np.int8(12), association_ci=0.95) == expected
    assert table_statistics(**row, digits=np.int64(5)).odds_ratio == Fraction(4999, 999)
    assert combine(pd.Series([expected, expected])).studies == (expected, expected)
    with pytest.raises(InputError, match="cases: expected one count"):
        evidence(row, 10, 1, 10)
    with pytest.raises(InputError, match="`association`"):
        evidence(*row, association=row)


def test_an_error_names_the_keyword(counts_file):
    with pytest.raises(InputError, match="`total_cases`: the total of cases is 0"):
        read_batch(counts_file, Settings(total_cases=0))
    with pytest.raises(InputError, match="`association_ci`: a confidence level"):
        evidence(1, 10, 1, 10, association_ci=95)


def test_a_plot_with_no_axes_goes_to_pyplot():
    from matplotlib import pyplot

    pyplot.switch_backend("agg")
    ax = ps4.figures.plot_likelihood(evidence(10, 10000, 2, 10000))
    assert pyplot.gcf() is ax.figure
    pyplot.close(ax.figure)
