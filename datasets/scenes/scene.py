"""A picture with its cards labelled: what every network learns from."""

from __future__ import annotations

from dataclasses import dataclass, field

import cv2
import numpy as np

from datasets.scenes.canvas import Placed
from vision.geometry import Array

#: The width and height of a training scene.
SIDE = 512


@dataclass(frozen=True)
class Scene:
    jpeg: bytes
    cards: list[Placed]
    #: Boxes in pixels where a real photo may hold corners that are not in `cards`.
    unknown: Array = field(default_factory=lambda: np.zeros((0, 4)))
    #: A real photo's labels can lack a card even outside those boxes.
    real: bool = False

    def pixels(self) -> Array:
        return np.asarray(cv2.imdecode(np.frombuffer(self.jpeg, np.uint8), cv2.IMREAD_COLOR))


def jpeg_of(image: Array, quality: int) -> bytes:
    return cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()
