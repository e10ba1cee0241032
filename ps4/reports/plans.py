"""A plan as the text, the table and the JSON of `ps4 plan`."""

from dataclasses import asdict
from textwrap import fill

from exactgeom.io.output import json_text
from exactgeom.io.spreadsheets import Cell
from exactgeom.io.terminal import text_table
from ps4.planning.design import SYMBOLS
from ps4.planning.plans import Plan
from ps4.verdicts.fields import as_text, verdict_values
from ps4.verdicts.wording import strength_words

__all__ = ["plan_json", "plan_rows", "plan_text"]

_FIELDS = ("applied_points", "strength", "withheld", "limited", "capped", "points", "index_case")
_KEY = (
    "Each cell is the strength that could be applied: 1 is supporting, 2 moderate, 4 strong and 8 very strong; "
    "+ is towards pathogenic and - towards benign; a dot is none."
)


def _outcomes(plan: Plan) -> list[dict[str, Cell]]:
    records: list[dict[str, Cell]] = []
    for (cases, controls), result in plan.outcomes.items():
        fields = as_text(verdict_values(result), result.digits) if result else {}
        records.append({"cases": cases, "controls": controls, **{name: fields.get(name) for name in _FIELDS}})
    return records


def plan_rows(plan: Plan) -> list[list[Cell]]:
    """Return a header and a row for each outcome."""
    records = _outcomes(plan)
    return [list(records[0]), *(list(record.values()) for record in records)]


def plan_text(plan: Plan) -> str:
    """Write the table of strengths, and then any chances and the cases needed."""
    grid = plan.grid()
    header = ["Case \\ control carriers", *map(str, range(len(grid[0])))]
    rows = [[str(cases), *(SYMBOLS[name] for name in row)] for cases, row in enumerate(grid)]
    blocks = [plan.design_sentence(), text_table(header, rows, right=range(len(header))) + fill(_KEY, 110)]
    if truth := plan.truth_sentence():
        chances = [(strength_words(name), text) for name, text in plan.chance_texts().items()]
        blocks.append(f"{truth}\n{text_table(('Strength', 'Chance'), chances, right=(1,)).rstrip()}")
    if power := plan.power_sentence():
        blocks.append(fill(power, 110))
    return "\n\n".join(blocks) + "\n"


def plan_json(plan: Plan) -> str:
    """Write the design, every outcome, and any chances and the cases needed."""
    design = plan.design
    fields = {
        "total_cases": design.total_cases,
        "total_controls": design.total_controls,
        **asdict(design.hypotheses),
        **vars(design.rules),
        "frequency": plan.frequency,
        "odds_ratio": plan.odds_ratio,
        "chances": plan.chance_texts(),
        **{name: getattr(plan, name) for name in ("power", "strength", "cases_needed", "most_cases_tried")},
        "outcomes": _outcomes(plan),
    }
    return json_text("ps4.plan", fields)
