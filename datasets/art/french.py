"""French-suited decks, which stand for the printed decks of other games."""

from __future__ import annotations

from pathlib import Path
from random import Random

import cv2

from datasets.art.paint import (
    HEIGHT,
    UNNAMED,
    WIDTH,
    Face,
    blank,
    marked_corners,
    print_art,
    recoloured,
    resized,
)
from datasets.art.scans import on_white
from datasets.sources import load_image
from vision.geometry import Array
from vision.names import MONEY

_COLUMNS, _ROWS = 13, 5
#: Pixels trimmed from each side of a cell, where the sheet draws the card's outline.
_OUTLINE = 5


class FrenchSheet:
    """One picture of a whole deck: a row for each suit from ace to king, then two jokers and the back."""

    def __init__(self, path: Path) -> None:
        sheet = resized(load_image(path), _COLUMNS * WIDTH, _ROWS * HEIGHT)
        cells = sheet.reshape(_ROWS, HEIGHT, _COLUMNS, WIDTH, 3).swapaxes(1, 2).reshape(-1, HEIGHT, WIDTH, 3)
        trimmed = cells[:, _OUTLINE:-_OUTLINE, _OUTLINE:-_OUTLINE]
        self.cards: list[Array] = [on_white(card) for card in trimmed[:52]]
        self.back = resized(trimmed[54], WIDTH, HEIGHT)


class FrenchDesign:
    """One printing of a sheet, with its own margin and colouring."""

    def __init__(self, sheet: FrenchSheet, rng: Random) -> None:
        self._sheet, self._rng, self._margin = sheet, rng, rng.uniform(3, 13)
        self._colouring = (
            rng.choice((0, 0, rng.random())),
            rng.uniform(0.7, 1.3),
            2 ** rng.uniform(-0.5, 0.5),
        )

    def faces(self, count: int) -> list[Face]:
        return [self._face(card) for card in self._rng.sample(range(52), count)]

    def _face(self, card: int) -> Face:
        image, rank = blank(), card % _COLUMNS + 1
        art = resized(self._sheet.cards[card], WIDTH - 2 * self._margin, HEIGHT - 2 * self._margin)
        print_art(image, cv2.GaussianBlur(art, (0, 0), 0.4), WIDTH / 2, HEIGHT / 2)
        # Aces and court cards are lettered differently in each country, so their sign is not known.
        sign = str(rank) if 2 <= rank <= 10 else ""
        name = sign if sign in MONEY else UNNAMED
        return Face(name, recoloured(image, *self._colouring), marked_corners(2), sign)
