"""Questions with no game open."""

import pytest

from tests.web.helpers import ANA, LUIS
from tests.web.play.helpers import code_of
from web.play import questions, recording
from web.play.round import decisions, edits


class Question:
    def __init__(self, play, **setup):
        self.play, self.id = play, questions.start(play, {"players": ["Ana", "Luis"], **setup}).draft.id

    def do(self, edit, *arguments):
        with self.play.drafts.changing(self.id) as current:
            edit(current, *arguments)

    @property
    def points(self):
        return self.play.verdict(self.play.drafts.find(self.id)).ruling.points


def test_a_round_is_ruled_on_under_any_rules_and_never_recorded(play):
    question = Question(play)
    question.do(edits.set_cards, "Ana", ANA)
    question.do(edits.set_cards, "Luis", LUIS)
    assert question.points == {"Ana": 1, "Luis": 42}
    questions.change_setup(play, question.id, {"rules": "argentina"})
    assert question.points["Luis"] == 45
    assert code_of(recording.record, play, question.id, 1, 3, str) == "no_game"


def test_hands_and_facts_keep_their_seats_when_the_players_change(play):
    question = Question(play)
    question.do(edits.set_cards, "Luis", LUIS)
    question.do(decisions.set_closer, "Ana")
    questions.change_setup(play, question.id, {"players": list("ABCDE")})
    current = play.drafts.find(question.id)
    assert (len(current.draft.hand("B").cards), current.draft.closer, current.packs) == (7, "A", 2)
    assert code_of(questions.change_setup, play, question.id, {"players": ["A", "a"]}) == "same_name"


@pytest.mark.parametrize(("cards", "may"), [(ANA, True), (f"{ANA} 12o", True), (LUIS, False)])
def test_may_i_close_with_this(play, cards, may):
    question = Question(play)
    question.do(edits.set_cards, "Ana", cards)
    assert questions.check_hand(play, question.id, "Ana").ok is may


@pytest.mark.parametrize(("target", "makes"), [(62, True), (63, False)])
def test_does_this_make_the_target(play, target, makes):
    question = Question(play, game="chaching")
    question.do(edits.set_cards, "Ana", "25 $ 10 1 1 c c c")
    assert code_of(questions.check_hand, play, question.id, "Ana") == "no_target"
    question.do(edits.set_target, target)
    assert questions.check_hand(play, question.id, "Ana").ok is makes


def test_a_game_keeps_its_own_rules_and_players(play, two):
    assert code_of(questions.change_setup, play, two.round.draft.id, {"rules": "forty"}) == "not_referee"
