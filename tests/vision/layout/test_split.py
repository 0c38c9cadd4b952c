import math
from random import Random

import numpy as np
import pytest

from datasets.evaluation.seating import photographed, reading_of
from datasets.scenes import layouts
from datasets.scenes.pictures import laid_hand
from tests.vision.sightings import frame, row
from vision.layout.hands import gaps
from vision.layout.seats import match_seats
from vision.layout.split import merged_hand, split_hand


def touching_hands(seed, heading, turn, counts=(7, 7)):
    """The second hand is pushed towards the first, from that direction, until they overlap a little."""
    rng = Random(seed)
    first, second = (laid_hand(count, rng, (0.35, 0.7)) for count in counts)
    for distance in np.arange(9, 0, -0.1):
        moved = layouts.moved(second, turn, distance * math.cos(heading), distance * math.sin(heading))
        quads = np.concatenate([first, moved])
        if gaps(quads)[: counts[0], counts[0] :].min() < -0.03:
            break
    return reading_of(
        photographed(quads, rng, rng.uniform(-3, 3), (1600, 1200)), np.zeros((0, 4, 2)), (1600, 1200)
    )


@pytest.mark.parametrize(
    ("heading", "turn"),
    [(0, 0), (-0.4, -0.8), (-0.8, -1.57), (-1.57, 3.14)],
    ids=["end to end", "round", "corner", "facing"],
)
@pytest.mark.parametrize("seed", range(5))
def test_two_hands_that_touch_are_noticed_and_split(seed, heading, turn):
    reading = touching_hands(seed, heading, turn)
    assert match_seats(None, reading, ["Ana", "Luis"], 7).doubt == "merged_hands"
    split = split_hand(reading, merged_hand(reading, 7, 2), 7)
    assert sorted(map(sorted, split.hands)) == [list(range(7)), list(range(7, 14))]
    assert all(max(cluster) < 7 or min(cluster) >= 7 for cluster in split.clusters)
    assert sorted(sum(split.clusters, ())) == list(range(14))


@pytest.mark.parametrize("counts", [(7, 6), (6, 7)])
def test_the_cut_follows_the_cards_when_one_hand_is_short(counts):
    split = split_hand(touching_hands(1, 0, 0, counts), 0, 7)
    assert list(range(counts[0])) in map(sorted, split.hands)


def test_the_halves_stay_in_clockwise_order():
    split = split_hand(frame(row("1o " * 14, y=5), row("2o " * 7, x=1)), 0, 7)
    assert [hand[0] for hand in split.hands] == [7, 0, 14]


def test_a_long_hand_at_a_full_table_only_has_lay_offs():
    reading = frame(row("1o " * 11), row("2o " * 5, y=4), row("3o " * 5, y=8))
    assert (merged_hand(reading, 7, 3), merged_hand(reading, 7, 4)) == (None, 0)


def test_one_card_cannot_be_split():
    with pytest.raises(ValueError, match="one card"):
        split_hand(frame(row("1o")), 0, 7)
