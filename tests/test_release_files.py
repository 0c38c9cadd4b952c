"""What the releases stored opens whole. Each wrote its own fixtures: never write them anew.

They hold games of each kind with photos, edits and every sort of event, saved rules, a taught deck and
half-entered rounds. `api-games.json` is what that release's API gave for the games, and `drafts.json` what
its page showed of the open rounds. Both releases called themselves 0.1.0, and the second is 0.2.0 here.
"""

import io
import json
import shutil
import zipfile
from pathlib import Path

import pytest
from PIL import Image

from scorer.tally.roster import rekeyed
from tests.web.helpers import ANA, LUIS, Game, held, ok, points, totals, upload
from vision.layout.places import Places, rekeyed_places
from web.server.app import create_app
from web.server.services import services

FIRST, SECOND = (Path(__file__).parent / "fixtures" / f"release-{each}" for each in ("0.1.0", "0.2.0"))
CHINCHON, CHA_CHING = json.loads((FIRST / "api-games.json").read_bytes())
GAMES, DRAFTS = (json.loads((SECOND / name).read_bytes()) for name in ("api-games.json", "drafts.json"))


@pytest.fixture
def client(request, tmp_path):
    source = request.param
    if source.is_dir():
        shutil.copytree(source, tmp_path, dirs_exist_ok=True)
    app = create_app(tmp_path)
    client = app.test_client()
    if not source.is_dir():
        route = "/ui/decks/import" if source.suffix == ".tanteo-deck" else "/ui/archive"
        ok(client.post(route, data=upload(source.read_bytes(), "file")))
    yield client
    services(app).close()


def opened(*names, of=(FIRST,)):
    sources = [release / name for release in of for name in names]
    ids = [f"{release.name} {name}" for release in of for name in names]
    return pytest.mark.parametrize("client", sources, indirect=True, ids=ids)


def sit(client, label):
    return Game(client, id=GAMES[label]["id"])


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


@opened("data", "archive.zip", of=[SECOND])
def test_the_second_releases_games_are_as_it_showed_them(client):
    for label in ("evening", "money", "rematch", "joker", "gone", "tie"):
        then = GAMES[label]
        assert part_like(ok(client.get(f"/api/games/{then['id']}")), then) == then
        for recorded in then["rounds"]:
            assert points(sit(client, label).edit(recorded["number"])) == recorded["points"]
    (photo,) = sit(client, "evening").state["game"]["rounds"][0]["photos"]
    assert client.get(photo["url"]).mimetype == "image/jpeg"
    owners = {card["card"]: card["owner"] for card in photo["cards"]}
    assert (len(owners), owners["1c"], owners["12b"]) == (28, "Anita", "Ana")
    saved = ok(client.get("/ui/setup"))["house_rules"]
    assert [(each["name"], each["rules"]["over_at"]) for each in saved] == [
        ("Casa de Mamá", 70),
        ("Corta", 200),
    ]
    assert sit(client, "rematch").state["deck"] == "Año nuevo"


@opened("data", "archive.zip", of=[SECOND])
def test_the_money_that_the_second_release_got_wrong_is_put_right(client):
    assert GAMES["unanswered"]["pot"]["paid"]["Bea"] == 700
    records = {each.name: each for each in services(client.application).play.ledger.records.of("chinchon")}
    assert records["Bea"].money == {"€": {"won": 0, "lost": 200}}
    twice = [records[name] for name in ("Lola", "Dolores") if name in records]
    assert [(each.wins, each.money) for each in twice] == [(1, {"€": {"won": 100, "lost": 0}})]


@opened("data", "archive.zip", "deck.tanteo-deck", of=[SECOND])
def test_the_second_releases_deck(client):
    (deck,) = ok(client.get("/ui/decks"))["decks"]
    assert (deck["name"], [lesson["card"] for lesson in deck["lessons"]]) == ("Año nuevo", ["25"])
    assert client.get(deck["lessons"][0]["url"]).mimetype == "image/png"


@opened("data", of=[SECOND])
@pytest.mark.parametrize("label", DRAFTS)
@pytest.mark.parametrize("swapped", [False, True], ids=["as it was", "after two players swap names"])
def test_the_second_releases_open_rounds_are_recorded_as_it_showed_them(client, label, swapped):
    then = DRAFTS[label]
    game, names = Game(client, id=then["id"].partition(".")[0]), {name: name for name in then["held"]}
    if swapped:
        one, other, *_ = names
        for name, to in ((one, "Nobody"), (other, one), ("Nobody", other)):
            game.act("rename", name=name, to=to)
        names |= {one: other, other: one}
    draft = ok(client.get(f"/ui/drafts/{then['id']}"))
    assert (held(draft), draft["closer"]) == (rekeyed(then["held"], names), names.get(then["closer"]))
    recorded = game.record(draft)["game"]["rounds"][draft["number"] - 1]
    assert recorded["points"] == rekeyed(then["points"], names)


@opened("data", of=[SECOND])
def test_the_points_of_someone_who_had_gone_do_not_pass_with_their_name(client):
    game = sit(client, "gone")
    game.act("rename", name="Inés", to="Eva")
    assert totals(game.record()) == {"Eva": 3, "Gil": 20}


@opened("data", of=[SECOND])
def test_the_second_releases_phones_and_places_follow_a_new_name(client):
    game, play = sit(client, "evening"), services(client.application).play
    game.act("rename", name="Anita", to="Nita")
    assert [ok(client.get(f"{game.url}/phone?device={each}"))["me"] for each in ("one", "two")] == [
        "Nita",
        "Ana",
    ]
    places = rekeyed_places(play.notes.places(game.id), play.game(game.id).names)
    assert sorted(Places.from_json(places).by_player) == ["Ana", "Marta", "Nita", "Pepe"]
