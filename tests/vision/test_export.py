import io
import zipfile

import numpy as np
import pytest
import yaml

from vision.export import ConfirmedPhoto, SkippedPhoto, write_dataset
from vision.photo import Photo
from vision.pixels import encode_jpeg

QUAD = ((40, 20), (120, 20), (120, 140), (40, 140))


def photo_of(cards, shade=0, **options):
    """A 200x100 copy of a 400x200 photo, with a white card on black at QUAD."""
    pixels = np.full((100, 200, 3), shade, np.uint8)
    pixels[10:70, 20:60] = 255
    return ConfirmedPhoto(encode_jpeg(pixels), (400, 200), cards, **options)


def exported(game, *photos):
    file = io.BytesIO()
    return write_dataset(file, game, photos), zipfile.ZipFile(file)


def images(archive, split):
    names = [name for name in archive.namelist() if name.startswith(f"images/{split}/")]
    assert all(name.replace("images", "labels").replace("jpg", "txt") in archive.namelist() for name in names)
    return {archive.read(name) for name in names}


def rounds(count, photos_each=1):
    shades = range(count * photos_each)
    return [photo_of([("7e", QUAD)], 3 * shade, group=f"round {shade // photos_each}") for shade in shades]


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
    report, archive = exported(game, photo_of([(card, QUAD)]))
    description = yaml.safe_load(archive.read("data.yaml"))
    assert (report.train, description["game"], description["train"]) == (1, game, "images/train")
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


def test_photos_that_cannot_be_labelled_in_full_are_left_out_and_named():
    unfit = [
        photo_of([("7e", QUAD), ("1o", None)], name="a"),
        photo_of([], name='Ana\'s: "b"'),
        photo_of([("25", QUAD)], name="c"),
        ConfirmedPhoto(b"no photo", (400, 200), [("7e", QUAD)], name="d"),
        SkippedPhoto("e", "missing"),
    ]
    report, archive = exported("chinchon", *unfit, photo_of([("2c", QUAD)]))
    reasons = ["card_not_seen", "no_cards", "other_game", "damaged", "missing"]
    expected = [{"name": photo.name, "reason": reason} for photo, reason in zip(unfit, reasons, strict=True)]
    assert [vars(photo) for photo in report.skipped] == expected
    assert yaml.safe_load(archive.read("data.yaml"))["skipped"] == expected
    assert first_example(archive)[1][0][0] == "2c"
    assert report
    assert not exported("chinchon", *unfit)[0]


def test_an_unchecked_card_is_painted_over_but_not_where_it_meets_a_confirmed_one():
    unchecked = ((100, 20), (200, 20), (200, 140), (100, 140))
    pixels, labels = first_example(exported("chinchon", photo_of([("7e", QUAD)], unchecked=[unchecked]))[1])
    assert [card for card, _ in labels] == ["7e"]
    assert [pixels[20:60, x].mean() for x in (55, 80, 110)] == pytest.approx([255, 114, 0], abs=3)


@pytest.mark.parametrize(
    ("count", "each", "sizes"), [(1, 1, (1, 0)), (1, 3, (3, 0)), (2, 1, (1, 1)), (2, 3, (3, 3))]
)
def test_the_split_of_a_few_rounds(count, each, sizes):
    report, archive = exported("chinchon", *rounds(count, each))
    assert (len(images(archive, "train")), len(images(archive, "val"))) == (report.train, report.val) == sizes
    assert yaml.safe_load(archive.read("data.yaml"))["val"] == (
        "images/val" if report.val else "images/train"
    )


def test_a_fifth_is_held_out_and_photos_keep_their_side_as_more_are_added():
    photos = rounds(80)
    earlier, (report, later) = exported("chinchon", *photos[:30])[1], exported("chinchon", *photos[::-1])
    assert 8 <= report.val <= 24
    assert images(earlier, "train") < images(later, "train")
    assert images(earlier, "val") < images(later, "val")


def test_one_photo_given_twice_is_written_once():
    report, _ = exported("chinchon", *(photo_of([("7e", QUAD)], group=group) for group in "ab"))
    assert (report.train, report.val) == (1, 0)
