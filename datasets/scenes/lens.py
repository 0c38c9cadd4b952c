"""What light and a camera do to a scene."""

from __future__ import annotations

import math
from random import Random

import cv2
import numpy as np

from vision.geometry import Array

#: In pixels, the narrowest and the widest that a card is in a picture taken from afar.
_FAR_WIDTHS = (36, 110)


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


def _toned(image: Array, rng: Random) -> Array:
    """Another exposure, contrast and colour of light."""
    warmth = rng.choice((rng.gauss(0, 0.06), rng.gauss(0, 0.06), rng.uniform(-0.15, 0.32)))
    exposure = rng.choice((rng.uniform(0.9, 1.25), rng.uniform(0.9, 1.2), rng.uniform(0.4, 1)))
    gains = exposure * np.array([1 - warmth, 1 + rng.gauss(0, 0.03), 1 + warmth / 2])
    levels = (np.arange(256)[:, None] / 255) ** (2 ** rng.uniform(-0.45, 0.55))
    veil = rng.choice((0, 0, rng.uniform(0, 0.16)))
    return cv2.LUT(image, (255 * (veil + (1 - veil) * levels) * gains).clip(0, 255).astype(np.uint8)[None])


def retouched(image: Array, rng: Random) -> Array:
    """A quick change of light, colour and sharpness, so that a scene looks new each time it is shown."""
    saturation = 1 + 0.7 * rng.uniform(-1, 0.85) ** 3
    mixing = saturation * np.eye(3) + (1 - saturation) / 3
    shift = np.diag([rng.gauss(0, 0.05) for _ in range(3)])
    image = cv2.transform(image, (np.eye(3) + shift - np.roll(shift, 1, axis=1)) @ mixing)
    if abs(softer := rng.uniform(-1, 1) ** 3) > 0.2:
        image = cv2.addWeighted(image, 1 - softer, cv2.blur(image, (3, 3)), softer, 0)
    gains = rng.uniform(200, 285) * np.array([1 + rng.gauss(0, 0.04) for _ in range(3)])
    levels = (np.arange(256)[:, None] / 255) ** (2 ** rng.uniform(-0.4, 0.4))
    return cv2.LUT(image, (levels * gains).clip(0, 255).astype(np.uint8)[None])


def smeared(card: Array, rng: Random) -> Array:
    """An upright card that was seen at a slant. Most face the camera, and are blurred lengthwise."""
    across, along = rng.uniform(0.3, 0.8), rng.uniform(0.9, 2.0)
    if rng.random() < 0.2:
        across, along = along, across
    return cv2.GaussianBlur(card, (0, 0), sigmaX=across, sigmaY=along)


def from_afar(image: Array, rng: Random, card_width: float, squash: float = 1) -> Array:
    """As a webcam or the far side of a table gives it, enlarged again: soft, noisy and compressed.

    The camera's slant leaves `squash` of the picture's height, so flattening stretches its faults one way.
    """
    narrowest = _FAR_WIDTHS[0] / squash**0.25
    scale = min(1, math.exp(rng.uniform(math.log(narrowest), math.log(_FAR_WIDTHS[1]))) / card_width)
    size = (round(image.shape[1] * scale), round(image.shape[0] * scale * squash))
    small = cv2.resize(image, size, interpolation=cv2.INTER_AREA)
    small = _grainy(cv2.GaussianBlur(small, (0, 0), rng.uniform(0.3, 0.95)), rng, rng.uniform(0, 0.07))
    if rng.random() < 0.3:
        small = cv2.addWeighted(small, 1.8, cv2.blur(small, (3, 3)), -0.8, 0)
    jpeg = cv2.imencode(".jpg", small, [cv2.IMWRITE_JPEG_QUALITY, rng.randint(60, 94)])[1]
    return cv2.resize(np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR)), image.shape[1::-1])


def _grainy(image: Array, rng: Random, amount: float) -> Array:
    grain = np.frombuffer(rng.randbytes(image.size), np.uint8).reshape(image.shape)
    return cv2.addWeighted(image, 1, grain, amount, -127.5 * amount)


def photographed(image: Array, rng: Random, sharp: bool = False) -> Array:
    """With `sharp`, only the light changes."""
    image = cv2.multiply(
        image, _field(rng, (image.shape[1], image.shape[0]), rng.uniform(0.05, 0.4)), scale=1 / 128
    )
    if rng.random() < 0.2:
        image = _glare(image, rng)
    image = _toned(image, rng)
    if sharp:
        return image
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
