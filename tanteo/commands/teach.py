"""`tanteo teach`: learn a deck from photos of its cards."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import click

from tanteo.commands.options import GAME, counted, data_option, photos_argument, reported, weights_option

if TYPE_CHECKING:
    from vision.decks.taught import TaughtDeck
    from vision.pixels import Pixels
    from vision.reading import SeenCard


class _Found(NamedTuple):
    path: str
    #: In reading order, each with the model's guess and its straightened picture.
    cards: list[tuple[SeenCard, Pixels]]

    @property
    def guesses(self) -> str:
        return " ".join(seen.card for seen, _ in self.cards)


@click.command()
@click.argument("name")
@photos_argument
@click.option("--game", type=GAME, required=True, help="The game that the deck is for.")
@click.option(
    "--cards",
    metavar="TEXT",
    help="The cards in reading order, photo after photo. Without it, you confirm the model's guesses.",
)
@data_option
@weights_option
def teach(
    name: str, photos: tuple[str, ...], game: str, cards: str | None, data_dir: Path, weights: Path
) -> None:
    """Learn the deck NAME from photos of its cards laid apart in rows.

    Teaching a deck again adds to it. Use it with `tanteo read --deck NAME`, or choose it for a game.
    """
    from tanteo import DeckError, ModelError, ScorerError, parse_cards
    from vision.decks.store import DeckStore
    from web.play.decks import has_lessons, not_taught

    with reported(DeckError, ModelError, ScorerError):
        names = None if cards is None else parse_cards(game, cards)
        store = DeckStore(data_dir)
        found = _look(
            photos, game, weights, store.load(name, game) if has_lessons(store, name, game) else None
        )
        if names is None:
            names = [card for each in found for card in parse_cards(game, _ask(each))]
        sightings = [sighting for each in found for sighting in each.cards]
        if len(names) != len(sightings):
            seen_as = "; ".join(
                f"{len(each.cards)} in {each.path}, guessed as {each.guesses}" for each in found
            )
            raise click.ClickException(
                f"{counted(len(names), 'card')} named but {len(sightings)} found ({seen_as}). Nothing was "
                "taught: lay the cards apart in rows, each wholly in view, and name every one."
            )
        lessons = [(card, image) for card, (_, image) in zip(names, sightings, strict=True)]
        deck = store.teach(name, game, lessons)

    click.echo(
        f"Taught {counted(len(lessons), 'card')}. {deck.name} has {counted(len(deck.lessons), 'lesson')}."
    )
    for number, (card, (seen, _)) in enumerate(zip(names, sightings, strict=True), 1):
        if seen.sure and seen.card != card:
            click.echo(f"Card {number} was taught as {card} but looks like {seen.card}: check the order.")
    if missing := not_taught(deck):
        click.echo(f"Not taught yet: {' '.join(missing)}")


def _look(paths: tuple[str, ...], game: str, weights: Path, deck: TaughtDeck | None) -> list[_Found]:
    from vision.decks.teaching import cut_card, laid_out
    from vision.errors import PhotoError
    from vision.photo import Photo
    from vision.recogniser import Recogniser

    recogniser = Recogniser(weights)
    found = []
    for path in paths:
        shown = click.format_filename(path)
        with reported(PhotoError, OSError, about=path):
            photo = Photo.from_file(path)
            reading = laid_out(recogniser, photo, game, deck)
            cards = [(seen, cut_card(photo, seen.quad)) for seen in reading.cards]
        if not cards:
            raise click.ClickException(f"{shown}: no card was found. Lay them face up and apart, in rows.")
        found.append(_Found(shown, cards))
    return found


def _ask(found: _Found) -> str:
    try:
        return str(click.prompt(f"The {counted(len(found.cards), 'card')} in {found.path}", found.guesses))
    except click.Abort:
        raise click.ClickException(
            "nothing was taught: confirm the names, or give them with --cards"
        ) from None
