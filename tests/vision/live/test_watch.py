import random

import pytest

from tests.vision.sightings import frame, row, seen
from vision.live.watch import HandWatch

ANA = "7o 7c 7b 4e 5e 6e 1c"
LUIS = "7e 10e 2o 4c 6b 11o 12c"
JUMBLED = "25 1 25 10 $ 1 c 5"
SORTED = "1 1 5 10 25 25 $ c"


class Table:
    """A camera over a table, at ten frames a second unless told."""

    def __init__(self, *, money=False, rate=10):
        self.watch = HandWatch(8, twins=True) if money else HandWatch(7)
        self.rate = rate
        self.frames = 0
        self.captures = []

    def show(self, *hands, frames=12, taken=()):
        for _ in range(frames):
            self.frames += 1
            view = self.watch.update(frame(*hands), taken, now=self.frames / self.rate)
            if view.captured:
                self.captures.append(view)
        return view

    @property
    def hands(self):
        return [" ".join(card.card for card in view.captured.cards) for view in self.captures]


@pytest.mark.parametrize(("rate", "frames"), [(0.5, 3), (8, 6), (32, 21)])
def test_a_still_hand_is_captured_once_at_any_frame_rate(rate, frames):
    table = Table(rate=rate)
    assert table.show().state == "empty"
    view = table.show(row(ANA), frames=frames - 1)
    assert view.state == "holding"
    assert 0.5 < view.progress < 1
    assert table.show(row(ANA), frames=1).state == "captured"
    assert table.show(row(ANA), frames=50).state == "seen"
    assert table.hands == [ANA]


@pytest.mark.parametrize("cards", ["7o 7c 7b 4e 5e 6e", ANA + " 12b"])
def test_a_hand_of_the_wrong_size_is_not_captured(cards):
    table = Table()
    assert table.show(row(cards), frames=30).state == "counting"
    assert table.hands == []


@pytest.mark.parametrize("speed", [0.06, 0.2, 1.0])
def test_a_moving_hand_waits_until_it_stops(speed):
    table = Table()
    for step in range(20):
        table.show(row(ANA, y=step * speed), frames=1)
    assert table.hands == []
    table.show(row(ANA, y=20 * speed))
    assert table.hands == [ANA]


def test_a_hand_that_trembles_is_still_enough():
    table, rng = Table(), random.Random(1)
    for _ in range(10):
        table.show(row(ANA, rng.uniform(-0.06, 0.06), rng.uniform(-0.06, 0.06), step=0.2), frames=1)
    assert table.hands == [ANA]


def test_evidence_outvotes_a_misread_in_the_frame_that_captures():
    table = Table(rate=8)
    table.show(row(ANA), frames=5)
    view = table.show(row(ANA.replace("5e", "5b/5e")), frames=1)
    assert table.hands == [ANA]
    assert view.captured.cards[4].sure
    assert view.captured.cards[4].alternatives == ("5b",)


def test_a_doubt_repeated_in_every_frame_stays_a_doubt():
    table = Table()
    table.show(row(ANA.replace("5e", "5e/5b")))
    assert [card.sure for card in table.captures[0].captured.cards] == [True] * 4 + [False, True, True]


def test_cards_that_never_show_in_one_frame_add_up_to_a_hand():
    table = Table()
    for _ in range(4):
        table.show(row(ANA.replace("7o", "_")), frames=2)
        table.show(row(ANA.replace("5e", "_")), frames=2)
    assert table.hands == [ANA]


def test_a_ghost_does_not_make_six_cards_seven_nor_keep_seven_from_being_captured():
    table = Table()
    for cards in (ANA.replace("1c", "_"), LUIS):
        for _ in range(5):
            table.show(row(cards), frames=2)
            table.show([*row(cards), seen("J", x=3)], frames=1)
    assert table.hands == [LUIS]


def test_a_card_taken_away_at_the_last_moment_is_not_captured():
    table = Table(rate=8)
    table.show(row(ANA), frames=5)
    assert table.show(row(ANA.replace("1c", "_"))).state == "counting"
    assert table.hands == []


