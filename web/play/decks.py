"""Which taught deck a game's photos are read with."""

from __future__ import annotations

from typing import TYPE_CHECKING

from scorer.tally.game import Game
from web.play.service import Play

if TYPE_CHECKING:
    from vision.recogniser import Recogniser

#: A deck's change of name is carried into this many of the latest games. Older ones fall back to none.
_RECENT_GAMES = 200


def in_use(play: Play, game: Game) -> str | None:
    """The game's deck, unless that has been deleted since."""
    if (name := play.notes.deck(game.id)) is None:
        return None
    from vision.decks.store import DeckError

    try:
        return play.decks.get(name, game.card_game.name).name
    except DeckError as error:
        if error.code in ("not_found", "wrong_game", "bad_name"):
            return None
        raise


def choose(play: Play, game_id: str, name: str | None) -> None:
    play.notes.set_deck(game_id, name)
    if name:
        prepare(play, name)


def prepare(play: Play, name: str) -> None:
    """Get a deck ready in the background, so that the next photo does not wait for it."""
    decks = play.decks

    def job(recogniser: Recogniser) -> None:
        if any(found.name == name and found.lessons for found in decks.decks()):
            decks.load(name).prepare(recogniser)

    play.worker.later(job)


def rename(play: Play, name: str, to: str) -> None:
    old = play.decks.get(name).name
    _replace(play, old, play.decks.rename(old, to).name)


def delete(play: Play, name: str) -> None:
    old = play.decks.get(name).name
    play.decks.delete(old)
    _replace(play, old, None)


def _replace(play: Play, old: str, new: str | None) -> None:
    for summary in play.ledger.games(limit=_RECENT_GAMES):
        if play.notes.deck(summary["id"]) == old:
            play.notes.set_deck(summary["id"], new)
