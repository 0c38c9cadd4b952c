"""Keys, round numbers, lists, records, house rules, notes and photos."""

import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from scorer.ledger import Ledger
from scorer.ledger.saved_rules import NamedRules
from tests.scorer.helpers import CLOSER, JUNK, refusal, round_of

POINTS = {"points": {"Ana": -10, "Luis": 23}}


def test_the_same_key_records_once_even_after_an_undo(table, ledger):
    game = table()
    played = {"key": "tap", "number": 1, **POINTS}
    assert [ledger.record_round(game.id, played)[1] for _ in range(2)] == [True, False]
    game.act("undo")
    state, created = ledger.record_round(game.id, played)
    assert (created, state.tally.rows) == (False, [])
    assert refusal(ledger.record_round, game.id, POINTS).code == "missing_field"
    assert refusal(ledger.record_round, game.id, {"key": "", **POINTS}).code == "bad_key"


def test_the_second_device_is_shown_the_first_ones_round(table):
    game = table().record(number=1, **POINTS)
    error = refusal(game.record, number=1, points={"Ana": 0, "Luis": 0})
    assert (error.code, error.row.points) == ("round_taken", POINTS["points"])
    assert refusal(game.record, number=3, **POINTS).code == "round_ahead"
    assert game.record(**POINTS).state["next_round"] == 3


def test_a_round_keeps_its_cards_ruling_photos_and_extras(table, ledger, tmp_path):
    photo = ledger.photos.add(b"a table")
    players = round_of({"cards": CLOSER, "photo": photo}, f"{JUNK} 6e")["players"]
    game = table().record(closer="Ana", players=players, extra={"quads": [[1.5, 2]]})
    (row,) = Ledger(tmp_path / "data").game(game.id).tally.rows
    assert (row.photos, row.written["extra"]) == ([photo], {"quads": [[1.5, 2]]})
    assert (row.written["players"][0]["cards"], row.ruling.details["layoffs"][0]["card"]) == (CLOSER, "6e")
    assert game.edit(1, 1, 2).state["rounds"][0]["photos"] == [photo]


@pytest.mark.parametrize(
    ("extra", "code"),
    [
        (float("nan"), "not_storable"),
        ("\ud800", "not_storable"),
        (json.loads("[" * 60 + "]" * 60), "too_deep"),
    ],
    ids=["not a number", "half a character", "deep"],
)
def test_what_could_not_be_shown_again_is_not_stored(table, ledger, extra, code):
    game = table()
    assert refusal(game.record, extra=extra, **POINTS).code == code
    assert ledger.game(game.id).tally.rows == []


def test_events_cannot_be_rewritten(table, ledger):
    table()
    with closing(sqlite3.connect(ledger.store.path)) as db, pytest.raises(sqlite3.IntegrityError):
        db.execute("UPDATE events SET data = '{}'")


def test_photos_go_with_the_last_game_that_uses_them(table, ledger):
    own, both, drafted, stray = (ledger.photos.add(bytes([n])) for n in range(4))
    game = table().record(photos=[own, both], **POINTS)
    table().record(photos=[both], **POINTS)
    ledger.notes.set("draft", {"photo": drafted})
    ledger.delete_game(game.id)
    assert [photo in ledger.photos for photo in (own, both, drafted, stray)] == [False, True, True, True]
    assert (ledger.prune_photos(), ledger.prune_photos(older_than=-5)) == (0, 1)
    assert (stray in ledger.photos, ledger.photos.path(both).read_bytes()) == (False, b"\1")
    assert refusal(ledger.photos.path, "../tanteo.db").code == "no_such_photo"
    assert refusal(ledger.game, game.id).code == refusal(ledger.game, "\ud800'").code == "no_such_game"


def test_games_are_listed_and_players_remembered(table, ledger):
    won = table().record(closer="Ana", **POINTS).record(closer="Ana", declared="chinchon")
    other, _ = ledger.new_game({"game": "chaching", "players": ["ANA", "Eva"]})
    assert ledger.records.of("chaching") == []
    ledger.record_round(other.id, {"key": "k", "points": {"ANA": 0, "Eva": 9}})
    sample = table(4, sample=True).play((1, 1, 1, 1))
    assert [game["id"] for game in ledger.games()] == [sample.id, other.id, won.id]
    assert [game["id"] for game in ledger.games(limit=1, offset=1)] == [other.id]
    assert [game["winner"] for game in ledger.games(finished=True)] == ["Ana"]
    assert [(player.name, player.games) for player in ledger.records.of("chaching")] == [
        ("ANA", 1),
        ("Eva", 1),
    ]
    ana, luis = ledger.records.of("chinchon")
    assert (ana.games, ana.wins, ana.rounds, ana.average_round, ana.closes, ana.feats) == (1, 1, 2, -5, 2, 1)
    assert (luis.wins, luis.closes) == (0, 0)
    won.act("undo")
    assert ledger.records.of("chinchon")[0].wins == 0


def test_a_key_starts_one_game(ledger):
    new = {"players": ["Ana", "Luis"], "key": "once"}
    game, created = ledger.new_game(new)
    assert (created, ledger.new_game(new)) == (True, (game, False))


def test_a_rematch_keeps_the_rules_and_moves_the_deal_on(table):
    game = table(4, {"preset": "forty", "over_at": 70}).act("leave", name="Eva").game
    again = game.rematch()
    assert (again.players, again.dealer, again.rules) == (["Ana", "Luis", "Juan"], "Luis", game.tally.rules)


def test_saved_house_rules_are_copied_into_a_game(table, ledger):
    saved = ledger.saved_rules
    saved.save(NamedRules.read("Casa de Mamá", "chinchon", {"preset": "forty", "over_at": 70}))
    game = table(rules="casa de mama")
    saved.save(NamedRules.read("Casa de Mamá", "chinchon", "classic"))
    assert (ledger.game(game.id).tally.rules.over_at, saved.all()[0].rules.over_at) == (70, 101)
    saved.delete("Casa de Mamá")
    assert refusal(saved.delete, "Casa de Mamá").code == "no_such_rules"
    assert refusal(NamedRules.read, "Forty", None, {}).code == "preset_name"
    assert refusal(NamedRules.read, "Ours", None, {"limit": 5}).code == "unknown_option"


def test_transactions_inside_one_stand_or_fall_with_it(table, ledger):
    game = table()

    def record_then_fail():
        with ledger.store.writing():
            ledger.notes.set("seats", ["Ana"])
            game.record(**POINTS).record(number=1, **POINTS)

    with ledger.store.session():
        assert refusal(record_then_fail).code == "round_taken"
        assert (ledger.version(game.id), ledger.notes.get("seats")) == (1, None)


def test_notes_are_updated_one_at_a_time_and_go_with_their_game(table, ledger):
    game = table()
    with ThreadPoolExecutor(8) as pool:
        list(
            pool.map(lambda n: ledger.notes.update("hands", lambda old: [*(old or []), n], game.id), range(8))
        )
    assert sorted(ledger.notes.get("hands")) == list(range(8))
    ledger.delete_game(game.id)
    assert ledger.notes.get("hands", "gone") == "gone"
    assert refusal(ledger.notes.set, "hands", 1, game.id).code == "no_such_game"
