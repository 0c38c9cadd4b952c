"""Grouping, on exact outlines."""

from random import Random

import numpy as np
import pytest

from datasets.scenes import layouts
from datasets.scenes.pictures import laid_table
from vision.decks.cover import uncovered
from vision.geometry import project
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
    view = np.array([[1, 0, 0], [0, 0.64, 0], [0, -0.77 / 8, 1]])  # 50 degrees, from eight card widths away
    faces = project(view, layouts.grid(7, rng, 3, 0.3)).reshape(-1, 4, 2)
    assert grouped(faces) == [list(range(7))]
