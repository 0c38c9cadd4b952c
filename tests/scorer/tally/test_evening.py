"""Redo, the pot, a sheet that adds up, a fixed number of rounds, and new names."""

import csv
import io
import json
from datetime import UTC, datetime, timedelta

import pytest

from scorer import score_round
from scorer.ledger.import_checks import checked_game
from scorer.ledger.saved_rules import NamedRules
from scorer.tally.renaming import renamed
from scorer.tally.sheet import game_csv
from tests.scorer.helpers import CLOSER, JUNK, cases, codes, refusal, round_of, texts, worded

POT = {"stake": 100, "reentry": 50}


def dealers(game):
    return [*(row["dealer"] for row in game.state["rounds"]), game.state["dealer"]]


def balances(game):
    return list(game.state["pot"]["balances"].values())


def test_redo_brings_back_what_was_undone_until_something_new_is_done(table):
    game = table().play((1, 2), (3, 4), (5, 6)).act("undo").act("undo")
    assert (game.state["redo"]["text"], game.act("redo").totals) == ("Round 2 recorded", [4, 6])
    assert game.act("undo").act("redo").act("redo").totals == [9, 12]
    assert refusal(game.act, "redo").code == "nothing_to_redo"
    assert game.act("undo").play((0, 0)).state["redo"] is None


def test_an_undo_that_names_its_event_takes_back_no_other(table):
    game = table().play((1, 2), (3, 4))
    seen = game.state["undo"]["seq"]
    assert refusal(game.act("undo", target=seen).act, "undo", target=seen).code == "stale"


def test_a_round_is_removed_by_its_id_and_the_others_keep_their_dealers(table):
    game = table(3).play((1, 0, 0), (2, 0, 0), (4, 0, 0), (8, 0, 0))
    first, second, _third, last = (row["id"] for row in game.state["rounds"])
    assert dealers(game.act("remove", id=first)) == ["Luis", "Eva", "Ana", "Luis"]
    assert (game.act("remove", id=second).totals[0], dealers(game)) == (12, ["Eva", "Ana", "Luis"])
    assert "no longer" in refusal(game.act, "remove", id=second).english
    assert dealers(game.edit(1, 5, 0, 0).act("remove", id=last)) == ["Eva", "Ana"]
    assert checked_game(game.id, [event.to_json() for event in game.game.events]) == game.game


def test_an_edit_that_ends_the_game_before_someone_joined_says_so(table):
    game = table().play((95, 10)).act("join", name="Sol").play((1, 1, 1))
    said = texts(worded(refusal(game.edit, 1, 105, 10).facts["changes"]))
    assert "Sol has not joined by then, and is taken off the sheet." in said


def test_saving_over_other_house_rules_asks_first(ledger):
    saved = ledger.saved_rules
    for _twice in range(2):
        saved.save(NamedRules.read("Abuela", None, "forty"), replace=False)
    asked = refusal(saved.save, NamedRules.read("abuela", None, "classic"), replace=False)
    assert "“Abuela”" in texts(worded(asked.facts["changes"]))[0]
    assert saved.get("abuela").rules.deck == 40


def test_the_pot_follows_reentries_arrivals_undo_and_edits(table):
    game = table(3, "fournier", pot=POT).play((105, 80, 60))
    assert (game.state["pot"]["total"], balances(game)) == (350, [-150, -100, -100])
    assert game.act("stay_out", name="Ana").state["pot"]["total"] == 300
    assert not game.act("undo").act("reenter", name="Ana").state["players"][0]["can_stay_out"]
    assert game.edit(1, 95, 80, 60, confirmed=True).state["pot"]["total"] == 300
    game.act("undo").act("join", name="Sol").act("leave", name="Luis").act("end")
    assert balances(game) == [-150, -100, 350, -100]
    assert game.state["pot"]["payments"][0] == {"from": "Ana", "to": "Eva", "amount": 150}
    assert game.game.rematch().pot == game.game.setup.pot


@pytest.mark.parametrize(
    "pot",
    [
        5,
        {},
        {"stake": -1},
        {"stake": 1.5},
        {"stake": True},
        {"stake": 1, "rebuy": 1},
        {**POT, "currency": "x"},
    ],
)
def test_a_bad_pot_starts_no_game(table, ledger, pot):
    refusal(table, pot=pot)
    assert ledger.games() == []


def test_standings_count_the_money_of_finished_games_in_a_period(table, ledger):
    table(pot=POT).play((0, 101))
    table(pot={"stake": 30}).play((101, 0))
    table(pot=POT).play((1, 1))
    hour = timedelta(hours=1)
    ana, _luis = ledger.records.of("chinchon", datetime.now(UTC) - hour)
    assert (ana.games, ana.money) == (3, {"€": {"won": 100, "lost": 30}})
    assert ledger.records.of("chinchon", datetime.now(UTC) + hour) == []


def test_the_sheet_adds_up_through_a_reentry_and_a_late_start(table):
    game = table(3, "fournier").play((100, 56, 0)).act("join", name="Sol", total=56).play((1, 19, 0, 4))
    row = game.state["rounds"][1]
    assert (row["joined"], row["reentered"], game.totals) == ({"Sol": 56}, {"Ana": 101}, [75, 75, 0, 60])
    lines = list(csv.DictReader(io.StringIO(game_csv(game.game, str).decode("utf-16")), dialect="excel-tab"))
    assert list(lines[0])[-2:] == ["Ana (re-entry)", "Sol (late start)"]
    for name, total in zip(game.playing, game.totals, strict=True):
        parts = (name, f"{name} (re-entry)", f"{name} (late start)")
        assert sum(int(line.get(part) or 0) for line in lines for part in parts) == total


def test_a_late_start_over_the_limit_is_questioned(table):
    game = table().play((1, 2))
    assert codes(refusal(game.act, "join", name="Sol", total=101).facts["changes"]) == ["starts_over_limit"]
    assert game.act("join", name="Sol", total=101, confirmed=True).totals == [1, 2, 101]


def test_a_new_name_reaches_every_round_and_can_be_undone(table, ledger):
    played = {"closer": "Ana", "players": round_of(CLOSER, f"{JUNK} 6e")["players"]}
    game = table().record(**played).play((0, 101))
    before = game.state
    game.act("rename", name="ana", to="Anita")
    assert "Ana" not in json.dumps(game.state | {"history": [], "undo": None})
    assert (game.winner, game.state["updated"]) == ("Anita", before["updated"])
    assert {record.name for record in ledger.records.of("chinchon")} == {"Anita", "Luis"}
    assert refusal(game.act, "rename", name="Luis", to="ANITA").code == "same_name"
    assert game.act("edit", number=1, round=game.game.row(1).written).totals == [1, 140]
    assert checked_game(game.id, [event.to_json() for event in game.game.events]) == game.game
    assert game.act("undo").act("undo").state["rounds"] == before["rounds"]


@pytest.mark.parametrize("name", ["J", "run", "name"])
def test_renaming_a_ruling_changes_the_name_and_nothing_else(name):
    for case in [*cases("worked"), *cases("dealt")[:20]]:
        ruling = score_round(case["round"]).to_json()
        for old in (player["name"] for player in ruling["players"]):
            new = renamed(ruling, old, name)
            assert json.dumps(old) not in json.dumps(new)
            assert renamed(new, name, old) == ruling
