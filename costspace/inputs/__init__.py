"""Studies from a config of the authors' program, or from a table of rates or of counts."""

from collections.abc import Iterable, Mapping
from copy import replace
from pathlib import Path
from typing import cast

from costspace.inputs.config import is_config, parse_config
from costspace.model.checks import check_excluded, one_of
from costspace.model.predictors import Predictor
from costspace.model.studies import AUTO_COVERAGE, POOLED, Study
from costspace.model.wording import listed
from exactgeom.errors import InputError, option
from exactgeom.io.reading.sources import File, is_file, open_stream
from exactgeom.io.reading.text import open_text, whole_text
from exactgeom.runtime.collector import collector_paused

__all__ = ["Source", "as_study", "example", "read_groups", "read_study"]

type Source = Study | Iterable[Predictor] | File | object
"""A study, its predictors, or what `read_study` takes. Data frames have no type in common."""

_EXAMPLES = {"demo": ("demo.config", AUTO_COVERAGE), "pejaver": ("pejaver.csv", POOLED)}
"""The file and the coverage mode of each."""


def _names(exclude: str | Iterable[str]) -> list[str]:
    return [exclude] if isinstance(exclude, str) else list(exclude)


@collector_paused()
def read_study(
    path: File | object,
    sheet: str | None = None,
    *,
    columns: Mapping[str, str] | None = None,
    exclude: str | Iterable[str] = (),
) -> Study:
    """Read predictors from a file or a data frame, and rho if the file gives it.

    Parameters
    ----------
    path : path, "-", open file or data frame
        A table of rates or of counts, as text, a workbook, Parquet, or a pandas, Polars or Arrow frame; or a
        config file of the authors' program. The content tells the kind of file, not the name.
    sheet : str, optional
        The sheet of a workbook to read.
    columns : mapping, optional
        The header of each field whose column is not known or not clear, as in {"sensitivity": "Se (test)"}.
    exclude : str or iterable of str
        The names of predictors to leave out.

    Returns
    -------
    Study
        The input of `partition`, `best` and `sweep`. Its `reading` says how a table was read.

    Examples
    --------
    >>> import io
    >>> study = read_study(io.StringIO("Tool,Sens,Spec\\nA,91.0,85.2\\nB,NA,NA\\n"))
    >>> study, study.reading.sentences()[1:]
    (<Study: A>, ['Left out line 3: no value for sensitivity (B).'])
    """
    source = open_stream(cast("File", path)) if is_file(path) else None
    if source is None or not is_config(source.head):
        from costspace.inputs.tables import read_studies

        return read_studies(source or path, sheet, columns or {}, _names(exclude), by=None)[""]
    if sheet is not None or columns:
        unused = option("columns" if columns else "sheet")
        raise InputError(
            f"{source.name}: this is a config file, and not a workbook or a table; leave out {unused}"
        )
    study = parse_config(whole_text(open_text(source)), source.name)
    if not (names := _names(exclude)):
        return study
    check_excluded(names, [one.name for one in study.predictors])
    kept = [one for one in study.predictors if one.name not in names]
    return replace(study, predictors=kept, notes=(*study.notes, f"excluded: {listed(names)}"))


def read_groups(
    path: File | object,
    by: str,
    sheet: str | None = None,
    *,
    columns: Mapping[str, str] | None = None,
    exclude: str | Iterable[str] = (),
) -> dict[str, Study]:
    """Read a long table, which has a row for each predictor in each gene, panel or other group.

    Parameters
    ----------
    path, sheet, columns, exclude
        As for `read_study`.
    by : str
        The header of the column that names the groups.

    Returns
    -------
    dict of str to Study
        The study of each group, in the table's order.

    Examples
    --------
    >>> import io
    >>> read_groups(io.StringIO("gene,name,se,sp\\nATM,A,0.9,0.8\\nTP53,A,0.7,0.9\\n"), "gene")
    {'ATM': <Study: A>, 'TP53': <Study: A>}
    """
    from costspace.inputs.tables import read_studies

    return read_studies(path, sheet, columns or {}, _names(exclude), by)


def as_study(source: Source) -> Study:
    """Return the study itself, a study of these predictors, or the one that a file or a data frame holds."""
    if isinstance(source, Study):
        return source
    if is_file(source) or hasattr(type(source), "columns"):
        return read_study(source)
    return Study(cast("tuple[Predictor, ...]", source))


def example(name: str, *, exclude: str | Iterable[str] = ()) -> Study:
    """Read a shipped study. Each file opens with its credit.

    Parameters
    ----------
    name : {"demo", "pejaver"}
        "demo" has the authors' six predictors. "pejaver" is the study of the paper's section 2.5, and so carries
        the paper's pooled coverage.
    exclude : str or iterable of str
        The names of predictors to leave out.

    Returns
    -------
    Study

    Examples
    --------
    >>> len(example("demo").predictors), len(example("pejaver").predictors)
    (6, 13)
    """
    one_of(name, list(_EXAMPLES), "the example")
    file, coverage = _EXAMPLES[name]
    path = Path(__file__).parents[1] / "examples" / file
    credit = tuple(line[2:] for line in path.read_text("utf-8").splitlines() if line.startswith("# "))
    return replace(read_study(path, exclude=exclude), coverage=coverage, reading=None, credit=credit)
