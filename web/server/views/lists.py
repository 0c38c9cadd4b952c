"""What is kept beyond one game: the games, the decks, and what there is to choose from when one starts."""

from __future__ import annotations

from dataclasses import asdict
from datetime import datetime, timedelta
from typing import TYPE_CHECKING

from flask import url_for

from scorer.games import GAMES
from scorer.reasons import Json
from web.play.decks import not_taught
from web.play.games import recent_players
from web.server.services import play

if TYPE_CHECKING:
    from vision.decks.store import Deck

_GAMES_A_PAGE = 20
_NAMES_OFFERED = 24
#: So that an evening which runs past midnight is still one day.
_DAY_STARTS = timedelta(hours=5)


def game_list(offset: int | None = None) -> Json:
    offset = max(0, offset or 0)
    found = play().ledger.games(limit=_GAMES_A_PAGE + 1, offset=offset)
    return {"games": found[:_GAMES_A_PAGE], "offset": offset, "more": len(found) > _GAMES_A_PAGE}


def records() -> Json:
    """For each card game and period, by this computer's clock."""
    midnight = (datetime.now().astimezone() - _DAY_STARTS).replace(hour=0, minute=0, second=0, microsecond=0)
    today = midnight + _DAY_STARTS
    periods = {"today": today, "year": today.replace(month=1, day=1), "all": None}
    of = play().ledger.records.of
    return {
        game: {name: list(map(asdict, of(game, since))) for name, since in periods.items()} for game in GAMES
    }


def setup() -> Json:
    from vision.decks.store import DeckError

    try:
        decks = play().decks.decks()
    except DeckError:
        decks = []  # The decks' own page says what is wrong with them. A game can start without one.
    saved = play().ledger.saved_rules.all()
    return {
        "players": recent_players(play())[:_NAMES_OFFERED],
        "house_rules": [
            {"name": each.name, "game": each.game, "rules": each.rules.to_json()} for each in saved
        ],
        "decks": [{"name": deck.name, "game": deck.game} for deck in decks],
    }


def deck_list() -> Json:
    return {"decks": list(map(deck_view, play().decks.decks()))}


def deck_view(deck: Deck) -> Json:
    lessons = [
        asdict(each) | {"url": url_for("decks.lesson", name=deck.name, id=each.id)} for each in deck.lessons
    ]
    missing = not_taught(deck)
    return {"name": deck.name, "game": deck.game, "lessons": lessons, "missing": missing}
