from random import Random

import numpy as np
import pytest

from datasets.evaluation.seating import reading_of
from datasets.scenes import layouts
from vision.layout.contents import card_beside_meld, one_hand, shows_table


def read(*groups):
    return reading_of(np.concatenate(groups) * 100, np.zeros((0, 4, 2)), (1280, 720))


def line(count, x=0.0, y=0.0, step=0.5):
    """It starts at `x`."""
    quads = layouts.line(count, Random(0), step, untidy=0.01)
    return layouts.moved(quads, x=x - quads[..., 0].min(), y=y)


@pytest.mark.parametrize(
    ("counts", "table"), [([7], False), ([4, 3], False), ([7, 1, 2], False), ([7, 6], True), ([14], True)]
)
def test_what_is_a_table(counts, table):
    assert shows_table(counts, 7) is table


@pytest.mark.parametrize("count", range(1, 8))
@pytest.mark.parametrize("step", [0.4, 1.2, 2.5])
def test_every_loose_card_counts_however_they_are_spread(count, step):
    hand = one_hand(read(line(count, step=step)), 7)
    assert (sorted(hand.cards), hand.left_out) == (list(range(count)), ())


def test_a_card_far_from_the_loose_ones_is_left_out_and_named():
    hand = one_hand(read(line(3), line(1, x=6)), 7)
    assert (sorted(hand.cards), hand.left_out) == ([0, 1, 2], (3,))


def test_melds_far_apart_are_one_players_but_things_of_another_size_are_not():
    assert len(one_hand(read(line(4), line(3, x=7)), 7).cards) == 7
    assert one_hand(read(line(4), line(3, x=12) * 0.5), 7).left_out == (4, 5, 6)


def test_a_photo_of_nothing():
    assert one_hand(read(np.zeros((0, 4, 2))), 7) == ((), ())
    assert card_beside_meld(read(np.zeros((0, 4, 2)))) is None


@pytest.mark.parametrize("count", [3, 4, 7])
@pytest.mark.parametrize(("x", "y"), [(-1.1, 0), (-2, 0), (-4.5, 0), (0.5, 2)])
def test_the_card_beside_a_meld(count, x, y):
    found = card_beside_meld(read(line(count), line(1, x, y)))
    assert (sorted(found.meld), found.card) == (list(range(count)), count)


def test_the_card_beside_a_meld_of_separate_cards_or_with_a_discard_further_off():
    assert card_beside_meld(read(line(3, step=1.1), line(1, x=-1.6))).card == 3
    assert card_beside_meld(read(line(3), line(1, x=-1.3), line(1, y=5))).card == 3


@pytest.mark.parametrize(
    "groups",
    [[line(4)], [line(4, step=1.2)], [line(2), line(1, x=2)], [line(3), line(1, x=-1.3), line(1, x=3)]],
    ids=["one run", "evenly apart", "no meld", "a card on each side"],
)
def test_no_card_is_guessed_to_lie_beside(groups):
    assert card_beside_meld(read(*groups)) is None
