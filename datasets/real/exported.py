"""Loads a data set that Tanteo exported from confirmed photos: YOLO's oriented-box layout."""

from __future__ import annotations

from pathlib import Path
from random import Random

import numpy as np
import yaml

from datasets.real.mining import views
from datasets.scenes.canvas import Placed
from datasets.scenes.generator import Scene
from datasets.sources import load_image
from vision.detect.corners import Corner
from vision.geometry import Array
from vision.names import MONEY, SPANISH
from vision.photo import Photo
from vision.recogniser import Recogniser

_VIEWS = 8


def read_dataset(folder: Path) -> list[tuple[Path, list[tuple[str, Array]]]]:
    """Each image, with its cards' names and quads from 0 to 1."""
    if not (folder / "data.yaml").is_file():
        raise ValueError(f"{folder} has no data.yaml. Give the folder that an exported data set unzips to.")
    listed = yaml.safe_load((folder / "data.yaml").read_text(encoding="utf-8"))["names"]
    names = {
        int(k): str(name) for k, name in (listed.items() if isinstance(listed, dict) else enumerate(listed))
    }
    if unknown := set(names.values()) - {*SPANISH, *MONEY}:
        raise ValueError(
            f"{folder / 'data.yaml'} names cards that do not exist: {', '.join(sorted(unknown))}."
        )
    photos = []
    for image in sorted(folder.glob("images/train/*")):
        labels, cards = folder / "labels/train" / f"{image.stem}.txt", []
        for number, line in enumerate(labels.read_text(encoding="utf-8-sig").splitlines(), 1):
            try:
                if fields := line.split():
                    cards.append((names[int(fields[0])], np.array(fields[1:], float).reshape(4, 2)))
            except (KeyError, ValueError):
                raise ValueError(f"{labels}, line {number}: expected a class and four corners.") from None
        photos.append((image, cards))
    return photos


def _placed(name: str, quad: Array, corners: list[Corner]) -> Placed:
    """The labels do not say which corners show, so those that the locator finds are taken to."""
    shows = [any(np.hypot(*(c.frame[:, 2] - point)) < 0.12 * c.width for c in corners) for point in quad]
    return Placed(name, quad, np.where(shows, 1, 0.3), sum(shows) / 4.5, ())


def exported_scenes(recogniser: Recogniser, folder: Path) -> list[Scene]:
    rng, scenes = Random(0), list[Scene]()
    for path, cards in read_dataset(folder):
        image = load_image(path)
        corners = [corner for corner in recogniser.look(Photo.from_pixels(image))[2] if corner.score > 0.5]
        placed = [_placed(name, quad * image.shape[1::-1], corners) for name, quad in cards]
        # Face-down cards have no label, so no corner that was found counts as background.
        unknown = np.array([[*(c.point - 0.2 * c.width), *(c.point + 0.2 * c.width)] for c in corners])
        scenes += views(image, placed, unknown.reshape(-1, 4), rng, _VIEWS)
    return scenes
