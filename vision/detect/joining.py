"""Joins corners into physical cards.

Two corners are one card's when each lies where the other's frame expects it. A small network weighs
that fit against how well the two readings agree. It has learnt that agreement proves little where
equal cards lie side by side, as with two packs and in Cha-Ching.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from vision.detect.corners import Corner
from vision.detect.found import PLACES, Found
from vision.detect.network import Network
from vision.detect.reader import Sighting
from vision.geometry import INSET, Array

_SIGNS = np.array([[1, 1], [-1, 1], [1, -1], [-1, -1]])


def _misfit(corners: Sequence[Corner]) -> tuple[Array, Array, Array]:
    """For each pair: the place where the second would be on the first's card, that place in card units,
    and how far from it the second lies."""
    axes, points = np.stack([c.frame[:, :2] for c in corners]), np.stack([c.point for c in corners])
    seen = (points[None] - points[:, None]) @ np.linalg.inv(axes).transpose(0, 2, 1)
    places = np.where(seen[..., 0] + seen[..., 0].T > seen[..., 1] + seen[..., 1].T, 1, 2)
    right_handed = np.linalg.det(axes) > 0
    places[right_handed[:, None] == right_handed] = 3
    expected = PLACES[places, 0] - INSET
    return places, expected, seen - expected


def evident_partners(read: Sequence[Sighting], unread: Sequence[Corner]) -> dict[int, Sighting]:
    """The unread corners that can only belong to a card that is already well read, each with that reading."""
    if not read or not unread:
        return {}
    corners = [*(s.corner for s in read), *unread]
    places, expected, error = _misfit(corners)
    cost = ((error / (0.035 + 0.07 * expected)) ** 2).sum(axis=-1)
    cost = (cost + cost.T)[: len(read), len(read) :]
    partners = {}
    for k, j in enumerate(cost.argmin(axis=0).tolist()):
        sighting, place = read[j], places[j, len(read) + k]
        well_read = sighting.odds.max() > 0.95 and sighting.real > 0.95 and sighting.marked > 0.9
        rivals = (cost[:, k] < 12).sum() + ((cost[j] < 12) & (places[j, len(read) :] == place)).sum() - 2
        if well_read and cost[j, k] < 5 and not rivals and place != 3:
            partners[k] = replace(sighting, corner=unread[k], marked=0.0, borrowed=True)
    return partners


def pair_features(sightings: Sequence[Sighting], twins: bool) -> tuple[Array, Array]:
    """The pairs that could be one card's, as rows of (corner, corner, place); and what is known of each."""
    axes, odds = np.stack([s.corner.frame[:, :2] for s in sightings]), np.stack([s.odds for s in sightings])
    inverse, area = np.linalg.inv(axes), np.linalg.det(axes)
    places, expected, error = _misfit([s.corner for s in sightings])
    near = np.asarray((np.abs(error) < 0.3 + 0.75 * expected).all(axis=-1))
    a, b = np.nonzero(np.triu(near & near.T, 1))
    scores, size = np.array([s.corner.score for s in sightings]), np.log(np.abs(area)) / 2
    own = np.array(
        [(s.corner.score, s.corner.doubt, s.real, s.marked, s.odds.max(), s.odds[-1]) for s in sightings]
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
    between = np.full((count, count), -6.0)
    between[pairs[:, 0], pairs[:, 1]] = between[pairs[:, 1], pairs[:, 0]] = logits.clip(-6, 6)
    groups = [{0: k} for k in range(count)]
    for a, b, place in pairs[np.argsort(-logits)[: (logits > -0.7).sum()]].tolist():
        first, second = groups[a], groups[b]
        if first is second:
            continue
        place_of = {k: at for members in (first, second) for at, k in members.items()}
        moved = {at ^ place_of[a] ^ place ^ place_of[b]: k for at, k in second.items()}
        votes = [between[i, j] for i in first.values() for j in second.values()]
        if first.keys().isdisjoint(moved) and sum(votes) > -0.7 * len(votes):
            first.update(moved)
            for k in moved.values():
                groups[k] = first
    return list({id(members): members for members in groups}.values())


def join(judge: Network, sightings: Sequence[Sighting], twins: bool) -> list[Found]:
    """`twins`: this game's pack is mostly copies of the same few cards."""
    if not sightings:
        return []
    pairs, features = pair_features(sightings, twins)
    logits = (
        judge(features=np.concatenate(list(features))).reshape(2, -1).mean(axis=0)
        if len(pairs)
        else np.zeros(0)
    )
    groups = _group(len(sightings), pairs, logits)
    return [Found({place: sightings[k] for place, k in members.items()}) for members in groups]
