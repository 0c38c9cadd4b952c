"""Small drawing tools for card faces. Images are BGR; art is kept on white and printed like ink."""

from __future__ import annotations

import colorsys
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

import cv2
import numpy as np

from vision.geometry import Array

Colour = tuple[int, int, int]
WIDTH, HEIGHT = 176, 272
WHITE: Colour = (255, 255, 255)
#: The name of a face that the reader cannot know untaught.
UNNAMED = "?"


@dataclass(frozen=True)
class Face:
    name: str
    image: Array
    #: Whether each corner, clockwise from the top left, carries an index.
    marks: tuple[bool, ...] = (False, False, False, False)
    #: What the index says, where that is not the number in the name.
    sign: str = ""


def marked_corners(count: int) -> tuple[bool, ...]:
    return (count > 0, count == 4, count > 0, count == 4)


def blank(colour: Colour = WHITE, width: int = WIDTH, height: int = HEIGHT) -> Array:
    return cv2.rectangle(np.empty((height, width, 3), np.uint8), (0, 0), (width, height), colour, -1)


def hsv(hue: float, saturation: float, value: float) -> Colour:
    red, green, blue = colorsys.hsv_to_rgb(hue % 1, saturation, value)
    return int(blue * 255), int(green * 255), int(red * 255)


def any_colour(rng: Random) -> Colour:
    return hsv(rng.random(), rng.random(), rng.uniform(0.05, 1))


def vivid(rng: Random) -> Colour:
    return hsv(rng.random(), rng.uniform(0.55, 1), rng.uniform(0.45, 1))


def resized(image: Array, width: float, height: float) -> Array:
    size = (max(1, round(width)), max(1, round(height)))
    shrinking = size[0] < 0.6 * image.shape[1]
    return cv2.resize(image, size, interpolation=cv2.INTER_AREA if shrinking else cv2.INTER_LINEAR)


def fitted(image: Array, width: float, height: float) -> Array:
    """As large as fits in the box, in proportion."""
    scale = min(width / image.shape[1], height / image.shape[0])
    return resized(image, image.shape[1] * scale, image.shape[0] * scale)


def _overlap(canvas: Array, piece: Array, x: float, y: float) -> tuple[Array, Array]:
    """The parts of the canvas and of a piece centred at (x, y) that cover each other."""
    left, top = round(x - piece.shape[1] / 2), round(y - piece.shape[0] / 2)
    piece = piece[max(0, -top) :, max(0, -left) :]
    under = canvas[max(0, top) :, max(0, left) :][: piece.shape[0], : piece.shape[1]]
    return under, piece[: under.shape[0], : under.shape[1]]


def print_art(canvas: Array, art: Array, x: float, y: float) -> None:
    under, art = _overlap(canvas, art, x, y)
    np.minimum(under, art, out=under)


def stencil(canvas: Array, mask: Array, x: float, y: float, colour: Colour) -> None:
    under, mask = _overlap(canvas, mask, x, y)
    if mask.size:
        alpha = mask.astype(np.float32) / 255
        under[:] = cv2.blendLinear(blank(colour, mask.shape[1], mask.shape[0]), under, alpha, 1 - alpha)


def stencil_corners(canvas: Array, mask: Array, x: float, y: float, colour: Colour, count: int) -> None:
    """Print a mark at the top left and upside down opposite it; with a count of 4, in the other two too."""
    height, width = canvas.shape[:2]
    for across in {0: (), 2: (x,), 4: (x, width - x)}[count]:
        stencil(canvas, mask, across, y, colour)
        stencil(canvas, mask[::-1, ::-1], width - across, height - y, colour)


def polygon(
    canvas: Array, points: Sequence[Sequence[float]] | Array, fill: Colour, edge: Colour | None = None
) -> None:
    outline = [np.round(np.asarray(points) * 8).astype(np.int32)]
    cv2.fillPoly(canvas, outline, fill, cv2.LINE_AA, 3)
    if edge is not None:
        cv2.polylines(canvas, outline, True, edge, 1, cv2.LINE_AA, 3)


def oval(
    canvas: Array, x: float, y: float, wide: float, tall: float, fill: Colour, edge: Colour | None = None
) -> None:
    polygon(canvas, star(x, y, wide, 16, 1, tall / wide), fill, edge)


def star(x: float, y: float, radius: float, rays: int, notch: float, stretch: float = 1) -> Array:
    angles = np.arange(2 * rays) * np.pi / rays
    reach = radius * np.tile([1, notch], rays)
    return np.column_stack([x + reach * np.sin(angles), y - reach * stretch * np.cos(angles)])


def rounded_mask(width: int, height: int, radius: int, inset: int = 0) -> Array:
    mask = np.zeros((height, width), np.uint8)
    near, right, bottom = inset + radius, width - 1 - inset - radius, height - 1 - inset - radius
    cv2.rectangle(mask, (near, inset), (right, bottom + radius), 255, -1)
    cv2.rectangle(mask, (inset, near), (right + radius, bottom), 255, -1)
    for centre in ((near, near), (right, near), (near, bottom), (right, bottom)):
        cv2.circle(mask, centre, radius, 255, -1, cv2.LINE_AA)
    return mask


def recoloured(image: Array, hue: float, saturation: float, gamma: float = 1) -> Array:
    """Turn the hue by a share of the circle, scale the saturation, and bend the brightness."""
    levels = np.arange(256)
    table = np.dstack([(levels + hue * 180) % 180, levels * saturation, 255 * (levels / 255) ** gamma])
    changed = cv2.LUT(cv2.cvtColor(image, cv2.COLOR_BGR2HSV), table.clip(0, 255).astype(np.uint8))
    return cv2.cvtColor(changed, cv2.COLOR_HSV2BGR)


def doodle(canvas: Array, rng: Random, x: float, y: float, radius: float, shapes: int) -> None:
    """A made-up picture of overlapping shapes."""
    for _ in range(shapes):
        cx, cy = x + rng.uniform(-0.6, 0.6) * radius, y + rng.uniform(-0.9, 0.9) * radius
        size = radius * rng.uniform(0.15, 0.55)
        points = star(cx, cy, size, rng.choice((2, 3, 5, 8, 16)), rng.choice((0.5, 1)), rng.uniform(0.6, 1.6))
        polygon(canvas, points, vivid(rng), rng.choice((None, (20, 20, 20))))
