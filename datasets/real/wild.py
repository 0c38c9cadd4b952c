"""The wild photos as training scenes, from the corners that `labelling` found in them."""

from __future__ import annotations

import json
from pathlib import Path
from random import Random

import cv2
import numpy as np

from datasets.real.photos import training_photos
from datasets.real.views import in_photo, views
from datasets.scenes.canvas import Placed
from datasets.scenes.generator import Scene
from datasets.sources import Sources, load_image
from vision.names import BACK

#: A line for each photo: the `size` that gives its cards their true shape; its `cards`, each a name, a quad
#: and a letter for each corner; and the `unknown` boxes, which may hold other corners.
CORNERS = Path(__file__).with_name("wild_corners.jsonl")
#: A corner shows with the index in it, shows without, or was not found and so may or may not show.
INDEXED, VISIBLE, NOT_FOUND = "iv?"


def _placed(name: str, quad: list[float], corners: str) -> Placed:
    found = [corner != NOT_FOUND for corner in corners]
    marks = tuple(corner == INDEXED for corner in corners)
    return in_photo(name, np.array(quad, float).reshape(4, 2), found, marks)


def wild_scenes(sources: Sources) -> list[Scene]:
    paths = {photo.path.name: photo.path for photo in training_photos(sources.wild())}
    rng, scenes = Random(0), list[Scene]()
    for row in map(json.loads, CORNERS.read_text(encoding="utf-8").splitlines()):
        if row["photo"] in paths:
            image = cv2.resize(load_image(paths[row["photo"]]), row["size"], interpolation=cv2.INTER_CUBIC)
            cards = [_placed(*card) for card in row["cards"]]
            count = min(8, 2 + sum(card.name != BACK for card in cards) * 2 // 3)
            scenes += views(image, cards, np.array(row["unknown"]).reshape(-1, 4), rng, count)
    return scenes
