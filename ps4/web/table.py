"""The tab for an uploaded table."""

from collections.abc import Iterator, Mapping
from itertools import chain, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from shiny import Inputs, Outputs, Session, reactive, render, req, ui

from exactgeom.errors import InputError, options_named
from ps4.batch import Batch, Settings, read_batch
from ps4.batch.writers import cell_texts, write_batch
from ps4.web.widgets import MODEL_CHOICES, html_table, problem, two_columns

__all__ = ["panel", "server"]

_PREVIEW = 20
_VERDICT = ("strength", "applied_points", "points", "lr", "formula_strength", "withheld", "limited", "error")
# Each keyword of `Settings` has a label and a hint.
_FIELDS = {
    "cases": ("Case carriers", "a column"),
    "total_cases": ("Total cases", "column or number"),
    "controls": ("Control carriers", "a column"),
    "total_controls": ("Total controls", "column or number"),
    "association": ("Association", "column, or else 5"),
    "non_association": ("Non-association", "column, or else 1"),
    "association_ci": ("Confidence on association", "optional: 95%"),
    "non_association_ci": ("Confidence on non-association", "optional: 95%"),
    "combine": ("Add studies by", "a column"),
    "sheet": ("Sheet", "of a workbook"),
}
_OVERLAP_CHOICES = {
    "": "Stop and ask",
    "shared_controls": "Are the same people",
    "independent": "Are different people",
}
_OPTION_NAMES = {
    **{keyword: f'"{label}"' for keyword, (label, _) in _FIELDS.items()},
    **{keyword: f'the answer "{label}"' for keyword, label in _OVERLAP_CHOICES.items()},
}
"""What messages call each keyword on this page."""


def panel() -> ui.Tag:
    fields = [
        ui.input_text(f"table_{name}", label, width="100%", placeholder=hint, update_on="blur")
        for name, (label, hint) in _FIELDS.items()
    ]
    form = ui.TagList(
        ui.input_file("upload", "A CSV, TSV or Excel file, with a row for each variant", width="100%"),
        ui.p(
            "Columns named cases, total_cases, controls, total_controls and association are found without help, "
            "and a cell may be written 3/10000. For other names, fill in the options below.",
            class_="small",
        ),
        ui.div(
            *fields, ui.input_select("table_model", "Model", MODEL_CHOICES, width="100%"), class_="fields"
        ),
        ui.input_select("table_overlap", "Studies with the same controls", _OVERLAP_CHOICES, width="100%"),
    )
    return two_columns(form, ui.output_ui("table_result", aria_live="polite"))


def _settings(texts: Mapping[str, str], model: str, overlap: str) -> Settings:
    given = {name: text for name, text in texts.items() if text}
    return Settings(
        **given,  # type: ignore[arg-type]
        model=model,
        shared_controls=overlap == "shared_controls",
        independent=overlap == "independent",
    )


def _run(batch: Batch, path: Path) -> list[list[str]]:
    """Write every row to `path`, and return the first few."""
    with ui.Progress() as bar:
        rows = batch.rows(progress=lambda done, total: bar.set(done / total, message="Weighing"))
        first = list(islice(rows, _PREVIEW))
        write_batch(batch, chain(first, rows), path)
    return list(map(cell_texts, first))


def _report(batch: Batch, rows: list[list[str]]) -> ui.TagList:
    header, error = batch.header, batch.tally.first_error
    shown = [0, *map(header.index, _VERDICT), *range(1, len(batch.input_columns))]
    return ui.TagList(
        ui.h2(batch.summary(), class_="h5"),
        problem(f"The first error: {error}") if error else None,
        *(ui.p(source, class_="small") for source in batch.sources()),
        ui.download_button("table_download", "Download every row (CSV)", class_="mb-3"),
        ui.p(f"The first {_PREVIEW} rows:") if batch.tally.counts.total() > _PREVIEW else None,
        html_table([header[i] for i in shown], ([row[i] for i in shown] for row in rows)),
    )


def server(input: Inputs, output: Outputs, session: Session) -> None:
    folder = TemporaryDirectory()
    session.on_ended(folder.cleanup)
    path = Path(folder.name, "ps4.csv")

    @reactive.calc
    def outcome() -> tuple[Batch, list[list[str]]] | InputError:
        upload = req(input.upload())[0]
        texts = {name: input[f"table_{name}"]().strip() for name in _FIELDS}
        try:
            with options_named(_OPTION_NAMES):
                settings = _settings(texts, input.table_model(), input.table_overlap())
                batch = read_batch(upload["datapath"], settings, upload["name"])
                return batch, _run(batch, path)
        except InputError as error:
            return error

    @render.ui
    def table_result() -> ui.TagChild:
        found = outcome()
        return problem(str(found)) if isinstance(found, InputError) else _report(*found)

    @render.download_button(filename=path.name, media_type="text/csv")
    def table_download() -> Iterator[bytes]:
        req(not isinstance(outcome(), InputError))
        with path.open("rb") as stream:
            yield from iter(lambda: stream.read(2**20), b"")
