"""`tanteo export`, `tanteo import`, and the recovery steps of docs/storage.md."""

import sqlite3
import zipfile
from contextlib import closing

import numpy as np
import pytest

from scorer.ledger import Ledger
from tests.scorer.helpers import Table
from vision.decks.store import DeckStore
from web.play.upkeep import Upkeep


@pytest.fixture
def game(tmp_path, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "en")
    ledger = Ledger(tmp_path / "data")
    for name in ("First", "Second"):
        lessons = [(card, np.full((248, 160, 3), shade, np.uint8)) for shade, card in enumerate(["1o", "2o"])]
        DeckStore(tmp_path / "data").teach(name, "chinchon", lessons)
    return Table(ledger).record(points={"Ana": 77, "Luis": 2}, photos=[ledger.photos.add(b"a photo")])


def lessons(folder):
    return [len(deck.lessons) for deck in DeckStore(folder).decks()]


def test_a_bad_lesson_costs_only_itself_and_a_good_archive_mends_it(tanteo, game, tmp_path):
    assert tanteo("export good.zip").stderr == ""
    with closing(sqlite3.connect(tmp_path / "data" / "decks.db")) as db, db:
        db.execute("UPDATE lessons SET png = x'00' WHERE id = 1")
    result = tanteo("export bad.zip")
    assert (result.exit_code, result.stderr) == (
        0,
        "Lesson 1 of the deck “First” is damaged, and was left out.\n",
    )
    assert tanteo("import bad.zip --data other").exit_code == 0
    assert (lessons(tmp_path / "other"), Ledger(tmp_path / "other").game(game.id)) == ([1, 2], game.game)
    for folder in ("data", "other"):
        assert tanteo(f"import good.zip --data {folder}").stderr == ""
        assert len(DeckStore(tmp_path / folder).salvage("First").pictures) == 2


def test_a_flipped_bit_in_an_archived_deck_costs_one_lesson(tanteo, game, tmp_path):
    tanteo("export all.zip")
    content = bytearray((tmp_path / "all.zip").read_bytes())
    content[content.index(b"IDAT") + 9] ^= 1
    (tmp_path / "all.zip").write_bytes(content)
    assert zipfile.ZipFile(tmp_path / "all.zip").testzip()
    assert "Lesson 1 of the deck “First”" in tanteo("import all.zip --data other").stderr
    assert lessons(tmp_path / "other") == [1, 2]


def test_the_recovery_steps_bring_everything_back(tanteo, game, tmp_path):
    ledger, path = game.ledger, game.ledger.store.path
    Upkeep(ledger).run()
    later = Table(ledger).play((1, 2))
    path.write_bytes(path.read_bytes().replace(b'"points":77', b'"points":17'))
    result = tanteo("export part.zip")
    assert (result.exit_code, game.id in result.stderr) == (1, True)

    path.rename(tmp_path / "damaged.db")
    Upkeep(Ledger(path.parent)).run()
    (copy,) = path.parent.glob("copies/tanteo-*.kept.db")
    result = tanteo(f"import data/copies/{copy.name}")
    assert (result.exit_code, result.stderr) == (0, "")
    assert tanteo("import damaged.db").exit_code == 0
    assert [ledger.game(each.id) for each in (game, later)] == [game.game, later.game]
    assert ledger.photos.read(game.game.row(1).photos[0]) == b"a photo"
    assert len(list(path.parent.glob("copies/decks-*.db"))) == 1


@pytest.mark.parametrize(("damaged", "rounds", "exit_code"), [(1, 7, 0), (3, 7, 0), (6, 5, 1)])
def test_recovery_takes_each_round_from_the_file_in_which_it_is_sound(
    tanteo, tmp_path, monkeypatch, damaged, rounds, exit_code
):
    monkeypatch.setenv("LANGUAGE", "en")
    ledger = Ledger(tmp_path / "data")
    game, path = Table(ledger, rules={"over_at": 500}).play((31, 0), (32, 0), (33, 0)), ledger.store.path
    Upkeep(ledger).run()
    game.play((34, 0), (35, 0), (36, 0), (37, 0))
    content = path.read_bytes().replace(b'"points":3%d' % damaged, b'"points":9%d' % damaged)
    (tmp_path / "damaged.db").write_bytes(content)
    path.unlink()

    (copy,) = path.parent.glob("copies/tanteo-*.db")
    tanteo(f"import data/copies/{copy.name}")
    result = tanteo("import damaged.db")
    assert (result.exit_code, f"as far as round {rounds}" in result.stderr) == (exit_code, rounds < 7)
    assert (len(ledger.games()), ledger.game(game.id).events) == (1, game.game.events[: rounds + 1])


def test_recovery_never_fills_a_gap_with_a_round_that_was_played_since(tanteo, game, tmp_path):
    ledger, path = game.ledger, game.ledger.store.path
    early = path.read_bytes()
    game.play((11, 0), (12, 0))
    (tmp_path / "damaged.db").write_bytes(path.read_bytes().replace(b'"points":11', b'"points":19'))
    path.write_bytes(early)
    game.play((5, 0))
    assert tanteo("import damaged.db").exit_code == 1
    assert [summary["players"][0]["total"] for summary in ledger.games()] == [82]


def test_a_database_that_was_cut_short_gives_the_games_before_the_cut(tanteo, game, tmp_path):
    later = Table(game.ledger).record(points={"Ana": 1, "Luis": 2}, extra="x" * 20_000)
    (tmp_path / "cut.db").write_bytes(game.ledger.store.path.read_bytes()[:-8192])
    result = tanteo("import cut.db --data other")
    assert (result.exit_code, later.id in result.stderr) == (1, True)
    assert Ledger(tmp_path / "other").game(game.id) == game.game


def test_refusals(refusal, game, tmp_path):
    (tmp_path / "notes.txt").write_text("no archive")
    assert "notes.txt" in refusal("export notes.txt")
    assert "stored nothing" in refusal("export out.zip --data mistyped")
    assert "not a Tanteo archive" in refusal("import notes.txt --data new")
    assert "missing.zip" in refusal("import missing.zip")
