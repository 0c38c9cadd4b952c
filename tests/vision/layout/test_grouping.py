"""Grouping, on exact outlines."""

import math
from random import Random

import numpy as np
import pytest

from datasets.evaluation import seating, tables
from datasets.scenes import layouts
from datasets.scenes.pictures import laid_hand, laid_table
from vision.decks.cover import uncovered
from vision.geometry import project
from vision.layout.distances import gaps, runs
from vision.layout.grouping import group_hands

NO_BACKS = np.zeros((0, 4, 2))


def grouped(faces, backs=NO_BACKS, size=7, players=None):
    return sorted(sorted(hand) for hand in group_hands(faces, backs, size, players).hands)


@pytest.mark.parametrize("players", range(2, 9))
@pytest.mark.parametrize("stock", [True, False])
def test_every_hand_and_not_the_discard(players, stock):
    quads = laid_table([["1o"] * 7] * players, "2o", Random(players)).quads
    expected = [list(range(1 + 7 * k, 8 + 7 * k)) for k in range(players)]
    assert grouped(quads[3:], quads[:3] if stock else NO_BACKS) == expected


def test_hands_of_five_and_nine_stay_as_they_lie():
    quads = laid_table([["1o"] * 5, ["1o"] * 9, ["1o"] * 7], "2o", Random(0)).quads
    assert sorted(map(len, grouped(quads[3:], quads[:3]))) == [5, 7, 9]


def test_one_hand_of_separate_cards_is_one_hand():
    assert grouped(layouts.grid(8, Random(0), 4, 0.5), size=8) == [list(range(8))]
    assert grouped(layouts.grid(9, Random(0), 5, 0.4)) == [list(range(9))]


def test_a_card_is_covered_by_the_one_that_shows_inside_it():
    under, top = layouts.grid(2, Random(0), 2, -0.5, untidy=0) * 100
    masks = uncovered([under, top], [under[:1] + 13, top[:1] + 13], (20, 31))
    assert masks[1].all()
    assert masks[0][:, :9].all()
    assert not masks[0][:, 11:].any()


@pytest.mark.parametrize("players", [1, 2, 4])
@pytest.mark.parametrize("seed", range(4))
def test_the_discard_does_not_fill_a_hand_that_is_a_card_short(players, seed):
    quads = laid_table([["1o"] * 6] + [["1o"] * 7] * (players - 1), "2o", Random(seed)).quads
    hands = grouped(quads[3:], quads[:3])
    assert hands[0] == [1, 2, 3, 4, 5, 6]
    assert len(hands) == players


def test_a_loose_card_beside_the_face_down_closing_card_stays_in_its_hand():
    melds, loose, closing = layouts.line(6, Random(0), 0.5), *layouts.grid(2, Random(0), 2, 0.3)[:, None]
    faces = np.concatenate([melds, layouts.moved(loose, x=3.3)])
    assert grouped(faces, layouts.moved(closing, x=3.3)) == [list(range(7))]


def card_at(x, y=0, size=1):
    return layouts.moved(layouts.line(1, Random(0), 1) * size, x=x, y=y)


@pytest.mark.parametrize("count", [2, 3, 6, 7])
@pytest.mark.parametrize(
    "stray",
    [
        card_at(0, 4),
        card_at(0, 9),
        card_at(0, 1.3, size=0.5),
        card_at(0, size=0.4),
        card_at(0, 2.5, size=1.8),
    ],
    ids=["far", "very far", "small beside it", "small on it", "large"],
)
def test_a_card_far_off_or_of_another_size_does_not_join_a_hand(count, stray):
    assert grouped(np.concatenate([layouts.line(count, Random(0), 0.5), stray])) == [list(range(count))]


def test_a_row_of_small_things_does_not_fill_a_hand():
    keys = layouts.moved(layouts.line(3, Random(0), 1.1) * 0.5, y=1.5)
    assert grouped(np.concatenate([layouts.line(4, Random(0), 0.5), keys])) == [[0, 1, 2, 3], [4, 5, 6]]


@pytest.mark.parametrize("apart", [0.3, 1.0, 1.7])
def test_melds_and_a_loose_card_laid_apart_are_one_hand(apart):
    meld = layouts.line(3, Random(0), 0.5)
    faces = np.concatenate([meld, layouts.moved(meld, x=2 + apart), card_at(-1.5 - apart)])
    assert grouped(faces) == [list(range(7))]


