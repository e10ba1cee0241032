"""The kinds of input and output of a batch, and what it says of how it read them."""

import gzip
import io
import json
import pickle

import openpyxl
import pandas as pd
import polars as pl
import pytest
from click.testing import CliRunner

from exactgeom.io.reading.grids import Row
from proofs_tests.ps4.test_batch import CLEAN, LR_1, LR_8
from ps4.batch import Settings, read_batch
from ps4.batch.grouping import grouped_rows
from ps4.cli import main


def ratios(batch):
    return [row[batch.header.index("lr")] for row in batch.rows()]


def polars_frame():
    return pl.read_csv(CLEAN.encode())


def parquet():
    polars_frame().write_parquet(data := io.BytesIO())
    return io.BytesIO(data.getvalue())


def arrow_table():
    return pytest.importorskip("pyarrow").table(polars_frame().to_dict(as_series=False))


@pytest.mark.parametrize(
    "source",
    [
        lambda: io.StringIO(CLEAN),
        lambda: io.BytesIO(gzip.compress(CLEAN.encode())),
        lambda: pd.read_csv(io.StringIO(CLEAN)).astype({"cases": float}),
        polars_frame,
        arrow_table,
        parquet,
    ],
)
def test_every_kind_of_source_can_be_read_again_and_pickled(source):
    batch = read_batch(source())
    assert ratios(batch) == ratios(batch) == ratios(pickle.loads(pickle.dumps(batch))) == [LR_1, LR_8]


def test_standard_input():
    result = CliRunner().invoke(main, ["batch", "-"], input=CLEAN)
    assert LR_1 in result.stdout and "Read standard input" in result.stderr


def test_a_batch_holds_a_files_path_and_not_its_bytes(tmp_path):
    (path := tmp_path / "large.csv").write_text(CLEAN + "c,1,100,2,100\n" * 10_000)
    assert len(pickle.dumps(read_batch(path))) < 2000


def test_a_data_frame_has_rows_and_not_lines():
    frame = read_batch(pd.DataFrame({"cases": ["1/10", "x"], "controls": ["1/10", "1/10"]})).to_frame()
    assert frame["error"][1].startswith("row 2, column 'cases'")


def test_the_result_says_what_was_read_and_what_was_not(batch):
    table = (
        "v,Cases,controls,age\na,10/10000,2/10000,50\n#b,1/10,1/10,40\n* Counts are from 2020, not 2021.\n"
    )
    result = batch(table, "--format", "json")
    reading = json.loads(result.stdout)["reading"]
    assert reading["columns"] == {"cases": "Cases", "controls": "controls"}
    assert reading["unused_numeric_columns"] == ["age"]
    assert [(one["first_line"], one["rows"]) for one in reading["left_out"]] == [(3, 1), (4, 1)]
    assert result.exit_code == 0
    assert "not used: 'age'" in result.stderr and "line 4: a note under the table" in result.stderr
    library = read_batch(io.StringIO(table))
    assert (ratios(library), len(library.reading.left_out)) == ([LR_1], 2)


def test_two_candidates_are_refused_until_one_is_chosen(batch):
    table = "cases,case_count,controls\n10/10000,2/10000,2/10000"
    assert "say which with --column cases=HEADER" in batch(table).stderr
    assert batch(table, "--column", "cases=case_count").rows[0]["lr"] == LR_8
    assert ratios(read_batch(io.StringIO(table), Settings(columns={"cases": 1}))) == [LR_1]
    assert "there is no field 'case'" in batch(table, "--column", "case=cases").stderr
    assert "keep one" in batch(table, "--column", "cases=cases", "--cases", "cases").stderr


def test_n_cases_is_never_the_carriers(batch):
    result = batch("n_cases,n_controls\n10,2", "--total-cases", 10000, "--total-controls", 10000)
    assert (result.exit_code, result.stdout) == (2, "")


def test_a_row_with_too_many_cells_costs_only_itself(batch):
    result = batch(CLEAN.replace("b,", "c,1,10,000,2,100\nb,"))
    assert [row["lr"] for row in result.rows] == [LR_1, "", LR_8]
    assert "more cells than the header's 5" in result.rows[1]["error"]


def test_row_names_without_a_title_do_not_shift_the_counts(batch):
    table = "case_carriers\tcontrol_carriers\tnote\n1\t10\t2\t\n"
    assert batch(table, "--total-cases", 10000, "--total-controls", 10000).rows[0]["lr"] == LR_1


@pytest.mark.parametrize("mark", ["N/A", "#N/A", "NULL", "None", "?", "<NA>"])
def test_missing_marks(batch, mark):
    result = batch(f"id,cases,controls\na,{mark},2/100")
    assert (result.exit_code, result.rows[0]["error"]) == (0, "no data in column 'cases'")


def test_a_date_and_an_empty_file_are_named(batch):
    assert "a spreadsheet turned it into" in batch("cases,controls\n2000-10-01,2/100\n1/9,1/9").stderr
    assert batch("").stderr.endswith("counts.csv: the file is empty\n")


def test_a_workbook_keeps_text_as_text_and_a_tiny_ratio_above_zero(batch, tmp_path):
    table = "id,cases,controls\n=1+1,10/10000,2/10000\n007,5000/60000,4000/53000"
    batch(table, "-o", tmp_path / "out.xlsx")
    header, first, second = openpyxl.load_workbook(tmp_path / "out.xlsx").active.rows
    lr = [cell.value for cell in header].index("lr")
    assert (first[0].value, first[0].data_type, second[0].value) == ("=1+1", "s", "007")
    assert (first[lr].value, second[lr].value) == (float(LR_1), "8.542889421e-949")


def test_many_scattered_rows_are_grouped_in_order_of_first_appearance():
    rows = [Row(line, (f"v{line * 7919 % 30_000}",)) for line in range(70_000)]
    wanted = {}
    for row in rows:
        wanted.setdefault(row.cells, []).append(row)
    assert list(grouped_rows(rows, [0])) == list(wanted.values())
