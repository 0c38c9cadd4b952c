"""What the page offers or says when the hands may not be what they seem."""

from tests.web.helpers import ANA, LUIS, Game, held, refused, warnings


def test_several_cards_move_together_or_not_at_all(game):
    first = game.deal(Ana=ANA)["hands"][0]["cards"][0]["id"]
    refused(game.send("move", ids=[first, 999], player="Luis"), 409, "no_card")
    refused(game.send("move", ids=[[]], player="Luis"), 400)
    assert held(game.draft) == {"Ana": ANA, "Luis": ""}


def test_a_player_with_no_cards_left_is_not_waited_for(game):
    draft = game.deal(Ana="2e 3e 4e 5e 6e 7e 8e 9e 10e 12o 12c 12b 12e 1c")
    assert draft["missing"] == []
    assert "No cards lie here" in draft["hands"][1]["advice"][0]
    while problem := draft["problem"]:
        by = "Ana" if problem["card"] in ("3e", "4e", "5e", "12o", "12c", "12b", "1c") else "Luis"
        draft = game.do("laid-by", card=problem["card"], onto="Ana", by=by)
    assert game.record()["game"]["rounds"][0]["points"] == {"Ana": 1, "Luis": 0}


def test_typed_points_that_a_closer_could_score_put_the_proposed_closer_in_doubt(game, client):
    game.deal(Ana=ANA)
    assert warnings(game.do("points", points={"Luis": 4})) == []
    assert "could also be: Luis" in warnings(game.do("points", points={"Luis": -10}))[0]
    money = Game(client, game="chaching")
    money.do("target", target=62)
    money.deal(Ana="25 25 10 1 1 c c c")
    assert "could also be: Luis" in warnings(money.do("points", points={"Luis": 0}))[0]


def test_the_last_rounds_table_is_not_recorded_again_without_a_word(game, recogniser):
    picture = recogniser.picture(ANA, LUIS)
    game.photo(picture)
    game.record()
    assert "Ana and Luis: the same cards as in the last round" in warnings(game.photo(picture))[0]
