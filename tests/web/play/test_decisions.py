"""A decision says only what was decided, and lasts until a person takes it back."""

import pytest

from scorer.tally.actions import Leave, Undo
from tests.web.helpers import ANA, LUIS
from tests.web.play.helpers import Players, code_of
from web.play import games
from web.play.round import decisions, edits
from web.play.round.facts import LayOff

CLOSE = "4e 5e 6e 12o 12c 12e 2c"


@pytest.fixture
def three(play):
    return Players(play, ["Ana", "Luis", "Marta"])


@pytest.fixture
def joker(three):
    """Marta's joker is the 9 or the rey of clubs, and her 7b is really the 6b."""
    three.deal(Ana=CLOSE, Luis="7e 1o 1c 1b 9o 10c 8b", Marta="10b 11b J 6o 6c 7b 5c")
    return three


def scored(game):
    return tuple(game.points.values())


def kinds(game):
    return [fact.to_json()["kind"] for fact in game.round.draft.facts]


def say_the_joker_is_the_nine(game):
    game.do(decisions.set_wilds, "Marta", ["12b"], ["9b"])


def keep_the_nine(game):
    """Whichever play is on show at first."""
    if game.points["Luis"] != 19:
        game.do(decisions.switch_play, game.verdict.ruling.choices[0])
    game.do(decisions.keep_play)


@pytest.mark.parametrize("decide", [say_the_joker_is_the_nine, keep_the_nine])
def test_what_a_joker_stood_for_says_nothing_of_the_other_cards(joker, decide):
    decide(joker)
    assert (scored(joker), joker.cautions) == ((2, 19, 24), [])
    joker.mend("7b", "6b")
    assert (scored(joker), joker.cautions) == ((2, 19, 5), [])


def test_a_pin_and_a_jokers_answer_are_taken_back_separately(joker):
    joker.mend("7b", "6b")
    joker.do(decisions.pin, "Marta", {"melds": ["10b 11b J=12b"]})
    assert scored(joker) == (2, 27, 23)
    say_the_joker_is_the_nine(joker)
    assert (scored(joker), sorted(kinds(joker))) == ((2, 19, 23), ["melds", "wilds"])
    joker.do(decisions.pin, "Marta", None)
    assert (scored(joker), kinds(joker)) == ((2, 19, 5), ["wilds"])
    joker.do(decisions.set_wilds, "Marta", ["9b"], ["12b"])
    assert (scored(joker), kinds(joker)) == ((2, 27, 5), ["wilds"])


def test_melds_that_were_set_before_a_card_was_mended_are_questioned_if_they_now_cost_points(joker):
    pins = {"melds": ["J=9b 10b 11b"]}
    joker.do(decisions.pin, "Marta", pins)
    joker.mend("5c", "4c")
    assert joker.cautions == []
    joker.mend("7b", "6b")
    assert (scored(joker), joker.cautions) == ((2, 19, 22), ["pin_outdated"])
    joker.do(decisions.pin, "Marta", pins)
    assert (scored(joker), joker.cautions) == ((2, 19, 22), [])


def test_a_switched_joker_outlasts_a_strike_a_recording_and_an_edit(three):
    three.deal(Ana=CLOSE, Luis="7e 1o 1c 1b 9o 10c 5b", Marta="8e 3b 4b J 11o 6c 2o")
    (choice,) = three.verdict.ruling.choices
    three.do(decisions.switch_play, choice)
    assert scored(three) == (2, 19, 18)
    assert code_of(three.do, decisions.switch_play, choice) == "no_alternative"
    three.record(three.do(decisions.pin, "Marta", {"struck": ["8e"]}))
    assert tuple(three.totals.values()) == (2, 19, 26)
    edit = three.edit(1)
    three.record(three.do(decisions.take_back, edit.draft.facts[-1].id, current=edit))
    assert tuple(three.totals.values()) == (2, 19, 18)


def test_an_even_swap_is_offered_and_not_asked(play):
    game = Players(play, "AB", rules="fournier")
    game.deal(A="4e 5e 6e 7e 12o 12c 12b", B="2c 3c 4c 5c 1b 10o 11b")
    assert (game.points["A"], game.cautions) == (-10, [])
    game.do(decisions.switch_play, game.verdict.ruling.swaps[0].choice)
    assert (game.points, game.verdict.impossible) == ({"A": 0, "B": 18}, {})
    game.record()
    assert game.totals["A"] == 0


