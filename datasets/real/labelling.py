"""Finds the corners of the wild photos' cards: `python -m datasets.real.labelling`.

The photos are labelled with upright boxes, which say what each card is but not where its corners are. The
recogniser finds the corners, so those are model-labelled; the names always come from the people's labels.
"""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np
from tqdm import tqdm

from datasets.real.photos import LabelledPhoto, training_photos
from datasets.real.wild import CORNERS, INDEXED, NOT_FOUND, VISIBLE
from datasets.sources import Sources, load_image, shared_folder
from vision.detect.corners import moved
from vision.detect.detection import Detection, mirrored
from vision.detect.detector import Detector
from vision.detect.pyramid import Pyramid
from vision.geometry import Array, corner_frames
from vision.names import BACK, JOKER, SPANISH
from vision.photo import Photo
from vision.plane import Plane
from vision.recogniser import Recogniser

#: A card's name, its quad, and a letter for each corner, as `wild.CORNERS` holds them.
Label = tuple[str, list[int], str]


def _box_overlap(quad: Array, box: Array) -> float:
    """How well a box fits a card: as intersection over union, or nearly 0 if it spills out of the card's."""
    low, high = quad.min(axis=0), quad.max(axis=0)
    shared = float(np.prod((np.minimum(high, box[2:]) - np.maximum(low, box[:2])).clip(0)))
    area = float(np.prod(box[2:] - box[:2]))
    return shared / (area + float(np.prod(high - low)) - shared) * (1 if shared > 0.72 * area else 0.1)


def _match(card: Detection, name: str, box: Array) -> float:
    """Above 1 when the labelled box is this card."""
    slack = 0.1 * card.best.corner.width
    inside = [
        ((box[:2] - slack <= s.corner.point) & (s.corner.point <= box[2:] + slack)).all()
        for s in card.readings.values()
    ]
    if name not in SPANISH or np.mean(inside) < 0.5:
        return 0
    fit, belief = _box_overlap(card.quad, box), float(card.odds[SPANISH.index(name)])
    if fit > 0.75 and all(inside) and len(inside) >= 3 and (card.odds.max() < 0.98 or belief > 1e-3):
        return 1 + fit + belief
    return 1 + fit * belief if fit > 0.12 and belief > (0.03 if fit > 0.6 and all(inside) else 0.15) else 0


def _label(card: Detection, name: str, flipped: bool) -> Label:
    corners = [NOT_FOUND] * 4
    for reading in (reading for reading in card.readings.values() if reading.real > 0.3):
        usual = name not in (JOKER, BACK) and reading.corner.right_handed != flipped
        corners[card.quad_corner(reading)] = INDEXED if reading.marked > (0.02 if usual else 0.9) else VISIBLE
    return name, card.quad.round().astype(int).ravel().tolist(), "".join(corners)


def _in_pixels(card: Detection, plane: Plane) -> Detection:
    corners = moved([reading.corner for reading in card.readings.values()], plane.inverse)
    pairs = zip(card.readings.items(), corners, strict=True)
    return replace(
        card, readings={place: replace(reading, corner=corner) for (place, reading), corner in pairs}
    )


def _square(point: Array, half: float) -> Array:
    return np.concatenate([point - half, point + half])


def located(recogniser: Recogniser, photo: LabelledPhoto, image: Array) -> tuple[list[Label], Array]:
    """The labelled cards whose corners were found, and the boxes where other corners may be."""
    picture = Pyramid(Photo.from_pixels(image))
    surface = recogniser.networks.locator.find(picture)
    cards = [
        _in_pixels(card, surface.plane)
        for card in Detector(recogniser.networks, picture, surface, "chinchon").detect()
    ]
    boxes = photo.boxes * np.tile(image.shape[1::-1], 2)
    scores = [
        (_match(card, photo.cards[j], box), k, j)
        for k, card in enumerate(cards)
        for j, box in enumerate(boxes)
    ]
    box_of: dict[int, int] = {}
    for score, k, j in sorted(scores, reverse=True):
        if score > 1 and k not in box_of and j not in box_of.values():
            box_of[k] = j
    placed, unknown, flipped = [], [], mirrored(cards)
    for k, card in enumerate(cards):
        if k in box_of:
            placed.append(_label(card, photo.cards[box_of[k]], flipped))
        elif card.odds[-1] > 0.9 and len(card.readings) >= 3:
            placed.append(_label(card, BACK, flipped))
        elif len(card.readings) >= 2 or card.odds.max() > 0.8:  # Likely a card that has no label.
            unknown += [_square(point, 0.35 * card.best.corner.width) for point in card.quad]
    complete = {j for k, j in box_of.items() if len(cards[k].readings) >= 2}
    unknown += [box + np.array([-6, -6, 6, 6]) for j, box in enumerate(boxes) if j not in complete]
    return placed, np.array(unknown).reshape(-1, 4)


def _stretch(cards: Sequence[Label]) -> float:
    """By how much a photo that was squashed square must be made taller for its cards to have their shape."""
    axes = [
        corner_frames(np.reshape(quad, (4, 2)))[0, :, :2]
        for _, quad, corners in cards
        if corners.count(NOT_FOUND) < 2
    ]

    def skew(stretch: float) -> float:
        return float(sum(np.log(np.linalg.cond(pair * [[1], [stretch]])) for pair in axes))

    return min((1, 3 / 4, 4 / 3, 9 / 16, 16 / 9), key=skew)


def main() -> None:
    recogniser, lines = Recogniser(), []
    for photo in tqdm(training_photos(Sources(shared_folder()).wild()), "real photos"):
        image = load_image(photo.path)
        cards, unknown = located(recogniser, photo, image)
        if (stretch := _stretch(cards)) != 1:
            image = cv2.resize(
                image, None, fx=max(1, 1 / stretch), fy=max(1, stretch), interpolation=cv2.INTER_CUBIC
            )
            cards, unknown = located(recogniser, photo, image)
        row = {
            "photo": photo.path.name,
            "size": image.shape[1::-1],
            "cards": cards,
            "unknown": unknown.round().astype(int).tolist(),
        }
        lines += [json.dumps(row, separators=(",", ":")) + "\n"] if cards else []
    if not lines:
        raise SystemExit(f"No photo was labelled. They are looked for in {shared_folder() / 'photos/wild'}.")
    CORNERS.write_text("".join(lines), encoding="utf-8")


if __name__ == "__main__":
    main()
