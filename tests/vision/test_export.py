import io
import zipfile

import numpy as np
import pytest
import yaml

from vision.export import ConfirmedPhoto, write_dataset
from vision.photo import Photo, encode_jpeg

QUAD = ((40, 20), (120, 20), (120, 140), (40, 140))


def photo_of(cards, **options):
    """A 200x100 copy of a 400x200 photo, with a white card on black at QUAD."""
    pixels = np.zeros((100, 200, 3), np.uint8)
    pixels[10:70, 20:60] = 255
    return ConfirmedPhoto(encode_jpeg(pixels), (400, 200), cards, **options)


def exported(game, *photos):
    file = io.BytesIO()
    return write_dataset(file, game, photos), zipfile.ZipFile(file)


def first_example(archive):
    """The image, and each label as a card with its corners in pixels."""
    names = yaml.safe_load(archive.read("data.yaml"))["names"]
    photo = Photo(archive.read("images/train/00001.jpg"))
    rows = np.loadtxt(archive.open("labels/train/00001.txt"), ndmin=2)
    assert ((rows[:, 1:] >= 0) & (rows[:, 1:] <= 1)).all()
    return photo.pixels(), [
        (names[row[0]], (row[1:].reshape(4, 2) * photo.size).round().tolist()) for row in rows
    ]


@pytest.mark.parametrize(
    ("game", "card"), [("chinchon", "7e"), ("chinchon", "J"), ("chaching", "25"), ("chaching", "$")]
)
def test_a_photo_becomes_an_image_and_its_oriented_boxes(game, card):
    count, archive = exported(game, photo_of([(card, QUAD)]))
    description = yaml.safe_load(archive.read("data.yaml"))
    assert (count, description["game"], description["train"]) == (1, game, "images/train")
    assert first_example(archive)[1] == [(card, [[20, 10], [60, 10], [60, 70], [20, 70]])]


def test_a_mirrored_photo_is_turned_back_and_its_corners_stay_clockwise():
    pixels, labels = first_example(exported("chinchon", photo_of([("7e", QUAD)], mirrored=True))[1])
    assert labels == [("7e", [[140, 10], [180, 10], [180, 70], [140, 70]])]
    assert pixels[12:68, 142:178].min() > 200


def test_a_card_that_sticks_out_keeps_its_shape():
    outside = ((-20, 100), (60, 100), (60, 220), (-20, 220))
    pixels, labels = first_example(exported("chinchon", photo_of([("7e", QUAD), ("1o", outside)]))[1])
    assert labels == [
        ("7e", [[30, 10], [70, 10], [70, 70], [30, 70]]),
        ("1o", [[0, 50], [40, 50], [40, 110], [0, 110]]),
    ]
    assert pixels[12:68, 32:68].min() > 200


def test_photos_that_cannot_be_labelled_in_full_are_left_out():
    damaged = ConfirmedPhoto(b"no photo", (400, 200), [("7e", QUAD)])
    unfit = [photo_of([("7e", QUAD), ("1o", None)]), photo_of([]), photo_of([("25", QUAD)]), damaged]
    count, archive = exported("chinchon", *unfit, photo_of([("2c", QUAD)]))
    assert (count, len(archive.namelist())) == (1, 3)
    assert first_example(archive)[1][0][0] == "2c"
