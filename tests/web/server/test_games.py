"""A game between its rounds: undo, edits, re-entry, ties, the rematch, and following it all."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.web.helpers import ANA, LUIS, Game, card_id, held, ok, points, refused, totals
from web.play.changes import Changes
from web.server.services import services


def test_undo_puts_the_round_back_to_be_mended(game, recogniser):
    game.photo(recogniser.picture(ANA, LUIS))
    version = game.record()["game"]["version"]
    state = game.act("undo")
    assert (totals(state), held(state["draft"])) == ({"Ana": 0, "Luis": 0}, {"Ana": ANA, "Luis": LUIS})
    assert len(state["draft"]["photos"]) == 1
    assert ok(game.client.post(f"{game.url}/undo", json={"version": version}))["game"] == state["game"]
    assert totals(game.record()) == {"Ana": 1, "Luis": 42}


def test_undo_keeps_a_next_round_that_was_begun(game):
    game.score(Ana=1, Luis=2)
    game.deal(Ana=ANA)
    game.act("undo")
    assert held(game.act("redo")["draft"]) == {"Ana": ANA, "Luis": ""}


def test_an_edit_says_first_that_it_would_have_ended_the_game(game):
    game.score(Ana=1, Luis=95)
    game.score(Ana=2, Luis=3)
    edit = game.do("points", game.edit(1), player="Luis", points=105)
    assert [row["over"] for row in edit["result"]] == [False, True]
    assert any("Ana" in note for note in edit["changes"])
    assert totals(game.state) == {"Ana": 3, "Luis": 98}
    after = game.record(edit)["game"]
    assert (after["winner"], [played["counts"] for played in after["rounds"]]) == ("Ana", [True, False])
    assert ok(game.send_record(edit), 200)["already"]


def test_an_edit_has_its_photos_and_the_rules_of_its_day(game, recogniser):
    game.photo(recogniser.picture(ANA, LUIS))
    game.record()
    game.act("rules", rules="argentina")
    game.do("points", player="Ana", points=7)
    edit = game.edit(1)
    assert (len(edit["photos"]), points(edit)) == (1, {"Ana": 1, "Luis": 42})
    state = game.record(
        game.do("swap", edit, player="Ana", other="Luis") and game.do("closer", edit, player="Luis")
    )
    assert (totals(state), len(state["game"]["rounds"][0]["photos"])) == ({"Ana": 42, "Luis": 1}, 1)
    assert state["draft"]["hands"][0]["points"] == 7


@pytest.mark.parametrize(
    "played",
    [
        {"points": {"luis": "23", "Ana": -10}},
        {"closer": "Ana", "players": [{"name": "Ana", "cards": ANA.upper()}, {"name": "Luis", "points": 9}]},
        {
            "closer": "Ana",
            "players": [{"name": "Ana", "cards": f"{ANA} 7e"}, {"name": "Luis", "cards": LUIS[3:]}],
        },
        {
            "closer": "Ana",
            "players": [
                {"name": "Ana", "cards": ANA},
                {"name": "Luis", "cards": LUIS, "pins": {"struck": ["7e"]}},
            ],
        },
        {"closer": "Luis", "declared": "chinchon"},
        {"closer": "Luis", "declared": "all_melded", "points": {"Ana": 30}},
        {"points": {"Ana": 1, "Luis": 2}, "extra": {"tanteo_draft": {"format": 1, "hands": 3}}},
    ],
)
def test_an_edit_starts_from_the_points_that_were_recorded(game, played):
    recorded = ok(game.client.post(f"/api/games/{game.id}/rounds", json={"key": "k", **played}))["rounds"][0]
    edit = game.edit(1)
    assert (points(edit), edit["ruling"]["outcome"]) == (recorded["points"], recorded["outcome"])


def test_an_edit_of_a_round_that_is_gone_is_refused(game):
    game.deal(Ana=ANA, Luis=LUIS)
    game.record()
    edit = game.edit(1)
    game.act("undo")
    game.score(Ana=5, Luis=6)
    refused(game.send("remove", edit, id=card_id(edit, "7o")), 409, "draft_gone")
    refused(game.send_record(edit), 409, "draft_gone")
    refused(game.client.post(f"{game.url}/rounds/2/edit"), 404)


def test_removing_the_last_round_of_a_finished_game_needs_confirming(game):
    game.score(Ana=1, Luis=101)
    answer = game.send_act("remove", id=2)
    refused(answer, 409)
    assert all(change["text"] for change in answer.json["changes"])
    assert game.act("remove", id=2, confirmed=True)["game"]["winner"] is None


def test_two_re_enter_at_the_highest_total_and_one_stays_out(client):
    game = Game(client, "ABCD", rules="fournier")
    assert totals(game.score(A=105, B=110, C=80, D=60)) == {"A": 80, "B": 80, "C": 80, "D": 60}
    assert list(held(game.act("stay_out", name="B")["draft"])) == ["A", "C", "D"]


def test_a_tie_is_played_off_or_settled(client):
    game = Game(client, "ABC")
    state = game.score(A=5, B=5, C=101)
    assert (state["game"]["status"], state["draft"]["number"]) == ("tied", 2)
    assert game.act("winner", name="B")["game"]["winner"] == "B"


def test_everyone_who_taps_rematch_gets_the_same_game(game):
    game.score(Ana=1, Luis=101)
    first, second = (game.act("rematch")["game"]["id"] for _tap in range(2))
    assert first == second == game.state["table"] != game.id
    ok(game.client.delete(f"/ui/games/{first}"))
    assert game.state["table"] is None


def test_house_rules_are_saved_and_played(client):
    setup = ok(client.post("/ui/house-rules", json={"name": "Abuela", "rules": {"over_at": 51}}))
    assert [(saved["name"], saved["rules"]["over_at"]) for saved in setup["house_rules"]] == [("Abuela", 51)]
    assert Game(client, rules="Abuela").score(Ana=0, Luis=51)["game"]["winner"] == "Ana"
    assert ok(client.post("/ui/house-rules/delete", json={"name": "Abuela"}))["house_rules"] == []


def test_players_are_remembered_with_their_records(app, game):
    game.score(Ana=1, Luis=101)
    assert ok(game.client.get("/ui/setup"))["players"] == ["Ana", "Luis"]
    records = services(app).play.ledger.records.of("chinchon")
    assert {record.name: record.wins for record in records} == {"Ana": 1, "Luis": 0}


def test_a_waiting_screen_is_woken_by_a_change(app, game):
    since = game.state["version"]
    with ThreadPoolExecutor(1) as screen:
        waiting = screen.submit(app.test_client().get, f"{game.url}?since={since}")
        game.deal(Ana=ANA)
        assert ok(waiting.result(), 200)["draft"]["missing"] == ["Luis"]


def test_a_screen_is_sent_the_game_only_when_that_has_changed(game):
    before = game.state
    url = f"{game.url}?since={before['version']}&has={before['game']['stamp']}"
    game.deal(Ana=ANA, Luis=LUIS)
    assert ok(game.client.get(url))["game"] is None
    game.record()
    assert totals(ok(game.client.get(url))) == {"Ana": 1, "Luis": 42}


def test_a_screen_hears_nothing_while_nothing_changes(game, start, monkeypatch):
    monkeypatch.setattr("web.play.changes.WAIT_SECONDS", 0.01)
    other = Game(game.client)
    url = f"{game.url}?since={game.state['version']}"
    other.score(Ana=1, Luis=2)
    assert game.client.get(url).status_code == 204
    assert start().test_client().get(url).status_code == 200


def test_screens_beyond_the_limit_do_not_hold_a_thread():
    changes = Changes(waiting_screens=0)
    assert not changes.wait("game", changes.version("game"), hung_up=lambda: pytest.fail("it waited"))


def test_a_ledger_from_a_newer_tanteo_gives_a_clear_message(game, tmp_path):
    (ledger,) = (tmp_path / "data").glob("*.db")
    with sqlite3.connect(ledger) as db:
        db.execute("PRAGMA user_version = 999")
    db.close()
    assert "newer" in refused(game.client.get(game.url), 503)
    page = game.client.get("/")
    assert (page.status_code, "newer" in page.text) == (503, True)
