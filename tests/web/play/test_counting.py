"""The ways that people really count: loose cards, typed points, hands as they arrive, and a child's sum."""

import pytest

from datasets import samples
from scorer.games import GAMES
from scorer.tally.actions import Undo
from tests.web.helpers import ANA, LUIS, MARTA
from tests.web.play.helpers import Players, code_of
from web.play import games, questions
from web.play.photos import seating
from web.play.round import advice, decisions, edits, lesson
from web.play.round.judging import judge

OUT, RICH = "25 25 5 5 1 $ c CC", "25 $ 5 CC 10 1 c 5"


def so_far(game):
    return {name: score.points for name, score in game.verdict.provisional.items()}


def give_loose(game, **hands):
    for name, cards in hands.items():
        game.deal(**{name: cards})
        game.do(edits.set_loose, name, True)


def test_picked_loose_cards_count_once_a_person_says_so_and_come_back_on_undo(two):
    two.deal(Ana=ANA, Luis="12o 2b")
    assert (two.verdict.can_record, two.missing) == (False, ["Luis"])
    two.record(two.do(edits.set_loose, "Luis", True))
    assert two.totals == {"Ana": 1, "Luis": 12}
    two.act(Undo())
    assert two.points == {"Ana": 1, "Luis": 12}


def test_a_hand_that_was_whole_is_not_taken_as_loose_when_it_loses_a_card(two):
    give_loose(two, Luis="12c 2o")
    two.deal(Ana=ANA, Luis=LUIS)
    assert code_of(two.do, edits.set_loose, "Luis", True) == "not_a_short_hand"
    two.do(edits.remove_card, two.card_id("2o"))
    assert two.missing == ["Luis"]


def test_a_clear_photo_of_a_few_cards_is_the_loose_ones_and_the_table_is_told_once(two, recogniser):
    for said in (["taken_as_loose"], []):
        two.do(edits.set_points, {"Ana": -10})
        two.photo(recogniser.picture("12o 9e 2b"), "Luis")
        assert (two.verdict.closer, two.points, two.cautions) == ("Ana", {"Ana": -10, "Luis": 21}, said)
        two.record()


@pytest.mark.parametrize(
    ("cards", "more"),
    [("12o 9e 2b 4c 11b", {}), ("12o 9e 2b", {"advice": ["glare"]}), ("12o 9e 2b", {"loose": "5b"})],
    ids=["nearly whole", "a poor photo", "a card apart"],
)
def test_a_short_hand_that_may_be_half_read_is_not_scored_unasked(two, recogniser, cards, more):
    def advised():
        return [each.code for each in advice.about_hand(two.round, two.verdict, "Luis")]

    two.deal(Ana=ANA)
    two.photo(recogniser.picture(cards, **more), "Luis")
    assert (two.verdict.can_record, two.held["Luis"]) == (False, cards)
    assert ("left_out" in advised()) == ("loose" in more)
    two.do(edits.set_loose, "Luis", True)
    assert (two.verdict.can_record, advised()) == (True, [])


def test_a_meld_among_the_loose_cards_is_pointed_out(two):
    two.deal(Ana=ANA)
    give_loose(two, Luis="12o 12c 12b 2b")
    assert two.cautions == ["loose_cards_meld"]


def test_a_closer_too_may_show_only_the_loose_card(two):
    give_loose(two, Ana="2c", Luis="12o 9e")
    assert (two.verdict.closer, two.points, two.cautions) == ("Ana", {"Ana": 2, "Luis": 19}, [])


@pytest.mark.parametrize(("rules", "points"), [("classic", {}), ("argentina", {"Ana": 3, "Luis": 21})])
def test_a_closers_loose_cards_are_held_to_the_rule_for_closing(play, rules, points):
    game = Players(play, rules=rules)
    give_loose(game, Ana="1b 2o", Luis="12o 9e")
    assert game.points == points
    game.do(decisions.set_closer, "Ana")
    assert (game.points, game.verdict.play_goes_on) == (points, not points)


def test_a_loose_card_that_was_laid_off_lies_there_for_others_to_build_on(play):
    game = Players(play, ["Ana", "Pepe", "Luis"])
    game.deal(Ana="4e 5e 6e 12o 12c 12e 2c", Luis="8e 1o 1c 1b 9o 10c 5b")
    give_loose(game, Pepe="7e 11b")
    (fits,) = game.question.cautions
    assert (fits.code, game.points) == ("loose_card_fits", {"Ana": 2, "Pepe": 17, "Luis": 32})
    game.do(decisions.say_who_laid_off, fits["card"], fits["onto"], fits["player"])
    assert (game.points, game.cautions) == ({"Ana": 2, "Pepe": 10, "Luis": 24}, [])
    game.record()
    game.act(Undo())
    assert game.points == {"Ana": 2, "Pepe": 10, "Luis": 24}
    game.do(decisions.take_back, game.round.draft.facts[0].id)
    assert game.points == {"Ana": 2, "Pepe": 17, "Luis": 32}


