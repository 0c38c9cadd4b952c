import numpy as np
import pytest

from vision.layout.advice import advise


def crop(paper=230, ink=20):
    pixels = np.full((192, 128, 3), paper, np.uint8)
    pixels[:, 30:40] = pixels[:, 70:80] = ink
    return pixels


@pytest.mark.parametrize(("grey", "advice"), [(120, ("no_cards",)), (20, ("no_cards", "too_dark"))])
def test_a_photo_with_no_cards_says_so(grey, advice):
    assert advise(np.full((480, 640, 3), grey, np.uint8), [], []) == advice


@pytest.mark.parametrize(
    ("card", "width", "advice"),
    [
        (crop(), 100, ()),
        (crop(), 40, ("too_far",)),
        (crop(50, 5), 100, ("too_dark",)),
        (crop(255, 200), 100, ("glare",)),
    ],
)
def test_what_would_help(card, width, advice):
    assert advise(card, [card], [width]) == advice
