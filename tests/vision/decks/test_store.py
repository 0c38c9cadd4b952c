import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import numpy as np
import pytest

from tests.vision.decks.helpers import FIXTURES, cards, fault, image
from vision.decks import store as decks
from vision.decks.lessons import decode_picture
from vision.decks.store import DeckStore
from vision.recogniser import Recogniser


@pytest.fixture
def store(tmp_path):
    store = DeckStore(tmp_path / "data")
    store.teach("Abuela", "chinchon", [("7e", image(1)), ("J", image(2))])
    return store


def test_lessons_keep_their_pictures_exactly(store, tmp_path):
    covered = np.random.default_rng(0).integers(0, 256, (248, 160, 4), np.uint8)
    store.teach("abuela", "chinchon", [("9o", covered)], source="correction")
    (deck,) = DeckStore(tmp_path / "data").decks()
    assert (deck.name, deck.game, cards(deck)) == ("Abuela", "chinchon", ["7e", "J", "9o"])
    assert [lesson.source for lesson in deck.lessons] == ["taught", "taught", "correction"]
    assert np.array_equal(decode_picture(store.lesson_png("Abuela", deck.lessons[2].id)), covered)


@pytest.mark.parametrize(
    "name", ["Año Ñ", "../../etc", "CON", "a/b\\c:*?", "纸牌", "👨‍👩‍👧", "'); DROP TABLE decks;--"]
)
def test_any_name_is_only_a_name(store, tmp_path, name):
    store.teach(name, "chaching", [("25", image(3))])
    assert [deck.name for deck in store.decks("chaching")] == [name]
    assert [path.name for path in tmp_path.rglob("*")] == ["data", "decks.db"]


def test_a_name_is_found_however_it_is_typed(store):
    store.rename("abuela", "Mesón Real")
    assert store.get("  MESO\u0301N   real ").name == "Mesón Real"


@pytest.mark.parametrize("name", ["", "  ", "x" * 61, "a\0b", "\u200b", "\udcff"])
def test_names_that_cannot_be_shown_are_refused(store, name):
    assert fault(store.teach, name, "chinchon", []) == "bad_name"


def test_a_refusal_changes_nothing(store):
    other = store.teach("Other", "chaching", [("5", image(5))])
    before = store.decks()
    assert fault(store.teach, "Abuela", "chinchon", [("1o", image(3)), ("25", image(4))]) == "bad_card"
    assert fault(store.teach, "Abuela", "chaching", [("25", image(4))]) == "wrong_game"
    assert fault(store.teach, "New", "poker", []) == "wrong_game"
    assert fault(store.rename, "Abuela", "OTHER") == "exists"
    assert fault(store.remove_lesson, "Abuela", other.lessons[0].id) == "no_lesson"
    assert fault(store.lesson_png, "Abuela", 10**30) == "no_lesson"
    assert fault(store.delete, "Abuelo") == "not_found"
    assert store.decks() == before


def test_looking_creates_nothing(tmp_path):
    store = DeckStore(tmp_path / "data")
    assert store.decks() == []
    assert fault(store.delete, "Abuela") == "not_found"
    assert not (tmp_path / "data").exists()


def test_teaching_a_picture_again_mends_its_name(store):
    assert cards(store.teach("Abuela", "chinchon", [("7b", image(1)), ("J", image(2))])) == ["7b", "J"]


def test_a_lesson_can_be_removed_and_a_deck_deleted(store):
    store.remove_lesson("Abuela", store.get("Abuela").lessons[0].id)
    assert cards(store.get("Abuela")) == ["J"]
    store.delete("Abuela")
    assert store.decks() == []
    assert cards(store.teach("Abuela", "chaching", [])) == []


def test_a_deck_keeps_its_cache_until_it_is_deleted(store, tmp_path):
    Recogniser().warm_up(store.load("Abuela"))
    (cache,) = (tmp_path / "data" / "cache").iterdir()
    store.delete("Abuela")
    assert not cache.exists()


def test_a_full_deck_drops_its_oldest_correction_and_never_a_taught_card(store, monkeypatch):
    monkeypatch.setattr(decks, "MAX_LESSONS", 4)
    for level, card in enumerate(["1o", "2o", "3o"], 10):
        store.teach("Abuela", "chinchon", [(card, image(level, 4))], source="correction")
    assert (
        fault(store.teach, "Abuela", "chinchon", [("1c", image(level)) for level in (20, 21, 22)]) == "full"
    )
    assert cards(store.get("Abuela")) == ["7e", "J", "2o", "3o"]


def test_a_loaded_deck_is_kept_until_anyone_changes_it(store, tmp_path):
    first = store.load("Abuela", "chinchon")
    assert store.load("abuela") is first
    DeckStore(tmp_path / "data").teach("Abuela", "chinchon", [("7b", image(1))])
    assert store.load("Abuela") is not first
    assert fault(store.load, "Abuela", "chaching") == "wrong_game"


def test_writers_at_once_lose_nothing(tmp_path):
    def teach(level):
        DeckStore(tmp_path).decks()
        DeckStore(tmp_path).teach("Shared", "chaching", [("5", image(level))])

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(teach, range(12)))
    assert len(DeckStore(tmp_path).get("Shared").lessons) == 12


def test_a_newer_or_damaged_file_is_refused_and_left_alone(store, tmp_path):
    path = tmp_path / "data" / "decks.db"
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 2")
    for content, code in [(path.read_bytes(), "newer_format"), (b"rubbish" * 200, "storage")]:
        path.write_bytes(content)
        assert fault(store.decks) == fault(store.teach, "New", "chinchon", []) == code
        assert path.read_bytes() == content


def test_version_1_of_the_store_still_opens(tmp_path):
    shutil.copy(FIXTURES / "decks-v1.db", tmp_path / "decks.db")
    store = DeckStore(tmp_path)
    deck = store.teach("año nuevo", "chaching", [("5", image(5))])
    assert (deck.name, cards(deck)) == ("Año nuevo", ["25", "$", "5"])
    assert np.array_equal(decode_picture(store.lesson_png(deck.name, deck.lessons[1].id)), image(200, 4))


def test_a_stored_name_with_direction_marks_is_still_found(tmp_path):
    shutil.copy(FIXTURES / "decks-v1.db", tmp_path / "decks.db")
    with closing(sqlite3.connect(tmp_path / "decks.db")) as db, db:
        db.execute("UPDATE decks SET key = ?, name = ?", ["\u202apasted\u202c", "\u202aPasted\u202c"])
    store = DeckStore(tmp_path)
    assert cards(store.teach(store.names()[0], "chaching", [("5", image(5))])) == ["25", "$", "5"]


def test_decks_are_listed_without_opencv(store, tmp_path):
    script = "import sys, vision.decks.store as s; print(*s.DeckStore(sys.argv[1]).decks(), *sys.modules)"
    command = [sys.executable, "-c", script, tmp_path / "data"]
    said = subprocess.run(command, cwd=FIXTURES.parents[3], capture_output=True, text=True, check=True).stdout
    assert ("Abuela" in said, "cv2" in said.split()) == (True, False)
