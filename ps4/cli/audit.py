"""`ps4 audit`: another program against the exact likelihood ratio."""

from typing import Any

import click

from exactgeom.commands.audits import Auditor, audit_options
from exactgeom.commands.program import Command


@click.command("audit", cls=Command)
@audit_options("PROGRAM {cases} ...")
@click.option("--tolerance", metavar="T", help="The relative error that an LR may have.  [default: 0.001]")
@click.option("--max-carriers", type=int, help="In each group.  [default: 10000]")
@click.option("--max-total", type=int, help="People in each group.  [default: 10000000]")
@click.option("--decimals", type=int, help="The most decimals in a target.  [default: 3]")
@click.option("--association", metavar="OR", help="Use this target only.")
@click.option("--non-association", metavar="OR", help="Use this target only.")
@click.option("--float-range", is_flag=True, help="Keep to tables whose LR a float can hold.")
def command(**settings: Any) -> None:
    """Test another program against the exact LR.

    It gets numbers where {cases}, {total_cases}, {controls}, {total_controls}, {association} and
    {non_association} stand, and must print the LR on its last line. Without the last two, the targets are 5 and 1.
    The inputs are built to be hard. One failure of each kind is shrunk and saved, and the exit status is then 1.

    Example: ps4 audit --command 'Rscript lr.R {cases} {total_cases} {controls} {total_controls}'
    """
    from ps4 import testing
    from ps4.testing.formats import read_input, table_text

    Auditor("ps4", testing.audit, read_input, table_text, ".csv").run(**settings)
