"""Options, and handling of errors, that several commands share."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from tanteo.data_folder import default_data_dir
from vision.names import NAMES
from vision.weights_folder import WEIGHTS

GAME = click.Choice(list(NAMES), case_sensitive=False)

data_option = click.option(
    "--data",
    "data_dir",
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    default=default_data_dir,
    help="Folder for games, photos and decks. Default: TANTEO_DATA, or your user data folder.",
)
weights_option = click.option(
    "--weights",
    metavar="DIR",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    default=WEIGHTS,
    help="Folder of models that you trained, to use in place of the shipped ones.",
)
photos_argument = click.argument("photos", metavar="PHOTO...", nargs=-1, required=True, type=click.Path())


def one_line(error: Exception, about: str | None = None) -> click.ClickException:
    """The error as a command's one line on standard error, naming the file that it is `about`."""
    cause = str(error)
    if isinstance(error, OSError):
        about, cause = error.filename or about, error.strerror or cause
    return click.ClickException(f"{click.format_filename(about)}: {cause}" if about else cause)


@contextmanager
def reported(*kinds: type[Exception], about: str | None = None) -> Iterator[None]:
    """End the command with one line on any of these errors."""
    try:
        yield
    except kinds as error:
        raise one_line(error, about) from error


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
