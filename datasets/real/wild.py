"""The wild photos as training scenes, from the corners that `labelling` found in them."""

from __future__ import annotations

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from datasets.art.paint import HEIGHT, WIDTH, Face, marked_corners, rounded_mask
from datasets.art.scans import on_white
from datasets.real.photos import training_photos
from datasets.real.views import in_photo
from datasets.scenes.canvas import Placed
from datasets.scenes.scene import Scene, jpeg_of
from datasets.sources import Sources, load_image
from vision.geometry import card_width, corner_frames
from vision.names import BACK, JOKER

#: A line for each photo: the `size` that gives its cards their true shape; its `cards`, each a name, a quad
#: and a letter for each corner; and the `unknown` boxes, which may hold other corners.
CORNERS = Path(__file__).with_name("wild_corners.jsonl")
#: A corner shows with the index in it, shows without, or was not found and so may or may not show.
INDEXED, VISIBLE, NOT_FOUND = "iv?"
_MARKS = marked_corners(2)
#: A card is cut out if it is this many pixels wide. Its rim is painted afresh, as the outline is not exact,
#: and if more than this share of the new rim is dark, the cut has run onto the table or the frame.
_NARROWEST_FACE, _RIM, _MOST_DARK_RIM = 70, 4, 0.03


def _placed(name: str, quad: list[float], corners: str) -> Placed:
    found = [corner != NOT_FOUND for corner in corners]
    marks = tuple(corner == INDEXED for corner in corners)
    return in_photo(name, np.array(quad, float).reshape(4, 2), found, marks)


def _rows() -> list[dict[str, Any]]:
    return [json.loads(line) for line in CORNERS.read_text(encoding="utf-8").splitlines()]


def wild_photos(sources: Sources) -> list[Scene]:
    """Each photo that may be trained on, whole."""
    paths, photos = {photo.path.name: photo.path for photo in training_photos(sources.wild())}, []
    for row in _rows():
        if row["photo"] in paths:
            image = cv2.resize(load_image(paths[row["photo"]]), row["size"], interpolation=cv2.INTER_CUBIC)
            cards = [_placed(*card) for card in row["cards"]]
            photos.append(Scene(jpeg_of(image, 95), cards, np.reshape(row["unknown"], (-1, 4)), real=True))
    return photos


def photos_with_other_cards() -> set[str]:
    """The names of the photos that may show cards outside the people's boxes."""
    return {
        row["photo"] for row in _rows() if row["unknown"] or any(card[0] == BACK for card in row["cards"])
    }


def _lies_clear(card: Placed, photo: Scene) -> bool:
    """All four corners show, and no other card touches it."""
    outline = card.quad.astype(np.float32)
    others = (other.quad.astype(np.float32) for other in photo.cards if other is not card)
    covered = sum(cv2.intersectConvexConvex(outline, other)[0] for other in others)
    return bool((card.corners == 1).all() and covered < 0.02 * cv2.contourArea(outline))


def wild_faces(photos: Iterable[Scene]) -> dict[str, list[Face]]:
    """By name, the cards that lie clear in these photos, cut out so that they can be laid in melds."""
    faces: dict[str, list[Face]] = {}
    flat = np.array([(0, 0), (WIDTH, 0), (WIDTH, HEIGHT), (0, HEIGHT)], np.float32)
    for photo in photos:
        image = photo.pixels()
        for card in photo.cards:
            sharp = card_width(corner_frames(card.quad)[0]) > _NARROWEST_FACE
            usual = card.name == JOKER or card.marks in (_MARKS, _MARKS[::-1])
            if card.name == BACK or not (sharp and usual and _lies_clear(card, photo)):
                continue
            quad = card.quad[[1, 0, 3, 2]] if card.marks == _MARKS[::-1] else card.quad  # Half are mirrored.
            view = cv2.getPerspectiveTransform(quad.astype(np.float32), flat)
            cut = cv2.warpPerspective(image, view, (WIDTH, HEIGHT), flags=cv2.INTER_CUBIC)
            face = on_white(
                cv2.copyMakeBorder(cut[_RIM:-_RIM, _RIM:-_RIM], _RIM, _RIM, _RIM, _RIM, cv2.BORDER_REPLICATE)
            )
            face[rounded_mask(WIDTH, HEIGHT, 22) < 255] = np.percentile(face[:, _RIM], 70, axis=0)
            border = np.concatenate([face[0], face[-1], face[:, 0], face[:, -1]])
            if (border.min(axis=1) < 170).mean() < _MOST_DARK_RIM:
                marks = marked_corners(0) if card.name == JOKER else _MARKS
                faces.setdefault(card.name, []).append(Face(card.name, face, marks))
    return faces
