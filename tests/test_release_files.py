"""What release 0.1.0 stored opens whole. The fixtures were written by that release: never write them anew.

They hold a game of each kind with photos, edits and every sort of event, saved rules, a taught deck and a
half-entered round. `api-games.json` is what that release's API gave for the two games.
"""

import io
import json
import shutil
import zipfile
from pathlib import Path

import pytest
from PIL import Image

from tests.web.helpers import ANA, LUIS, Game, held, ok, points, totals, upload
from web.server.app import create_app
from web.server.services import services

FILES = Path(__file__).parent / "fixtures" / "release-0.1.0"
CHINCHON, CHA_CHING = json.loads((FILES / "api-games.json").read_bytes())


@pytest.fixture
def client(request, tmp_path):
    if request.param == "data":
        shutil.copytree(FILES / "data", tmp_path, dirs_exist_ok=True)
    app = create_app(tmp_path)
    client = app.test_client()
    if request.param != "data":
        route = "/ui/archive" if request.param == "archive.zip" else "/ui/decks/import"
        ok(client.post(route, data=upload((FILES / request.param).read_bytes(), "file")))
    yield client
    services(app).close()


def opened(*sources):
    return pytest.mark.parametrize("client", sources, indirect=True)


def part_like(now, then):
    """`now` without the fields that have been added since."""
    if isinstance(then, dict) and isinstance(now, dict):
        return {name: part_like(now[name], value) for name, value in then.items() if name in now}
    if isinstance(then, list) and isinstance(now, list) and len(now) == len(then):
        return list(map(part_like, now, then))
    return now


@opened("data", "archive.zip")
def test_the_games_are_as_the_release_showed_them(client):
    for then in (CHINCHON, CHA_CHING):
        assert part_like(ok(client.get(f"/api/games/{then['id']}")), then) == then
    chinchon, money = (Game(client, id=game["id"]).state for game in (CHINCHON, CHA_CHING))
    assert [line["type"] for line in chinchon["game"]["history"]] == [
        *("start", "round", "round", "edit", "join", "round", "remove", "rules", "dealer", "undo", "round")
    ]
    assert (money["deck"], money["game"]["winner"], money["game"]["rounds"][0]["edited"]) == (
        "Año nuevo",
        "Ana",
        True,
    )
    for state, cards in ((chinchon, 21), (money, 8)):
        (photo,) = state["game"]["rounds"][0]["photos"]
        assert Image.open(io.BytesIO(client.get(photo["url"]).data)).size == (photo["width"], photo["height"])
        assert len(photo["cards"]) == cards


@opened("data", "archive.zip")
def test_every_round_opens_for_editing_with_the_points_that_it_has(client):
    for then in (CHINCHON, CHA_CHING):
        for recorded in then["rounds"]:
            assert points(Game(client, id=then["id"]).edit(recorded["number"])) == recorded["points"]


@opened("data", "archive.zip")
def test_the_saved_rules_and_the_records(client):
    rules = Game(client, ["Sol", "Teo"], rules="Casa de Mamá").state["game"]["rules"]
    assert (rules["preset"], rules["over_at"]) == ("ludoteka", 70)
    records = services(client.application).play.ledger.records
    ana = {
        game: next(each for each in records.of(game) if each.name == "Ana")
        for game in ("chinchon", "chaching")
    }
    assert [(each.rounds, each.closes, each.wins) for each in ana.values()] == [(3, 2, 0), (2, 1, 1)]


@opened("data", "archive.zip", "deck.tanteo-deck")
def test_the_taught_deck(client):
    (deck,) = ok(client.get("/ui/decks"))["decks"]
    assert (deck["name"], [lesson["card"] for lesson in deck["lessons"]]) == ("Año nuevo", ["25", "$"])
    assert {client.get(lesson["url"]).mimetype for lesson in deck["lessons"]} == {"image/png"}


@opened("data")
def test_the_half_entered_round_is_finished_and_recorded(client):
    game = Game(client, id=CHINCHON["id"])
    draft, before = game.draft, totals(game.state)
    assert held(draft) == {"Ana": ANA, "Pepe": "", "Luis": LUIS, "María José": ""}
    assert (draft["closer"], draft["closer_proposed"], draft["missing"]) == ("Ana", False, ["María José"])
    assert client.get(draft["photos"][0]["url"]).mimetype == "image/jpeg"
    after = totals(game.score(**{"María José": 3}))
    # The lay-off of Luis's 7e was struck, and his king costs 12 since the rules were changed.
    assert {name: after[name] - before[name] for name in ("Ana", "Pepe", "María José")} == {
        "Ana": 1,
        "Pepe": 9,
        "María José": 3,
    }
    assert game.state["game"]["rounds"][-1]["points"]["Luis"] == 51


@opened("data")
def test_the_confirmed_photos_still_make_a_data_set(client):
    with zipfile.ZipFile(io.BytesIO(client.get("/ui/dataset?game=chaching").data)) as dataset:
        assert sum(name.endswith(".jpg") for name in dataset.namelist()) == 2
