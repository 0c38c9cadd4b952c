"""`read_photo` on each kind of picture, and `score_photo`."""

import cv2
import numpy as np
import pytest
from PIL import ExifTags, Image

import tanteo
from datasets.scenes.pictures import hand_picture, table_picture

ANA, LUIS = "7o 7c 7b 4e 5e 6e 1c", "7e 10e 2o 4c 6b 11o 12c"


@pytest.fixture(scope="module")
def frame():
    return hand_picture(ANA)


def test_a_frame_a_file_and_its_bytes_read_and_plot_alike(frame, tmp_path):
    path = tmp_path / "ana.png"
    cv2.imwrite(str(path), frame)
    first, *others = map(tanteo.read_photo, (frame, path, str(path), bytearray(path.read_bytes())))
    assert sorted(seen.card for seen in first.cards) == sorted(ANA.split())
    assert 0 < np.any(first.plot() != frame, axis=2).mean() < 0.2
    for other in others:
        assert other == first
        assert np.array_equal(other.plot(), first.plot())


def test_a_frame_is_left_as_it_was_and_may_be_used_again(frame):
    buffer = frame.copy()
    reading = tanteo.read_photo(buffer)
    drawn = reading.plot()
    assert np.array_equal(buffer, frame)
    buffer[:] = 0
    assert np.array_equal(reading.plot(), drawn)


def test_what_is_no_picture_is_named(tmp_path):
    with pytest.raises(TypeError, match="OpenCV gives when it has no picture"):
        tanteo.read_photo(None)
    with pytest.raises(ValueError, match="float64"):
        tanteo.read_photo(np.zeros((48, 64, 3)))


def test_other_weights_leave_the_shipped_ones_in_use(frame, tmp_path):
    with pytest.raises(tanteo.ModelError, match="is missing"):
        tanteo.read_photo(frame, weights=tmp_path)
    assert len(tanteo.read_photo(frame).cards) == 7


@pytest.mark.parametrize("mode", ["RGB", "RGBA", "CMYK"])
def test_a_pillow_image_reads_as_its_pixels_do(frame, mode):
    assert tanteo.read_photo(Image.fromarray(frame[..., ::-1]).convert(mode)) == tanteo.read_photo(frame)


def test_a_pillow_image_is_set_upright_and_left_as_it_was(frame, tmp_path):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    Image.fromarray(np.rot90(frame[..., ::-1])).save(tmp_path / "side.png", exif=exif)
    with Image.open(tmp_path / "side.png") as image:
        reading = tanteo.read_photo(image)
        assert image.size == (720, 1280)
    assert reading == tanteo.read_photo(frame)
    assert reading.plot().shape == frame.shape


@pytest.fixture(scope="module")
def table():
    return table_picture([ANA, LUIS])


def test_a_table_is_scored(table, tmp_path):
    image = Image.fromarray(table[..., ::-1])
    scored = tanteo.score_photo(image, ("Ana", "Luis"), rules="forty", data_dir=tmp_path / "data")
    assert (scored.ruling.closer, scored.ruling.points) == ("Ana", {"Ana": 1, "Luis": 32})
    assert scored.hands == {"Ana": ANA.split(), "Luis": LUIS.split()}
    assert "seats" in scored.doubts
    assert scored.reading.plot().shape == table.shape
    assert not (tmp_path / "data").exists()
    assert tanteo.score_photo(table, ["Ana", "Luis"], closer="luis").ruling.outcome == "invalid_close"


def test_there_is_no_ruling_while_something_is_missing(frame, table):
    alone = tanteo.score_photo(frame, ["Ana", "Luis"])
    assert (alone.ruling, "hand_missing" in alone.doubts, alone.hands["Luis"]) == (None, True, [])
    blank = tanteo.score_photo(np.full_like(frame, 90), ["Ana", "Luis"])
    assert (blank.ruling, blank.doubts) == (None, ["no_cards"])
    three = tanteo.score_photo(table_picture([ANA, LUIS, "1o 3c 5b 10b 11c 12e 2b"]), ["Ana", "Luis"])
    assert (three.ruling, "hands_in_photo" in three.doubts) == (None, True)


@pytest.mark.parametrize(
    ("players", "more"),
    [
        ("Ana", {}),
        (["Ana"], {}),
        (["Ana", "ana"], {}),
        (["A", "B"], {"closer": "C"}),
        (["A", "B"], {"rules": "x"}),
    ],
)
def test_a_round_that_cannot_be_is_refused_before_the_photo_is_read(players, more):
    with pytest.raises(tanteo.ScorerError):
        tanteo.score_photo(b"not a picture", players, **more)
