"""Puts hands in seat order, and each hand's cards in the order that its owner laid them."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from vision.detect.found import Found
from vision.geometry import Array
from vision.layout.hands import Members, gaps, touching, widths


def _unit(vector: Array) -> Array:
    return np.asarray(vector / (np.hypot(*vector) + 1e-9))


def in_rows(centres: Array, width: float, right: Array, down: Array) -> list[int]:
    """Reading order. A row is followed from card to card, so it may slope or sag."""
    x, y = centres @ right / width, centres @ down / width
    rows: list[list[int]] = []
    for card in np.argsort(x).tolist():
        level = [row for row in rows if abs(y[row[-1]] - y[card]) < 0.7]
        if level:
            min(level, key=lambda row: abs(y[row[-1]] - y[card])).append(card)
        else:
            rows.append([card])
    return [card for row in sorted(rows, key=lambda row: y[row].mean()) for card in row]


def _covered_towards(cards: Sequence[Found]) -> Array:
    """From the corners that show to the ones that are hidden: the way that overlapping cards run."""
    shown = [np.mean([s.corner.point for s in card.sightings.values()], axis=0) for card in cards]
    pulls = [
        (card.quad.mean(axis=0) - seen) / card.best.corner.width
        for card, seen in zip(cards, shown, strict=True)
    ]
    return np.asarray(np.sum(pulls, axis=0))


def _overlapping_order(cards: Sequence[Found], right: Array, down: Array) -> list[int]:
    """Bottom card first. The tops of the cards are compared, since a fan's middles nearly coincide."""
    only_marks = [c.best.corner.frame[:, 1] for c in cards if len(c.sightings) < 4 and c.marked > 0.5]
    down = _unit(np.sum([_unit(axis) for axis in only_marks], axis=0)) if only_marks else down
    ends = [(card.quad[[0, 2]] + card.quad[[1, 3]]) / 2 for card in cards]
    tops = np.array([pair[(pair @ down).argmin()] for pair in ends])
    axis = np.linalg.svd(tops - tops.mean(axis=0))[2][0]
    if abs(axis @ down) < 0.7:  # A row or a fan: only the sideways part of the cover tells the direction.
        side = np.array([down[1], -down[0]])
        lean = (_covered_towards(cards) @ side) * (axis @ side)
    else:
        lean = _covered_towards(cards) @ axis
    lean += 0.1 * axis @ (right + 0.5 * down)
    return list(np.argsort(tops @ axis * np.sign(lean or 1)).tolist())


def arrange(
    cards: Sequence[Found], hands: Sequence[Members], mirrored: bool
) -> tuple[tuple[tuple[int, ...], ...], tuple[tuple[int, ...], ...]]:
    """The hands and their clusters, as `Reading` describes them."""
    if not hands:
        return (), ()
    quads = np.stack([card.quad for card in cards])
    centres, gap, width = quads.mean(axis=1), gaps(quads), float(np.median(widths(quads)))
    places = np.array([centres[sorted(hand)].mean(axis=0) for hand in hands])
    outwards = places - places.mean(axis=0)
    turn = -1 if mirrored else 1
    bearing = np.arctan2(outwards[:, 1], turn * outwards[:, 0])
    first = int(outwards[:, 1].argmax())
    ordered: list[tuple[int, ...]] = []
    clusters: list[tuple[int, ...]] = []
    for seat in np.argsort((bearing - bearing[first]) % (2 * np.pi)):
        members = np.array(sorted(hands[seat]))
        # The owner sits at one end of the cards: the outer one, or with one hand, the photographer's.
        towards_owner = _unit(outwards[seat]) if len(hands) > 1 else np.array([0.05, 1])
        lengths = np.array([_unit(quad[3] - quad[0]) for quad in quads[members]])
        down = np.linalg.svd(lengths)[2][0]
        down = down * np.sign(down @ towards_owner or 1)
        right = turn * np.array([down[1], -down[0]])
        runs = []
        for cluster in touching(gap[np.ix_(members, members)]):
            run = members[sorted(cluster)]
            overlapping = (gap[np.ix_(run, run)][np.triu_indices(len(run), 1)] < -0.15).sum() >= max(
                1, len(run) / 2
            )
            if overlapping:
                runs.append(run[_overlapping_order([cards[k] for k in run], right, down)])
            else:
                runs.append(run[in_rows(centres[run], width, right, down)])
        middles = np.array([centres[run].mean(axis=0) for run in runs])
        laid = [tuple(runs[k].tolist()) for k in in_rows(middles, 1.4 * width, right, down)]
        clusters += laid
        ordered.append(sum(laid, ()))
    return tuple(ordered), tuple(clusters)
