"""`costspace audit`: test another program against the exact shares."""

from typing import Any

import click

from costspace.inputs import read_study
from costspace.model.pricing import MODELS
from exactgeom.commands.audits import Auditor, audit_options
from exactgeom.commands.program import Command


@click.command("audit", cls=Command)
@audit_options("PROGRAM {}")
@click.option(
    "--model",
    type=click.Choice(MODELS),
    help="Whether no call counts as a cost (misc+rej), or the inputs have no coverage (misc).  "
    "[default: the input's, else misc+rej]",
)
@click.option("--tolerance", metavar="T", help="How far off a share may be.  [default: 0.001]")
@click.option("--max-size", type=int, help="The most predictors in an input.  [default: 5]")
@click.option("--decimals", type=int, help="The most decimals in a rate.  [default: 3]")
@click.option("--min-rho", metavar="R", help="[default: 0.00001]")
@click.option("--max-rho", metavar="R", help="[default: 0.99999]")
@click.option("--rho", metavar="R", help="Use this rho only.")
def command(**settings: Any) -> None:
    """Test another program against the exact shares.

    It gets a config file's path where {} stands, and must print the authors' report or lines of name,share. The
    inputs are built to be hard. One failure of each kind is shrunk and saved, and the exit status is then 1.

    Example: costspace audit --command 'python csp_rej.py {}'
    """
    from costspace.testing import audit
    from costspace.testing.protocol import config_text

    Auditor("costspace", audit, read_study, config_text, ".config").run(**settings)
