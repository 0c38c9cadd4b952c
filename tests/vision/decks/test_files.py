import io
import json
import pickle
import zipfile

import cv2
import numpy as np
import pytest

from tests.vision.decks.helpers import FIXTURES, cards, fault, image
from vision.decks.lessons import decode_picture
from vision.decks.store import DeckError, DeckStore

VERSION_1 = (FIXTURES / "v1.tanteo-deck").read_bytes()


def altered(lesson=None, picture=None, **fields):
    """The version 1 file with other fields in its manifest or first lesson, or another first picture."""
    with zipfile.ZipFile(io.BytesIO(VERSION_1)) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    manifest = json.loads(members["deck.json"])
    manifest["lessons"][0] |= lesson or {}
    members["deck.json"] = json.dumps(manifest | fields)
    members["lessons/001.png"] = picture or members["lessons/001.png"]
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def png(pixels):
    return cv2.imencode(".png", pixels)[1].tobytes()


@pytest.fixture
def store(tmp_path):
    return DeckStore(tmp_path / "data")


@pytest.mark.parametrize("data", [VERSION_1, altered()], ids=["as written", "zipped again"])
def test_version_1_still_imports(store, data):
    deck = store.import_deck(data)
    assert (deck.name, deck.game, cards(deck)) == ("Año nuevo", "chaching", ["25", "$"])
    assert np.array_equal(decode_picture(store.lesson_png(deck.name, deck.lessons[1].id)), image(200, 4))


def test_a_deck_travels_whole_as_json_and_pictures(store, tmp_path):
    store.teach("纸牌", "chinchon", [("7e", image(1))])
    deck = store.teach("纸牌", "chinchon", [("J", image(2, 4))], source="correction")
    data = store.export_deck("纸牌")
    assert zipfile.ZipFile(io.BytesIO(data)).namelist() == ["lessons/001.png", "lessons/002.png", "deck.json"]
    other = DeckStore(tmp_path / "other")
    assert other.import_deck(data) == deck
    assert [other.lesson_png("纸牌", n) for n in (1, 2)] == [store.lesson_png("纸牌", n) for n in (1, 2)]


def test_importing_never_overwrites_unless_told(store):
    assert store.import_deck(VERSION_1) == store.import_deck(VERSION_1)
    store.teach("Año nuevo", "chaching", [("5", image(5))])
    assert fault(store.import_deck, VERSION_1) == "exists"
    store.import_deck(VERSION_1, "Copy")
    assert [cards(deck) for deck in store.decks()] == [["25", "$", "5"], ["25", "$"]]
    assert cards(store.import_deck(VERSION_1, replace=True)) == ["25", "$"]


BAD_FILES = {
    "empty": (b"", "bad_file"),
    "a pickle": (pickle.dumps({"name": "x"}), "bad_file"),
    "cut off": (VERSION_1[:-30], "bad_file"),
    "another format": (altered(format="other"), "bad_file"),
    "newer": (altered(version=2, lessons="of another shape"), "newer_format"),
    "version in words": (altered(version="one"), "bad_file"),
    "name not text": (altered(name=7), "bad_file"),
    "blank name": (altered(name=" "), "bad_name"),
    "game not text": (altered(game=[]), "bad_file"),
    "unknown game": (altered(game="poker"), "wrong_game"),
    "too many lessons": (altered(lessons=[{}] * 401), "full"),
    "unknown card": (altered({"card": "7e"}), "bad_card"),
    "unknown source": (altered({"source": "<b>"}), "bad_file"),
    "no date": (altered({"created": "<b>"}), "bad_file"),
    "picture outside": (altered({"image": "../decks.db"}), "bad_file"),
    "picture not a PNG": (altered(picture=b"<svg/>"), "bad_file"),
    "picture cut off": (altered(picture=png(image(9))[:60]), "bad_file"),
    "picture of another size": (altered(picture=png(image(9)[:100])), "bad_file"),
    "picture that unpacks too large": (altered(picture=png(image(9)) + bytes(2_000_000)), "bad_file"),
}


@pytest.mark.parametrize("case", BAD_FILES)
def test_a_bad_file_is_refused_and_stores_nothing(store, tmp_path, case):
    data, code = BAD_FILES[case]
    assert fault(store.import_deck, data) == code
    assert list(tmp_path.iterdir()) == []


def test_damage_anywhere_is_refused_or_harmless(store):
    deck, data = store.import_deck(VERSION_1), altered()
    refused = 0
    for at in range(len(data)):
        try:
            assert store.import_deck(data[:at] + bytes([data[at] ^ 0xFF]) + data[at + 1 :]) == deck
        except DeckError:
            refused += 1
    assert refused > len(data) / 2
