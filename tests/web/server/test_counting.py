"""The ways that people really count: loose cards, typed points, hands as they arrive, and a child's sum."""

import pytest

from datasets import samples
from scorer.games import GAMES
from tests.web.helpers import ANA, LUIS, MARTA, Game, card_id, held, ok, points, refused, totals, warnings

OUT, RICH = "25 25 5 5 1 $ c CC", "25 $ 5 CC 10 1 c 5"


def so_far(draft):
    return {score["name"]: score["points"] for score in draft["provisional"]}


def test_picked_loose_cards_count_once_a_person_says_so_and_come_back_on_undo(game):
    draft = game.deal(Ana=ANA, Luis="12o 7e 2b")
    assert (draft["can_record"], draft["missing"]) == (False, ["Luis"])
    draft = game.do("loose", player="Luis", loose=True)
    assert points(draft) == {"Ana": 1, "Luis": 19}
    assert [(each["code"], each["card"]) for each in draft["cautions"]] == [("loose_card_fits", "7e")]
    assert warnings(game.do("remove", id=card_id(draft, "7e"))) == []
    assert totals(game.record()) == {"Ana": 1, "Luis": 12}
    assert points(game.act("undo")["draft"]) == {"Ana": 1, "Luis": 12}


def test_a_hand_that_was_whole_is_not_taken_as_loose_when_it_loses_a_card(game):
    game.deal(Ana=ANA, Luis="12c 2o")
    game.do("loose", player="Luis", loose=True)
    draft = game.deal(Luis=LUIS)
    refused(game.send("loose", player="Luis", loose=True), 409, "not_a_short_hand")
    assert game.do("remove", id=card_id(draft, "2o"))["missing"] == ["Luis"]


def test_a_clear_photo_of_a_few_cards_is_the_loose_ones_and_the_table_is_told_once(game, recogniser):
    for said in (["I took the cards of Luis as only the loose ones."], []):
        game.do("points", points={"Ana": -10})
        draft = game.photo(recogniser.picture("12o 9e 2b"), "Luis")
        assert (draft["closer"], points(draft), warnings(draft)) == ("Ana", {"Ana": -10, "Luis": 21}, said)
        game.record()


@pytest.mark.parametrize(
    ("cards", "more"),
    [("12o 9e 2b 4c 11b", {}), ("12o 9e 2b", {"advice": ["glare"]}), ("12o 9e 2b", {"loose": "5b"})],
    ids=["nearly whole", "a poor photo", "a card apart"],
)
def test_a_short_hand_that_may_be_half_read_is_not_scored_unasked(game, recogniser, cards, more):
    game.deal(Ana=ANA)
    draft = game.photo(recogniser.picture(cards, **more), "Luis")
    assert (draft["can_record"], held(draft)["Luis"]) == (False, cards)
    assert ("The 5 of clubs lies apart" in " ".join(draft["hands"][1]["advice"])) == ("loose" in more)
    draft = game.do("loose", player="Luis", loose=True)
    assert (draft["can_record"], draft["hands"][1]["advice"]) == (True, [])


def test_a_meld_among_the_loose_cards_is_pointed_out(game, recogniser):
    game.deal(Ana=ANA)
    assert "make a meld" in warnings(game.photo(recogniser.picture("12o 12c 12b 2b"), "Luis"))[-1]


def test_a_closer_too_may_show_only_the_loose_card(game):
    game.deal(Ana="2c", Luis="12o 9e")
    draft = [game.do("loose", player=name, loose=True) for name in ("Ana", "Luis")][-1]
    assert (draft["closer"], points(draft), warnings(draft)) == ("Ana", {"Ana": 2, "Luis": 19}, [])


def test_a_second_pick_of_a_card_takes_it_out_unless_the_packs_hold_another(client, game):
    def picked(table, card):
        return [held(table.do("add", player="Ana", card=card))["Ana"] for _tap in range(3)]

    assert picked(game, "7o") == ["7o", "", "7o"]
    assert picked(Game(client, packs=2), "7o") == ["7o", "7o 7o", ""]
    assert picked(Game(client, game="chaching"), "5") == ["5", "5 5", "5 5 5"]


