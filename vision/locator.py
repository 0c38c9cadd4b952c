"""Finds the visible corners of cards, at whatever size they are in the picture."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.geometry import ARM, INSET, STRIDE, Array, card_width, halved
from vision.network import Network

#: The network gives the two arms of a corner in units of this many pixels.
ARM_UNIT = 16.0
FIRST_SIDE = 448
#: The network is at its best on cards this wide, and good enough within the range.
BEST_WIDTH, GOOD_WIDTHS = 68.0, (52.0, 100.0)
_MOST_PIXELS = 1400 * 1050
_MOST_CORNERS, _MOST_CELLS = 400, 3000
_FAINTEST, _CLEAR = 0.35, 0.8


@dataclass(frozen=True)
class Corner:
    frame: Array
    score: float
    #: The chance that the short and the long edge are the other way round.
    doubt: float = 0.0

    @cached_property
    def point(self) -> Array:
        return np.asarray(self.frame @ (INSET, INSET, 1))

    @cached_property
    def width(self) -> float:
        return card_width(self.frame)


def shrunk(image: Array, size: tuple[int, int]) -> Array:
    """Resized without aliasing. Exact halving is many times quicker than averaging by any other factor."""
    while image.shape[1] > 1.9 * size[0] and min(image.shape[:2]) > 1:
        image = halved(image)
    return cv2.resize(image, size, interpolation=cv2.INTER_LINEAR)


def decode(cells: Array) -> list[Corner]:
    """Corners from the network's grid. The cells that point at one corner vote on it."""
    odds = np.exp(cells[:2].clip(-20, 20))
    scores = odds.sum(axis=0) / (1 + odds.sum(axis=0))
    rows, columns = np.nonzero(scores > 0.8 * _FAINTEST)
    order = np.argsort(-scores[rows, columns])[:_MOST_CELLS]
    rows, columns = rows[order], columns[order]
    score, values = scores[rows, columns], cells[2:, rows, columns].T
    points = (np.column_stack([columns, rows]).astype(np.float32) + 0.5 + values[:, :2]) * STRIDE
    arms = values[:, 2:] * ARM_UNIT
    length = np.linalg.norm(arms, axis=1) + 1e-6
    spot, way = points[:, 0] + 1j * points[:, 1], arms / length[:, None]
    reach = np.maximum(28, length / (ARM * 2**0.5))
    ballots, free = [], np.ones(len(score), bool)
    for k in np.flatnonzero(score > _FAINTEST).tolist():
        if free[k]:
            near = np.flatnonzero(free & (np.abs(spot - spot[k]) < 0.2 * reach[k]))
            alike = way[near] @ way[k]
            same = near[(alike > 0.9) & (np.abs(spot[near] - spot[k]) < 0.13 * reach[k])]
            free[near[(alike > 0.7) & (score[near] < 0.6 * score[k])]] = free[same] = False
            ballots += [same] if len(same) else []
    if not ballots:
        return []
    voters, starts = np.concatenate(ballots), np.cumsum([0, *map(len, ballots[:-1])])
    long_odds = odds[1, rows, columns] / odds[:, rows, columns].sum(axis=0)
    votes = np.column_stack([points, arms, long_odds, np.ones(len(score))]) * score[:, None] ** 3
    totals = np.add.reduceat(votes[voters], starts)
    point, first, second, long_first, _ = np.hsplit(totals / totals[:, -1:], [2, 4, 6, 7])
    x, y = np.where(long_first > 0.5, [second, first], [first, second]) / ARM
    frames = np.stack([x, y, point - INSET * (x + y)], axis=-1)
    doubts = np.minimum(long_first, 1 - long_first)[:, 0]
    corners = map(Corner, frames, score[voters[starts]].tolist(), doubts.tolist())
    # A frame that is nearly flat is no card's, and could not be inverted.
    return [c for c, span in zip(corners, length[voters[starts]], strict=True) if c.width > max(10, span)]


