"""The option for models that the user trained."""

from pathlib import Path

import click

from vision.weights_folder import WEIGHTS

weights_option = click.option(
    "--weights",
    metavar="DIR",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    default=WEIGHTS,
    help="Folder of models that you trained, to use in place of the shipped ones.",
)
