import csv
import gzip
import io
from contextlib import suppress

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from costspace import InputError, Rule, evaluate, example_variants, read_rules, read_variants
from costspace.scores.labels import Labels
from costspace.scores.rules import EXAMPLES, parse_condition
from proofs_tests.scores import synthetic

TEXT = synthetic.table()


def written(rows, **dialect):
    csv.writer(page := io.StringIO(), **dialect).writerows(rows)
    return page.getvalue()


def workbook(rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(
            [
                float(cell) if cell[-1].isdigit() and cell[0] in "-0123456789" and ";" not in cell else cell
                for cell in row
            ]
        )
    book.save(page := io.BytesIO())
    return page.getvalue()


def with_commas(rows):
    return [
        [cell if cell == "." else cell.replace(".", ",").replace(";,;", ";.;") for cell in row]
        for row in rows
    ]


ROWS = list(csv.reader(TEXT.splitlines()))
SAVED = {
    "utf-16": TEXT.encode("utf-16"),
    "gzip": gzip.compress(TEXT.encode("utf-8-sig")),
    "quoted": written(ROWS, quoting=csv.QUOTE_ALL),
    "tabs": written(ROWS, delimiter="\t"),
    "decimal commas": written(with_commas(ROWS), delimiter=";"),
    "unicode minus": TEXT.replace(",-0", ",\u22120"),
    "blank rows": TEXT.replace("\nv7,", "\n\n,,,,,,\nv7,"),
    "reversed columns": written(row[::-1] for row in ROWS),
    "workbook": workbook(ROWS),
}


@pytest.mark.parametrize("kind", SAVED)
def test_a_table_as_people_save_it(saved, kind):
    variants = read_variants(saved(SAVED[kind]), "LABEL", EXAMPLES / "synthetic_rules.tsv")
    assert evaluate(variants).predictors == evaluate(example_variants()).predictors


@pytest.mark.parametrize(
    ("sides", "message"),
    [
        (("<=0.5", ">=0.5"), "overlap"),
        (("<0.6", ">0.5"), "overlap"),
        (("<0.1", "<0.5"), "overlap"),
        (("=D", "=A|d"), "overlap"),
        (("=T", ">0.5"), "mix a score and a call"),
        (("", ""), "both sides of the rule are empty"),
        (("0.2", ">0.5"), "'0.2' is not <, <=, > or >="),
        (("=<0.2", ">0.5"), "'=<0.2' is not <, <=, > or >="),
        (("#NAME?", "=D"), "type '=D with the apostrophe"),
    ],
)
def test_a_bad_rule_names_its_line(saved, sides, message):
    path = saved(written([("tool", "column", "benign_if", "pathogenic_if"), ("A", "a", *sides)]))
    with pytest.raises(InputError, match=f"line 2.*{message}"):
        read_rules(path)


def test_rules_that_touch_do_not_overlap():
    assert [Rule("A", "a", *sides).direction for sides in (("<0.5", ">=0.5"), (">0.5", "<=0.5"))] == [1, -1]


@given(st.text() | st.text("<>=|.,;-e019D \u2264/", max_size=12))
def test_any_text_is_a_rule_or_our_error(text):
    with suppress(InputError):
        condition = parse_condition(text)
        assert parse_condition(str(condition or "")) == condition
    with suppress(InputError):
        assert Labels().classify(text) in (0, 1, 2)