def test_each_hand_is_scored_as_it_arrives(client):
    game = Game(client, ["Ana", "Luis", "Marta"])
    assert so_far(game.deal(Luis=LUIS)) == {"Luis": 49}
    assert so_far(game.deal(Ana=ANA)) == {"Ana": 1, "Luis": 42}
    assert so_far(game.do("add", player="Marta", card="1o")) == {"Ana": 1, "Luis": 42}
    assert so_far(game.deal(Marta=MARTA)) == {}


@pytest.mark.parametrize(
    ("closer", "typed", "said"),
    [
        (None, (-10, 23), None),
        (None, (3, 512), "No hand scores 512"),
        (None, (-7, 23), "Ana ended the round, and cannot have scored −7"),
        ("Ana", (23, 8), "Ana ended the round, and cannot have scored 23"),
        ("Ana", (25, 0), None),
        ("Ana", (2, -10), "Luis: only the player who ends"),
    ],
)
def test_points_that_no_hand_scores_are_questioned_but_may_be_recorded(game, closer, typed, said):
    game.do("closer", player=closer)
    draft = game.do("points", points=dict(zip(("Ana", "Luis"), typed, strict=True)))
    assert [text[: len(said or "")] for text in warnings(draft)] == ([said] if said else [])
    assert tuple(totals(game.record()).values()) == typed


def test_who_goes_out_types_nothing_and_the_round_keeps_its_target(client):
    game = Game(client, game="chaching")
    game.do("target", target=62)
    assert game.do("closer", player="Ana")["missing"] == ["Luis"]
    (played,) = game.score(Luis=40)["game"]["rounds"]
    assert (played["points"], played["closer"], played["ruling"]["target"]) == (
        {"Ana": 0, "Luis": 40},
        "Ana",
        62,
    )


def test_a_target_that_nobodys_cards_make_is_named(client):
    game = Game(client, game="chaching")
    game.deal(Ana="25 25 5 5 1 $ c CC", Luis="50 10 10 5 1 1 $ 25")
    assert game.do("target", target=60)["problem"]["text"] == "Nobody’s cards make 60. Who went out?"


def test_a_misplay_waits_for_the_target_and_for_no_hand(client):
    draft = Game(client, game="chaching").do("special", special="misplay", player="Ana")
    assert (draft["missing"], draft["problem"]["code"]) == ([], "target_missing")


def test_the_stock_runs_out_with_no_closer_and_no_lay_off(game):
    assert so_far(game.deal(Ana=ANA)) == {"Ana": 1}
    assert game.do("special", special="stock_out", player="Ana")["missing"] == ["Luis"]
    draft = game.deal(Luis=LUIS)
    assert (draft["closer"], points(draft)) == (None, {"Ana": 1, "Luis": 49})
    game.record()
    assert game.act("undo")["draft"]["ruling"]["outcome"] == "stock_out"


def test_keeping_the_play_that_is_shown_settles_the_doubt_about_it(game):
    before = game.deal(Ana="7o 7c 7b 4e 5e J 1c", Luis="2e 10c 2o 4c 6b 11o 12c")
    assert warnings(before) == ["How the cards were laid changes the points of Luis."]
    after = game.do("keep")
    assert (points(after), warnings(after)) == (points(before), [])


def test_a_learners_total_is_hidden_until_they_try_and_no_answer_changes_it(client):
    def hidden(draft):
        return [score["name"] for score in draft["ruling"]["players"] if score["hidden"]]

    game = Game(client, game="chaching", rules={"over_at": 200})
    for name in ("Ana", "Luis"):
        game.do("learner", player=name, learning=True)
    for total in (121, 242):
        game.do("target", target=62)
        assert hidden(game.deal(Ana=OUT, Luis=RICH)) == ["Luis"]
        draft = game.do("sum", player="Luis", total=5)
        assert (hidden(draft), draft["hands"][1]["answer"]) == ([], 5)
        assert totals(game.record())["Luis"] == total
    assert game.act("rematch")["draft"]["learners"] == ["Ana", "Luis"]


def test_the_sample_round_is_of_cards_that_every_deck_has(client):
    game = GAMES["chinchon"]
    for preset in game.rules_type.presets():
        question = ok(client.post("/ui/referee", json={"players": list("ABCD"), "rules": preset}))
        for name, cards in zip("ABCD", samples.HANDS["chinchon"], strict=True):
            draft = ok(
                client.post(f"/ui/drafts/{question['id']}/cards", json={"player": name, "cards": cards})
            )
        assert draft["ruling"]["closer"] == "A"
