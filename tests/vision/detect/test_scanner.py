"""A large view is scanned in bands."""

import numpy as np
import pytest

from datasets.scenes.pictures import laid_out_picture
from vision.detect.corners import decode, points_of
from vision.detect.network import OnnxNetwork
from vision.detect.pyramid import Pyramid
from vision.detect.scanner import cells_of, scan
from vision.names import SPANISH
from vision.photo import Photo
from vision.weights_folder import WEIGHTS

SIDE = 1280
network = OnnxNetwork(WEIGHTS / "locator.onnx")


@pytest.fixture(scope="module")
def picture():
    """Cards about 70 pixels wide, all over."""
    cards = Pyramid(Photo.from_pixels(laid_out_picture(" ".join(SPANISH[:24])))).thumbnail(SIDE // 2)
    return Pyramid(Photo.from_pixels(np.tile(cards, (3, 2, 1))[:SIDE]))


def clear_points(corners):
    return points_of([corner for corner in corners if corner.score > 0.8]) @ (1, 1j)


def scanned(picture, wanted):
    shapes = []

    def recorded(images):
        shapes.append(images.shape[2:])
        return network(images=images)

    return clear_points(scan(recorded, picture, np.eye(3), wanted, enhance=False)), np.array(shapes)


def test_bands_find_each_corner_once_and_where_one_pass_does(picture):
    whole = clear_points(decode(cells_of(network, picture.view(np.eye(3), (SIDE, SIDE)))))
    banded, shapes = scanned(picture, np.indices((9, 9)).reshape(2, -1).T * SIDE / 8)
    assert shapes.prod(axis=1).max() < SIDE**2 / 2
    assert len(whole) > 300
    assert ((np.abs(whole[:, None] - banded) < 4).sum(axis=1) == 1).mean() > 0.95


def test_what_is_not_wanted_is_not_looked_at(picture):
    """Two hands in opposite corners of a table."""
    hand = np.array([(0, 0), (300, 0), (300, 200), (0, 200)])
    found, shapes = scanned(picture, np.vstack([hand, SIDE - hand]))
    assert shapes.prod(axis=1).sum() < SIDE**2 / 4
    assert (found.real < 330).any()
    assert (found.real > SIDE - 330).any()
