"""Finds the visible corners of cards, at whatever size and tilt they are in the picture."""

from __future__ import annotations

from dataclasses import replace

import cv2
import numpy as np

from vision.detect.corners import Corner, decode, plausible, pool, squash_of, twin, typical_width
from vision.detect.network import Network
from vision.geometry import Array, shrunk

FIRST_SIDE = 448
#: The network is at its best on cards this wide, and good enough within the range.
BEST_WIDTH, GOOD_WIDTHS = 68.0, (52.0, 100.0)
_CLOSER_WIDTH = 78.0
#: Cards squashed by more than this are looked at with the tilt undone.
_TILTED = 1.12
_MOST_PIXELS = 1400 * 1050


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
        return [
            replace(c, frame=linear @ c.frame + shift) for c in decode(self._network(image=padded[None])[0])
        ]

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
        """A first look at the whole picture, then another if the cards were not of a size that suits."""
        scale = FIRST_SIDE / max(image.shape[:2])
        corners = self.at_scale(image, scale)
        for other in (2 * scale, 0.5 * scale):
            if sum(corner.score > 0.7 for corner in corners) >= 3:
                break
            again = self.at_scale(image, other)
            if sum(c.score**4 for c in again) > sum(c.score**4 for c in corners):
                corners, scale = again, other
        width, corners = typical_width(corners), plausible(corners)
        if width is None or GOOD_WIDTHS[0] <= width * scale <= GOOD_WIDTHS[1]:
            return corners
        if width * scale > 30:
            better = self._around(image, corners, BEST_WIDTH / width)
        else:  # The first look may have missed whole cards this small.
            better = self.at_scale(image, BEST_WIDTH / width)

        def suited_first(corner: Corner) -> bool:
            return bool(abs(np.log(corner.width * scale / BEST_WIDTH)) < abs(np.log(corner.width / width)))

        odd_sized = [c for c in corners if c.score > 0.5 and suited_first(c)]
        return plausible(better + [c for c in odd_sized if twin(c, better) is None])

    def confirm(self, image: Array, corners: list[Corner]) -> list[Corner]:
        """The corners after one more look, a little closer and with faint edges brought out."""
        width = typical_width(corners) or corners[0].width
        return plausible(pool(corners, self._around(image, corners, _CLOSER_WIDTH / width, True)))
