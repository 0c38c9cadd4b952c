"""`tanteo decks`: look after taught decks."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tanteo.commands.options import counted, data_option, reported

if TYPE_CHECKING:
    from vision.decks.store import Deck, DeckStore


@click.group()
def decks() -> None:
    """List, delete, export and import taught decks."""


@decks.command("list")
@click.argument("name", required=False)
@data_option
def list_(name: str | None, data_dir: Path) -> None:
    """List the decks, or the lessons of the deck NAME."""
    with _store(data_dir) as store:
        if name is None:
            click.echo("\n".join(map(_summary, store.decks())) or "No deck has been taught yet.")
            return
        deck = store.get(name)
    click.echo(_summary(deck))
    for lesson in deck.lessons:
        click.echo(f"{lesson.id:>5}  {lesson.card:<3}  {lesson.source:<10}  {lesson.created[:10]}")


@decks.command()
@click.argument("name")
@click.option(
    "--lesson", type=int, metavar="ID", help="Delete only this lesson, as numbered by `decks list NAME`."
)
@data_option
def delete(name: str, lesson: int | None, data_dir: Path) -> None:
    """Delete the deck NAME, or one of its lessons."""
    with _store(data_dir) as store:
        deck = store.get(name)
        if lesson is None:
            store.delete(name)
            click.echo(f"Deleted {_summary(deck)}.")
        else:
            store.remove_lesson(name, lesson)
            click.echo(f"Deleted lesson {lesson} of {deck.name}.")


@decks.command()
@click.argument("name")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@data_option
def export(name: str, file: Path, data_dir: Path) -> None:
    """Write the deck NAME to FILE, which must not exist yet."""
    with _store(data_dir) as store:
        data = store.export_deck(name)
    out = file.open("xb")
    try:
        with out:
            out.write(data)
    except OSError:
        file.unlink()
        raise
    click.echo(f"Wrote {click.format_filename(file)}.")


@decks.command("import")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--name", metavar="NAME", help="Call the deck this, and not what the file calls it.")
@click.option("--replace", is_flag=True, help="Replace a different deck of the same name.")
@data_option
def import_(file: Path, name: str | None, replace: bool, data_dir: Path) -> None:
    """Add the deck in FILE."""
    from vision.decks.files import MAX_FILE_BYTES

    with file.open("rb") as source, _store(data_dir) as store:
        deck = store.import_deck(source.read(MAX_FILE_BYTES + 1), name, replace=replace)
    click.echo(f"Imported {_summary(deck)}.")


@contextmanager
def _store(data_dir: Path) -> Iterator[DeckStore]:
    from vision.decks.store import DeckError, DeckStore

    with reported(DeckError):
        yield DeckStore(data_dir)


def _summary(deck: Deck) -> str:
    return f"{deck.name} ({deck.game}, {counted(len(deck.lessons), 'lesson')})"
