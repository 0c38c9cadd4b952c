"""Playing for money."""

from datetime import UTC, datetime, timedelta

import pytest

from tests.scorer.helpers import refusal, texts

POT = {"stake": 100, "reentry": 50}


def balances(game):
    return list(game.state["pot"]["balances"].values())


@pytest.fixture
def asked(table):
    """Luis has gone over, and has not said whether he re-enters for €5."""
    return table(3, "fournier", pot={"stake": 200, "reentry": 500}).play((10, 60, 20), (5, 50, 10))


def test_leaving_or_ending_the_game_declines_an_unanswered_reentry(asked):
    assert (balances(asked.act("end")), asked.totals) == ([400, -200, -200], [15, 110, 30])
    asked.act("undo").act("leave", name="Luis")
    assert (balances(asked), asked.totals) == ([-200, -200, -200], [15, 110, 30])
    assert asked.game.rematch().players == ["Ana", "Eva"]


@pytest.mark.parametrize("then", [("end", {}), ("leave", {"name": "Luis"})])
def test_a_reentry_that_was_agreed_or_played_is_paid_for(asked, then):
    assert balances(asked.act("reenter", name="Luis").act(then[0], **then[1]))[1] == -700
    assert balances(asked.act("undo").act("undo").play((0, 0, 0)).act(then[0], **then[1]))[1] == -700


def test_leaving_and_coming_back_is_no_free_reentry(asked):
    for _twice in range(2):
        asked.act("leave", name="Luis").act("join", name="Luis")
        assert (balances(asked)[1], asked.totals) == (-700, [15, 30, 30])


def test_someone_who_never_reentered_is_in_no_tie_at_the_end(table):
    assert table(3, "fournier").play((20, 105, 20)).act("end").state["tied"] == ["Ana", "Eva"]


def test_a_pot_can_be_corrected_at_any_time_and_the_standings_follow(table, ledger):
    game = table().play((0, 101)).act("pot", pot={"stake": 2000})
    assert balances(game.act("pot", pot={"stake": 200, "currency": "$"})) == [200, -200]
    assert ledger.records.of("chinchon")[0].money == {"$": {"won": 200, "lost": 0}}
    assert texts(game.state["history"][-1]["changes"]) == ["The pot shrinks."]
    assert game.game.rematch().pot.stake == 200
    assert refusal(game.act, "pot", pot={"stake": -1}).code == "out_of_range"
    assert (game.act("pot", pot=None).state["pot"], ledger.records.of("chinchon")[0].money) == (None, {})
    assert balances(game.act("undo").act("undo")) == [2000, -2000]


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