def test_each_hand_is_scored_as_it_arrives(play):
    game = Players(play, ["Ana", "Luis", "Marta"])
    game.deal(Luis=LUIS)
    assert so_far(game) == {"Luis": 49}
    game.deal(Ana=ANA, Marta="1o")
    assert so_far(game) == {"Ana": 1, "Luis": 42}
    game.deal(Marta=MARTA)
    assert so_far(game) == {}


@pytest.mark.parametrize(
    ("closer", "typed", "said"),
    [
        (None, (-10, 23), []),
        (None, (3, 512), ["odd_points"]),
        (None, (-7, 23), ["odd_points.closer"]),
        (None, (-10, -4), ["below_zero"]),
        ("Ana", (23, 8), ["odd_points.closer"]),
        ("Ana", (25, 0), []),
        ("Ana", (2, -10), ["below_zero"]),
    ],
)
def test_points_that_no_hand_scores_are_questioned_but_may_be_recorded(two, closer, typed, said):
    two.do(decisions.set_closer, closer)
    two.do(edits.set_points, dict(zip(("Ana", "Luis"), typed, strict=True)))
    assert two.cautions == said
    two.record()
    assert tuple(two.totals.values()) == typed


def test_typed_points_that_a_closer_could_score_put_the_proposed_closer_in_doubt(two):
    two.deal(Ana=ANA)
    for typed, said in ((4, []), (-10, ["below_zero"])):
        two.do(edits.set_points, {"Luis": typed})
        assert two.cautions == said


def test_who_goes_out_types_nothing_and_the_round_keeps_its_target(play):
    game = Players(play, game="chaching")
    game.do(edits.set_target, 62)
    game.do(decisions.set_closer, "Ana")
    assert game.missing == ["Luis"]
    game.score(Luis=40)
    ruling = game.game.row(1).ruling
    assert (ruling.points, ruling.closer, ruling.targets) == ({"Ana": 0, "Luis": 40}, "Ana", [62])


def test_the_stock_runs_out_with_no_closer_and_no_lay_off(two):
    two.deal(Ana=ANA)
    two.do(decisions.declare, "Ana", "stock_out")
    assert two.missing == ["Luis"]
    two.deal(Luis=LUIS)
    assert (two.verdict.closer, two.points) == (None, {"Ana": 1, "Luis": 49})
    two.record()
    two.act(Undo())
    assert two.verdict.ruling.outcome == "stock_out"


@pytest.fixture
def learning(play):
    game = Players(play, game="chaching")
    for name in ("Ana", "Luis"):
        games.set_learner(play, game.id, name, learning=True)
    game.do(edits.set_target, 62)
    return game


def marked(game):
    """Whose totals are hidden, and whether Luis is told that he is right."""
    current, verdict = game.round, game.verdict
    return lesson.hidden(current, verdict, ["Ana", "Luis"]), lesson.is_right(current, verdict, "Luis")


def test_a_learners_total_is_hidden_until_they_try_and_no_answer_changes_it(learning):
    learning.deal(Ana=OUT, Luis=RICH)
    assert marked(learning) == (["Luis"], None)
    learning.do(lesson.try_sum, "Luis", 5)
    assert (marked(learning), learning.points["Luis"]) == (([], False), 121)


def test_a_learner_is_not_marked_until_their_cards_are_settled(learning, recogniser):
    learning.deal(Ana=OUT)
    learning.photo(recogniser.picture(RICH.replace("10", "1?10")), "Luis")
    learning.do(lesson.try_sum, "Luis", 121)
    assert marked(learning) == (["Luis"], None)
    learning.do(edits.change_card, learning.verdict.doubts.cards[0], "10")
    assert marked(learning) == ([], True)


def test_a_hidden_total_cannot_be_read_by_asking_about_the_target(play, learning):
    draft_id = learning.deal(Luis="25 25 10 10 5 1 1 c").draft.id
    answer = questions.check_hand(play, draft_id, "Luis")
    assert (answer.ok, "77" in str(answer.to_json())) == (False, False)
    learning.do(lesson.try_sum, "Luis", None)
    assert "77" in str(questions.check_hand(play, draft_id, "Luis").to_json())


def test_no_misplay_is_called_on_doubtful_cards_or_seats(play, learning, recogniser):
    learning.do(decisions.set_closer, "Ana")
    current = learning.photo(recogniser.picture("25 25 5 5 1 5?1 c c", RICH))
    assert (learning.verdict.premature, code_of(learning.record)) == (True, "answer_first")
    learning.do(seating.confirm, current.draft.table.photo)
    assert (learning.verdict.premature, code_of(learning.record)) == (True, "answer_first")
    assert code_of(questions.check_hand, play, current.draft.id, "Ana") == "check_cards_first"
    learning.record(learning.do(edits.accept_cards, learning.verdict.doubts.cards))
    assert learning.totals == {"Ana": 62, "Luis": 0}


@pytest.mark.parametrize("preset", GAMES["chinchon"].rules_type.presets())
def test_the_sample_round_is_of_cards_that_every_deck_has(play, preset):
    current = questions.start(play, {"players": list("ABCD"), "rules": preset})
    for name, cards in zip("ABCD", samples.HANDS["chinchon"], strict=True):
        edits.set_cards(current, name, cards)
    assert judge(current).ruling.closer == "A"
