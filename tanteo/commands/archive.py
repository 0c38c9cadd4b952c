"""`tanteo export` and `tanteo import`: everything in the data folder, as one file."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tanteo.commands.options import data_option
from tanteo.terminal import system_language

if TYPE_CHECKING:
    from scorer.ledger import Ledger
    from scorer.reasons import Reason
    from vision.decks.store import DeckStore
    from web.wording import Words

_file_argument = click.argument("file", type=click.Path(dir_okay=False, path_type=Path))


@click.command()
@_file_argument
@data_option
def export(file: Path, data_dir: Path) -> None:
    """Write all games, photos, decks and house rules to FILE, which must not exist yet."""
    from scorer.errors import NotFound
    from scorer.reasons import reason
    from web.play import archive

    with _in_words() as words:
        if not any(data_dir.glob("*.db")):
            raise NotFound("no_data", path=click.format_filename(data_dir))
        out = file.open("xb")
        try:
            with out:
                left_out = archive.write(*_stores(data_dir), out)
        except BaseException:
            file.unlink()
            raise
        click.echo(words.sentence(reason("archive_written", path=click.format_filename(file))))
        _name_losses(words, left_out)


@click.command("import")
@_file_argument
@data_option
def import_(file: Path, data_dir: Path) -> None:
    """Merge in FILE: an archive, or a copy of tanteo.db."""
    from web.play import archive

    with _in_words() as words, file.open("rb") as source:
        archive.check(source)
        done, left_out = archive.merge(*_stores(data_dir), source)
        click.echo("\n".join(map(words.sentence, done)))
        _name_losses(words, left_out)


def _stores(data_dir: Path) -> tuple[Ledger, DeckStore]:
    from scorer.ledger import Ledger
    from vision.decks.store import DeckStore

    return Ledger(data_dir), DeckStore(data_dir)


@contextmanager
def _in_words() -> Iterator[Words]:
    from scorer.errors import ScorerError
    from web.wording import Words

    words = Words(system_language())
    try:
        yield words
    except ScorerError as error:
        raise click.ClickException(words.error(error)) from error


def _name_losses(words: Words, left_out: list[Reason]) -> None:
    from scorer.ledger.archive import lost_games

    for each in left_out:
        click.echo(words.sentence(each), err=True)
    if lost_games(left_out):
        raise click.exceptions.Exit(1)
