"""A card game that the source has never heard of, through the API, the ledger and the page's routes."""

import pytest

from scorer.games import GAMES
from tests.toy_game import Pips
from tests.web.helpers import Game, ok, points, refused, totals, upload
from web.server.services import services


@pytest.fixture(autouse=True)
def _registered(monkeypatch):
    monkeypatch.setitem(GAMES, Pips.name, Pips())


def test_it_is_played_through_the_api_and_counted_in_the_records(app, client):
    game = ok(
        client.post("/api/games", json={"game": "pips", "rules": "short", "players": ["Ana", "Luis"]}), 201
    )
    assert game["rules"] == {"preset": "short", "fine": 9, "goal": 20}

    def knock(key, ana):
        hands = [{"name": "Ana", "cards": ana}, {"name": "Luis", "cards": "1 2 4"}]
        return client.post(
            f"/api/games/{game['id']}/rounds", json={"key": key, "closer": "Ana", "players": hands}
        )

    assert refused(knock("bad", "7 7 7"), 400, "bad_choice")
    assert ok(knock("a", "1 1 2"))["dealer"] == "Ana"
    assert ok(knock("b", "2 2 2"))["dealer"] == "Luis"
    ended = ok(knock("c", "6 6 6"))
    assert ([player["total"] for player in ended["players"]], ended["winner"]) == ([9, 14], "Ana")
    assert ok(client.get(f"/ui/games/{game['id']}"))["game"]["ending"]["text"] == "Ana wins with three sixes."
    assert "False knock" in client.get(f"/ui/games/{game['id']}/csv").data.decode("utf-16")
    ana, _luis = services(app).play.ledger.records.of("pips")
    assert (ana.rounds, ana.closes, ana.feats, ana.wins) == (3, 2, 1, 1)


def test_its_rules_are_saved_and_its_games_travel_in_an_archive(client, start, recogniser):
    ok(client.post("/ui/house-rules", json={"name": "Quick", "game": "pips", "rules": {"goal": 10}}))
    game = Game(client, game="pips", rules="quick")
    refused(game.send_photo(recogniser.picture("1 2 3")), 400, "no_recogniser")
    draft = game.deal(Ana="5 5 4", Luis="3 3 3")
    assert (draft["closer"], points(draft)) == ("Luis", {"Ana": 14, "Luis": 0})
    assert game.record()["game"]["winner"] == "Luis"

    other = start("other").test_client()
    ok(other.post("/ui/archive", data=upload(client.get("/ui/archive").data, "file")))
    assert totals(ok(other.get(game.url))) == {"Ana": 14, "Luis": 0}
    (saved,) = ok(other.get("/ui/setup"))["house_rules"]
    assert (saved["name"], saved["game"], saved["rules"]["goal"]) == ("Quick", "pips", 10)
