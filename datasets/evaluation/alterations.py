"""Real photos made harder in one way at a time, to see what each hardship costs."""

from __future__ import annotations

from collections.abc import Callable

import cv2
import numpy as np

from datasets.scenes.scene import jpeg_of
from vision.geometry import Array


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


def at_webcam_distance(image: Array, scale: float, room: Array) -> bytes:
    """The photo shrunk by `scale` before a room, in a soft, dim and noisy JPEG of 1280x720."""
    scale = min(scale, 1280 / image.shape[1], 720 / image.shape[0])
    small = cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    frame, (top, left) = cv2.resize(room, (1280, 720)), ((720, 1280) - np.array(small.shape[:2])) // 2
    frame[top : top + small.shape[0], left : left + small.shape[1]] = small
    noisy = cv2.GaussianBlur(frame, (0, 0), 0.7) * 0.8 + np.random.default_rng(0).normal(0, 4, frame.shape)
    return jpeg_of(noisy.clip(0, 255).astype(np.uint8), 75)


ALTERATIONS: dict[str, Callable[[Array], Array]] = {
    "mirrored": lambda image: cv2.flip(image, 1),
    "dim and warm": dim_and_warm,
    "with glare": glaring,
    "tilted by 45 degrees": tilted,
}
