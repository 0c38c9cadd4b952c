"""What is asked about, and in what order. `10e?11e` is read as the first, and may well be the second."""

from dataclasses import replace

import pytest

from tests.web.helpers import ANA, LUIS, MARTA
from tests.web.play.helpers import Players, code_of
from web.play.photos import seating
from web.play.round import decisions, edits
from web.play.round.cautions import doubt_codes


def show(game, recogniser, ana=ANA, luis=LUIS, **read_as):
    """A photo of each hand. A keyword such as `c4c={...}` changes how the 4c was read."""
    for name, cards in (("Ana", ana), ("Luis", luis)):
        picture, reading = recogniser.picture(cards), recogniser.readings[-1]
        seen = tuple(replace(card, **read_as.get(f"c{card.card}", {})) for card in reading.cards)
        recogniser.readings[-1] = replace(reading, cards=seen)
        game.photo(picture, name)


@pytest.mark.parametrize(
    ("ana", "luis", "asked"),
    [
        (ANA, "7e 10e?11e 2o 4c 6b 1b 12c", []),
        (ANA, "7e 10e 2o?2b 4c 6b 11o 12c", []),
        ("7o 7c 7b 4e 5e 6e 1c?1b", LUIS, []),
        (ANA, "7e 10e 2o?3o 4c 6b 11o 12c", ["2o"]),
        # It counts the same, but could be laid off.
        (ANA, "3o?3e 10e 2o 4c 6b 11o 12c", ["3o"]),
        # Ana surely has the other one.
        (ANA, "7e 10e 2o 4c 6b?5e 11o 12c", []),
        # Each alone changes nothing, and together they make a group.
        (ANA, "7e 10e?11e 2o 4c 6b 11o 12c?11c", ["10e", "12c"]),
        # Neither can be the other alone, and swapping them changes both scores.
        ("7o 7c 7b 4e 5e 6e 1c?2o", "7e 10e 2o?1c 4c 6b 11o 12c", ["1c", "2o"]),
        ("7o 7c 7b 4e?4b 5e 6e 1c", LUIS, ["4e"]),
    ],
)
def test_a_card_is_in_doubt_only_if_its_other_reading_changes_the_score(two, recogniser, ana, luis, asked):
    show(two, recogniser, ana, luis)
    assert (two.doubtful, two.cautions) == (asked, ["unsure_cards"] if asked else [])


def test_a_card_that_is_read_twice_is_asked_about_if_it_matters_which_is_which(two, recogniser):
    show(two, recogniser, "7o 7c 7b 4e 5e 6e 2o?1c", "7e 10e 2o?2b 4c 6b 11o 12c")
    assert two.doubtful


@pytest.mark.parametrize("confidence", [0.6, 0.95], ids=["may not be there", "flickers"])
def test_an_unsure_card_with_no_runner_up_is_asked_about(two, recogniser, confidence):
    show(two, recogniser, c4c={"sure": False, "confidence": confidence})
    assert two.doubtful == ["4c"]


@pytest.mark.parametrize(
    ("ana", "card", "confidence", "asked"),
    [
        (ANA, "5e", 0.6, []),
        ("7o 7c 7b 4e 6e | 1c 5e", "5e", 0.6, ["5e"]),
        ("7o 7c 7b 4e J 6e 1c", "J", 0.6, ["J"]),
    ],
    ids=["in its run", "apart from its run", "a wild fits anywhere"],
)
def test_the_meld_that_a_card_lies_in_vouches_for_it(two, recogniser, ana, card, confidence, asked):
    show(two, recogniser, ana, **{f"c{card}": {"sure": False, "confidence": confidence}})
    assert two.doubtful == asked


@pytest.mark.parametrize(("luis", "asked"), [(LUIS, []), ("4c 11o", ["4c"])], ids=["whole", "loose cards"])
def test_a_hand_of_the_right_size_vouches_for_a_card_that_is_nearly_sure(two, recogniser, luis, asked):
    show(two, recogniser, luis=luis, c4c={"sure": False, "confidence": 0.88})
    assert two.doubtful == asked


