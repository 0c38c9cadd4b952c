"""A taught card as it might turn up in play: any way round, half covered, in other light."""

from __future__ import annotations

import math
from random import Random

import numpy as np

from vision import pixels
from vision.geometry import CROP_SIZE, CROP_TO_CARD, OUTLINE, Array, corner_frames, misjudged

_TRANSPARENT = (0, 0, 0, 0)


def visible_corners(lesson: Array) -> list[int]:
    places = (np.s_[8:28, 8:28], np.s_[8:28, -28:-8], np.s_[-28:-8, -28:-8], np.s_[-28:-8, 8:28])
    return [k for k, place in enumerate(places) if lesson.shape[2] == 3 or lesson[place][..., 3].mean() > 127]


def _paste(crop: Array, lesson: Array, to_lesson: Array) -> None:
    warped = pixels.warp(lesson, to_lesson, CROP_SIZE, _TRANSPARENT)
    np.copyto(crop.view(np.uint32), warped.view(np.uint32), where=warped[..., 3:] > 250)


def _pose(x: float, y: float, turn: float) -> Array:
    cos, sin = math.cos(turn), math.sin(turn)
    return np.asarray(np.linalg.inv(np.array([[cos, -sin, x], [sin, cos, y], [0, 0, 1]])))


def _relit(crop: Array, rng: Random) -> Array:
    warmth, exposure, veil = rng.gauss(0, 0.12), rng.uniform(0.6, 1.15), rng.uniform(0, 0.12)
    levels = (np.arange(256) / 255) ** (2 ** rng.uniform(-0.5, 0.5)) * (1 - veil) + veil
    gains = exposure * np.array([1 - warmth, 1 + rng.gauss(0, 0.03), 1 + warmth / 2])
    white = max(0.45, float(crop[::16, ::16, :3].max()) / 255)
    tables = (255 * np.outer(gains, levels) / white).clip(0, 255).astype(np.uint8)
    lit = np.dstack([table.take(crop[..., channel]) for channel, table in enumerate(tables)])
    return pixels.blur(lit, rng.uniform(0.6, 1.6)) if rng.random() < 0.35 else lit


def rehearsals(lesson: Array, count: int) -> list[Array]:
    """Crops at each visible corner of a lesson in turn. They depend on nothing but the lesson."""
    rng, corners = Random(0), visible_corners(lesson) or range(4)
    frames = corner_frames(OUTLINE / OUTLINE[2] * lesson.shape[1::-1] - 0.5)
    if lesson.shape[2] == 3:
        lesson = np.dstack([lesson, np.full(lesson.shape[:2], 255, np.uint8)])
    # What lies on it stands for another card of the deck: the same paper, with the colours changed round.
    other = np.ascontiguousarray(lesson[..., [1, 2, 0, 3]])
    other[..., 3] = 255
    was_covered, crops = lesson[..., 3].mean() < 230, []
    for k in range(count):
        corner = corners[k % len(corners)]
        crop = np.empty((*CROP_SIZE[::-1], 4), np.uint8)
        table = [rng.randint(0, 220) for _ in range(4)]
        crop.view(np.uint32).fill(np.array(table, np.uint8).view(np.uint32)[0])
        view = misjudged(np.eye(3), rng, rng.choice((0.5, 1))) @ CROP_TO_CARD
        way = rng.random()
        if (
            was_covered and k // len(corners) % 3
        ):  # Mostly, a card shows through the gap and no more is covered.
            way, beside = 1, _pose(rng.uniform(0.2, 0.6), rng.gauss(0, 0.1), rng.gauss(0, 0.1))
            _paste(crop, other, frames[corner ^ 2] @ beside @ view)
        _paste(crop, lesson, frames[corner] @ view)
        if way < 0.55:  # A row or a fan.
            turn = rng.gauss(0, rng.choice((0.04, 0.25)))
            cover = _pose(rng.uniform(0.3, 0.95), rng.gauss(0, 0.1), turn)
            _paste(crop, other, frames[corner ^ 2] @ cover @ view)
        elif way < 0.7:  # A column.
            cover = _pose(rng.gauss(0, 0.08), rng.uniform(0.45, 1.2), rng.gauss(0, 0.1))
            _paste(crop, other, frames[corner ^ 2] @ cover @ view)
        crops.append(_relit(crop, rng))
    return crops
