"""What is learnt from photos: the data set to train on, and taught decks."""

import io
import zipfile
from urllib.parse import unquote

import numpy as np

from tests.web.helpers import ANA, LUIS, card_id, ok, refused, upload
from vision.names import NAMES
from web.server.services import services

URL = "/ui/dataset?game=chinchon"
LOW = "1o 1e 1b 2o 2c 2b 3c"


def labels(response):
    """The cards of each photo, by its label file."""
    assert response.status_code == 200, response.text
    with zipfile.ZipFile(io.BytesIO(response.data)) as dataset:
        files = {name: dataset.read(name) for name in dataset.namelist() if name.startswith("labels/")}
    return {
        name: {NAMES["chinchon"][int(line.split()[0])] for line in text.splitlines()}
        for name, text in files.items()
    }


def test_four_table_rounds_export_though_each_has_an_unsure_discard(game, recogniser):
    refused(game.client.get(URL), 404, "no_photos")
    for _ in range(4):
        game.photo(recogniser.picture(ANA, LOW, loose="9b?9e"))
        game.do("closer", player=next(hand["name"] for hand in game.draft["hands"]))
        game.record()
    response = game.client.get(URL)
    found = labels(response)
    assert list(found.values()) == [{*ANA.split(), *LOW.split()}] * 4
    assert {name.split("/")[1] for name in found} == {"train", "val"}
    assert "Tanteo-Warning" not in response.headers


def test_labels_are_the_corrected_cards_and_a_round_stays_on_one_side(game, recogniser):
    game.photo(recogniser.picture(ANA), "Ana")
    draft = game.photo(recogniser.picture(LUIS.replace("12c", "12e 9b")), "Luis")
    game.do("remove", id=card_id(draft, "9b"))
    game.do("change", id=card_id(draft, "12e"), card="12c")
    game.record()
    found = labels(game.client.get(URL))
    assert sorted(map(sorted, found.values())) == sorted([sorted(ANA.split()), sorted(LUIS.split())])
    assert all(name.startswith("labels/train/") for name in found)


def test_it_says_what_it_skipped(app, game, recogniser):
    (photo,) = game.photo(recogniser.picture(ANA), "Ana")["photos"]
    game.photo(recogniser.picture(LUIS.replace(" 12c", "")), "Luis")
    game.do("add", player="Luis", card="12c")
    game.record()
    response = game.client.get(URL)
    assert list(labels(response).values()) == [set(ANA.split())]
    assert "One photo was left out: a card was added by hand" in unquote(response.headers["Tanteo-Warning"])

    services(app).play.ledger.photos.path(photo["id"]).unlink()
    said = refused(game.client.get(URL), 404, "no_photos")
    assert ("its file is gone" in said, "added by hand" in said) == (True, True)


def test_a_teaching_photo_is_exported_without_the_card_left_out(client, recogniser, monkeypatch):
    monkeypatch.setattr("web.play.decks.prepare", lambda play, name: None)
    monkeypatch.setattr("vision.decks.teaching.laid_out", lambda reader, photo, game: reader.read(photo))
    picture = recogniser.picture("1o 2o 3o")
    photo = ok(client.post("/ui/decks/look", data=upload(picture, game="chinchon")))["photo"]["id"]
    lesson = {"name": "Ours", "game": "chinchon", "photo": photo, "cards": ["1o", None, "4o"]}
    ok(client.post("/ui/decks/teach", json=lesson))
    assert list(labels(client.get(URL)).values()) == [{"1o", "4o"}]


def test_a_decks_name_is_checked_before_its_photo_is_read(app, client, recogniser):
    services(app).play.decks.teach("Ours", "chinchon", [("7o", np.zeros((248, 160, 3), np.uint8))])
    photo = upload(recogniser.picture("5"), game="chaching", name="ours")
    refused(client.post("/ui/decks/look", data=photo), 400, "deck_wrong_game")
    assert recogniser.calls == []


def test_a_deck_of_forty_lacks_no_eights(app, client):
    lacking = []
    for shade, card in enumerate(("7o", "8o", "J")):
        services(app).play.decks.teach("Ours", "chinchon", [(card, np.full((248, 160, 3), shade, np.uint8))])
        lacking.append(ok(client.get("/ui/decks"))["decks"][0]["missing"])
    assert (len(lacking[0]), "8c" in lacking[0], "8c" in lacking[1], len(lacking[2])) == (39, False, True, 46)
