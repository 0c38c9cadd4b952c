"""Reads the card at each corner from a straightened crop."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from vision import names
from vision.detect.corners import Corner
from vision.detect.network import Network
from vision.geometry import CROP_SCALE, OUTLINE, Array, card_width, corner_frames, cut, halved, reader_views

_BATCH = 32


@dataclass(frozen=True)
class Sighting:
    """One corner, and what the reader made of it."""

    corner: Corner
    #: The chance that this is a card at all.
    real: float
    #: The probability of each of the game's names and, last, of a back.
    odds: Array
    #: The chance that the card's index is in this corner.
    marked: float
    #: The reader's inner view of the crop, by which taught cards are known.
    features: Array
    #: Not read, but taken from another corner of the same card.
    borrowed: bool = False


def softmax(logits: Array) -> Array:
    raised = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return np.asarray(raised / raised.sum(axis=-1, keepdims=True))


class Pyramid:
    """A picture at each half size, so that a crop of any card is sharp without aliasing."""

    def __init__(self, image: Array, zoom: float = 1) -> None:
        """`zoom` is the size of `image` over that of the picture that frames are measured in."""
        self._levels, self._zoom = [image], zoom

    def view(self, frame: Array) -> tuple[Array, Array]:
        """The level in which the card is nearest the crop's size, and the frame there."""
        level, zoom = 0, self._zoom
        while card_width(frame) * zoom >= 1.55 * CROP_SCALE and min(self._levels[level].shape[:2]) > 1:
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


class Looks(NamedTuple):
    """The fields of `Sighting`, for many crops."""

    real: Array
    odds: Array
    marked: Array
    features: Array


class Reader:
    def __init__(self, network: Network) -> None:
        self._network = network

    def look(self, crops: Sequence[Array], game: str) -> Looks:
        index, whole = (np.stack(views) for views in zip(*map(reader_views, crops), strict=True))
        batches = [slice(start, start + _BATCH) for start in range(0, len(crops), _BATCH)]
        outputs = np.concatenate([self._network(index=index[batch], whole=whole[batch]) for batch in batches])
        logits = outputs[:, : names.OUTPUTS].astype(np.float64)
        down = softmax(logits[:, [names.FACE_DOWN, names.FACE_UP]])[:, :1]
        return Looks(
            real=1 - softmax(logits[:, names.KIND])[:, names.NOT_A_CARD],
            odds=np.hstack([_NAME_ODDS[game](logits) * (1 - down), down]),
            marked=1 / (1 + np.exp(-logits[:, names.MARKED])),
            features=outputs[:, names.OUTPUTS :],
        )

    def read(self, picture: Pyramid, corners: Sequence[Corner], game: str) -> list[Sighting]:
        if not corners:
            return []
        real, odds, marked, features = self.look([picture.crop(corner.frame) for corner in corners], game)
        return list(map(Sighting, corners, real.tolist(), odds, marked.tolist(), features))


def _spanish(logits: Array) -> Array:
    rank, suit = softmax(logits[:, names.RANK]), softmax(logits[:, names.SUIT])
    return np.hstack([(rank[:, :12, None] * suit[:, None]).reshape(-1, 48), rank[:, 12:]])


def _money(logits: Array) -> Array:
    return softmax(logits[:, names.AMOUNT])


_NAME_ODDS = {"chinchon": _spanish, "chaching": _money}
