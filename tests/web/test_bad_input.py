"""Nonsense in any field of any of the page's routes is refused, and the game still opens."""

import pytest

from tests.web.helpers import ANA, LUIS, ok, points
from web.services import services_of

NONSENSE = [None, "", "\0", -(10**30), 1.5, [[]], {"melds": {"": 1}}]
DRAFT = {
    "cards": {"player": "Ana", "cards": ANA},
    "add": {"player": "Ana", "card": "J"},
    "change": {"id": 9, "card": "J"},
    "move": {"id": 9, "player": "Luis"},
    "swap": {"player": "Ana", "other": "Luis"},
    "rotate": {"by": 1},
    "points": {"player": "Ana", "points": 1},
    "pins": {"player": "Luis", "pins": {}},
    "special": {"special": "chinchon", "player": "Eva"},
    "switch": {"index": 0},
    "laid-by": {"card": "7e", "onto": "Luis", "by": "Ana"},
    "ask": {"player": "Ana"},
    "record": {"number": 9, "version": 1},
}
OTHERS = {
    "{game}/join": {"version": 1, "name": "Eva", "total": 0, "after": "Nobody"},
    "{game}/rules": {"version": 1, "rules": "none"},
    "{game}/deck": {"deck": "none"},
    "/ui/games": {"game": "chinchon", "players": [], "rules": "forty", "deck": None, "packs": 1},
    "/ui/referee": {"game": "chinchon", "players": ["A"], "rules": "forty", "packs": 1},
    "/ui/house-rules": {"name": "forty", "rules": {}},
    "/ui/decks/rename": {"name": "none", "to": "other"},
    "/ui/decks/forget": {"name": "none", "lesson": 1},
    "/ui/decks/teach": {"name": "a", "game": "chinchon", "photo": "none", "cards": []},
}


@pytest.mark.parametrize("route", [*DRAFT, *OTHERS])
def test_nonsense_is_never_an_internal_error(game, route, caplog):
    draft = game.deal(Ana=ANA, Luis=LUIS)
    url = f"/ui/drafts/{draft['id']}/{route}" if route in DRAFT else route.format(game=game.url)
    fields = {**DRAFT, **OTHERS}[route]
    for name in fields:
        for value in NONSENSE:
            answer = game.client.post(url, json={**fields, name: value})
            assert answer.status_code < 500, (name, value)
            assert answer.status_code < 300 or answer.json["error"]
    assert ok(game.client.get(game.url))["game"]["rounds"] == []
    assert caplog.records == []


def test_a_fault_in_the_referee_leaves_the_game_playable(game, monkeypatch):
    with monkeypatch.context() as broken:
        broken.setattr("scorer.propose_closer", lambda *_arguments: 1 / 0)
        assert game.deal(Ana=ANA, Luis=LUIS)["problem"]["code"] == "internal"
        assert points(game.do("points", points={"Ana": 1, "Luis": 42})) == {"Ana": 1, "Luis": 42}


def test_an_unreadable_draft_starts_afresh(app, game):
    draft = game.deal(Ana=ANA)
    services_of(app).ledger.notes.set(f"local:draft:{game.id}:next", {"id": draft["id"], "format": 99})
    assert game.draft["missing"] == ["Ana", "Luis"]
