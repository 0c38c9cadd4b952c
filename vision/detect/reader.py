"""Reads the card at each corner from a straightened crop."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from vision import names, pixels
from vision.detect.corners import Corner
from vision.detect.network import Network
from vision.detect.pyramid import Pyramid
from vision.geometry import CROP_SIZE, CROP_TO_CARD, INDEX_SIDE, WHOLE_SIZE, Array
from vision.plane import Plane

#: A reading this probable is not worth reading again.
WELL_READ = 0.93
#: How many numbers the network gives for each crop, in order: the logits of `vision.names` from both views,
#: from the whole card alone and from the index alone; those of the index's sign; and the index's inner
#: features. The rest are the whole card's.
OUTPUT_SIZES = (names.OUTPUTS, names.OUTPUTS, names.OUTPUTS, len(names.SIGNS), 160)
_BATCH = 32
#: The colour of what a crop takes in beyond the edge of the photo.
OUTSIDE = (90, 90, 90)
#: Where an index shows, the powers to which the odds from both views, and from the index alone, are raised.
#: Real cards differ from rendered ones more in their pictures than in their indexes.
_BOTH_POWER, _INDEX_POWER = 0.8, 0.4


class Features(NamedTuple):
    """The reader's inner view of a crop, or of many, by which taught cards are known."""

    #: The probability of each of `names.SIGNS`.
    sign: Array
    of_index: Array
    of_whole: Array


class Outputs(NamedTuple):
    """The fields of `CornerReading`, for many crops."""

    real: Array
    odds: Array
    by_view: Array
    marked: Array
    features: Features


@dataclass(frozen=True)
class CornerReading:
    """One corner, and what the reader made of it."""

    corner: Corner
    #: The chance that this is a card at all.
    real: float
    #: The probability of each of the game's names and, last, of a back.
    odds: Array
    #: The same from the index alone, and from the whole card alone.
    by_view: Array
    #: The chance that the card's index is in this corner.
    marked: float
    features: Features
    #: Not read, but taken from another corner of the same card.
    borrowed: bool = False

    @property
    def well_read(self) -> bool:
        return bool(min(self.real, self.odds.max()) > WELL_READ)

    def averaged(self, earlier: CornerReading) -> CornerReading:
        """Two readings of one corner as one. Crops a pixel apart can read quite differently."""
        weight = (self.real + 1e-3) / (self.real + earlier.real + 2e-3)
        odds = self.odds**weight * earlier.odds ** (1 - weight) + 1e-12
        return replace(
            self,
            real=(self.real + earlier.real) / 2,
            odds=odds / odds.sum(),
            by_view=weight * self.by_view + (1 - weight) * earlier.by_view,
            marked=weight * self.marked + (1 - weight) * earlier.marked,
        )


def cut(picture: Pyramid, plane: Plane, frame: Array) -> Array:
    """The card at a corner of the plane, straightened, with a margin."""
    return picture.crop(plane.inverse @ np.vstack([frame, (0, 0, 1)]) @ CROP_TO_CARD, CROP_SIZE, OUTSIDE)


def reader_views(crop: Array) -> tuple[Array, Array]:
    """The two things that the reader sees: the corner in full detail, and the whole card at half."""
    return crop[:INDEX_SIDE, :INDEX_SIDE], pixels.average(crop, WHOLE_SIZE)


def softmax(logits: Array) -> Array:
    raised = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return np.asarray(raised / raised.sum(axis=-1, keepdims=True))


def _odds(logits: Array, game: str) -> Array:
    if game == "chinchon":
        rank, suit = softmax(logits[:, names.RANK]), softmax(logits[:, names.SUIT])
        face = np.hstack([(rank[:, :12, None] * suit[:, None]).reshape(-1, 48), rank[:, 12:]])
    else:
        face = softmax(logits[:, names.AMOUNT])
    down = softmax(logits[:, [names.FACE_DOWN, names.FACE_UP]])[:, :1]
    return np.hstack([face * (1 - down), down])


class Reader:
    def __init__(self, network: Network) -> None:
        self._network = network

    def read_crops(self, crops: Sequence[Array], game: str) -> Outputs:
        index, whole = (np.stack(views) for views in zip(*map(reader_views, crops), strict=True))
        batches = [slice(start, start + _BATCH) for start in range(0, len(crops), _BATCH)]
        outputs = np.concatenate([self._network(index=index[batch], whole=whole[batch]) for batch in batches])
        *logits, index_features, whole_features = np.hsplit(outputs, np.cumsum(OUTPUT_SIZES))
        both, whole_alone, index_alone, sign = (part.astype(np.float64) for part in logits)
        index_alone[:, names.SUIT] = both[:, names.SUIT]  # A Spanish index has no suit.
        marked, by_index = 1 / (1 + np.exp(-both[:, names.MARKED, None])), _odds(index_alone, game)
        odds = _odds(both, game) ** (1 - marked * (1 - _BOTH_POWER))
        odds *= (by_index + 1e-4) ** (marked * _INDEX_POWER)
        return Outputs(
            real=1 - softmax(both[:, names.KIND])[:, names.NOT_A_CARD],
            odds=odds / odds.sum(axis=1, keepdims=True),
            by_view=np.stack([by_index, _odds(whole_alone, game)], axis=1),
            marked=marked[:, 0],
            features=Features(softmax(sign).astype(np.float32), index_features, whole_features),
        )

    def read(
        self, picture: Pyramid, plane: Plane, corners: Sequence[Corner], game: str
    ) -> list[CornerReading]:
        if not corners:
            return []
        real, odds, by_view, marked, features = self.read_crops(
            [cut(picture, plane, c.frame) for c in corners], game
        )
        return list(
            map(
                CornerReading,
                corners,
                real.tolist(),
                odds,
                by_view,
                marked.tolist(),
                map(Features, *features),
            )
        )
