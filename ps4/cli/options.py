"""The options that `calc`, `batch` and `plan` share."""

import click

from exactgeom.commands.program import stacked
from ps4.cohorts.groups import SEXES
from ps4.likelihood.inputs import MODELS

__all__ = ["allele_options", "model_options", "non_association_option", "overlap_options", "panel_options"]


non_association_option = click.option(
    "--non-association",
    default="1",
    metavar="OR",
    show_default=True,
    help="The greatest odds ratio of a benign variant.",
)

model_options = stacked(
    click.option(
        "--index-case/--no-index-case",
        default=True,
        help="By default, the patient who brought a variant to attention is not evidence. "
        "Give --no-index-case if it was chosen without looking at these cases.",
    ),
    click.option(
        "--association-ci",
        metavar="LEVEL",
        help="Lower the target of association to its lower confidence limit, as in 0.95.",
    ),
    click.option(
        "--non-association-ci", metavar="LEVEL", help="Raise the other target to its upper confidence limit."
    ),
    click.option(
        "--model",
        type=click.Choice(MODELS),
        default=MODELS[0],
        show_default=True,
        help="How a target gives the chance that a carrier is a case. The default is the paper's.",
    ),
)

allele_options = stacked(
    click.option("--case-alleles", is_flag=True, help="The cases' counts are AC/AN."),
    click.option("--control-alleles", is_flag=True, help="The controls' counts are AC/AN."),
    click.option(
        "--sex",
        type=click.Choice(SEXES, case_sensitive=False),
        help="On X and Y, the sex of the cases. The controls' alleles give the carriers of that sex.",
    ),
)

overlap_options = stacked(
    click.option(
        "--shared-controls", is_flag=True, help="Studies with the same controls share them: pool their cases."
    ),
    click.option(
        "--independent", is_flag=True, help="Studies with the same counts are still different people."
    ),
)

panel_options = stacked(
    click.option(
        "--min-carriers",
        metavar="N",
        help="Apply nothing with fewer carriers: among the cases towards pathogenic, and in all towards benign.",
    ),
    click.option("--max-points", metavar="P", help="Apply at most so many points, in either direction."),
)
