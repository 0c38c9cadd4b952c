"""Loads a data set that Tanteo exported from confirmed photos: YOLO's oriented-box layout."""

from __future__ import annotations

import zipfile
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import yaml

from datasets.art.paint import marked_corners
from datasets.real.views import in_photo
from datasets.scenes.canvas import Placed
from datasets.scenes.scene import Scene, jpeg_of
from datasets.sources import load_image
from vision.detect.corners import Corner, moved
from vision.detect.pyramid import Pyramid
from vision.geometry import Array
from vision.names import JOKER, MONEY, SPANISH
from vision.photo import Photo
from vision.recogniser import Recogniser


@dataclass(frozen=True)
class ExportedPhoto:
    path: Path
    game: str
    #: Each card's name, and its quad from 0 to 1.
    cards: list[tuple[str, Array]]


def _names(path: Path) -> dict[int, str]:
    if not path.is_file():
        raise ValueError(
            f"{path.parent} has no data.yaml. Give the folder that an exported data set unzips to."
        )
    try:
        listed = yaml.safe_load(path.read_text(encoding="utf-8-sig"))["names"]
        names = {
            int(k): str(name)
            for k, name in (listed.items() if isinstance(listed, dict) else enumerate(listed))
        }
    except (yaml.YAMLError, KeyError, TypeError, ValueError):
        raise ValueError(f"{path} does not list the cards under `names`.") from None
    if unknown := set(names.values()) - {*SPANISH, *MONEY}:
        raise ValueError(f"{path} names cards that do not exist: {', '.join(sorted(unknown))}.")
    return names


def unzipped(path: Path, scratch: Path) -> Path:
    """The folder itself, or `scratch` with the zip file's contents."""
    if path.is_dir():
        return path
    if not zipfile.is_zipfile(path):
        raise ValueError(f"{path} is neither a folder nor a zip file. Give the photos that Settings exports.")
    with zipfile.ZipFile(path) as archive:
        archive.extractall(scratch)
    return scratch


def read_dataset(folder: Path, split: str) -> list[ExportedPhoto]:
    names, photos = _names(folder / "data.yaml"), []
    game = "chaching" if set(names.values()) <= set(MONEY) else "chinchon"
    for image in sorted(folder.glob(f"images/{split}/[!.]*.jpg")):
        labels, cards = folder / "labels" / split / f"{image.stem}.txt", []
        for number, line in enumerate(labels.read_text(encoding="utf-8-sig").splitlines(), 1):
            try:
                if fields := line.split():
                    cards.append((names[int(fields[0])], np.array(fields[1:], float).reshape(4, 2)))
            except (KeyError, ValueError):
                raise ValueError(f"{labels}, line {number}: expected a class and four corners.") from None
        photos.append(ExportedPhoto(image, game, cards))
    return photos


def _placed(name: str, quad: Array, corners: list[Corner]) -> Placed:
    """The labels do not say which corners show, so those that the locator finds are taken to."""
    shows = [any(np.hypot(*(c.frame[:, 2] - point)) < 0.12 * c.width for c in corners) for point in quad]
    marks = marked_corners(2) if name in SPANISH and name != JOKER else ()
    return in_photo(name, quad, shows, marks)


def exported_scenes(recogniser: Recogniser, photos: Iterable[ExportedPhoto]) -> list[Scene]:
    """Each photo that has cards, whole."""
    scenes = []
    for photo in (photo for photo in photos if photo.cards):
        image = load_image(photo.path)
        surface = recogniser.networks.locator.find(Pyramid(Photo.from_pixels(image)))
        corners = moved([corner for corner in surface.corners if corner.score > 0.5], surface.plane.inverse)
        placed = [_placed(name, quad * image.shape[1::-1], corners) for name, quad in photo.cards]
        # Face-down cards have no label, so no corner that was found counts as background.
        unknown = np.array([[*(c.point - 0.2 * c.width), *(c.point + 0.2 * c.width)] for c in corners])
        scenes.append(Scene(jpeg_of(image, 95), placed, unknown.reshape(-1, 4), real=True))
    return scenes