def test_in_a_hand_with_a_card_too_many_the_least_sure_is_offered_as_not_there(two, recogniser):
    show(two, recogniser, luis=f"{LUIS} 10o?10b", c4c={"sure": False, "confidence": 0.88})
    assert (two.doubtful, two.points) == (["4c", "10o"], {})
    assert two.verdict.doubts.runner_up == (two.card_id("10o"), None, "Ana")


def test_after_a_chinchon_nobody_elses_cards_matter(two, recogniser):
    show(two, recogniser, "1e 2e 3e 4e 5e 6e 7e", "7b?1b 10e 2o 4c 6b 11o 12c", c4c={"sure": False})
    assert (two.verdict.ruling.winner, two.cautions) == ("Ana", [])


def test_past_the_limit_on_readings_the_rest_are_asked_about(two, recogniser, monkeypatch):
    monkeypatch.setattr("web.play.round.doubts._MOST_READINGS", 1)
    show(two, recogniser, luis="7e 10e?11e 2o?2b 4c 6b 1b 12c")
    assert two.doubtful == ["10e", "2o"]


@pytest.mark.parametrize("closer", [None, "Ana"])
def test_the_runner_up_that_makes_the_only_close_is_offered_and_not_applied(two, recogniser, closer):
    two.do(decisions.set_closer, closer)
    show(two, recogniser, "7o 7c 7b 4e 5b?5e 6e 1c", "7e 10e 2o?3o 4c 6b 11o 12c")
    offered = two.verdict.doubts.runner_up
    assert (offered.id, offered.card, offered.player) == (two.card_id("5b"), "5e", "Ana")
    assert (two.points, two.verdict.play_goes_on, two.question.step) == ({}, False, "cards")
    two.do(edits.change_card, offered.id, offered.card)
    assert (two.points, two.verdict.doubts.runner_up) == ({"Ana": 1, "Luis": 42}, None)


def test_the_table_is_asked_in_order_and_nothing_unseen_is_recorded(two, recogniser):
    def told():
        return two.question.step, [caution.code for caution in two.question.cautions]

    current = two.photo(recogniser.picture("7o 7c 7b 4e 5e J 1c?2c", "2e 10c 10e 10b 10o 1b?3b 12c"))
    two.deal(Luis="2e 10c 10e 10b 1b 1o 1e")
    for step, code, answer in (
        ("seats", "seats", (seating.confirm, current.draft.table.photo)),
        ("cards", "unsure_cards", (edits.accept_cards, [two.card_id("1c")])),
        ("closer", "closer_guessed", (decisions.set_closer, "Ana")),
    ):
        assert (told(), code_of(two.record)) == ((step, [code]), "answer_first")
        two.do(*answer)
    assert told() == ("layoffs", ["alternatives"])
    assert not two.record().already


def test_with_only_the_seats_in_doubt_recording_confirms_them(two, recogniser):
    current = two.photo(recogniser.picture(ANA, LUIS.replace("2o", "2o?2b")))
    assert (doubt_codes(current, two.verdict), two.question.more_to_come) == (["seats"], False)
    two.record()
    assert two.totals == {"Ana": 1, "Luis": 42}


def test_a_doubtful_card_of_a_hand_that_has_arrived_is_asked_about_at_once(play, recogniser):
    game = Players(play, ["Ana", "Luis", "Marta"])
    show(game, recogniser, luis="7e 10e?11e 2o?3o 4c 6b 1b 12c")
    assert game.doubtful == ["2o"]
    game.deal(Marta=MARTA)
    assert game.doubtful == ["2o"]


def test_the_last_rounds_table_is_not_recorded_again_without_a_word(two, recogniser):
    picture = recogniser.picture(ANA, LUIS)
    two.record(two.photo(picture))
    two.photo(picture)
    assert two.cautions == ["as_last_round"]