def test_a_fact_is_left_out_only_while_it_is_impossible(two):
    two.deal(Ana=ANA, Luis=LUIS)
    two.do(decisions.pin, "Luis", {"struck": ["7e"]})
    two.mend("2o", "3o")
    assert two.points["Luis"] == 50
    two.do(edits.remove_card, two.card_id("7e"))
    assert two.verdict.impossible == {}
    two.do(edits.add_card, "Luis", "3e")
    assert (two.cautions, two.points["Luis"]) == (["impossible_facts"], 43)
    two.mend("3e", "7e")
    assert (two.cautions, two.points["Luis"]) == ([], 50)


def test_an_impossible_pin_is_refused_and_the_others_stay(two):
    two.deal(Ana=ANA, Luis=LUIS)
    before = two.do(decisions.pin, "Luis", {"struck": ["7e"]})
    assert code_of(two.do, decisions.pin, "Luis", {"melds": ["2o 4c 6b"]}) == "not_a_meld"
    assert code_of(two.do, decisions.set_wilds, "Luis", [], ["8e"]) == "no_such_wild"
    assert two.round.draft == before.draft


def test_a_chinchon_takes_one_tap_and_does_not_pass_to_another_closer(two):
    two.do(decisions.declare, "Luis", "chinchon")
    assert (two.verdict.ruling.winner, two.cautions) == ("Luis", [])
    two.do(decisions.set_closer, "Ana")
    assert not two.verdict.can_record


@pytest.mark.parametrize(
    ("cards", "said"), [(LUIS, 1), ("12o 2b", 1), ("1b 2b 3b 4b 5b 6b 8b", 1), ("1c 2c 3c 4c 5c 6c 7c", 0)]
)
def test_a_declared_chinchon_is_held_against_the_cards_on_show_and_keeps_them(two, cards, said):
    two.deal(Luis=cards)
    current = two.do(decisions.declare, "Luis", "chinchon")
    assert (two.verdict.ruling.winner, two.cautions) == ("Luis", ["declared_otherwise"] * said)
    two.do(decisions.take_back, current.draft.facts[0].id)
    assert (two.held["Luis"], two.cautions) == (cards, [])


def test_a_declared_misplay_is_held_against_cards_that_make_the_target(play):
    game = Players(play, game="chaching")
    game.deal(Ana="25 25 10 1 1 c c c")
    game.do(decisions.declare, "Ana", "misplay")
    for target, said in ((62, ["declared_otherwise"]), (63, [])):
        game.do(edits.set_target, target)
        assert game.cautions == said


def test_a_fact_about_someone_who_left_is_said_to_be_impossible(four):
    four.do(decisions.set_closer, "Pepe")
    four.act(Leave("Pepe"))
    assert (four.verdict.closer, four.cautions) == (None, ["impossible_facts"])


@pytest.mark.parametrize("by", ["edit", "undo"])
def test_correcting_a_score_below_zero_moves_the_close_with_it(two, by):
    two.score(Ana=-10, Luis=23)
    current = two.edit(1) if by == "edit" else two.act(Undo()) and two.round
    two.record(two.do(edits.set_points, {"Ana": 23, "Luis": -10}, current=current))
    assert two.game.row(1).ruling.closer == "Luis"


def test_a_closer_that_the_points_do_not_show_outlasts_an_edit(two):
    two.do(decisions.set_closer, "Luis")
    two.score(Ana=2, Luis=3)
    two.record(two.do(edits.set_points, {"Ana": 20}, current=two.edit(1)))
    assert two.game.row(1).ruling.closer == "Luis"


def test_a_round_from_a_program_opens_with_its_facts(play, two):
    players = [{"name": "Ana", "cards": f"{ANA} 7e"}, {"name": "Luis", "cards": LUIS[3:]}]
    answers = [{"card": "7 of swords", "onto": "ana", "by": "LUIS"}]
    games.record_written(play, two.id, {"key": "k", "closer": "Ana", "players": players, "laid_off": answers})
    edit = two.edit(1)
    assert (play.verdict(edit).ruling.points, play.verdict(edit).impossible) == (two.totals, {})
    assert edit.draft.facts == [LayOff("7e", onto="Ana", by="Luis")]
