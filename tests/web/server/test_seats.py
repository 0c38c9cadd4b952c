"""Whose hand is whose in a photo of the table, on the page and through the API."""

import pytest

from tests.web.helpers import (
    ANA,
    LUIS,
    MARTA,
    PEPE,
    Game,
    card_id,
    held,
    ok,
    points,
    refused,
    upload,
    warnings,
)

RIGHT = {"Ana": ANA, "Luis": LUIS, "Marta": MARTA, "Pepe": PEPE}


def table(game, picture):
    return game.client.post(f"/api/games/{game.id}/table", data=upload(picture))


def from_table(game, key="k", **more):
    return game.client.post(f"/api/games/{game.id}/rounds", json={"key": key, "from_table": True, **more})


def test_the_first_photo_asks_and_later_ones_go_by_where_the_hands_lie(four, recogniser):
    assert four.photo(recogniser.picture(LUIS, MARTA, PEPE, ANA))["seating"]["ask"] == "Ana"
    assert four.point_out(Ana="7o")["seating"]["ask"] == "Pepe"
    assert four.point_out(Pepe="1e")["seating"]["ask"] == "Marta"
    draft = four.point_out(Marta="1o")
    assert (held(draft), draft["seating"]["ask"], warnings(draft)) == (RIGHT, None, [])
    four.record()
    four.score(Ana=0, Luis=0, Marta=0, Pepe=0)
    # The same places, though another hand now counts as the first.
    picture = recogniser.picture(PEPE, ANA, LUIS, MARTA, first=1)
    draft = four.photo(picture)
    assert (held(draft), warnings(draft)) == ({"Ana": MARTA, "Luis": PEPE, "Marta": ANA, "Pepe": LUIS}, [])
    rematch = Game(four.client, id=four.act("rematch")["game"]["id"])
    assert held(rematch.photo(picture)) == held(draft)


def test_one_tap_says_that_the_names_on_that_photo_are_right(four, recogniser):
    earlier = four.photo(recogniser.picture(LUIS, MARTA, PEPE, ANA))["seating"]["photo"]
    guessed = four.photo(recogniser.picture(ANA, PEPE, MARTA))
    stale = four.client.post(f"/ui/drafts/{guessed['id']}/seats-right", json={"photo": earlier})
    refused(stale, 409, "draft_gone")
    draft = four.do("seats-right", photo=guessed["seating"]["photo"])
    assert (warnings(guessed), warnings(draft)) == (["I have only guessed who sits where."], [])
    assert (held(draft), draft["seating"]["ask"]) == (held(guessed), None)


def test_corrections_and_facts_go_with_a_hand_to_its_owner_and_outlast_a_retake(game, recogniser):
    misread = LUIS.replace("2o", "3o")
    draft = game.photo(recogniser.picture(misread, ANA))
    game.do("change", id=card_id(draft, "3o"), card="2o")
    game.do("pins", player="Ana", pins={"struck": ["7e"]})
    assert points(game.point_out(Ana="7o")) == {"Ana": 1, "Luis": 49}
    draft = game.photo(recogniser.picture(misread, ANA))
    assert (points(draft), draft["seating"]["ask"]) == ({"Ana": 1, "Luis": 49}, None)


def test_a_player_who_is_not_in_the_photo_is_waited_for(four, recogniser):
    four.photo(recogniser.picture(PEPE, MARTA, LUIS))
    four.do("seat", player="Ana")
    draft = four.point_out(Luis="7e", Marta="1o")
    assert (held(draft), draft["missing"]) == (RIGHT | {"Ana": ""}, ["Ana"])


def test_seats_that_are_mended_in_an_edit_are_remembered(game, recogniser):
    picture = recogniser.picture(LUIS, ANA)
    game.photo(picture)
    game.record()
    edit = game.do("swap", game.edit(1), player="Ana", other="Luis")
    game.record(game.do("closer", edit, player="Ana"))
    assert held(game.photo(picture)) == {"Ana": ANA, "Luis": LUIS}


def test_the_api_reads_a_table_and_records_it_once(game, recogniser):
    game.deal(Ana=MARTA)
    picture = recogniser.picture(ANA, LUIS)
    read = ok(table(game, picture), 200)
    assert read["players"] == [{"name": "Ana", "cards": ANA.split()}, {"name": "Luis", "cards": LUIS.split()}]
    assert (read["doubts"], points(read)) == (["seats"], {"Ana": 1, "Luis": 42})
    assert (held(game.draft)["Ana"], game.state["game"]["rounds"]) == (ANA, [])
    refused(from_table(game, number=2), 409, "round_ahead")
    recorded = ok(from_table(game), 201)
    assert ok(from_table(game), 200) == recorded
    (played,) = game.state["game"]["rounds"]
    assert (played["points"], len(played["photos"])) == ({"Ana": 1, "Luis": 42}, 1)
    refused(from_table(game, "another"), 422, "hand_missing")
    assert ok(table(game, recogniser.picture(MARTA, "2o 3o 4o 10c 10e 10o 2c")))["doubts"] == []


def test_the_api_doubts_a_lone_hand_and_refuses_a_photo_of_nothing(game, recogniser):
    read = ok(table(game, recogniser.picture(ANA)))
    assert (read["doubts"], read["ruling"]) == (["seats", "hand_missing"], None)
    refused(table(game, recogniser.picture()), 422, "no_cards")


def test_the_api_takes_the_target_that_no_photo_shows(client, recogniser):
    game = Game(client, game="chaching")
    ok(table(game, recogniser.picture("25 25 10 1 1 c c c", "50 $ CC 1 1 1 c c")))
    refused(from_table(game), 422, "target_missing")
    assert ok(from_table(game, target=62), 201)["rounds"][0]["points"] == {"Ana": 0, "Luis": 153}
    game.act("end")
    refused(table(game, recogniser.picture("1 1 1")), 409, "game_over")


@pytest.mark.parametrize(
    ("more", "status"),
    [({"closer": "Luis"}, 422), ({"closer": "Eva"}, 400), ({"points": {}}, 400), ({"from_table": 1}, 400)],
)
def test_a_refused_recording_leaves_the_open_round_as_it_was(game, recogniser, more, status):
    before = game.photo(recogniser.picture(ANA, LUIS))
    refused(from_table(game, **more), status)
    assert game.draft == before
