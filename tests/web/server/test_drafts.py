"""Entering a round, and recording it."""

import sqlite3
from unittest.mock import Mock

import pytest

from tests.web.helpers import ANA, LUIS, MARTA, Game, card_id, held, ok, points, refused, totals, warnings


def test_the_cards_propose_the_closer_and_nothing_is_recorded_until_confirmed(game):
    draft = game.deal(Luis=LUIS)
    assert (draft["missing"], draft["next"], draft["can_record"]) == (["Ana"], "Ana", False)
    draft = game.deal(Ana=ANA)
    assert (draft["closer"], draft["closer_proposed"], points(draft)) == ("Ana", True, {"Ana": 1, "Luis": 42})
    assert [(row["points"], row["total"], row["over"]) for row in draft["result"]] == [
        (1, 1, False),
        (42, 42, False),
    ]
    assert totals(game.state) == {"Ana": 0, "Luis": 0}
    state = game.record(draft)
    assert totals(state) == {"Ana": 1, "Luis": 42}
    assert (held(state["draft"]), state["draft"]["number"]) == ({"Ana": "", "Luis": ""}, 2)


def test_when_two_could_have_closed_it_says_so(game):
    draft = game.deal(Ana=ANA, Luis="2o 3o 4o 10c 10e 10b 2c")
    assert draft["closer"] == "Ana"
    assert "could also be: Luis" in " ".join(warnings(draft))
    assert warnings(game.do("closer", player="Luis")) == []


def test_when_nobody_could_have_closed_it_asks(game):
    draft = game.deal(Ana=MARTA, Luis=LUIS)
    assert draft["problem"]["code"] == "closer_missing"
    refused(game.send_record(), 422)
    draft = game.do("closer", player="Ana")
    assert (draft["ruling"]["outcome"], draft["can_record"]) == ("invalid_close", False)
    refused(game.send_record(), 422)


def test_a_half_entered_round_outlives_a_restart(game, start, recogniser):
    game.photo(recogniser.picture(ANA), "Ana")
    before = game.do("points", player="Luis", points=9)
    assert Game(start().test_client(), id=game.id).draft == before


def test_a_double_tap_or_a_second_device_records_once(game):
    draft = game.deal(Ana=ANA, Luis=LUIS)
    assert not game.record(draft)["already"]
    again = ok(game.send_record(draft), 200)
    assert (again["already"], len(again["game"]["rounds"])) == (True, 1)


def test_a_tap_on_record_opens_the_database_once(game, monkeypatch):
    draft = game.deal(Ana=ANA, Luis=LUIS)
    monkeypatch.setattr(sqlite3, "connect", connect := Mock(wraps=sqlite3.connect))
    game.record(draft)
    assert [call.args[0].name for call in connect.call_args_list].count("tanteo.db") == 1


def test_a_round_that_changed_unseen_is_not_recorded(game):
    seen = game.deal(Ana=ANA, Luis=LUIS)
    game.deal(Luis=MARTA)
    answer = game.send_record(seen)
    refused(answer, 409, "draft_changed")
    assert held(answer.json["draft"])["Luis"] == MARTA


def test_nor_is_one_whose_rules_changed_unseen(game):
    seen = game.deal(Ana=ANA, Luis=LUIS)
    game.act("rules", rules="fournier")
    refused(game.send_record(seen), 409, "draft_changed")


def test_a_late_photo_never_lands_in_the_next_round(game, recogniser):
    old = game.draft
    ok(game.client.post(f"/api/games/{game.id}/rounds", json={"key": "k", "points": {"Ana": 1, "Luis": 2}}))
    refused(game.send_photo(recogniser.picture(ANA), "Ana", old), 409, "draft_gone")
    game.act("undo")
    refused(game.send_photo(recogniser.picture(ANA), "Ana", old), 409, "draft_gone")


def test_points_are_typed_as_a_phone_writes_them(game):
    assert totals(game.score(Ana="−10", Luis=" +23 ")) == {"Ana": -10, "Luis": 23}


@pytest.mark.parametrize("typed", ["1.5", "1,000", "ten", True, 2.5, 10**15, [3]])
def test_other_points_are_refused_with_the_name(game, typed):
    assert "Luis" in refused(game.send("points", points={"Ana": 4, "Luis": typed}), 400)
    assert game.draft["hands"][0]["points"] is None


def test_points_mix_with_cards(game):
    game.deal(Ana=ANA, Luis=LUIS)
    draft = game.do("points", player="Luis", points=17)
    assert (held(draft)["Luis"], points(draft)) == ("", {"Ana": 1, "Luis": 17})