def plausible(corners: list[Corner]) -> list[Corner]:
    """Without the faint corners that lie far from every clear one, or are of quite another size."""
    clear = [corner for corner in corners if corner.score > _CLEAR]
    if len(clear) < 3:
        return corners[:_MOST_CORNERS]
    points, sizes = np.array([c.point for c in clear]), np.array([c.width for c in clear])

    def accompanied(corner: Corner) -> bool:
        near = np.hypot(*(points - corner.point).T) < 2.1 * sizes
        return bool((near & (np.abs(np.log(sizes / corner.width)) < 0.3)).any())

    return [corner for corner in corners if corner.score > 0.65 or accompanied(corner)][:_MOST_CORNERS]


def typical_width(corners: list[Corner]) -> float | None:
    """Of the clearest corners, which come first."""
    widths = [corner.width for corner in corners if corner.score > max(0.55, 0.8 * corners[0].score)]
    return float(np.median(widths)) if widths else None


def _same_corner(a: Corner, b: Corner) -> bool:
    inwards_a, inwards_b = a.frame[:, :2].sum(axis=1), b.frame[:, :2].sum(axis=1)
    alike = inwards_a @ inwards_b / (np.hypot(*inwards_a) * np.hypot(*inwards_b))
    return bool(np.hypot(*(a.point - b.point)) < 0.2 * max(a.width, b.width) and alike > 0.7)


class Locator:
    def __init__(self, network: Network) -> None:
        self._network = network

    def at_scale(
        self, image: Array, scale: float, box: tuple[int, int, int, int] | None = None
    ) -> list[Corner]:
        left, top, right, bottom = box or (0, 0, image.shape[1], image.shape[0])
        part = image[top:bottom, left:right]
        scale = min(scale, (_MOST_PIXELS / (part.shape[0] * part.shape[1])) ** 0.5)
        width, height = max(1, round(part.shape[1] * scale)), max(1, round(part.shape[0] * scale))
        padded = cv2.copyMakeBorder(
            shrunk(part, (width, height)), 0, -height % 32, 0, -width % 32, cv2.BORDER_REPLICATE
        )
        zoom = np.array([[part.shape[1] / width], [part.shape[0] / height]])
        shift = np.array([[0, 0, left - 0.5], [0, 0, top - 0.5]])
        found = decode(self._network(image=padded[None])[0])
        return [Corner(c.frame * zoom + shift, c.score, c.doubt) for c in found]

    def find(self, image: Array) -> list[Corner]:
        """A first look at the whole picture, then another at the size that suits the cards."""
        side = max(image.shape[:2])
        scale = FIRST_SIDE / side
        corners = self.at_scale(image, scale)
        for other in (2 * scale, 0.5 * scale):
            if sum(corner.score > 0.7 for corner in corners) >= 3:
                break
            again = self.at_scale(image, other)
            if sum(c.score**4 for c in again) > sum(c.score**4 for c in corners):
                corners, scale = again, other
        width = typical_width(corners)
        if width is None or GOOD_WIDTHS[0] <= width * scale <= GOOD_WIDTHS[1]:
            return corners
        box = None
        if width * scale > 30:  # Any smaller, and the first look may have missed whole cards.
            points = np.array([corner.point for corner in plausible(corners)])
            low = np.maximum(points.min(axis=0) - 0.7 * width, 0).astype(int)
            high = np.minimum(points.max(axis=0) + 0.7 * width, image.shape[1::-1]).astype(int)
            box = (low[0], low[1], high[0], high[1]) if (high - low).min() > 8 else None
        better_scale = BEST_WIDTH / width
        better = self.at_scale(image, better_scale, box)

        def suited_first(corner: Corner) -> bool:
            return bool(abs(np.log(corner.width * scale / BEST_WIDTH)) < abs(np.log(corner.width / width)))

        odd_sized = [c for c in corners if c.score > 0.5 and suited_first(c)]
        return better + [c for c in odd_sized if not any(_same_corner(c, other) for other in better)]
