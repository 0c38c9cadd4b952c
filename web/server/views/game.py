"""A game as a screen follows it."""

from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import partial
from typing import TypeVar

from scorer.errors import NotFound
from scorer.reasons import Json
from scorer.tally.game import Game
from scorer.tally.game_json import heading_json, row_json
from scorer.tally.replay import Row
from web.play.photos.reading import stored_photo
from web.play.round.draft import Draft
from web.play.round.seen_photo import outline
from web.play.round.written import kept_draft
from web.server.language import words
from web.server.services import play, services
from web.server.views.draft import draft_view, photo_view

T = TypeVar("T")


def game_state(game_id: str) -> Json:
    """Everything that a screen following one game needs."""
    # First, so that a change made while this is put together wakes the screen again.
    version = play().changes.version(game_id)
    game = play().game(game_id)
    return {
        "version": version,
        "game": shared(("game", game_id), game, partial(_game, game)),
        "draft": None if game.tally.winner else draft_view(play().drafts.next_round(game)),
        "deck": play().notes.deck(game_id),
        "table": play().table.game_id(),
        "sample": game.setup.sample,
    }


def shared(key: Hashable, version: object, compute: Callable[[], T]) -> T:
    """A view that is made once for all the screens in this language. Do not change it."""
    view: T = services().views.get((key, words().language), version, compute)
    return view


def _game(game: Game) -> Json:
    """A new round leaves the others as they were, so each keeps its words."""
    known, language = services().rounds, words().language
    rounds = [
        known.get((game.id, row.number, language), row, partial(_round, row)) for row in game.tally.rows
    ]
    return {**words().annotate(heading_json(game)), "rounds": rounds}


def _round(row: Row) -> Json:
    kept, photos = kept_draft(row), []
    for photo in row.photos:
        if kept and photo in kept.photos:
            photos.append(
                photo_view(photo, kept.photos[photo].reading.size) | {"cards": _cards_on(photo, kept)}
            )
        else:
            # An edit took its cards away. It may be missing or damaged too, which harms no score.
            with suppress(NotFound, ValueError):
                photos.append(photo_view(photo, stored_photo(play(), photo).size))
    return {**words().annotate(row_json(row)), "photos": photos}


def _cards_on(photo: str, kept: Draft) -> list[Json]:
    reading = kept.photos[photo].reading
    return [
        outline(reading.cards[card.sighting], reading.size) | {"owner": name}
        for name, hand in kept.hands.items()
        for card in hand.cards
        if card.photo == photo
    ]