def test_a_chinchon_takes_one_tap_and_no_cards(game):
    state = game.record(game.do("special", special="chinchon", player="Luis"))
    assert (state["game"]["winner"], state["draft"]) == ("Luis", None)


def test_a_declared_chinchon_does_not_pass_to_another_closer(game):
    game.do("special", special="chinchon", player="Luis")
    assert not game.do("closer", player="Ana")["can_record"]


def test_cha_ching_counts_the_last_target(client):
    game = Game(client, game="chaching")
    assert not game.deal(Ana="25 25 10 1 1 c c c", Luis="50 $ CC 1 1 1 c c")["can_record"]
    assert not game.do("target", target="36")["can_record"]
    draft = game.do("target", target=[6, 2])
    assert (draft["targets"], points(draft)) == ([36, 62], {"Ana": 0, "Luis": 153})
    refused(game.send("target", target=[0, 5]), 400)
    refused(game.send("target", target=100), 400)
    game.record()
    game.do("target", target=45)
    assert totals(game.record(game.do("special", special="misplay", player="Ana"))) == {
        "Ana": 45,
        "Luis": 153,
    }


def test_cards_are_added_changed_moved_and_removed(game):
    game.deal(Ana="sota de espadas, 7 of cups")
    draft = game.do("add", player="Ana", card="comodín")
    game.do("change", id=card_id(draft, "7c"), card="7b")
    game.do("move", id=card_id(draft, "J"), player="Luis")
    assert held(game.do("remove", id=card_id(draft, "10e"))) == {"Ana": "7b", "Luis": "J"}
    refused(game.send("remove", id=card_id(draft, "10e")), 409, "no_card")
    assert held(game.do("clear")) == {"Ana": "", "Luis": ""}


def test_a_card_that_cannot_exist_is_named_with_its_player(client):
    game = Game(client, rules="forty")
    assert refused(game.send("cards", player="Luis", cards="7o 8e"), 400).startswith("Luis: ")
    assert "13x" in refused(game.send("cards", player="Luis", cards="13x"), 400)
    refused(game.send("cards", player="Eva", cards="7o"), 400, "unknown_player")
    draft = game.deal(Ana=ANA, Luis=LUIS.replace("2o", "7o"))
    assert not draft["can_record"]
    assert "do not hold so many" in draft["hands"][1]["advice"][0]


def test_the_table_is_accepted_as_it_lies(game):
    draft = game.deal(Ana=f"{ANA} 7e", Luis=LUIS.removeprefix("7e "))
    assert (draft["missing"], points(draft)) == ([], {"Ana": 1, "Luis": 42})


def test_it_asks_who_laid_off_an_extra_card(client):
    game = Game(client, ["Ana", "Luis", "Marta"])
    game.do("closer", player="Ana")
    draft = game.deal(
        Ana="2o 3o 4o 5o 10c 10e 10b 10o 1c", Luis="1e 3b 7c 6b 11b 12o", Marta="2e 4b 7b 6c 11c 12e"
    )
    for _question in range(3):
        if not draft["problem"]:
            break
        asked = draft["problem"]
        assert asked["code"] == "who_laid_off"
        draft = game.do("laid-by", card=asked["card"], onto=asked["onto"], by=asked["candidates"][0])
    assert points(draft) == {"Ana": 1, "Luis": 37, "Marta": 39}
    assert {layoff["by"] for layoff in draft["ruling"]["layoffs"]} == {"Luis", "Marta"}


def test_a_strike_outlasts_a_mended_card(game):
    game.deal(Ana=ANA, Luis=LUIS)
    draft = game.do("pins", player="Luis", pins={"struck": ["7e"]})
    assert (points(draft)["Luis"], draft["ruling"]["best_play"]["points"]["Luis"]) == (49, 42)
    assert points(game.do("change", id=card_id(draft, "2o"), card="2o"))["Luis"] == 49
    assert points(game.do("change", id=card_id(draft, "2o"), card="3o"))["Luis"] == 50


def test_one_tap_switches_between_equal_plays(game):
    draft = game.deal(Ana="4e 5e J 10o 10c 10b 1c", Luis="7e 11e 2o 4c 6b 11o 12c")
    (other,) = draft["ruling"]["alternatives"]
    assert other["points"] != points(draft)
    assert totals(game.record(game.do("switch", choice=other["choice"]))) == other["points"]


def test_someone_who_joins_is_waited_for_and_someone_who_leaves_is_not(game):
    game.deal(Ana=ANA, Luis=LUIS)
    assert game.act("join", name="Marta")["draft"]["missing"] == ["Marta"]
    game.deal(Marta=MARTA)
    assert points(game.act("leave", name="Luis")["draft"]) == {"Ana": 1, "Marta": 41}
