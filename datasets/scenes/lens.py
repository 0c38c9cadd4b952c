"""What light and a camera do to a scene."""

from __future__ import annotations

from random import Random

import cv2
import numpy as np

from vision.geometry import Array, shrunk


def _field(rng: Random, size: tuple[int, int], strength: float) -> Array:
    """Uneven light, in 128ths, sometimes with the edge of a shadow across it."""
    coarse = np.array(
        [[1 + rng.uniform(-strength, strength / 2) for _ in range(3)] for _ in range(3)], np.float32
    )
    light = cv2.resize(coarse, (64, 64), interpolation=cv2.INTER_CUBIC)
    if rng.random() < 0.3:
        shade = np.ones((64, 64), np.float32)
        outline = np.array([(rng.randint(-20, 84), rng.randint(-20, 84)) for _ in range(4)], np.int32)
        cv2.fillPoly(shade, [outline], rng.uniform(0.4, 0.85))
        light = light * cv2.GaussianBlur(shade, (0, 0), rng.uniform(0.5, 3))
    return cv2.cvtColor(cv2.resize((light * 128).clip(0, 255).astype(np.uint8), size), cv2.COLOR_GRAY2BGR)


def _glare(image: Array, rng: Random) -> Array:
    spot = np.zeros((64, 64), np.uint8)
    centre, axes = (rng.randint(8, 56), rng.randint(8, 56)), (rng.randint(3, 20), rng.randint(2, 10))
    cv2.ellipse(spot, centre, axes, rng.uniform(0, 180), 0, 360, rng.randint(80, 210), -1)
    veil = cv2.resize(cv2.GaussianBlur(spot, (0, 0), rng.uniform(1.5, 5)), image.shape[1::-1])
    return cv2.add(image, cv2.multiply(255 - image, cv2.cvtColor(veil, cv2.COLOR_GRAY2BGR), scale=1 / 255))


def toned(image: Array, rng: Random, strength: float = 1) -> Array:
    """Another exposure, contrast and colour of light."""
    warmth = rng.choice((rng.gauss(0, 0.06), rng.gauss(0, 0.06), rng.uniform(-0.15, 0.32))) * strength
    exposure = rng.choice((rng.uniform(0.9, 1.25), rng.uniform(0.9, 1.2), rng.uniform(0.4, 1))) ** strength
    gains = exposure * np.array([1 - warmth, 1 + rng.gauss(0, 0.03) * strength, 1 + warmth / 2])
    levels = (np.arange(256)[:, None] / 255) ** (2 ** (rng.uniform(-0.45, 0.55) * strength))
    veil = rng.choice((0, 0, rng.uniform(0, 0.16))) * strength
    return cv2.LUT(image, (255 * (veil + (1 - veil) * levels) * gains).clip(0, 255).astype(np.uint8)[None])


def through_webcam(image: Array, rng: Random, scale: float) -> Array:
    """Smaller, soft, noisy and compressed, as cards are at a metre from a laptop."""
    small = shrunk(image, (round(image.shape[1] * scale), round(image.shape[0] * scale)))
    soft = _grainy(cv2.GaussianBlur(small, (0, 0), rng.uniform(0.3, 0.9)), rng, rng.uniform(0, 0.07))
    jpeg = cv2.imencode(".jpg", soft, [cv2.IMWRITE_JPEG_QUALITY, rng.randint(60, 92)])[1]
    return np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR))


def _grainy(image: Array, rng: Random, amount: float) -> Array:
    grain = np.frombuffer(rng.randbytes(image.size), np.uint8).reshape(image.shape)
    return cv2.addWeighted(image, 1, grain, amount, -127.5 * amount)


def photographed(image: Array, rng: Random) -> Array:
    image = cv2.multiply(
        image, _field(rng, (image.shape[1], image.shape[0]), rng.uniform(0.05, 0.4)), scale=1 / 128
    )
    if rng.random() < 0.2:
        image = _glare(image, rng)
    image = toned(image, rng)
    softness = rng.random()
    if softness < 0.3:
        image = cv2.GaussianBlur(image, (0, 0), rng.triangular(0.4, 2.2, 0.5))
    elif softness < 0.36:
        streak = np.zeros((5, 5), np.float32)
        x, y = rng.choice(((0, rng.randint(0, 4)), (rng.randint(0, 4), 0)))
        cv2.line(streak, (x, y), (4 - x, 4 - y), 1)
        image = cv2.filter2D(image, -1, streak / streak.sum())
    elif softness < 0.7:
        image = cv2.addWeighted(image, 1.7, cv2.blur(image, (3, 3)), -0.7, 0)
    return _grainy(image, rng, rng.triangular(0, 0.09, 0.02)) if rng.random() < 0.6 else image
