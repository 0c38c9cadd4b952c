"""The detector's second thoughts, on cards of which it was shown too little."""

import cv2
import numpy as np
import pytest

from datasets.scenes.pictures import laid_out_picture
from vision.detect.detection import Detection
from vision.detect.detector import Detector, _other_planes
from vision.detect.pyramid import Pyramid
from vision.geometry import ASPECT
from vision.photo import Photo
from vision.recogniser import Recogniser

networks = Recogniser().networks
IMAGE = laid_out_picture("1o 2c 3e 4b 7o 10c 11e 12b")
picture = Pyramid(Photo.from_pixels(IMAGE))


@pytest.fixture(scope="module")
def surface():
    return networks.locator.find(picture)


@pytest.fixture(scope="module")
def cards(surface):
    return Detector(networks, picture, surface, "chinchon").detect()


def indexes_found(image, surface, cards):
    """From one corner of each card, which has no index."""
    detector = Detector(networks, Pyramid(Photo.from_pixels(image)), surface, "chinchon")
    lone = [Detection(dict([min(card.readings.items(), key=lambda item: item[1].marked)])) for card in cards]
    return sum(detector._with_index(card).marked > 0.5 for card in lone)


def test_an_index_is_read_where_no_corner_was_found(surface, cards):
    assert indexes_found(IMAGE, surface, cards) >= 6


def test_a_covered_index_is_not_made_up(surface, cards):
    covered = IMAGE.copy()
    for reading in (r for card in cards for r in card.readings.values() if r.marked > 0.5):
        point = surface.plane.to_photo(reading.corner.point)
        radius = round(0.45 * float(surface.plane.card_widths(point)))
        cv2.circle(covered, point.astype(int).tolist(), radius, (90, 120, 180), cv2.FILLED)
    assert indexes_found(covered, surface, cards) <= 1


def test_smaller_cards_are_tried_only_if_most_corners_are_left_over(surface, cards):
    assert not list(_other_planes(cards, surface, picture.size))
    [guess] = _other_planes([card for card in cards if card.well_read][:2], surface, picture.size)
    middle = np.divide(picture.size, 2)
    assert guess.card_widths(middle) == pytest.approx(surface.plane.card_widths(middle) / ASPECT)