@pytest.mark.parametrize(("frames", "hands"), [(5, [LUIS]), (12, [ANA, LUIS])])
def test_one_hand_swapped_for_another_in_the_same_place_is_never_mixed(frames, hands):
    table = Table(rate=8)
    table.show(row(ANA), frames=frames)
    table.show(row(LUIS))
    assert table.hands == hands


def test_a_hand_shown_again_is_known_though_moved_sorted_and_misread():
    table = Table()
    table.show(row(ANA))
    table.show(row(LUIS))
    table.show()
    assert table.show(row("1c 4e 5b 6e 7o 7c 7b", x=4, y=3)).state == "seen"
    assert table.hands == [ANA, LUIS]


def test_a_hand_laid_beside_an_earlier_one_is_captured_alone():
    table = Table()
    table.show(row(ANA))
    table.show(row(ANA), row(LUIS, y=3))
    assert table.hands == [ANA, LUIS]
    captured = table.captures[1].captured
    assert captured.hands == captured.clusters == (tuple(range(7)),)


@pytest.mark.parametrize(("money", "cards"), [(False, ANA), (True, SORTED)])
def test_a_hand_that_the_round_has_from_elsewhere_is_not_captured(money, cards):
    assert Table(money=money).show(row(cards), taken=[cards.split()]).state == "seen"


def test_the_last_hand_of_a_round_is_not_the_first_of_the_next():
    table = Table()
    table.show(row(ANA))
    table.show(row(LUIS), frames=30)
    table.watch.new_round()
    table.show(row(LUIS), frames=50)
    table.show(frames=8)
    assert table.show(row(LUIS)).state == "seen"
    table.show(row(ANA), frames=30)
    table.show(row(LUIS))
    assert table.hands == [ANA, LUIS, ANA, LUIS]


def test_after_a_reset_the_hand_in_view_is_taken_again():
    table = Table()
    table.show(row(ANA))
    table.watch.reset()
    table.show(row(ANA))
    assert table.hands == [ANA, ANA]


@pytest.mark.parametrize(
    ("first", "away", "again"),
    [
        pytest.param(SORTED, 20, row(SORTED.replace("10", "50")), id="an arm passed over it"),
        pytest.param(SORTED, 20, row(SORTED, x=3, y=2), id="slid out and back"),
        pytest.param(JUMBLED, 20, row(JUMBLED, x=3, step=0.5), id="picked up and shown again"),
        pytest.param(JUMBLED, 20, row(JUMBLED, x=3)[::-1], id="read from the other end"),
        pytest.param(JUMBLED, 1, row(SORTED, y=2), id="sorted in full view"),
    ],
)
def test_the_same_money_hand_is_never_captured_twice(first, away, again):
    table = Table(money=True)
    table.show(row(first))
    table.show(frames=away)
    assert table.show(again, taken=[first.split()]).state == "seen"
    assert table.hands == [first]


@pytest.mark.parametrize(
    ("first", "away", "then"),
    [
        pytest.param(JUMBLED, 10, [row(SORTED)], id="in another order"),
        pytest.param(SORTED, 10, [row(SORTED, x=1, step=0.5)], id="sorted alike, laid differently"),
        pytest.param(SORTED, 1, [row(SORTED, y=3), row(SORTED)], id="both in view"),
    ],
)
def test_two_players_with_equal_money_hands_are_both_captured(first, away, then):
    table = Table(money=True)
    table.show(row(first))
    table.show(frames=away)
    table.show(*then, frames=40, taken=[first.split()])
    assert table.hands == [first, SORTED]
    assert [view.twin for view in table.captures] == [False, True]


def test_money_hands_that_differ_by_one_card_are_two_hands():
    table = Table(money=True)
    table.show(row(JUMBLED))
    table.show(row(SORTED.replace("10", "50"), y=2))
    assert [view.twin for view in table.captures] == [False, False]
