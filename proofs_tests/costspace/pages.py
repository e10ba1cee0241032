"""What the tests of the report share: opening a page, and using it as a reader does."""

from pathlib import Path

import pytest

HOSTILE = "</script><script>document.title='run'</script> {{x}} \"<img src=x>"
PAIR = 'name,se,sp,coverage\n"' + HOSTILE.replace('"', '""') + '",0.5,1,0.6\nB,1,0.6,0.5\n'
"""At rho 1/2 the first costs 0.15 c0 + 0.4 c2, and B costs 0.1 c1 + 0.5 c2."""
PEJAVER = "--example", "pejaver"


@pytest.fixture
def opened(run, page):
    """Run `costspace report` with these words, and open its page with no network."""

    def open_report(*words, on=page):
        result = run("report", *words, "-o", "report.html")
        assert result.exit_code == 0, result.output
        on.context.set_offline(True)
        on.goto(Path("report.html").resolve().as_uri())
        return on

    return open_report


def many_predictors(count, name="Tool"):
    """Write a table of counts in which most predictors are cheapest somewhere."""
    rows = (
        f"{name}{place:02},{10**7 - 900 * place**2},{900 * place**2},"
        f"{10**7 - 900 * (count - place) ** 2},{900 * (count - place) ** 2},1234567,1234567\n"
        for place in range(count)
    )
    return "name,tp,fn,tn,fp,rejected_pathogenic,rejected_benign\n" + "".join(rows)


def rows_of(shown, selector):
    script = "rows => rows.map(row => [...row.cells].map(cell => cell.textContent))"
    return shown.locator(f"{selector} tbody tr").evaluate_all(script)


def verdict(shown):
    return shown.locator("#verdict p").all_inner_texts()


def held_costs(shown):
    return [field.input_value() for field in shown.locator("#costs input").all()]


def type_costs(shown, *costs):
    for index, cost in enumerate(costs):
        shown.fill(f"#c{index}", cost)


def place_on_map(shown, x, y):
    """Find the pixel that is these parts of the way across and up the outline's box."""
    shown.locator("#map").scroll_into_view_if_needed()
    box = shown.locator("#outline").bounding_box()
    return box["x"] + x * box["width"], box["y"] + (1 - y) * box["height"]
