"""`read_photo` on each kind of picture."""

import cv2
import numpy as np
import pytest

import tanteo
from datasets.scenes.pictures import hand_picture

ANA = "7o 7c 7b 4e 5e 6e 1c"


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
    with pytest.raises(tanteo.ModelError, match="cannot be opened"):
        tanteo.read_photo(frame, weights=tmp_path)
    assert len(tanteo.read_photo(frame).cards) == 7
