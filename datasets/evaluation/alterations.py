"""Real photos made harder in one way at a time, to see what each hardship costs."""

from __future__ import annotations

from collections.abc import Callable

import cv2
import numpy as np

from vision.geometry import Array, shrunk


def dim_and_warm(image: Array) -> Array:
    noise = np.random.default_rng(0).standard_normal(image.shape, np.float32) * 3
    return np.asarray((image * np.array([0.14, 0.24, 0.33], np.float32) + noise).clip(0, 255), np.uint8)


def tilted(image: Array) -> Array:
    """As from a camera 45 degrees off the vertical, one and a half pictures away."""
    height, width = image.shape[:2]
    lean = np.array([[1, 0, 0], [0, 0.5**0.5, 0], [0, -(0.5**0.5) / (1.5 * max(height, width)), 1]])
    centre = np.array([[1, 0, width / 2], [0, 1, height / 2], [0, 0, 1]])
    view = centre @ np.diag([0.8, 0.8, 1]) @ lean @ np.linalg.inv(centre)
    return cv2.warpPerspective(image, view, (width, height), borderValue=cv2.mean(image))


def glaring(image: Array) -> Array:
    y, x = np.ogrid[-1 : 1 : image.shape[0] * 1j, -1 : 1 : image.shape[1] * 1j]
    veil = (0.75 * np.exp(-(x**2 + y**2) / 0.2)).astype(np.float32)[..., None]
    return np.asarray(image + (255 - image) * veil, np.uint8)


def far_away(image: Array) -> Array:
    """In a third of the width of a 1920x1080 frame."""
    scale = 640 / max(image.shape)
    small = shrunk(image, (round(image.shape[1] * scale), round(image.shape[0] * scale)))
    below, beside = 880 - small.shape[0], 1520 - small.shape[1]
    return cv2.copyMakeBorder(small, 200, below, 400, beside, cv2.BORDER_CONSTANT, value=cv2.mean(small))


ALTERATIONS: dict[str, Callable[[Array], Array]] = {
    "mirrored": lambda image: cv2.flip(image, 1),
    "dim and warm": dim_and_warm,
    "with glare": glaring,
    "tilted by 45 degrees": tilted,
    "small in the frame": far_away,
}
