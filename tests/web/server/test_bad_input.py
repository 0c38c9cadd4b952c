"""Nonsense in any field of any of the page's routes is refused, and the game still opens."""

import numpy as np
import pytest

from tests.web.helpers import ANA, LUIS, Game, ok, points, upload
from web.server.routes.drafts import EDITS
from web.server.services import services

NONSENSE = [None, "", "\0", -(10**30), 1.5, [[]], {"melds": {"": 1}}]
#: Requests that succeed as they stand, so that a mutation is refused for its own sake.
DRAFT = {
    "cards": {"player": "Ana", "cards": ANA},
    "add": {"player": "Ana", "card": "J"},
    "change": {"id": 9, "card": "J"},
    "remove": {"id": 9},
    "move": {"id": 9, "ids": [9], "player": "Luis"},
    "swap": {"player": "Ana", "other": "Luis"},
    "seat": {"player": "Ana", "id": 9, "number": 2},
    "taken-from": {"player": "Luis"},
    "cards-right": {"ids": [9], "id": 9},
    "wild": {"player": "Ana", "was": ["3e"], "now": ["6e"]},
    "layoff": {"id": 9, "meld_id": 0},
    "seats-right": {"photo": "{table}"},
    "keep": {},
    "sum": {"player": "Ana", "total": 12},
    "learner": {"player": "Ana", "learning": True},
    "take-back": {"id": 9},
    "points": {"player": "Ana", "points": 1},
    "clear": {"player": "Ana"},
    "closer": {"player": "Ana"},
    "pins": {"player": "Luis", "pins": {"struck": ["7e"]}},
    "special": {"special": "chinchon", "player": "Ana"},
    "switch": {"choice": "1 49"},
    "laid-by": {"card": "7e", "onto": "Luis", "by": "Luis"},
    "ask": {"player": "Ana"},
    "record": {"number": 2, "version": 4},
}
OTHERS = {
    "{money}/target": {"target": 62},
    "{question}/loose": {"player": "A", "loose": True},
    "{question}/rules": {"rules": "forty"},
    "{question}/players": {"players": ["A", "B", "C"]},
    "{game}/join": {"version": 2, "name": "Eva", "total": 0, "after": "Ana"},
    "{game}/leave": {"version": 2, "name": "Ana"},
    "{game}/remove": {"version": 2, "id": 2, "confirmed": True},
    "{game}/rules": {"version": 2, "rules": "forty"},
    "{game}/deck": {"deck": "Ours"},
    "/ui/games": {"game": "chinchon", "players": ["A", "B"], "rules": "forty", "deck": "Ours", "packs": 1},
    "/ui/referee": {"game": "chinchon", "players": ["A", "B"], "rules": "forty", "packs": 1},
    "/ui/house-rules": {"name": "Ours", "game": "chinchon", "rules": {}},
    "/ui/decks/rename": {"name": "Ours", "to": "Theirs"},
    "/ui/decks/forget": {"name": "Ours", "lesson": 1},
    "/ui/decks/teach": {"name": "Ours", "game": "chinchon", "photo": "{photo}", "cards": ["7o"]},
}


@pytest.fixture
def places(app, client, game, recogniser, monkeypatch):
    """A game in its second round, with a photo of the table and a choice of plays, and one of all else."""
    play = services(app).play
    monkeypatch.setattr("web.play.decks.prepare", lambda play, name: None)
    monkeypatch.setattr("web.play.photos.teaching.laid_out", lambda reader, photo, *_: reader.read(photo))
    play.decks.teach("Ours", "chinchon", [("7o", np.zeros((248, 160, 3), np.uint8))])
    ok(client.post(f"/api/games/{game.id}/rounds", json={"key": "k", "points": {"Ana": 1, "Luis": 2}}))
    draft = game.photo(recogniser.picture("4e 5e J 10o 10c 10b 1c", "7e 11e 2o 4c 6b 11o 12c"))
    draft = game.do("seats-right", photo=draft["seating"]["photo"])
    look = ok(client.post("/ui/decks/look", data=upload(recogniser.picture("7o"), game="chinchon")))
    question = ok(client.post("/ui/referee", json={"players": ["A", "B"]}))
    game.do("cards", question, player="A", cards="7o")
    drafts = {"draft": draft, "money": Game(client, game="chaching").draft, "question": question}
    urls = {name: f"/ui/drafts/{each['id']}" for name, each in drafts.items()}
    return {**urls, "game": game.url, "photo": look["photo"]["id"], "table": draft["seating"]["photo"]}


def test_every_edit_of_a_round_is_tried():
    assert set(EDITS) <= {*DRAFT, "target", "loose", "play-on"}  # The last needs a wrong close.


@pytest.mark.parametrize("route", [*DRAFT, *OTHERS])
def test_nonsense_is_never_an_internal_error_and_a_refusal_changes_nothing(
    app, game, places, route, tmp_path, caplog
):
    url = (f"{{draft}}/{route}" if route in DRAFT else route).format_map(places)
    fields = {**DRAFT, **OTHERS}[route]
    fields = {
        name: value.format_map(places) if isinstance(value, str) else value for name, value in fields.items()
    }
    stored = {file: file.read_bytes() for file in (tmp_path / "data").glob("*.db")}

    def send(body):
        answer = game.client.post(url, json=body)
        if answer.status_code < 300:
            ok(game.client.get(game.url))
            for file, content in stored.items():
                file.write_bytes(content)
            services(app).play.forget_answers()
        else:
            assert (answer.status_code < 500, answer.json["error"] != answer.json["code"]) == (True, True), (
                body
            )
            assert all(file.read_bytes() == content for file, content in stored.items()), body
        return answer

    ok(send(fields))
    for name in fields:
        for value in NONSENSE:
            send({**fields, name: value})
    assert caplog.records == []


def test_a_fault_in_the_referee_leaves_the_game_playable(game, monkeypatch):
    with monkeypatch.context() as broken:
        broken.setattr("web.play.round.closer.possible_closers", lambda *_arguments: 1 / 0)
        assert game.deal(Ana=ANA, Luis=LUIS)["problem"]["code"] == "internal"
        assert points(game.do("points", points={"Ana": 1, "Luis": 42})) == {"Ana": 1, "Luis": 42}


def test_an_unreadable_draft_starts_afresh(app, game):
    draft = game.deal(Ana=ANA)
    services(app).play.ledger.notes.set(f"local:draft:{game.id}:next", {"id": draft["id"], "format": 99})
    assert game.draft["missing"] == ["Ana", "Luis"]
