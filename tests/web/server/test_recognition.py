"""The routes with the real recogniser, on the project's own card art."""

import io
import zipfile
from unittest.mock import Mock

import pytest

from datasets.scenes.pictures import hand_picture, laid_out_picture
from tests.web.helpers import ANA, LUIS, Game, card_id, ok, refused, upload
from vision.pixels import encode_jpeg
from vision.recogniser import Recogniser
from web.server.services import services

MONEY = "1 5 10 25 50 $ c CC"


@pytest.fixture(scope="module")
def recogniser():
    return Recogniser()


def teach(client, name):
    photo = encode_jpeg(laid_out_picture(MONEY, game="chaching"))
    seen = ok(client.post("/ui/decks/look", data=upload(photo, game="chaching")))
    lesson = {"name": name, "game": "chaching", "photo": seen["photo"]["id"], "cards": MONEY.split()}
    return lesson, client.post("/ui/decks/teach", json=lesson)


@pytest.mark.parametrize(("kind", "outcome"), [("chinchon", "closed"), ("chaching", "went_out")])
def test_the_sample_round_is_read_and_ready_to_record(client, kind, outcome):
    state = ok(client.post("/ui/sample", json={"game": kind}), 201)
    assert (len(state["draft"]["photos"]), state["draft"]["problem"]) == (4, None)
    assert Game(client, id=state["game"]["id"]).record()["game"]["rounds"][0]["outcome"] == outcome
    assert (
        services(client.application).play.ledger.records.of(kind)
        == ok(client.get("/ui/setup"))["players"]
        == []
    )


def test_a_deck_is_taught_chosen_renamed_carried_away_and_deleted(client):
    lesson, answer = teach(client, "Año/1")
    deck = ok(answer)
    assert ([each["card"] for each in deck["lessons"]], deck["missing"]) == (MONEY.split(), [])
    assert client.get(deck["lessons"][0]["url"]).mimetype == "image/png"
    refused(client.post("/ui/decks/teach", json={**lesson, "cards": ["1"]}), 400, "wrong_count")
    with zipfile.ZipFile(io.BytesIO(client.get("/ui/dataset?game=chaching").data)) as dataset:
        assert len(dataset.read("labels/train/00001.txt").splitlines()) == 8

    refused(client.post("/ui/games", json={"players": ["A", "B"], "deck": "año/1"}), 400, "deck_wrong_game")
    game = Game(client, game="chaching", deck="año/1")
    ok(client.post("/ui/decks/rename", json={"name": "Año/1", "to": "Ours"}))
    assert game.state["deck"] == "Ours"
    file = client.get("/ui/decks/export?name=Ours").data
    forgotten = ok(client.post("/ui/decks/forget", json={"name": "Ours", "lesson": deck["lessons"][0]["id"]}))
    assert forgotten["decks"][0]["missing"] == ["1"]
    ok(client.post("/ui/decks/delete", json={"name": "Ours"}))
    assert game.state["deck"] is None
    assert ok(client.post("/ui/decks/import", data=upload(file, "file")))["decks"][0]["missing"] == []


def test_a_correction_is_taught_once_recorded_and_used_next_round(client, recogniser, monkeypatch):
    game = Game(client)
    draft = game.photo(encode_jpeg(hand_picture(ANA, seed=1)), "Ana")
    # The table says that this picture is another card, as it would of a card that was misread.
    game.do("change", id=card_id(draft, "1c"), card="2c")
    game.deal(Luis=LUIS)
    assert ok(client.get("/ui/decks"))["decks"] == []
    state = game.record()
    (deck,) = ok(client.get("/ui/decks"))["decks"]
    assert [(each["card"], each["source"]) for each in deck["lessons"]] == [("2c", "correction")]
    assert state["deck"] == deck["name"]
    assert deck["name"] in state["messages"][0]
    read = Mock(wraps=recogniser.read)
    monkeypatch.setattr(recogniser, "read", read)
    game.photo(encode_jpeg(hand_picture(ANA, seed=2)), "Ana")
    assert [card for card, _picture in read.call_args.kwargs["deck"].lessons] == ["2c"]
    assert game.record(game.edit(1))["messages"] == []
