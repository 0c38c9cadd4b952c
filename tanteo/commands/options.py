"""Options that several commands share."""

from pathlib import Path

import click

from tanteo.data_folder import default_data_dir

data_option = click.option(
    "--data",
    "data_dir",
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    default=default_data_dir,
    help="Folder for games, photos and decks. Default: TANTEO_DATA, or your user data folder.",
)
