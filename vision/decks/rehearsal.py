"""A taught card as it might turn up in play: any way round, half covered, in other light."""

from __future__ import annotations

import math
from collections.abc import Sequence
from random import Random

import cv2
import numpy as np

from vision.geometry import CROP_SIZE, CROP_TO_CARD, OUTLINE, Array, corner_frames, misjudged

_ACROSS, _DOWN = np.meshgrid(np.linspace(-1, 1, 4), np.linspace(-1, 1, 6))


def visible_corners(lesson: Array) -> list[int]:
    places = (np.s_[8:28, 8:28], np.s_[8:28, -28:-8], np.s_[-28:-8, -28:-8], np.s_[-28:-8, 8:28])
    return [k for k, place in enumerate(places) if lesson.shape[2] == 3 or lesson[place][..., 3].mean() > 127]


def frame_of(lesson: Array, corner: int) -> Array:
    return np.asarray(corner_frames(OUTLINE / OUTLINE[2] * lesson.shape[1::-1] - 0.5)[corner])


def _paste(crop: Array, lesson: Array, to_lesson: Array) -> None:
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    warped = cv2.warpAffine(lesson, to_lesson, CROP_SIZE, flags=flags)
    cv2.copyTo(cv2.cvtColor(warped, cv2.COLOR_BGRA2BGR), cv2.extractChannel(warped, 3) // 250, crop)


def _pose(x: float, y: float, turn: float) -> Array:
    cos, sin = math.cos(turn), math.sin(turn)
    return np.asarray(np.linalg.inv(np.array([[cos, -sin, x], [sin, cos, y], [0, 0, 1]])))


def _relit(crop: Array, rng: Random) -> Array:
    warmth, exposure, veil = rng.gauss(0, 0.14), rng.uniform(0.55, 1.25), rng.uniform(0, 0.12)
    levels = (np.arange(256)[:, None] / 255) ** (2 ** rng.uniform(-0.6, 0.6)) * (1 - veil) + veil
    gains = exposure * np.array([1 - warmth, 1 + rng.gauss(0, 0.04), 1 + warmth / 2])
    table = 255 * levels * gains / max(0.45, float(np.percentile(crop[::16, ::16], 95)) / 255)
    light = 128 * (1 + rng.gauss(0, 0.1) * _ACROSS + rng.gauss(0, 0.12) * _DOWN)
    shade = cv2.cvtColor(cv2.resize(light.clip(0, 255).astype(np.uint8), CROP_SIZE), cv2.COLOR_GRAY2BGR)
    crop = cv2.LUT(cv2.multiply(crop, shade, scale=1 / 128), table.clip(0, 255).astype(np.uint8)[None])
    return cv2.GaussianBlur(crop, (0, 0), rng.uniform(0.6, 1.4)) if rng.random() < 0.4 else crop


def rehearsed(lesson: Array, corner: int, others: Sequence[Array], rng: Random) -> Array:
    """A crop at one corner of a BGRA lesson, among `others` of its deck."""
    crop = np.empty((*CROP_SIZE[::-1], 3), np.uint8)
    table = [rng.randint(0, 220)] * 3 if rng.random() < 0.4 else [rng.randint(0, 220) for _ in range(3)]
    cv2.rectangle(crop, (0, 0), CROP_SIZE, table, -1)
    view = misjudged(np.eye(3), rng, rng.choice((0.5, 1, 1.3))) @ CROP_TO_CARD

    def neighbour(x: float, y: float, turn: float) -> None:
        other = rng.choice(others)
        _paste(
            crop,
            other,
            frame_of(other, corner if corner % 2 else rng.choice((0, 2))) @ _pose(x, y, turn) @ view,
        )

    if rng.random() < 0.5:
        neighbour(-rng.uniform(0.3, 0.8), rng.gauss(0, 0.15), rng.gauss(0, 0.15))
    _paste(crop, lesson, frame_of(lesson, corner) @ view)
    way = rng.random()
    if way < 0.55:  # A row or a fan: from one corner the next card leans away, from the other towards.
        turn = rng.choice((0.04, 0.25)) * rng.gauss(0, 1)
        neighbour(rng.uniform(0.33, 0.95), rng.gauss(0, 0.1), turn)
    elif way < 0.7:
        neighbour(rng.gauss(0, 0.08), rng.uniform(0.45, 1.2), rng.gauss(0, 0.1))
    return _relit(crop, rng)
