"""Card corners: read off the locator's grid, weeded, and pooled over several looks."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from vision.geometry import ARM, INSET, STRIDE, Array, card_width, determinant

#: The network gives the two arms of a corner in units of this many pixels.
ARM_UNIT = 16.0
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


def squash_of(corners: list[Corner]) -> Array:
    """How a tilted camera has squashed the cards on the whole, as a matrix that keeps areas."""
    axes = np.array([c.frame[:, :2] / c.width for c in corners if c.score >= 0.8 * corners[0].score])
    spreads, directions = np.linalg.eigh((axes @ axes.transpose(0, 2, 1)).mean(axis=0))
    return np.asarray(directions * (spreads / np.sqrt(spreads.prod())) ** 0.5 @ directions.T)


def twin(corner: Corner, others: list[Corner]) -> int | None:
    """Which of the others is the same corner of the same card."""
    if not others:
        return None
    inwards = np.array([c.frame[:, :2].sum(axis=1) for c in [corner, *others]])
    inwards /= np.linalg.norm(inwards, axis=1, keepdims=True)
    apart = np.hypot(*(np.array([c.point for c in others]) - corner.point).T) / corner.width
    misfit = apart + 1 - inwards[1:] @ inwards[0]
    return int(misfit.argmin()) if misfit.min() < 0.18 else None


def pool(first: list[Corner], second: list[Corner]) -> list[Corner]:
    """Two looks as one. A corner that only one of them found counts for less."""
    pooled, rest = [], list(first)
    for corner in second:
        if (k := twin(corner, rest)) is None:
            pooled.append(replace(corner, score=0.9 * corner.score))
            continue
        surer, other = sorted((corner, rest.pop(k)), key=lambda c: c.doubt - c.score)
        frame, doubt = other.frame, other.doubt
        if determinant(frame) * determinant(surer.frame) < 0:
            frame, doubt = frame[:, [1, 0, 2]], 1 - doubt
        pooled.append(
            Corner(
                (surer.frame + frame) / 2, max(surer.score, other.score), min(0.49, (surer.doubt + doubt) / 2)
            )
        )
    return sorted(pooled + [replace(c, score=0.8 * c.score) for c in rest], key=lambda c: -c.score)
