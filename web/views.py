"""Games, lists and choices as the page shows them."""

from __future__ import annotations

from contextlib import suppress
from functools import partial

import scorer
from scorer.errors import NotFound
from web import game_notes, language
from web.drafts import rounds, store
from web.drafts.model import Draft
from web.drafts.view import draft_view
from web.pictures import photo_view, stored_photo
from web.services import Json, services, words

_GAMES_A_PAGE = 20
_NAMES_OFFERED = 24


def game_state(game_id: str) -> Json:
    """Everything that a screen following one game needs."""
    # First, so that a change made while this is put together wakes the screen again.
    version = services().changes.version(game_id)
    state = services().game(game_id)
    key = ("worded", game_id, language.current())
    return {
        "version": version,
        "game": services().answers.get(key, state["version"], lambda: _worded(state)),
        "draft": None if state["status"] == "finished" else draft_view(*store.next_round(state)),
        "deck": game_notes.deck(game_id),
        "rematch": game_notes.rematch(game_id),
        "sample": state["sample"],
    }


def announced_state(game_id: str) -> Json:
    """The same, made once for all the screens that a change has woken. Do not change it."""
    key = ("announced", game_id, language.current())
    return services().answers.get(key, services().changes.version(game_id), lambda: game_state(game_id))


def _worded(state: Json) -> Json:
    """A new round leaves the others as they were, so each keeps its words."""
    shown = [
        services().rounds.get(
            (state["id"], n, language.current()), recorded, partial(_worded_round, recorded)
        )
        for n, recorded in enumerate(state["rounds"])
    ]
    return {**words().annotate({**state, "rounds": []}), "rounds": shown}


def _worded_round(recorded: Json) -> Json:
    shown = {name: value for name, value in recorded.items() if name != "round"}
    return {**words().annotate(shown), "photos": _photos(recorded)}


def _photos(recorded: Json) -> list[Json]:
    kept = rounds.kept_draft(recorded)
    views = []
    for photo in recorded["photos"]:
        if kept and (shot := kept.shots.get(photo)):
            views.append({**photo_view(photo, shot.width, shot.height), "cards": _cards_on(photo, kept)})
        else:
            # An edit took its cards away. It may be missing or damaged too, which harms no score.
            with suppress(NotFound, ValueError):
                views.append(photo_view(photo, *stored_photo(photo).size))
    return views


def _cards_on(photo: str, kept: Draft) -> list[Json]:
    return [
        {"card": seen.card, "sure": seen.sure, "quad": seen.quad, "anchor": seen.anchor, "owner": name}
        for name, hand in kept.hands.items()
        for card in hand.cards
        if card.photo == photo and (seen := kept.sighting(card))
    ]


def game_list(offset: int = 0) -> Json:
    offset = max(0, offset)
    found = services().ledger.games(limit=_GAMES_A_PAGE + 1, offset=offset)
    return {"games": found[:_GAMES_A_PAGE], "offset": offset, "more": len(found) > _GAMES_A_PAGE}


def setup() -> Json:
    """What there is to choose from when a game starts."""
    ledger = services().ledger
    return {
        "players": _recent_names(),
        "presets": words().presets(),
        "options": words().options(),
        "game_options": {game: words().options(game) for game in scorer.GAMES},
        "house_rules": ledger.house_rules(),
        "decks": _deck_names(),
        "cards": {game: list(scorer.pack(game)) for game in scorer.GAMES},
    }


def _recent_names() -> list[str]:
    """From the latest games alone, which is quick however many are stored, and keeps their seat order."""
    games = services().ledger.games(limit=50)
    names: dict[str, str] = {}
    for player in (player for game in games if not game["sample"] for player in game["players"]):
        names.setdefault(player["name"].casefold(), player["name"])
    return list(names.values())[:_NAMES_OFFERED]


def _deck_names() -> list[Json]:
    from vision.decks.store import DeckError

    try:
        return [{"name": deck.name, "game": deck.game} for deck in services().decks.decks()]
    except DeckError:
        # The decks' own page says what is wrong with them. A game can start without one.
        return []
