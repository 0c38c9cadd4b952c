"""A player outlives their name."""

import json

import pytest

from scorer.tally.roster import rekeyed
from tests.scorer.helpers import CLOSER, JUNK, refusal, round_of

PLAYED = {"closer": "ana", "players": round_of(f"{CLOSER} 6e", JUNK)["players"]}
LAID_OFF = [{"card": "6e", "onto": "ANA", "by": "luis"}]


def test_an_id_follows_its_player_and_is_never_given_to_another(table):
    game = table().act("join", name="Eva")
    stored = rekeyed({"Ana": 3, "Luis": 20, "Eva": 45}, game.game.ids)
    game.act("undo").act("rename", name="Ana", to="Eva")
    assert rekeyed(stored, game.game.names) == {"Eva": 3, "Luis": 20}
    game.act("join", name="Ana").act("leave", name="Luis").act("join", name="luis")
    assert rekeyed(stored, game.game.names) == {"Eva": 3, "Luis": 20}
    assert [player["id"] for player in game.state["players"]] == list(game.game.ids.values())


def test_a_new_name_reaches_every_round_and_can_be_undone(table, ledger):
    game = table().record(**PLAYED, laid_off=LAID_OFF).play((0, 101))
    before = game.state
    game.act("rename", name="ana", to="Bea")
    assert "Ana" not in json.dumps(game.state | {"history": [], "undo": None})
    assert (game.winner, game.state["updated"]) == ("Bea", before["updated"])
    assert {record.name for record in ledger.records.of("chinchon")} == {"Bea", "Luis"}
    assert refusal(game.act, "rename", name="Luis", to="BEA").code == "same_name"
    assert game.act("edit", number=1, round=game.game.row(1).written).totals == [1, 140]
    assert game.act("undo").act("undo").state["rounds"] == before["rounds"]


@pytest.mark.parametrize("names", [("Luis", "Ana"), ("J", "6e"), ("run", "name"), ("@1.2", "@1.1")])
def test_a_round_reads_as_if_it_had_been_played_under_the_new_names(table, ledger, names):
    game = table().record(**PLAYED, laid_off=LAID_OFF, extra={"name": "Ana"})
    for name, to in (("Ana", "Nobody"), ("Luis", names[1]), ("Nobody", names[0])):
        game.act("rename", name=name, to=to)
    row = game.game.row(1)
    fresh, _ = ledger.new_game({"players": names})
    again = ledger.record_round(fresh.id, {"key": "k", **row.written})[0].row(1)
    assert (row.ruling.to_json(), row.points) == (again.ruling.to_json(), {names[0]: 1, names[1]: 39})
    assert (row.written["extra"], row.names["Ana"]) == ({"name": "Ana"}, names[0])


def test_the_deal_and_the_seats_follow_a_new_name(table):
    game = table(3).play((1, 0, 0), (2, 0, 0)).act("join", name="Sol", after="Luis").act("remove", id=2)
    game.act("rename", name="Luis", to="Teo").act("rename", name="Sol", to="Luis")
    assert (game.playing, game.state["rounds"][0]["dealer"]) == (["Ana", "Teo", "Luis", "Eva"], "Teo")
