"""Finds the visible corners of cards, at whatever size and tilt they are in the picture."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision.detect.corners import Corner, beside, decode, plausible, pool, squash_of, twin, typical_width
from vision.detect.network import Network
from vision.detect.pairs import paired
from vision.geometry import Array, shrunk

#: The long side of the picture in the first pass.
FIRST_SIDE = 448
#: The network is at its best on cards this wide, and good enough within the range.
_BEST_WIDTH, _GOOD_WIDTHS = 68.0, (52.0, 100.0)
#: A pass in which cards are narrower than this may have missed whole cards.
_RELIABLE_WIDTH = 30
#: A pass suits a corner better than another when the logarithm of its scale is nearer by this much.
_ODD_SIZE = 0.35
#: With less evidence than this, about one whole card's, smaller cards are looked for.
_CONVINCING = 4.0
_CLOSER_WIDTH = 78.0
#: Cards squashed by more than this are looked at with the tilt undone.
_TILTED = 1.12
_MOST_PIXELS = 1400 * 1050


@dataclass(frozen=True)
class _Pass:
    scale: float
    corners: list[Corner]
    #: The clear corners that fit another as one card's.
    paired: list[Corner]

    @property
    def evidence(self) -> float:
        """Lone corners count for little: the picture on a card that is too large for the pass gives many."""
        return sum(c.score**4 for c in self.paired) + min(1, 0.2 * sum(c.score**4 for c in self.corners))


def _unsuited(corner: Corner, scale: float) -> float:
    return abs(math.log(corner.width * scale / _BEST_WIDTH))


def _with_odd_sizes(corners: list[Corner], odd: list[Corner], their_pass: list[Corner]) -> list[Corner]:
    """Cards much nearer or further than the rest, and their neighbours, come from a pass that suits them."""
    better = list(filter(beside(odd), their_pass))
    return better + [corner for corner in corners if twin(corner, better) is None]


def _enhanced(image: Array) -> Array:
    gain = min(4.0, 220 / (float(np.percentile(image[::4, ::4], 98)) + 1))
    return cv2.addWeighted(image, 1.8 * gain, cv2.GaussianBlur(image, (0, 0), 1.5), -0.8 * gain, 0)


class Locator:
    def __init__(self, network: Network) -> None:
        self._network = network

    def at_scale(
        self, image: Array, scale: float, squash: Array | None = None, enhance: bool = False
    ) -> list[Corner]:
        """One pass of the network, with the picture scaled, and `squash` undone."""
        scale = min(scale, (_MOST_PIXELS / (image.shape[0] * image.shape[1])) ** 0.5)
        size = np.maximum(1, np.round(np.array(image.shape[1::-1]) * scale)).astype(int)
        small, back = shrunk(image, (size[0], size[1])), np.eye(2, 3)
        zoom = image.shape[1::-1] / size
        small = _enhanced(small) if enhance else small
        if squash is not None:
            reach = np.abs(np.linalg.inv(squash)) @ size
            back = np.column_stack([squash, (size - squash @ reach) / 2])
            flags, (width, height) = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP, np.ceil(reach).astype(int)
            small = cv2.warpAffine(small, back, (width, height), flags=flags, borderValue=cv2.mean(small))
        padded = cv2.copyMakeBorder(small, 0, -len(small) % 32, 0, -small.shape[1] % 32, cv2.BORDER_REPLICATE)
        linear, shift = back[:, :2] * zoom[:, None], np.outer(back[:, 2] * zoom - 0.5, (0, 0, 1))
        cells = self._network(images=cv2.dnn.blobFromImage(padded, 1 / 255, swapRB=True))[0]
        return [replace(c, frame=linear @ c.frame + shift) for c in decode(cells)]

    def _around(
        self, image: Array, corners: list[Corner], scale: float, enhance: bool = False
    ) -> list[Corner]:
        """A pass over the part of the picture where these corners lie, with any tilt undone."""
        points, margins = np.array([c.point for c in corners]), np.array([[c.width] for c in corners])
        size = np.array(image.shape[1::-1])
        low = (points - 0.8 * margins).min(axis=0).clip(0, size - 1).astype(int)
        high = (points + 0.8 * margins).max(axis=0).clip(low + 1, size).astype(int)
        squash = squash_of(corners)
        part = image[low[1] : high[1], low[0] : high[0]]
        found = self.at_scale(part, scale, squash if np.linalg.cond(squash) > _TILTED else None, enhance)
        return [replace(c, frame=c.frame + np.outer(low, (0, 0, 1))) for c in found]

    def find(self, image: Array) -> list[Corner]:
        """Search the whole picture at two or three scales, then again at one that suits its cards."""
        first = FIRST_SIDE / max(image.shape[:2])
        passes = [self._pass(image, first), self._pass(image, first / 2)]
        if max(each.evidence for each in passes) < _CONVINCING:
            passes.append(self._pass(image, 2 * first))
        best = max(passes, key=lambda each: each.evidence)
        corners, scale = plausible(best.corners), best.scale
        if (width := typical_width(best.paired or corners)) is None:
            return corners
        if not _GOOD_WIDTHS[0] <= width * scale <= _GOOD_WIDTHS[1]:
            around, scale = width * scale > _RELIABLE_WIDTH, _BEST_WIDTH / width
            corners = self._around(image, corners, scale) if around else self.at_scale(image, scale)
        for each in passes:
            odd = [c for c in each.paired if _unsuited(c, each.scale) + _ODD_SIZE < _unsuited(c, scale)]
            corners = _with_odd_sizes(corners, odd, each.corners)
        return plausible(corners)

    def _pass(self, image: Array, scale: float) -> _Pass:
        corners = self.at_scale(image, scale)
        return _Pass(scale, corners, paired(corners))

    def confirm(self, image: Array, corners: list[Corner]) -> list[Corner]:
        """The corners after one more look, a little closer and with faint edges brought out."""
        scale = _CLOSER_WIDTH / (typical_width(corners) or corners[0].width)
        odd = [c for c in paired(corners) if _unsuited(c, scale) > 2 * _ODD_SIZE]
        pooled = pool(corners, self._around(image, corners, scale, True))
        return plausible(_with_odd_sizes(pooled, odd, corners))
