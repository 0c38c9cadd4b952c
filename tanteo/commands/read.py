"""`tanteo read`: name the cards in photos."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tanteo.commands.options import (
    GAME,
    counted,
    data_option,
    one_line,
    photos_argument,
    reported,
    weights_option,
)

if TYPE_CHECKING:
    from vision.reading import Advice, Reading, SeenCard

ADVICE: dict[Advice, str] = {
    "no_cards": "No face-up card was found.",
    "too_dark": "The photo is dark: add light.",
    "too_blurred": "The photo is blurred: hold the camera still.",
    "too_far": "The cards are small: move closer.",
    "too_low": "The camera is too low: hold it higher, or tip it further down.",
    "glare": "There is glare on the cards: tilt the camera or move the lamp.",
}


@click.command()
@photos_argument
@click.option("--game", type=GAME, help="Whose cards to look for. Default: the deck's game, or chinchon.")
@click.option("--rules", metavar="PRESET", help="Read only the cards in this Chinchón preset's pack.")
@click.option("--deck", metavar="NAME", help="Use a deck taught with `tanteo teach`.")
@data_option
@weights_option
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each photo.")
def read(
    photos: tuple[str, ...],
    game: str | None,
    rules: str | None,
    deck: str | None,
    data_dir: Path,
    weights: Path,
    as_json: bool,
) -> None:
    """Name the cards in photos, and group them into hands.

    A photo that cannot be opened is reported, the others are still read, and the exit status is 1.
    """
    from tanteo import DeckError, ModelError, PhotoError, ScorerError, read_photo

    failed = False
    with reported(DeckError, ModelError, ScorerError):
        for path in photos:
            try:
                reading = read_photo(path, game, rules=rules, deck=deck, data_dir=data_dir, weights=weights)
            except (PhotoError, OSError) as error:
                one_line(error, about=path).show()
                failed = True
            else:
                click.echo(
                    json.dumps({"photo": path} | reading.to_json()) if as_json else _text(path, reading)
                )
    if failed:
        raise SystemExit(1)


def _text(path: str, reading: Reading) -> str:
    heading = f"{click.format_filename(path)}: {counted(len(reading.cards), 'card')}"
    return "\n  ".join([heading, *_lines(reading)])


def _lines(reading: Reading) -> Iterator[str]:
    for number, hand in enumerate(reading.hands, 1):
        yield f"Hand {number}: {_names(reading.cards[index] for index in hand)}"
    held = {index for hand in reading.hands for index in hand}
    if others := [card for index, card in enumerate(reading.cards) if index not in held]:
        yield f"In no hand: {_names(others)}"
    for card in reading.cards:
        if not card.sure:
            yield f"Check {card.card}" + (
                f": it may be {' or '.join(card.alternatives)}." if card.alternatives else "."
            )
    if not reading.cards:
        yield ADVICE["no_cards"]
    yield from (ADVICE[advice] for advice in reading.advice if advice != "no_cards")


def _names(cards: Iterable[SeenCard]) -> str:
    return " ".join(card.card for card in cards)
