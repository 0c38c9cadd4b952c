"""Things on a table that have corners and print, and are not cards. Each is drawn flat, as BGRA."""

from __future__ import annotations

from collections.abc import Callable
from random import Random

import cv2
import numpy as np

from datasets.art.lettering import fonts, lettering
from datasets.art.paint import Colour, any_colour, blank, hsv, oval, resized, rounded_mask, stencil
from vision.geometry import Array

#: Things are drawn at this many pixels to a card's width.
PIXELS_PER_CARD = 110
_WORDS = ("Total 12", "7 5 10", "mesa", "2 x 1", "NOTAS", "48 93 6", "Ana", "-10", "25", "$ 50", "MENU")
_LEGENDS = (*"1234567890QWERTYUIOPASDFGHJKLZXCVBNM$+", "10", "12", "25", "Ctrl", "OK")
_DOTS = ((), (4,), (0, 8), (0, 4, 8), (0, 2, 6, 8), (0, 2, 4, 6, 8), (0, 2, 3, 5, 6, 8))


def _plastic(rng: Random) -> Colour:
    return rng.choice((any_colour(rng), _paper(rng), _paper(rng), hsv(0.6, 0.1, rng.uniform(0.05, 0.3))))


def _paper(rng: Random) -> Colour:
    return hsv(rng.uniform(0.05, 0.7), rng.uniform(0, 0.12), rng.uniform(0.75, 1))


def _ink_on(colour: Colour) -> Colour:
    return (30, 30, 30) if sum(colour) > 380 else (235, 235, 235)


def _cut(image: Array, radius: float) -> Array:
    height, width = image.shape[:2]
    return np.dstack([image, rounded_mask(width, height, int(min(radius, width / 2 - 1, height / 2 - 1)))])


def _keys(rng: Random) -> Array:
    """A keyboard, a remote control, a keypad, a calendar or a row of tiles."""
    columns, rows = rng.choice(
        ((rng.randint(6, 11), rng.randint(1, 5)), (rng.randint(3, 4), rng.randint(4, 9)))
    )
    wide = rng.randint(18, 70)
    tall, gap, rim = round(wide * rng.choice((1, 1, 0.7, 1.3))), rng.randint(2, wide // 4), rng.randint(3, 24)
    body, cap, font = _plastic(rng), _plastic(rng), rng.choice(fonts())[0]
    image = blank(body, columns * wide + 2 * rim, rows * tall + 2 * rim)
    key = rounded_mask(wide - gap, tall - gap, rng.randint(1, (min(wide, tall) - gap) // 3))
    aside, size = rng.choice((0, 0.17)), tall * rng.uniform(0.2, 0.45)
    for row, column in np.ndindex(rows, columns):
        x, y = rim + (column + 0.5) * wide, rim + (row + 0.5) * tall
        stencil(image, key, x, y, cap if rng.random() < 0.9 else any_colour(rng))
        legend = lettering(rng.choice(_LEGENDS), font, size, 0.6 * wide)
        stencil(image, legend, x - aside * wide, y - aside * tall, _ink_on(cap))
    return _cut(image, rng.uniform(2, 30))


def _dice(rng: Random) -> Array:
    """A die, with or without a second face in shade, or a domino."""
    side, colour = rng.randint(28, 110), _plastic(rng)
    faces = [blank(colour, side, side) for _ in range(rng.randint(1, 2))]
    for face in faces:
        for dot in rng.choice(_DOTS):
            x, y = (side * (0.25 + 0.25 * place) for place in divmod(dot, 3))
            oval(face, x, y, side / 11, side / 11, _ink_on(colour))
    if len(faces) == 2 and rng.random() < 0.6:
        faces[1] = cv2.convertScaleAbs(resized(faces[1], side, side * rng.uniform(0.3, 0.7)), alpha=0.7)
    return _cut(np.vstack(faces), side * rng.uniform(0.08, 0.25))


def _sheet(rng: Random) -> Array:
    """A score sheet, a receipt, a napkin or a label."""
    width, height = rng.randint(60, 420), rng.randint(60, 420)
    image, font = blank(_paper(rng), width, height), rng.choice(fonts())[0]
    pitch, ink = rng.randint(14, 44), rng.choice(((30, 30, 30), any_colour(rng)))
    if rng.random() < 0.4:
        image[pitch::pitch] = image[:, :: pitch * rng.randint(1, 6)] = (200, 170, 150)
    for y in range(pitch, height, pitch)[: rng.randint(0, 9)]:
        for x in range(rng.randint(20, 50), width, 110)[: rng.randint(1, 3)]:
            stencil(image, lettering(rng.choice(_WORDS), font, 0.55 * pitch, 90), x, y, ink)
    return _cut(image, 0)


def any_thing(rng: Random, artwork: Callable[[Random], Array]) -> Array:
    """`artwork` gives the picture for a screen, a book's cover, a coaster or a cloth."""
    kind = rng.choice(("keys", "keys", "dice", "sheet", "phone", "cover", "coaster"))
    if draw := {"keys": _keys, "dice": _dice, "sheet": _sheet}.get(kind):
        return draw(rng)
    width = rng.randint(110, 300)
    height = round(
        width * {"phone": rng.uniform(1.95, 2.3), "cover": rng.uniform(1, 1.6), "coaster": 1}[kind]
    )
    image, rim = blank(_plastic(rng), width, height), rng.randint(1, 10)
    if kind == "phone" and rng.random() < 0.6:
        image[rim:-rim, rim:-rim] = rng.randint(5, 50)
    else:
        image[rim:-rim, rim:-rim] = resized(artwork(rng), width - 2 * rim, height - 2 * rim)
        title = lettering(rng.choice(_WORDS), rng.choice(fonts())[0], rng.uniform(12, 40), 0.8 * width)
        stencil(image, title, width / 2, height * rng.uniform(0.15, 0.85), _plastic(rng))
    return _cut(image, width * {"phone": 0.13, "cover": 0, "coaster": rng.choice((0.12, 0.5))}[kind])
