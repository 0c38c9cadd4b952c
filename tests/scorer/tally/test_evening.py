"""Redo, removing a round, late starts, a fixed number of rounds, and the day of a game."""

from dataclasses import replace

import pytest

from scorer.ledger.import_checks import checked_game
from scorer.ledger.saved_rules import NamedRules
from scorer.tally.actions import EditRound, EndGame, Redo, Undo
from scorer.tally.game import Game
from tests.scorer.helpers import codes, refusal, texts, worded


def dealers(game):
    return [*(row["dealer"] for row in game.state["rounds"]), game.state["dealer"]]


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


def test_a_late_start_over_the_limit_is_questioned(table):
    game = table().play((1, 2))
    assert codes(refusal(game.act, "join", name="Sol", total=101).facts["changes"]) == ["starts_over_limit"]
    assert game.act("join", name="Sol", total=101, confirmed=True).totals == [1, 2, 101]


def test_more_rounds_set_during_a_tie_are_played(table):
    game = table(rules={"max_rounds": 1}).play((5, 5)).act("rules", rules={"max_rounds": 3})
    assert (game.state["status"], game.state["rounds_left"]) == ("playing", 2)
    assert (game.play((1, 9)).winner, game.play((20, 0)).winner) == (None, "Luis")


def test_a_tie_outlasts_rules_that_do_not_carry_the_game_on(table):
    game = table(3).play((101, 40, 40)).act("rules", rules={"close_limit": 4})
    assert refusal(game.act, "rules", rules={"max_rounds": 9}).code == "still_tied"
    assert game.act("rules", rules={"over_at": 100}).state["status"] == "tied"
    assert game.act("rules", rules={"over_at": 151}).state["status"] == "playing"


@pytest.mark.parametrize(("players", "setup"), [(8, {}), (5, {"packs": 1})])
def test_an_edit_cannot_bring_someone_back_to_a_full_table(table, players, setup):
    others = [0] * (players - 1)
    game = table(players, {"preset": "argentina", "deck": 40, "jokers": 0}, **setup).play((101, *others))
    game.act("join", name="Nuria")
    assert "too many" in refusal(game.edit, 1, 10, *others, confirmed=True).english
    assert "too many" in refusal(game.act, "remove", id=2, confirmed=True).english
    game.act("leave", name="Nuria").edit(1, 10, *others, confirmed=True)
    assert game.play((1, *others)).totals[0] == 11


def test_an_old_game_keeps_its_date_whatever_is_mended(table):
    played = table().play((1, 2), (3, 4)).game.events
    game = Game("old", tuple(replace(each, at=f"2020-01-0{each.seq}T20:00:00.000Z") for each in played))
    days = []
    for action in (Undo(), Redo(), EditRound(1, {"points": {"Ana": 0, "Luis": 0}}), EndGame()):
        game = game.then(action.event(game))
        days.append(game.updated[:10])
    assert days == ["2020-01-02", "2020-01-03", "2020-01-03", "2020-01-03"]
