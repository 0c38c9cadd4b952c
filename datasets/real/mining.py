"""Real photos as training scenes.

The wild photos are labelled with upright boxes, which say what each card is but not where its corners
are. A half-trained recogniser finds the corners; the names always come from the people's labels.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

import cv2
import numpy as np
from tqdm import tqdm

from datasets.real.photos import LabelledPhoto
from datasets.scenes.canvas import Placed
from datasets.scenes.generator import SIDE, Scene, jpeg_of
from datasets.sources import load_image
from vision.detect.found import Found
from vision.geometry import Array, corner_frames, determinant, to_pixels
from vision.names import BACK, JOKER, SPANISH
from vision.photo import Photo
from vision.recogniser import Recogniser


def _box_overlap(quad: Array, box: Array) -> float:
    """How well a box fits a card: as intersection over union, or nearly 0 if it spills out of the card's."""
    low, high = quad.min(axis=0), quad.max(axis=0)
    shared = float(np.prod((np.minimum(high, box[2:]) - np.maximum(low, box[:2])).clip(0)))
    area = float(np.prod(box[2:] - box[:2]))
    return shared / (area + float(np.prod(high - low)) - shared) * (1 if shared > 0.72 * area else 0.1)


def _match(card: Found, name: str, box: Array) -> float:
    """Above 1 when the labelled box is this card."""
    slack = 0.1 * card.best.corner.width
    inside = [
        ((box[:2] - slack <= s.corner.point) & (s.corner.point <= box[2:] + slack)).all()
        for s in card.sightings.values()
    ]
    if name not in SPANISH or np.mean(inside) < 0.5:
        return 0
    fit, belief = _box_overlap(card.quad, box), float(card.odds[SPANISH.index(name)])
    if fit > 0.75 and all(inside) and len(inside) >= 3 and (card.odds.max() < 0.98 or belief > 1e-3):
        return 1 + fit + belief
    return 1 + fit * belief if fit > 0.12 and belief > (0.03 if fit > 0.6 and all(inside) else 0.15) else 0


def _placed(card: Found, name: str, mirrored: bool) -> Placed:
    corners, marks = np.full(4, 0.3), [False] * 4  # A corner that was not found may or may not show.
    for sighting in card.sightings.values():
        usual = name not in (JOKER, BACK) and (determinant(sighting.corner.frame) < 0) == mirrored
        corners[card.quad_corner(sighting)] = 1 if sighting.real > 0.3 else 0.3
        marks[card.quad_corner(sighting)] = sighting.marked > (0.02 if usual else 0.9)
    return Placed(name, card.quad, corners, len(card.sightings) / 4.5, tuple(marks))


def _square(point: Array, half: float) -> Array:
    return np.concatenate([point - half, point + half])


def located(recogniser: Recogniser, photo: LabelledPhoto, image: Array) -> tuple[list[Placed], Array]:
    """The labelled cards whose corners were found, and the boxes where other corners may be."""
    survey = recogniser.survey(Photo.from_pixels(image), "chinchon")
    cards = survey.cards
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
    placed, unknown = [], []
    for k, card in enumerate(cards):
        if k in box_of:
            placed.append(_placed(card, photo.cards[box_of[k]], survey.mirrored))
        elif card.odds[-1] > 0.9 and len(card.sightings) >= 3:
            placed.append(_placed(card, BACK, survey.mirrored))
        elif len(card.sightings) >= 2 or card.odds.max() > 0.8:  # Likely a card that has no label.
            unknown += [_square(point, 0.35 * card.best.corner.width) for point in card.quad]
    complete = {j for k, j in box_of.items() if len(cards[k].sightings) >= 2}
    unknown += [box + np.array([-6, -6, 6, 6]) for j, box in enumerate(boxes) if j not in complete]
    return placed, np.array(unknown).reshape(-1, 4)


def views(image: Array, cards: Sequence[Placed], unknown: Array, rng: Random, count: int) -> Iterator[Scene]:
    """Scenes cut from a photo round its cards, at several sizes and angles."""
    for _ in range(count if cards else 0):
        quad = rng.choice(cards).quad
        width = float(np.sqrt(abs(cv2.contourArea(quad.astype(np.float32))) / 1.55))
        scale = min(2.0, rng.lognormvariate(np.log(122), 0.25) / width)
        view = cv2.getRotationMatrix2D((0, 0), rng.choice((rng.gauss(0, 8), rng.uniform(0, 360))), scale)
        view[:, :2] *= np.exp(rng.gauss(0, 0.06) * np.array([1, -1]))
        view[:, 2] = SIDE / 2 - view[:, :2] @ ((quad.mean(axis=0) * 2 + np.array(image.shape[1::-1]) / 2) / 3)
        source = cv2.GaussianBlur(image, (0, 0), 0.35 / scale) if scale < 0.7 else image
        pixels = cv2.warpAffine(
            source, view, (SIDE, SIDE), flags=cv2.INTER_CUBIC, borderValue=cv2.mean(image)
        )
        moved = []
        for card in cards:
            outline = to_pixels(view, card.quad)
            in_photo = ((card.quad > -3) & (card.quad < np.array(image.shape[1::-1]) + 3)).all(axis=1)
            in_view = ((outline > 0) & (outline < SIDE)).all(axis=1) & in_photo
            moved.append(
                replace(card, quad=outline, corners=np.minimum(card.corners, np.where(in_view, 1, 0.3)))
            )
        outlines = to_pixels(view, unknown[:, [[0, 1], [2, 1], [2, 3], [0, 3]]])
        yield Scene(jpeg_of(pixels, 88), moved, np.hstack([outlines.min(axis=1), outlines.max(axis=1)]))


def _stretch(cards: Sequence[Placed]) -> float:
    """By how much a photo that was squashed square must be made taller for its cards to have their shape."""
    axes = [corner_frames(card.quad)[0, :, :2] for card in cards if card.shown > 0.6]

    def skew(stretch: float) -> float:
        return float(sum(np.log(np.linalg.cond(pair * [[1], [stretch]])) for pair in axes))

    return min((1, 3 / 4, 4 / 3, 9 / 16, 16 / 9), key=skew)


def mine(recogniser: Recogniser, photos: Sequence[LabelledPhoto]) -> list[Scene]:
    rng, scenes, found = Random(0), list[Scene](), 0
    for photo in (progress := tqdm(photos, "real photos", mininterval=5)):
        image = load_image(photo.path)
        cards, unknown = located(recogniser, photo, image)
        if (stretch := _stretch(cards)) != 1:
            image = cv2.resize(
                image, None, fx=max(1, 1 / stretch), fy=max(1, stretch), interpolation=cv2.INTER_CUBIC
            )
            cards, unknown = located(recogniser, photo, image)
        faces = sum(card.name != BACK for card in cards)
        scenes += views(image, cards, unknown, rng, min(6, 2 + faces // 2))
        found += faces
        progress.set_postfix(cards=found, refresh=False)
    return scenes
