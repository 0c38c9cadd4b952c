"""Joins corners into physical cards.

Two corners are one card's when each lies where the other's frame expects it. A small network weighs
that fit against how well the two readings agree. It has learnt that agreement proves little where
equal cards lie side by side, as with two packs and in Cha-Ching.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import compress

import numpy as np

from vision.detect.corners import Corner
from vision.detect.detection import Detection
from vision.detect.network import Network
from vision.detect.pairs import EVIDENT, POSSIBLE, misfit, pair_costs
from vision.detect.reader import CornerReading
from vision.geometry import ASPECT, Array

#: The joiner's logit from which two corners are joined. It is under 0, since a card left in two parts is
#: counted twice, and a wrong join is mostly outvoted.
_JOINED = -0.7
_SUREST = 6.0
#: In card widths from a near index: where along the short edge a cut far index lies, and a whole one at most;
#: how far off it may be along the long edge; and the reach of the indexes that vote on the direction.
_CUT_AT, _WHOLE_AT, _ACROSS_ERROR, _AROUND = (0.3, 0.92), 1.2, 0.4, 3
_PARALLEL = 0.6
_SIGNS = np.array([[1, 1], [-1, 1], [1, -1], [-1, -1]])


def evident_partners(read: Sequence[CornerReading], unread: Sequence[Corner]) -> dict[int, CornerReading]:
    """The unread corners that can only belong to a card that is already well read, each with that reading."""
    if not read or not unread:
        return {}
    places, cost = pair_costs([*(s.corner for s in read), *unread])
    places, cost = places[: len(read), len(read) :], cost[: len(read), len(read) :]
    possible, names = cost < POSSIBLE, np.array([s.odds.argmax() for s in read])
    partners = {}
    for k, j in enumerate(cost.argmin(axis=0).tolist()):
        reading, place = read[j], places[j, k]
        # A whole card has a second index, which is no rival to its first.
        other_cards = possible[:, k] & ((names != names[j]) | (places[:, k] == place))
        other_corners = possible[j] & (places[j] == place)
        alone = other_cards.sum() == other_corners.sum() == 1
        if reading.well_read and reading.marked > 0.9 and cost[j, k] < EVIDENT and alone and place != 3:
            partners[k] = replace(reading, corner=unread[k], marked=0.0, borrowed=True)
    return partners


def without_cut_indexes(readings: Sequence[CornerReading]) -> list[CornerReading]:
    """Leaves out the far index of a card where the next card's edge cuts through it.

    The cut looks like a corner, and the 0 that is left of a 10 like another card. It lies across the card
    from the near index, reads differently, and points against most of the indexes around it.
    """
    indexes = [reading for reading in readings if min(reading.marked, reading.real) > 0.5]
    if len(indexes) < 3:
        return list(readings)
    frames, names = np.stack([r.corner.frame for r in indexes]), np.array([r.odds.argmax() for r in indexes])
    inverse = np.linalg.inv(frames[:, :, :2])
    x, y = np.einsum("aij,abj->iab", inverse, frames[None, :, :, 2] - frames[:, None, :, 2])
    along = np.einsum("aj,bj->ab", inverse[:, 1], frames[:, :, 1])
    facing = (along < -_PARALLEL) & (np.abs(y - ASPECT) < _ACROSS_ERROR) & (x > _CUT_AT[0]) & (x < _WHOLE_AT)
    cut_short, whole = facing & (x < _CUT_AT[1]), facing & (names[:, None] == names)
    outvoted = (np.sign(along) * (np.hypot(x, y) < _AROUND)).sum(axis=1) < 0
    cut = cut_short.any(axis=0) & ~whole.any(axis=0) & outvoted
    dropped = {id(reading) for reading in compress(indexes, cut)}
    return [reading for reading in readings if id(reading) not in dropped]


def pair_features(readings: Sequence[CornerReading], twins: bool) -> tuple[Array, Array]:
    """The pairs that could be one card's, as rows of (corner, corner, place); and what is known of each."""
    axes, odds = np.stack([s.corner.frame[:, :2] for s in readings]), np.stack([s.odds for s in readings])
    inverse, area = np.linalg.inv(axes), np.linalg.det(axes)
    places, expected, error = misfit([s.corner for s in readings])
    near = np.asarray((np.abs(error) < 0.3 + 0.75 * expected).all(axis=-1))
    a, b = np.nonzero(np.triu(near & near.T, 1))
    scores, size = np.array([s.corner.score for s in readings]), np.log(np.abs(area)) / 2
    own = np.array(
        [(s.corner.score, s.corner.doubt, s.real, s.marked, s.odds.max(), s.odds[-1]) for s in readings]
    )
    own = np.column_stack([own, size - np.average(size, weights=scores**4)])
    place, alike = places[a, b], np.einsum("pi,pi->p", odds[a], odds[b])
    both = [
        place[:, None] == (1, 2, 3),
        alike,
        np.log(alike * odds.shape[1] + 0.01) / 3,
        np.full(len(a), twins),
    ]

    def side(one: Array, other: Array) -> Array:
        turned = inverse[one] @ axes[other] * _SIGNS[place][:, :, None] - np.eye(2)
        rivals = np.where(
            near[one] & (places[one] == place[:, None]) & (scores > 0.5), np.hypot(*error[one].T).T, 1
        )
        rivals[np.arange(len(one)), other] = 1
        fit = np.column_stack([4 * error[one, other], 3 * turned.reshape(-1, 4)]).clip(-3, 3)
        return np.column_stack([fit, np.abs(fit), own[one], 2 * rivals.min(axis=1)])

    ab, ba = side(a, b), side(b, a)
    features = np.stack([np.column_stack([*both, ab, ba]), np.column_stack([*both, ba, ab])])
    return np.column_stack([a, b, place]), features.astype(np.float32)


def _group(count: int, pairs: Array, logits: Array) -> list[dict[int, int]]:
    """The surest pairs first, each corner in a place of its own. A group maps places to corners."""
    between = np.full((count, count), -_SUREST)
    between[pairs[:, 0], pairs[:, 1]] = between[pairs[:, 1], pairs[:, 0]] = logits.clip(-_SUREST, _SUREST)
    groups = [{0: k} for k in range(count)]
    for a, b, place in pairs[np.argsort(-logits)[: (logits > _JOINED).sum()]].tolist():
        first, second = groups[a], groups[b]
        if first is second:
            continue
        place_of = {k: at for members in (first, second) for at, k in members.items()}
        moved = {at ^ place_of[a] ^ place ^ place_of[b]: k for at, k in second.items()}
        votes = [between[i, j] for i in first.values() for j in second.values()]
        if first.keys().isdisjoint(moved) and sum(votes) > _JOINED * len(votes):
            first.update(moved)
            for k in moved.values():
                groups[k] = first
    return list({id(members): members for members in groups}.values())


def join(joiner: Network, readings: Sequence[CornerReading], twins: bool) -> list[Detection]:
    """`twins`: this game's pack is mostly copies of the same few cards."""
    if not readings:
        return []
    pairs, features = pair_features(readings, twins)
    logits = (
        joiner(features=np.concatenate(list(features))).reshape(2, -1).mean(axis=0)
        if len(pairs)
        else np.zeros(0)
    )
    groups = _group(len(readings), pairs, logits)
    return [Detection({place: readings[k] for place, k in members.items()}) for members in groups]
