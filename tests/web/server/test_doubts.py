"""What the page offers or says when the hands may not be what they seem."""

from dataclasses import replace

from tests.web.helpers import ANA, LUIS, Game, held, points, refused, warnings


def lay(recogniser, index, x, y):
    """Put a card of the latest picture somewhere else."""
    reading = recogniser.readings[-1]
    cards = list(reading.cards)
    cards[index] = replace(cards[index], quad=((x, y), (x + 80, y), (x + 80, y + 124), (x, y + 124)))
    recogniser.readings[-1] = replace(reading, cards=tuple(cards))


def test_the_card_nearest_a_short_hand_is_offered_to_it(game, recogniser):
    picture = recogniser.picture("7o 7c 7b 2o 4e 5e 6e 1c", "7e 10e 4c 6b 11o 12c")
    lay(recogniser, 3, 200, 90)
    draft = game.photo(picture)
    assert draft["problem"]["text"].startswith("Ana has 8 cards.")
    move = draft["move"]
    assert (move["cards"], move["player"]) == (["2o"], "Luis")
    draft = game.do("move", ids=move["ids"], player="Luis")
    assert points(draft) == {"Ana": 1, "Luis": 42}
    assert draft["move"] is None


def test_a_card_in_nobodys_hand_is_offered_only_if_it_lies_close(game, recogniser):
    picture = recogniser.picture(ANA, "7e 10e 4c 6b 11o 12c", loose="2o")
    assert game.photo(picture)["move"]["cards"] == ["2o"]
    lay(recogniser, 13, 600, 500)
    assert game.photo(picture)["move"] is None


def test_a_card_that_was_laid_off_is_not_offered_back(game, recogniser):
    draft = game.photo(recogniser.picture(f"{ANA} 7e", "10e 2o 4c 6b 11o 12c"))
    assert (draft["move"], draft["can_record"]) == (None, True)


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
