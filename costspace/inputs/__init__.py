"""Studies from files: a config of the authors' program, a table of rates, or a table of counts."""

from dataclasses import replace
from pathlib import Path

from costspace.inputs.config import is_config, parse_config
from costspace.inputs.tables import KNOWN, read_predictors
from costspace.model.checks import one_of
from costspace.model.studies import AUTO_COVERAGE, POOLED, Study
from exactgeom.io.files import FilePath, decode, read_bytes
from exactgeom.io.grids import is_workbook, unused_sheet
from exactgeom.io.tables import parse_table
from exactgeom.runtime.collector import collector_paused

__all__ = ["example", "read_study"]

_EXAMPLES = {"demo": ("demo.csv", AUTO_COVERAGE), "pejaver": ("pejaver.csv", POOLED)}
"""The file and the coverage mode of each."""


@collector_paused()
def read_study(path: FilePath, sheet: str | None = None) -> Study:
    """Read predictors from a file, and rho if the file gives it.

    Parameters
    ----------
    path : path
        A table of rates, a table of counts, or a config file of the authors' program. The content tells the kind
        of file, not the name.
    sheet : str, optional
        The sheet of a workbook to read.

    Returns
    -------
    Study
        The input of `partition`, `best` and `sweep`.

    Examples
    --------
    >>> import costspace
    >>> read_study(Path(costspace.__file__).parent / "examples" / "demo.csv")
    <Study: PolyPhen-2, SIFT, CADD, MutPred and 2 more>
    """
    data, source = read_bytes(path), str(path)
    if sheet is not None and not is_workbook(data):
        raise unused_sheet(source)
    if not is_workbook(data) and is_config(text := decode(data, source)):
        return parse_config(text, source)
    return Study(read_predictors(parse_table(data, source, KNOWN, sheet)))


def example(name: str) -> Study:
    """Read a shipped study. Each file opens with its credit.

    Parameters
    ----------
    name : {"demo", "pejaver"}
        "demo" has the authors' six predictors. "pejaver" is the study of the paper's section 2.5, and so carries
        the paper's pooled coverage.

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
    return replace(read_study(Path(__file__).parents[1] / "examples" / file), coverage=coverage)
