"""What is kept beyond one game: the games, the decks, and what there is to choose from when one starts."""

from dataclasses import asdict

from flask import url_for

from scorer.games import GAMES
from scorer.reasons import Json
from vision.decks.store import Deck, DeckError
from web.play import games, house_rules, players
from web.play.decks import not_taught
from web.server.services import play

_GAMES_A_PAGE = 20
_NAMES_OFFERED = 24


def game_list(offset: int | None = None) -> Json:
    offset = max(0, offset or 0)
    found = games.listed(play(), _GAMES_A_PAGE + 1, offset)
    return {"games": found[:_GAMES_A_PAGE], "offset": offset, "more": len(found) > _GAMES_A_PAGE}


def records() -> Json:
    """For each card game and period."""
    return {
        game: {period: list(map(asdict, found)) for period, found in players.records(play(), game).items()}
        for game in GAMES
    }


def setup() -> Json:
    try:
        decks = play().decks.decks()
    except DeckError:
        decks = []  # The decks' own page says what is wrong with them. A game can start without one.
    saved = house_rules.saved(play())
    return {
        "players": players.recent(play())[:_NAMES_OFFERED],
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
