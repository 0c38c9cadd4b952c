import random
from dataclasses import replace

import pytest

from tests.vision.sightings import frame, row, seen
from vision.live.watch import HandWatch

ANA = "7o 7c 7b 4e 5e 6e 1c"
LUIS = "7e 10e 2o 4c 6b 11o 12c"
MARTA = "1o 3c 5b 10b 11c 12e 2b"
JUMBLED = "25 1 25 10 $ 1 c 5"
SORTED = "1 1 5 10 25 25 $ c"


class Table:
    """A camera over a table, at ten frames a second unless told."""

    def __init__(self, *, money=False, rate=10):
        self.watch = HandWatch(8, twins=True) if money else HandWatch(7)
        self.rate = rate
        self.frames = 0
        self.captures = []

    def show(self, *hands, frames=12, taken=(), missing=0):
        for _ in range(frames):
            self.frames += 1
            view = self.watch.update(frame(*hands), taken, now=self.frames / self.rate, missing=missing)
            if view.captured:
                self.captures.append(view)
        return view

    @property
    def hands(self):
        """Each capture, with a bar between the hands of a table."""
        captured = [view.captured for view in self.captures]
        return [" | ".join(" ".join(c.cards[k].card for k in hand) for hand in c.hands) for c in captured]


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
    assert [card.card for card in table.captures[0].captured.cards if not card.sure] == ["7o", "5e"]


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


@pytest.mark.parametrize("phantom", [seen("J/1o", x=2.1), seen("J", x=3.2)], ids=["unsure", "lying clear"])
@pytest.mark.parametrize(("on", "off"), [(1, 1), (2, 1), (2, 2), (3, 2)])
def test_a_card_that_comes_and_goes_never_completes_a_hand_nor_holds_one_up(phantom, on, off):
    table = Table()
    for cards in (ANA.replace("1c", "_"), LUIS):
        for _ in range(10):
            table.show([*row(cards), phantom], frames=on)
            table.show(row(cards), frames=off)
    assert table.hands == [LUIS]


def test_an_unsure_card_is_not_shown_until_a_second_frame_has_it():
    table, hand = Table(), row("5o 12o J/3b")
    assert [len(table.show(hand, frames=1).reading.cards) for _ in range(2)] == [2, 3]


@pytest.mark.parametrize("speed", [0.02, 0.05, 0.3, 1.0])
def test_a_card_that_slides_past_never_completes_a_hand(speed):
    table = Table()
    for step in range(40):
        table.show([*row(ANA.replace("1c", "_")), seen("12b", x=2.5, y=step * speed)], frames=1)
    assert table.hands == []


def test_a_full_table_is_captured_though_every_outline_jitters():
    table, rng = Table(rate=5), random.Random(2)
    for _ in range(10):
        shaken = [
            [
                seen(name, 0.5 * k + rng.gauss(0, 0.03), y + rng.gauss(0, 0.03))
                for k, name in enumerate(cards.split())
            ]
            for y, cards in enumerate([ANA, LUIS, MARTA])
        ]
        table.show(*shaken, frames=1)
    assert table.hands == [f"{ANA} | {LUIS} | {MARTA}"]


def test_an_unsure_card_in_nobodys_hand_gets_no_outline():
    watch = HandWatch()
    reading = replace(frame(row("5o 12o 3b"), [seen("J/6c", x=9)], [seen("1o", y=9)]), hands=((0, 1, 2),))
    views = [watch.update(reading, now=now) for now in range(5)]
    assert [card.card for card in views[-1].reading.cards] == ["5o", "12o", "3b", "1o"]


def test_a_capture_keeps_the_other_cards_in_the_picture_out_of_the_hand():
    table = Table()
    table.show(row("12b", y=4), row(ANA))
    assert table.hands == [ANA]
    assert (table.captures[0].table, table.captures[0].captured.cards[-1].card) == (False, "12b")


