import numpy as np
import pytest

from vision.detect.advice import advise
from vision.detect.pyramid import Pyramid
from vision.photo import Photo
from vision.reading import SeenCard


def advice_for(width=100, height=155, paper=230, ink=20, sure=False):
    pixels = np.full((height, width, 3), paper, np.uint8)
    pixels[:, width // 4 : width // 3] = pixels[:, width // 2 : 2 * width // 3] = ink
    card = SeenCard("7o", 0.5, sure, (), ((0, 0), (width, 0), (width, height), (0, height)))
    return advise(Pyramid(Photo.from_pixels(pixels)), [card])


@pytest.mark.parametrize(("grey", "advice"), [(120, ("no_cards",)), (20, ("no_cards", "too_dark"))])
def test_a_photo_with_no_cards_says_so(grey, advice):
    assert advise(Pyramid(Photo.from_pixels(np.full((480, 640, 3), grey, np.uint8))), []) == advice


@pytest.mark.parametrize(
    ("card", "advice"),
    [
        ({}, ()),
        ({"width": 40, "height": 62}, ("too_far",)),
        ({"width": 200, "height": 70}, ("too_low",)),
        ({"paper": 50, "ink": 5}, ("too_dark",)),
        ({"paper": 255, "ink": 200}, ("glare",)),
        ({"paper": 50, "ink": 5, "sure": True}, ()),
        ({"paper": 25, "ink": 5, "sure": True}, ("too_dark",)),
    ],
)
def test_what_would_help(card, advice):
    assert advice_for(**card) == advice