@pytest.mark.parametrize("seed", range(5))
def test_cards_that_shrink_with_distance_on_a_steep_slant_are_one_hand(seed):
    rng = Random(seed)
    faces = layouts.grid(7, rng, 3, 0.3)
    in_photo = project(tables.camera(faces, rng, 0, (1280, 720), math.radians(60)), faces)
    assert list(map(sorted, seating.reading_of(in_photo, NO_BACKS, (1280, 720)).hands)) == [list(range(7))]


def laid(*hands, seed):
    """Each hand is the sizes of its runs. Gives the table, and each player's cards."""
    rng = Random(seed)
    chairs = dict(enumerate(tables.round_table(len(hands), rng)))
    table = tables.laid_round(chairs, dict(enumerate(hands)), tables.Habits(), rng)
    held = [[card for card, owner in enumerate(table.owners) if owner == player] for player in chairs]
    return table, list(filter(None, held))


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize(
    "hands",
    [([2], [5, 4, 1], [4, 4, 1]), ([1], [6, 4], [5, 3, 2]), ([], [11], [10]), ([4, 5, 1], [3, 1])],
    ids=["two left", "one left", "none left", "two players"],
)
def test_hands_of_any_size_after_lay_offs(hands, seed):
    table, held = laid(*hands, seed=seed)
    assert grouped(table.faces, table.backs, players=len(hands)) == held


@pytest.mark.parametrize("seed", range(8))
def test_a_player_with_no_cards_in_view_is_given_neither_the_discards_nor_half_a_hand(seed):
    table, held = laid([3, 4], [], [3, 3, 1], [7], seed=seed)
    assert grouped(table.faces, table.backs, players=4) == held


@pytest.mark.parametrize("seed", range(8))
def test_a_card_that_was_not_seen_is_not_made_up_from_the_discards(seed):
    table, held = laid([3, 3], [3, 4], [7], seed=seed)
    assert grouped(table.faces, table.backs, players=3) == held


@pytest.mark.parametrize("seed", range(8))
def test_a_card_seen_twice_does_not_push_a_loose_card_out(seed):
    table, held = laid([4, 3, 1], [3, 4], seed=seed)
    assert grouped(table.faces, table.backs, players=2) == held


@pytest.mark.parametrize(
    ("heading", "turn"),
    [(0, 0), (-0.4, -0.8), (-0.8, -1.57), (-1.57, 3.14)],
    ids=["end to end", "round", "corner", "facing"],
)
@pytest.mark.parametrize("seed", range(5))
def test_two_hands_that_touch_are_parted_or_asked_about(seed, heading, turn):
    rng = Random(seed)
    first, second = (laid_hand(7, rng, (0.35, 0.7)) for _ in range(2))
    for distance in np.arange(9, 0, -0.1):
        moved = layouts.moved(second, turn, distance * math.cos(heading), distance * math.sin(heading))
        faces = np.concatenate([first, moved])
        if gaps(faces)[:7, 7:].min() < -0.03:
            break
    hands, contested = group_hands(faces, NO_BACKS, 7, 2)
    assert len(hands) == 2
    assert contested or sorted(map(sorted, hands)) == [list(range(7)), list(range(7, 14))]


def test_a_card_half_way_between_two_hands_is_contested_and_goes_by_their_places():
    row = layouts.line(7, Random(0), 0.5, untidy=0)
    width = np.ptp(row[..., 0])
    far = layouts.moved(layouts.line(6, Random(0), 0.5), y=-7)
    faces = np.concatenate([row, layouts.moved(row, x=width + 2), card_at(width / 2 + 1), far])
    assert group_hands(faces, NO_BACKS, 7, 3).contested == {14}
    assert {*range(7, 15)} in group_hands(faces, NO_BACKS, 7, 3, places=[-2, width, -7j]).hands
    assert {*range(7), 14} in group_hands(faces, NO_BACKS, 7, 3, places=[2, width + 4, -7j]).hands


@pytest.mark.parametrize("step", [0.3, 0.6, 0.9, 1.1])
@pytest.mark.parametrize("seed", range(6))
def test_the_runs_of_touching_cards(step, seed):
    """Melds are as little as 17 mm apart, askew, and in two lines."""
    hand = tables.laid_hand([4, 3, 1, 2], tables.Habits(step, gap=(0.28, 0.4), line=5), Random(seed))
    assert sorted(map(sorted, runs(hand))) == [[0, 1, 2, 3], [4, 5, 6], [7], [8, 9]]


def test_a_column_is_one_run_and_a_card_laid_against_a_meld_is_in_its_run():
    assert len(runs(layouts.line(5, Random(0), 0, 0.4))) == 1
    meld = layouts.line(3, Random(0), 0.5, untidy=0)
    assert len(runs(np.concatenate([meld, card_at(meld[..., 0].max() + 0.5)]))) == 1
