import copy
import dataclasses
import pickle

import numpy as np
import pytest

from vision.photo import Photo
from vision.plot import SURE, UNSURE
from vision.reading import Reading, SeenCard

TABLE = np.full((400, 600, 3), 40, np.uint8)


def card(name, left, sure):
    quad = ((left, 100), (left + 120, 100), (left + 120, 290), (left, 290))
    return SeenCard(name, 0.9, sure, (), quad)


READING = Reading((600, 400), (card("7e", 60, True), card("12o", 400, False)), ((0, 1),))


def test_cards_are_outlined_and_named_on_a_copy():
    picture = TABLE.copy()
    drawn = READING.plot(picture)
    assert np.array_equal(picture, TABLE)
    assert (drawn.shape, drawn.dtype) == (TABLE.shape, np.uint8)
    assert (tuple(drawn[250, 60]), tuple(drawn[250, 400]), tuple(drawn[250, 300])) == (
        SURE,
        UNSURE,
        (40,) * 3,
    )
    letters = drawn.min(axis=2) > 200
    assert letters[100:290, 60:180].sum() > 20
    assert letters[100:290, 400:520].sum() > letters[100:290, 60:180].sum()


def test_a_picture_of_another_scale():
    drawn = READING.plot(np.full((800, 1200, 3), 40, np.uint8))
    assert (tuple(drawn[500, 120]), tuple(drawn[500, 800])) == (SURE, UNSURE)


def test_no_cards_and_cards_beyond_the_edge():
    assert np.array_equal(Reading((600, 400), (), ()).plot(TABLE), TABLE)
    assert (Reading((600, 400), (card("J", -100, True),), ()).plot(TABLE).min(axis=2) > 200).any()


def test_the_picture_is_no_part_of_a_readings_value():
    pictured = READING.with_photo(lambda: Photo.from_pixels(TABLE))
    assert np.array_equal(pictured.plot(), READING.plot(TABLE))
    assert pictured == READING
    for view in (hash, repr, pickle.dumps, dataclasses.asdict, Reading.to_json, copy.deepcopy):
        assert view(pictured) == view(READING)
    with pytest.raises(ValueError, match="give plot"):
        pickle.loads(pickle.dumps(pictured)).plot()
