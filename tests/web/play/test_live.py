"""Live frames, with a scripted recogniser and a clock that moves a quarter of a second a frame."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from types import SimpleNamespace

import pytest

from tests.web.helpers import ANA, LUIS, MARTA, PEPE
from tests.web.play.helpers import Players, code_of
from vision.photo import Photo
from web.play.photos import seating
from web.play.photos.live import take_frame, try_frame
from web.play.round import decisions, edits
from web.play.round.turns import Call, next_call

FAILED = ANA.replace("1c", "9b")
WHO_CLOSED = Call(None)


def frame(game, picture):
    return take_frame(game.play, game.round.draft.id, "a", None, lambda: Photo(picture))


def call(game):
    return next_call(game.round, game.verdict)


@pytest.fixture
def show(monkeypatch):
    clock = SimpleNamespace(now=0.0, monotonic=lambda: clock.now)
    monkeypatch.setattr("vision.live.watch.time", clock)

    def show(game, picture, frames=8):
        """Who was captured while this picture was in view."""
        captured = []
        for _frame in range(frames):
            clock.now += 0.25
            captured += frame(game, picture).captured or []
        return captured

    return show


@pytest.fixture
def ana_closed(two):
    two.do(decisions.set_closer, "Ana")
    return two


def test_it_asks_who_closed_and_goes_on_from_there_taking_each_hand_once(four, recogniser, show):
    closing = recogniser.picture(ANA)
    assert (show(four, closing, frames=12), call(four)) == ([], WHO_CLOSED)
    four.do(decisions.set_closer, "Marta")
    assert show(four, closing, frames=16) == ["Marta"]
    assert [show(four, recogniser.picture(hand)) for hand in (LUIS, MARTA, PEPE)] == [
        ["Pepe"],
        ["Ana"],
        ["Luis"],
    ]
    assert (four.held, call(four)) == ({"Marta": ANA, "Pepe": LUIS, "Ana": MARTA, "Luis": PEPE}, None)


def test_it_does_not_ask_once_the_cards_show_who_closed(four, recogniser, show):
    four.deal(Marta=ANA)
    assert show(four, recogniser.picture(LUIS)) == ["Pepe"]


def test_a_hand_is_taken_only_once_it_has_held_still(ana_closed, recogniser, show):
    assert show(ana_closed, recogniser.picture(ANA), frames=2) == []


def test_a_hand_from_a_phone_is_not_captured_again(two, recogniser, show):
    two.deal(Luis=LUIS)
    assert (show(two, recogniser.picture(LUIS)), call(two)) == ([], Call("Ana"))


def test_last_rounds_hand_is_left_alone_even_after_a_restart(two, recogniser, show, open_play):
    two.record(two.deal(Ana=ANA, Luis=LUIS))
    game = Players(open_play(), id=two.id)
    game.do(decisions.set_closer, "Ana")
    assert show(game, recogniser.picture(LUIS), frames=20) == []
    show(game, recogniser.picture(), frames=12)
    assert show(game, recogniser.picture(LUIS)) == ["Ana"]


def test_a_cleared_hand_is_taken_again(ana_closed, recogniser, show):
    picture = recogniser.picture(ANA)
    show(ana_closed, picture)
    ana_closed.do(edits.clear, "Ana")
    assert show(ana_closed, picture) == ["Ana"]


def test_a_whole_table_is_seated_like_a_photo_of_it_with_no_question(four, recogniser, show):
    show(four, recogniser.picture(ANA, PEPE, MARTA, LUIS))
    assert four.held == {"Ana": ANA, "Luis": LUIS, "Marta": MARTA, "Pepe": PEPE}


def test_a_table_with_a_short_hand_is_never_dealt_out_to_whoever_is_called(four, recogniser, show):
    short = recogniser.picture(ANA, PEPE[3:], MARTA.replace("1o", "9o"), LUIS)
    assert sorted(show(four, short, frames=20)) == ["Ana", "Luis", "Marta", "Pepe"]
    for name, card in (("Luis", "7o"), ("Marta", "7e"), ("Pepe", "9o")):
        four.do(seating.point_out, name, four.card_id(card))
    assert (four.held["Luis"], four.round.draft.seats_in_doubt, call(four)) == (ANA, False, Call("Ana"))
    four.mend("9o", "1o")
    show(four, recogniser.picture(ANA, PEPE, MARTA.replace("1o", "9o"), LUIS), frames=20)
    assert four.held == {"Ana": PEPE, "Luis": ANA, "Marta": LUIS, "Pepe": MARTA}
    assert (four.round.draft.seats_in_doubt, len(four.round.draft.photos)) == (False, 1)


@pytest.mark.parametrize("other_hand_in", [False, True])
def test_after_a_wrong_close_the_same_players_next_try_is_known_by_its_cards(
    ana_closed, recogniser, show, other_hand_in
):
    if other_hand_in:
        ana_closed.deal(Luis=MARTA)
    failed = recogniser.picture(FAILED)
    assert show(ana_closed, failed, frames=20) == ["Ana"]
    assert (ana_closed.verdict.play_goes_on, call(ana_closed)) == (True, WHO_CLOSED)
    assert show(ana_closed, recogniser.picture(ANA), frames=20) == ["Ana"]
    assert (ana_closed.held["Luis"], call(ana_closed)) == ("", Call("Luis"))
    assert show(ana_closed, recogniser.picture(LUIS), frames=20) == ["Luis"]
    assert ana_closed.points == {"Ana": 1, "Luis": 42}


@pytest.mark.parametrize("penalty", [None, 25])
def test_after_a_wrong_close_someone_else_may_close(play, recogniser, show, penalty):
    game = Players(play, rules={"wrong_close_penalty": penalty})
    game.do(decisions.set_closer, "Ana")
    failed, closing = recogniser.picture(FAILED), recogniser.picture("1b 2b 3b 10o 10c 10e 2c")
    show(game, failed)
    if penalty:
        game.record()
    assert (show(game, closing, frames=20), call(game)) == ([], WHO_CLOSED)
    game.do(decisions.set_closer if penalty else edits.play_on, "Luis")
    assert code_of(game.do, edits.play_on) == "no_wrong_close"
    assert show(game, closing, frames=20) == ["Luis"]
    assert show(game, recogniser.picture(FAILED.replace("9b", "8b")), frames=20) == ["Ana"]
    assert game.points == {"Ana": 8, "Luis": 2}


def test_six_cards_are_outlined_with_advice(ana_closed, recogniser):
    live = frame(ana_closed, recogniser.picture(ANA[3:]))
    assert (len(live.reading.cards), live.good, live.advice[0].code) == (6, True, "cards_seen")


@pytest.mark.parametrize(
    ("cards", "advice", "good"), [(ANA, [], True), (ANA, ["too_far"], False), ("", ["no_cards"], None)]
)
def test_a_camera_is_tried_with_no_round_and_says_whether_it_sees_well(play, recogniser, cards, advice, good):
    picture = recogniser.picture(*filter(None, [cards]), advice=tuple(advice))
    seen = try_frame(play, "chinchon", "a", lambda: Photo(picture))
    assert (seen.good, [each.code for each in seen.advice]) == (good, advice if cards else [])


def test_a_camera_keeps_its_plane_and_is_told_to_move_before_the_cards_are(two, recogniser):
    picture, plane = recogniser.picture(ANA[3:], advice=("too_low",)), object()
    recogniser.readings[-1] = replace(recogniser.readings[-1], plane=plane)
    assert [each.code for each in frame(two, picture).advice] == ["too_low"]
    frame(two, picture)
    assert recogniser.plane is plane


def test_a_frame_is_dropped_while_a_photo_is_being_read(two, recogniser):
    picture = recogniser.picture(ANA)
    recogniser.gate.clear()
    with ThreadPoolExecutor(1) as phone:
        sent = phone.submit(two.photo, picture, "Ana")
        assert recogniser.entered.wait(30)
        assert frame(two, picture).dropped
        recogniser.gate.set()
        sent.result()
    assert len(recogniser.calls) == 1
