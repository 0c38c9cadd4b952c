"""Draws cards' outlines and names on a picture, with OpenCV."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from vision.geometry import Array
from vision.pixels import Pixels

SURE = (70, 150, 20)
UNSURE = (0, 120, 240)
_INK = (255, 255, 255)
_FONT = cv2.FONT_HERSHEY_SIMPLEX
#: In card widths. A label must fit the strip of a card that shows in a fan.
_LINE, _LETTERS = 0.02, 0.14
_SMALLEST_LETTERS = 10
#: Where a label sits, along the short and the long edge from its card's best corner: clear of the index.
_ACROSS, _DOWN = 0.2, 0.32


class Label(NamedTuple):
    card: str
    sure: bool
    #: In pixels of the picture.
    quad: Array
    #: The corner of `quad` by which the name is written.
    anchor: int


def plot(picture: Pixels, cards: Sequence[Label]) -> Pixels:
    """A copy of the picture, with the cards outlined and named."""
    drawn = picture.copy()
    if not cards:
        return drawn
    width = float(np.median([np.linalg.norm(card.quad[1] - card.quad[0]) for card in cards]))
    line = max(1, round(width * _LINE))
    for card in cards:
        outline = [card.quad.round().astype(np.int32)]
        cv2.polylines(drawn, outline, True, SURE if card.sure else UNSURE, line, cv2.LINE_AA)

    # After all the outlines, so that none crosses a name.
    size = cv2.getFontScaleFromHeight(_FONT, max(_SMALLEST_LETTERS, round(width * _LETTERS)), line)
    for card in cards:
        text = card.card if card.sure else f"{card.card}?"
        box = np.add(cv2.getTextSize(text, _FONT, size, line)[0], 4 * line)
        corner, across, down = card.quad[[card.anchor, card.anchor ^ 1, card.anchor ^ 3]]
        centre = corner + _ACROSS * (across - corner) + _DOWN * (down - corner)
        left, top = (centre - box / 2).clip(0, np.maximum(0, drawn.shape[1::-1] - box)).astype(int).tolist()
        right, bottom = left + int(box[0]), top + int(box[1])
        cv2.rectangle(drawn, (left, top), (right, bottom), SURE if card.sure else UNSURE, cv2.FILLED)
        cv2.putText(drawn, text, (left + 2 * line, bottom - 2 * line), _FONT, size, _INK, line, cv2.LINE_AA)
    return drawn
