"""Card corners: read off the locator's grid, weeded, and pooled over several looks."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from vision.geometry import ARM, INSET, KEYPOINTS, Array, card_width, determinant, frame_through, project

_MOST_CORNERS, _MOST_CELLS = 400, 3000
#: Scores: the least that makes a corner, what stands without company, and what vouches for its neighbours.
_FAINTEST, _ALONE, _CLEAR = 0.35, 0.65, 0.8
#: In card widths: cells vote together on points this close, and silence weaker ones this close.
_SAME_POINT, _TOO_CLOSE = 0.13, 0.2
#: In card widths, the furthest that two corners of one card can be; and how much their sizes can differ.
_DIAGONAL, _LOG_SIZE_GAP = 2.1, 0.3
#: Two passes found the same corner if its points and directions differ by less than this in all.
_SAME_CORNER = 0.18
#: The rows of the locator's output that hold its keypoints' x, and their y.
KEYPOINT_XS, KEYPOINT_YS = np.s_[6::2], np.s_[7::2]
_POINT = np.array([INSET, INSET, 1])


@dataclass(frozen=True)
class Corner:
    frame: Array
    score: float
    #: The chance that the short and the long edge are the other way round.
    doubt: float = 0.0

    @cached_property
    def point(self) -> Array:
        return np.asarray(self.frame @ _POINT)

    @cached_property
    def width(self) -> float:
        return card_width(self.frame)

    @cached_property
    def right_handed(self) -> bool:
        """Indexes are printed in these corners, unless the picture is mirrored."""
        return determinant(self.frame) > 0

    def turned(self) -> Corner:
        """With its short and long edges the other way round."""
        return replace(self, frame=self.frame[:, [1, 0, 2]])


def frames_of(corners: Sequence[Corner]) -> Array:
    return np.array([corner.frame for corner in corners])


def points_of(corners: Sequence[Corner]) -> Array:
    return np.asarray(frames_of(corners).reshape(-1, 2, 3) @ _POINT)


def decode(cells: Array, faintest: float = _FAINTEST) -> list[Corner]:
    """Corners from Ultralytics' pose output, a column a cell. Cells that point at a corner vote on it."""
    scores = np.minimum(1, cells[4] + cells[5])
    kept = np.flatnonzero(scores > 0.8 * faintest)
    kept = kept[np.argsort(-scores[kept])[:_MOST_CELLS]]
    score, (short_odds, long_odds), points = scores[kept], cells[4:6, kept], cells[6:8, kept].T
    arms = cells[8:, kept].T - np.tile(points, 2)
    length = np.linalg.norm(arms, axis=1) + 1e-6
    spot, way = points[:, 0] + 1j * points[:, 1], arms / length[:, None]
    reach = np.maximum(28, length / (ARM * 2**0.5))
    ballots, free = [], np.ones(len(score), bool)
    for k in np.flatnonzero(score > faintest).tolist():
        if free[k]:
            near = np.flatnonzero(free & (np.abs(spot - spot[k]) < _TOO_CLOSE * reach[k]))
            alike = way[near] @ way[k]
            same = near[(alike > 0.9) & (np.abs(spot[near] - spot[k]) < _SAME_POINT * reach[k])]
            free[near[(alike > 0.7) & (score[near] < 0.6 * score[k])]] = free[same] = False
            ballots += [same] if len(same) else []
    if not ballots:
        return []
    voters, starts = np.concatenate(ballots), np.cumsum([0, *map(len, ballots[:-1])])
    long_odds = long_odds / (short_odds + long_odds)
    votes = np.column_stack([points, arms, long_odds, np.ones(len(score))]) * score[:, None] ** 3
    totals = np.add.reduceat(votes[voters], starts)
    point, first, second, long_first, _ = np.hsplit(totals / totals[:, -1:], [2, 4, 6, 7])
    x, y = np.where(long_first > 0.5, [second, first], [first, second]) / ARM
    frames = np.stack([x, y, point - INSET * (x + y)], axis=-1)
    doubts = np.minimum(long_first, 1 - long_first)[:, 0]
    # A frame that is nearly flat is no card's, and could not be inverted.
    sound = np.sqrt(np.abs(x[:, 0] * y[:, 1] - x[:, 1] * y[:, 0])) > length[voters[starts]].clip(10)
    return list(map(Corner, frames[sound], score[voters[starts]][sound].tolist(), doubts[sound].tolist()))


def plausible(corners: list[Corner]) -> list[Corner]:
    """The clearest first, without faint ones that lie far from every clear one, or are of another size."""
    corners = sorted(corners, key=lambda corner: -corner.score)
    if len(clear := [corner for corner in corners if corner.score > _CLEAR]) < 3:
        return corners[:_MOST_CORNERS]
    frames, count = frames_of(corners), len(clear)
    points, sizes = frames @ _POINT @ (1, 1j), np.sqrt(np.abs(np.linalg.det(frames[:, :, :2])))
    near = np.abs(points[:, None] - points[:count]) < _DIAGONAL * sizes[:count]
    accompanied = (near & (np.abs(np.log(sizes[:, None] / sizes[:count])) < _LOG_SIZE_GAP)).any(axis=1)
    kept = [c for c, beside in zip(corners, accompanied, strict=True) if beside or c.score > _ALONE]
    return kept[:_MOST_CORNERS]


def moved(corners: list[Corner], homography: Array) -> list[Corner]:
    """The same corners in other coordinates."""
    if not corners:
        return []
    frames = frames_of(corners)
    points = project(homography, KEYPOINTS @ frames[:, :, :2].transpose(0, 2, 1) + frames[:, None, :, 2])
    frames = frame_through(*points.transpose(1, 0, 2))
    return [Corner(frame, c.score, c.doubt) for c, frame in zip(corners, frames, strict=True)]


def twins(corners: Sequence[Corner], others: Sequence[Corner], same_hand: bool = False) -> list[int | None]:
    """For each corner, which of the others is the same corner of the same card.

    With `same_hand`, it must also have its short and long edges the same way round.
    """
    if not (corners and others):
        return [None] * len(corners)
    frames, count = frames_of([*corners, *others]), len(corners)
    points, inwards = frames @ _POINT, frames[:, :, :2].sum(axis=2)
    inwards /= np.linalg.norm(inwards, axis=1, keepdims=True)
    areas = np.linalg.det(frames[:, :, :2])
    apart = np.linalg.norm(points[:count, None] - points[count:], axis=-1) / np.sqrt(abs(areas[:count, None]))
    misfit = apart + 1 - inwards[:count] @ inwards[count:].T
    if same_hand:
        misfit[np.outer(areas[:count], areas[count:]) < 0] = np.inf
    return [int(row.argmin()) if row.min() < _SAME_CORNER else None for row in misfit]


def pool(first: list[Corner], second: list[Corner]) -> list[Corner]:
    """Two looks as one. A corner that only one of them found counts for less."""
    pooled, rest = [], dict(enumerate(first))
    for corner, k in zip(second, twins(second, first), strict=True):
        if k is None or k not in rest:
            pooled.append(replace(corner, score=0.9 * corner.score))
            continue
        surer, other = sorted((corner, rest.pop(k)), key=lambda c: c.doubt - c.score)
        frame, doubt = other.frame, other.doubt
        if other.right_handed != surer.right_handed:
            frame, doubt = other.turned().frame, 1 - doubt
        pooled.append(
            Corner(
                (surer.frame + frame) / 2, max(surer.score, other.score), min(0.49, (surer.doubt + doubt) / 2)
            )
        )
    return pooled + [replace(c, score=0.8 * c.score) for c in rest.values()]
