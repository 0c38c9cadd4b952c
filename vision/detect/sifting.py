"""Decides which of the joined corners are cards to report, and which are clutter or stray parts of others."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from vision.detect.found import Found
from vision.detect.network import Network
from vision.geometry import ASPECT, OUTLINE, Array, homography_of
from vision.layout.hands import widths

_GRID = np.array([(x, y * ASPECT) for x in (0.15, 0.5, 0.85) for y in (0.1, 0.37, 0.63, 0.9)])
_PROBES = np.column_stack(
    [np.concatenate([0.85 * OUTLINE + 0.15 * OUTLINE.mean(axis=0), _GRID]), np.ones(16)]
)


def strength(card: Found) -> float:
    return float(card.presence * (card.odds.max() + card.marked) + 0.3 * len(card.sightings))


def _own_features(card: Found) -> list[float]:
    scores, reals = (
        [s.corner.score for s in card.sightings.values()],
        [s.real for s in card.sightings.values()],
    )
    best = card.best
    return [
        *(len(scores) > count for count in (1, 2, 3)),
        *(card.presence, max(scores), min(scores), max(reals), min(reals), best.corner.doubt),
        *(card.odds.max(), np.log(1.001 - card.odds.max()) / 4, card.odds[-1], card.odds[-2], card.marked),
        *(best.corner.score, best.real, best.odds.max(), np.log(1.001 - best.real) / 4),
        float(np.mean([s.real for s in card.second_looks])) if card.second_looks else best.real,
    ]


def card_features(cards: Sequence[Found], size: tuple[int, int], twins: bool) -> Array:
    """Each card's own evidence, and how it lies among the stronger ones."""
    quads, odds = np.stack([card.quad for card in cards]), np.stack([card.odds for card in cards])
    power, width = np.array([strength(card) for card in cards]), widths(quads)
    views = np.stack([homography_of(quad) for quad in quads])
    probes = np.einsum("aij,pj->api", views, _PROBES)
    in_others = probes[:, None] @ np.linalg.inv(views + 1e-9 * np.eye(3)).transpose(0, 2, 1)
    in_others = in_others[..., :2] / (in_others[..., 2:] + 1e-12)
    inside = ((in_others > 0) & (in_others < (1, ASPECT))).all(axis=-1) & ~np.eye(len(cards), dtype=bool)[
        ..., None
    ]
    pixels = probes[..., :2] / (probes[..., 2:] + 1e-12)
    outside = ((pixels < 0) | (pixels > size)).any(axis=-1)
    shows = np.zeros((len(cards), 4), bool)
    for k, card in enumerate(cards):
        shows[k, [card.quad_corner(s) for s in card.sightings.values()]] = True
    solid = np.array([card.presence > 0.7 for card in cards])
    covered = (inside & solid[:, None]).any(axis=1)
    unexplained = (~shows & ~covered[:, :4] & ~outside[:, :4]).sum(axis=1)
    shared = inside[..., 4:].mean(axis=-1) * (power[:, None] < power)
    alike = odds @ odds.T
    # How far each card's visible corners are from another's corners: those that it shows, and those it lacks.
    apart = (
        np.linalg.norm(quads[:, None, :, None] - quads[None, :, None], axis=-1) / width[None, :, None, None]
    )
    apart = np.where(shows[:, None, :, None], apart, 1).clip(0, 1)
    to_shown, to_missing = (
        np.where(which[None, :, None], apart, 1).min(axis=(2, 3)) for which in (shows, ~shows)
    )
    columns = [np.array([_own_features(card) for card in cards]), np.full(len(cards), twins), unexplained / 2]
    relative = np.log(width) - np.average(np.log(width), weights=power**4)
    columns += [outside.mean(axis=1), covered[:, 4:].mean(axis=1), 2 * relative, 2 * np.abs(relative)]
    columns.append(np.full(len(cards), power.max()) - power)
    every = np.arange(len(cards))
    for suspicion in (shared * (0.1 + alike), shared * (1.05 - np.minimum(to_shown, to_missing))):
        other = suspicion.argmax(axis=1)
        facts = [matrix[every, other] for matrix in (shared, alike, to_shown, to_missing)]
        facts += [shows[other].mean(axis=1), power[other] - power, np.log(width[other] / width)]
        columns.append(np.column_stack(facts) * (suspicion.max(axis=1) > 0)[:, None])
    return np.column_stack(columns).astype(np.float32)


def weigh(judge: Network, cards: Sequence[Found], size: tuple[int, int], twins: bool) -> list[Found]:
    """Each card with its `belief`."""
    if not cards:
        return []
    beliefs = 1 / (1 + np.exp(-judge(features=card_features(cards, size, twins))[:, 0].clip(-30, 30)))
    return [card.believed(belief) for card, belief in zip(cards, beliefs.tolist(), strict=True)]


def worth_reporting(card: Found, size: tuple[int, int]) -> bool:
    """The less legible a card, the surer it must be that there is one, most of all at the picture's edge."""
    legible = float(card.odds.max())
    centre = card.quad.mean(axis=0)
    if legible < 0.85 and ((centre < 0) | (centre > size)).any():
        return False
    return card.belief * (0.1 + legible) > 1 - card.belief
