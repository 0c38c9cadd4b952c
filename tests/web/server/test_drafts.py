"""A round through the page's routes: what the requests take, and what the page is shown."""

import sqlite3
from unittest.mock import Mock

import pytest

from tests.web.helpers import ANA, LUIS, MARTA, Game, card_id, held, ok, points, refused, totals, warnings

CLOSE = "4e 5e 6e 12o 12c 12e 2c"


def take(game, offer):
    return game.do(offer["action"], **offer["body"])


def test_the_cards_propose_the_closer_and_nothing_is_recorded_until_confirmed(game):
    draft = game.deal(Luis=LUIS)
    assert (draft["missing"], draft["next"], draft["can_record"]) == (["Ana"], "Ana", False)
    draft = game.deal(Ana=ANA)
    assert (draft["closer"], draft["closer_proposed"], points(draft)) == ("Ana", True, {"Ana": 1, "Luis": 42})
    assert [(row["total"], row["over"]) for row in draft["result"]] == [(1, False), (42, False)]
    assert totals(game.state) == {"Ana": 0, "Luis": 0}
    state = game.record(draft)
    assert totals(state) == {"Ana": 1, "Luis": 42}
    assert (held(state["draft"]), state["draft"]["number"]) == ({"Ana": "", "Luis": ""}, 2)
    assert ok(game.send_record(draft), 200)["already"]


def test_a_tap_on_record_opens_the_database_to_write_and_once_more_to_answer(game, monkeypatch):
    draft = game.deal(Ana=ANA, Luis=LUIS)
    monkeypatch.setattr(sqlite3, "connect", connect := Mock(wraps=sqlite3.connect))
    game.record(draft)
    assert sum("tanteo.db" in str(call.args[0]) for call in connect.call_args_list) <= 2


def test_a_round_that_changed_unseen_is_not_recorded_and_comes_back_as_it_is(game):
    seen = game.deal(Ana=ANA, Luis=LUIS)
    game.deal(Luis=MARTA)
    answer = game.send_record(seen)
    refused(answer, 409, "draft_changed")
    assert held(answer.json["draft"])["Luis"] == MARTA


def test_points_meant_for_a_later_round_do_not_land_in_an_undone_one(game):
    game.score(Ana=1, Luis=2)
    game.act("undo")
    refused(game.send("points", player="Luis", points=8, number=2), 409, "draft_gone")


def test_points_are_typed_as_a_phone_writes_them(game):
    assert totals(game.score(Ana="−10", Luis=" +23 ")) == {"Ana": -10, "Luis": 23}


@pytest.mark.parametrize("typed", ["1.5", "1,000", "ten", True, 2.5, 10**15, [3]])
def test_other_points_are_refused_with_the_name(game, typed):
    assert "Luis" in refused(game.send("points", points={"Ana": 4, "Luis": typed}), 400)
    assert game.draft["hands"][0]["points"] is None


def test_a_card_that_cannot_exist_is_named_with_its_player(client):
    game = Game(client, rules="forty")
    assert refused(game.send("cards", player="Luis", cards="7o 8e"), 400).startswith("Luis: ")
    assert "13x" in refused(game.send("cards", player="Luis", cards="13x"), 400)
    refused(game.send("cards", player="Eva", cards="7o"), 400, "unknown_player")
    draft = game.deal(Ana=ANA, Luis=LUIS.replace("2o", "7o"))
    assert not draft["can_record"]
    assert "do not hold so many" in draft["hands"][1]["advice"][0]


def test_seats_come_first_then_the_doubtful_cards_together_with_the_runner_up_on_offer(game, recogniser):
    draft = game.photo(recogniser.picture("7o 7c 7b 4e 5b?5e 6e 1c", "7e 10e 2o?3o 4c 6b 11o 12c"))
    assert (draft["asking"], len(draft["cautions"]), draft["problem"]) == ("seats", 1, None)
    assert [(hand["advice"], hand["settled"]) for hand in draft["hands"]] == [([], False)] * 2
    draft = game.do("seats-right", photo=draft["seating"]["photo"])
    assert (draft["asking"], draft["doubtful"]) == ("cards", [card_id(draft, "5b"), card_id(draft, "2o")])
    (offer,) = draft["cautions"][0]["offers"]
    assert "5 of swords" in offer["label"]
    draft = game.do("cards-right", ids=take(game, offer)["doubtful"])
    assert (draft["asking"], warnings(draft), points(draft)) == (None, [], {"Ana": 1, "Luis": 42})


