"""Draw a reading on its picture."""

from __future__ import annotations

from typing import TYPE_CHECKING

import cv2
import numpy as np

if TYPE_CHECKING:
    from vision.photo import Pixels
    from vision.reading import Reading

SURE = (70, 150, 20)
UNSURE = (0, 120, 240)
_INK = (255, 255, 255)
_FONT = cv2.FONT_HERSHEY_SIMPLEX
#: In card widths. A label must fit the strip of a card that shows in a fan.
_LINE, _LETTERS = 0.02, 0.14
_SMALLEST_LETTERS = 10
#: Where a label sits, along the short and the long edge from its card's best corner: clear of the index.
_ACROSS, _DOWN = 0.2, 0.32


def plot(reading: Reading, picture: Pixels) -> Pixels:
    """A copy of the picture, which may be scaled, with the cards outlined and named."""
    drawn = picture.copy()
    scale = np.divide(drawn.shape[1::-1], reading.size)
    quads = [np.array(card.quad) * scale for card in reading.cards]
    if not quads:
        return drawn
    width = float(np.median([np.linalg.norm(quad[1] - quad[0]) for quad in quads]))
    line = max(1, round(width * _LINE))
    for card, quad in zip(reading.cards, quads, strict=True):
        outline = [quad.round().astype(np.int32)]
        cv2.polylines(drawn, outline, True, SURE if card.sure else UNSURE, line, cv2.LINE_AA)

    # After all the outlines, so that none crosses a name.
    size = cv2.getFontScaleFromHeight(_FONT, max(_SMALLEST_LETTERS, round(width * _LETTERS)), line)
    for card, quad in zip(reading.cards, quads, strict=True):
        text = card.card if card.sure else f"{card.card}?"
        box = np.add(cv2.getTextSize(text, _FONT, size, line)[0], 4 * line)
        corner, across, down = quad[[card.anchor, card.anchor ^ 1, card.anchor ^ 3]]
        centre = corner + _ACROSS * (across - corner) + _DOWN * (down - corner)
        left, top = (centre - box / 2).clip(0, np.maximum(0, drawn.shape[1::-1] - box)).astype(int).tolist()
        right, bottom = left + int(box[0]), top + int(box[1])
        cv2.rectangle(drawn, (left, top), (right, bottom), SURE if card.sure else UNSURE, cv2.FILLED)
        cv2.putText(drawn, text, (left + 2 * line, bottom - 2 * line), _FONT, size, _INK, line, cv2.LINE_AA)
    return drawn
