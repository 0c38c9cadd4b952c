"""Grouping, on exact outlines."""

from random import Random

import numpy as np
import pytest

from datasets.scenes import layouts
from datasets.scenes.pictures import laid_table
from vision.decks.cover import uncovered
from vision.layout.hands import group_hands

NO_BACKS = np.zeros((0, 4, 2))


def grouped(faces, backs=NO_BACKS, size=7):
    return sorted(sorted(hand) for hand in group_hands(faces * 100, backs * 100, size))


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