def test_each_offer_settles_what_it_is_offered_for(client):
    game = Game(client)
    game.deal(Ana=CLOSE, Luis="7e 11b")
    (caution,) = game.do("loose", player="Luis", loose=True)["cautions"]
    draft = take(game, caution["offers"][0])
    assert (points(draft)["Luis"], warnings(draft)) == (10, [])
    assert "7 of swords" in draft["facts"][0]["text"]

    (caution,) = game.do("special", special="chinchon", player="Ana")["cautions"][-1:]
    assert take(game, caution["offers"][0])["ruling"]["outcome"] == "closed"

    game.do("clear")
    game.do("closer", player="Ana")
    (caution,) = game.do("points", points={"Ana": 23, "Luis": -10})["cautions"]
    draft = take(game, caution["offers"][0])
    assert (draft["closer"], warnings(draft)) == ("Luis", [])

    for answer, scored in enumerate((5, 23)):
        game.do("clear")
        game.deal(Ana=CLOSE, Luis="9b 10b 11b 6o 6c 7b 5c")
        draft = game.do("pins", player="Luis", pins={"melds": ["9b 10b 11b"]})
        (caution,) = game.do("change", id=card_id(draft, "7b"), card="6b")["cautions"]
        draft = take(game, caution["offers"][answer])
        assert (points(draft)["Luis"], warnings(draft)) == (scored, [])


def test_an_even_swap_is_one_tap_on_the_closers_line(client):
    game = Game(client, "AB", rules="fournier")
    closer, other = game.deal(A="4e 5e 6e 7e 12o 12c 12b", B="2c 3c 4c 5c 1b 10o 11b")["hands"]
    assert other["offer"] is None
    draft = take(game, closer["offer"])
    assert (points(draft)["A"], draft["hands"][0]["offer"]) == (0, None)


def test_every_fact_is_worded_and_an_impossible_one_says_why(game):
    game.deal(Ana="7o 7c 7b 4e 5e J 1c", Luis="3e 10c 2o 4c 6b 11o 12c")
    game.do("closer", player="Ana")
    game.do("wild", player="Ana", was=[], now=["6e"])
    draft = game.do("pins", player="Luis", pins={"struck": ["3e"]})
    closer, wild, struck = game.do("change", id=card_id(draft, "3e"), card="3b")["facts"]
    assert (closer["text"], "6 of swords" in wild["text"]) == ("Ana: Closed", True)
    assert "3 of swords" in struck["impossible"]


def test_a_hidden_total_is_nowhere_in_what_the_page_is_sent(client):
    game = Game(client, game="chaching")
    game.do("learner", player="Luis", learning=True)
    game.do("target", target=62)
    draft = game.deal(Ana="25 25 5 5 1 $ c CC", Luis="25 $ 5 CC 10 1 c 5")
    assert "121" not in str({**draft, "id": None})
    assert game.do("sum", player="Luis", total=121)["hands"][1]["right"] is True


def test_cha_ching_has_none_of_chinchons_words(client):
    game = Game(client, game="chaching")
    game.do("target", target=62)
    said = [game.deal(Ana="25 25 10 1 1 c c c", Luis="50 10 1 1 c c c c"), game.deal(Ana="1 " * 8)]
    said.append(game.do("closer", player="Ana"))
    texts = " ".join(text for draft in said for text in warnings(draft))
    assert "went out" in texts
    assert "clos" not in texts


def test_the_referee_takes_a_question_and_its_changes(client):
    draft = ok(client.post("/ui/referee", json={"players": ["Ana", "Luis"]}), 201)
    url = f"/ui/drafts/{draft['id']}"
    ok(client.post(f"{url}/cards", json={"player": "Ana", "cards": ANA}))
    assert held(ok(client.post(f"{url}/players", json={"players": ["A", "B"]})))["A"] == ANA
    assert ok(client.post(f"{url}/ask", json={"player": "A"}))["answer"]["reasons"][0]["text"]
