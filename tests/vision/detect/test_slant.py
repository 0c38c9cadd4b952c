"""Tables as real cameras see them, in the project's own art."""

from collections import Counter

import numpy as np
import pytest

from datasets.samples import HANDS
from datasets.scenes.pictures import hand_picture, laid_out_picture, table_picture
from datasets.scenes.slant import slanted, slanted_view
from vision import pixels
from vision.geometry import project
from vision.photo import Photo
from vision.recogniser import Recogniser

HAND = "7o 7c 7b 4e 5e 6e 1c"
recogniser = Recogniser()


def read(image, game="chinchon", **options):
    return recogniser.read(Photo.from_pixels(image), game, **options)


def errors(cards, reading):
    wanted, seen = Counter(cards.split()), Counter(card.card for card in reading.cards)
    return max(wanted.total(), seen.total()) - (wanted & seen).total()


@pytest.mark.parametrize("game", HANDS)
@pytest.mark.parametrize("tilt", [40, 55])
def test_every_hand_is_read_from_a_chair(game, tilt):
    reading = read(slanted(table_picture(HANDS[game], game), tilt, (3200, 2400)), game)
    assert reading.plane.tilt == pytest.approx(tilt, abs=6)
    assert len(reading.hands) == 4
    wrong = sum(
        (Counter(dealt.split()) - Counter(reading.cards[k].card for k in hand)).total()
        for dealt, hand in zip(HANDS[game], reading.hands, strict=True)
    )
    assert wrong <= 1


def test_hands_are_read_before_a_laptop():
    frames = [slanted(hand_picture(HAND, seed=tilt), tilt, (1280, 720)) for tilt in range(45, 65, 3)]
    assert sum(errors(HAND, read(frame)) for frame in frames) <= 2


def test_quads_stay_in_pixels_of_the_photo():
    table = laid_out_picture("3o 12b 5c 7e")
    view = slanted_view(table.shape[1::-1], 50, (1600, 1200))
    expected = {card.card: project(view, np.array(card.quad)).mean(axis=0) for card in read(table).cards}
    for card in (cards := read(slanted(table, 50, (1600, 1200))).cards):
        assert np.mean(card.quad, axis=0) == pytest.approx(expected[card.card], abs=12)
    assert len(cards) == 4


def test_a_fixed_camera_keeps_its_plane_until_it_is_moved():
    plane = read(slanted(hand_picture(HAND), 55, (1280, 720))).plane
    other_hands = [hand_picture(HANDS["chinchon"][1])] * 2
    same_view = read(slanted(other_hands[0], 55, (1280, 720)), plane=plane)
    assert same_view.plane == plane
    held_up = read(other_hands[1], plane=plane)
    assert held_up.plane.tilt < 25
    assert errors(HANDS["chinchon"][1], same_view) + errors(HANDS["chinchon"][1], held_up) <= 1


def test_a_hand_held_over_the_table_is_read_with_the_cards_on_it():
    on_table = "1o 2o 3o 10c 11c 12c 5b 6b"
    table = slanted(laid_out_picture(on_table), 45, (1000, 750))
    photo = np.vstack([table, pixels.shrunk(laid_out_picture("4e 7b"), (1400, 1050))[150:900, 200:1200]])
    assert errors(f"{on_table} 4e 7b", read(photo)) <= 1


def test_a_view_that_is_too_low_says_so():
    told = [
        "too_low" in read(slanted(hand_picture(HAND), tilt, (1280, 720))).advice for tilt in (50, 78, 79, 80)
    ]
    assert not told[0]
    assert sum(told) >= 2
