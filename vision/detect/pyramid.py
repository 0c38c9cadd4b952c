"""Sharp crops of cards of any size from one picture."""

from __future__ import annotations

import cv2
import numpy as np

from vision.geometry import CROP_SCALE, OUTLINE, Array, card_width, corner_frames, cut
from vision.pixels import halved

#: Bilinear sampling starts to alias when it shrinks by more than this.
_MOST_SHRINKING = 1.55


class Pyramid:
    """A picture at each half size, so that a crop of any card is sharp without aliasing."""

    def __init__(self, image: Array, zoom: float = 1) -> None:
        """`zoom` is the size of `image` over that of the picture that frames are measured in."""
        self._levels, self._zoom = [image], zoom

    def view(self, frame: Array) -> tuple[Array, Array]:
        """The level in which the card is nearest the crop's size, and the frame there."""
        level, zoom = 0, self._zoom
        while (
            card_width(frame) * zoom >= _MOST_SHRINKING * CROP_SCALE
            and min(self._levels[level].shape[:2]) > 1
        ):
            level, zoom = level + 1, zoom / 2
            if level == len(self._levels):
                self._levels.append(halved(self._levels[-1]))
        return self._levels[level], frame * zoom + np.array([0, 0, (zoom - 1) / 2])

    def crop(self, frame: Array) -> Array:
        return cut(*self.view(frame))

    def flat(self, quad: Array, size: tuple[int, int]) -> Array:
        """Exactly the card, at this size."""
        frame = corner_frames(quad)[0]
        image, scaled = self.view(frame)
        outline = (quad - frame[:, 2]) * card_width(scaled) / card_width(frame) + scaled[:, 2]
        double = (2 * size[0], 2 * size[1])
        view = cv2.getPerspectiveTransform(
            outline.astype(np.float32), (OUTLINE / OUTLINE[2] * double - 0.5).astype(np.float32)
        )
        return halved(cv2.warpPerspective(image, view, double, borderMode=cv2.BORDER_REPLICATE))