def test_a_hand_laid_beside_an_earlier_one_makes_a_table():
    table = Table()
    table.show(row(ANA))
    table.show(row(ANA), row(LUIS, y=3), frames=60)
    assert table.hands == [ANA, f"{ANA} | {LUIS}"]
    assert [view.table for view in table.captures] == [False, True]
    assert table.captures[1].captured.hands == table.captures[1].captured.clusters


def test_a_table_with_a_hand_a_card_short_is_captured_whole_and_again_when_the_card_shows():
    table, short = Table(), LUIS.removesuffix(" 12c")
    hands = row(ANA), row(short, y=3), row(MARTA, y=6)
    assert table.show(*hands, frames=20).state == "counting"
    assert table.hands == []
    assert table.show(*hands, frames=60).state == "seen"
    table.show(row(ANA), row(LUIS, y=3), row(MARTA, y=6), frames=60)
    assert table.hands == [f"{ANA} | {short} | {MARTA}", f"{ANA} | {LUIS} | {MARTA}"]
    assert all(view.table for view in table.captures)


def test_a_table_waits_for_the_last_player_to_lay_down():
    table = Table()
    table.show(row(ANA), row(LUIS, y=3), frames=20, missing=3)
    table.show(row(ANA), row(LUIS, y=3), row(MARTA, y=6), missing=3)
    assert table.hands == [f"{ANA} | {LUIS} | {MARTA}"]


def test_a_table_stays_a_table_while_an_arm_hides_all_but_one_hand():
    table = Table()
    table.show(row(ANA), row(LUIS, y=3), frames=3, missing=2)
    assert table.show(row(LUIS, y=3), frames=15, missing=2).table
    assert table.hands == []


def test_two_hands_that_touch_are_captured_as_a_table_to_be_split():
    table = Table()
    table.show(row(f"{ANA} {LUIS}"), frames=60)
    assert (table.hands, table.captures[0].table) == ([f"{ANA} {LUIS}"], True)


def test_a_hand_of_the_last_round_is_left_out_of_the_next_table():
    table = Table()
    table.watch.new_round([ANA.split()])
    table.show(row(ANA), row(LUIS, y=3), row(MARTA, y=6))
    assert table.hands == [f"{LUIS} | {MARTA}"]


@pytest.mark.parametrize(("money", "cards"), [(False, ANA), (True, JUMBLED)])
def test_a_recorded_hand_that_this_camera_never_captured_is_ignored_until_it_has_gone(money, cards):
    table = Table(money=money)
    table.frames = 1000
    table.watch.new_round([cards.split()])
    table.show(frames=5)
    table.watch.reset()
    assert table.show(row(cards), frames=50).state == "seen"
    table.show(frames=25)
    table.show(row(cards))
    assert table.hands == [cards]


@pytest.mark.parametrize("away", [0, 5, 50])
def test_after_a_wrong_close_the_failed_hand_is_ignored_and_the_real_close_is_captured(away):
    table, failed = Table(), ANA.replace("1c", "12b")
    table.show(row(failed))
    table.watch.wrong_close([failed.split()])
    assert table.show(row(failed), frames=50).state == "seen"
    for _ in range(away):
        table.show(frames=1)
    table.show(row(ANA), frames=60)
    assert table.hands == [failed, ANA]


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
    ],
)
def test_two_players_with_equal_money_hands_are_both_captured(first, away, then):
    table = Table(money=True)
    table.show(row(first))
    table.show(frames=away)
    table.show(*then, frames=40, taken=[first.split()])
    assert table.hands == [first, SORTED]


def test_two_equal_money_hands_in_view_are_a_table():
    table = Table(money=True)
    table.show(row(SORTED))
    table.show(row(SORTED, y=3), row(SORTED), frames=40, taken=[SORTED.split()])
    assert table.hands == [SORTED, f"{SORTED} | {SORTED}"]


def test_money_hands_that_differ_by_one_card_are_two_hands():
    table = Table(money=True)
    table.show(row(JUMBLED))
    table.show(row(SORTED.replace("10", "50"), y=2))
    assert len(table.captures) == 2
