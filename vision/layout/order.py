"""Puts hands in order round the table, and each hand's cards in the order that its owner laid them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from vision.geometry import Array, widths
from vision.layout.distances import Members, gaps, runs
from vision.reading import Groups

#: In card widths. Neighbours whose centres differ in height by less than half a card share a row.
_SAME_ROW = 0.7
#: Melds are laid less evenly than the cards in them, so their rows are given twice the room.
_SAME_ROW_OF_MELDS = 2 * _SAME_ROW
#: In card widths: more overlap than an error in two outlines would give.
_OVERLAPPING = -0.15
#: The cosine of 45 degrees. Cards that run nearer than this to their own length are a column.
_COLUMN = 0.7
#: With nothing else to go by, cards run to the right, or else downwards. Small, so that it only breaks ties.
_READING_ORDER_BIAS = 0.1
#: From a lone hand to the photographer: down the picture, and a little right for cards that lie sideways.
_TOWARDS_PHOTOGRAPHER = np.array([0.05, 1])


@dataclass(frozen=True)
class Outline:
    """How one face-up card lies."""

    #: 4x2, clockwise from a corner that starts a short edge.
    quad: Array
    #: Nx2: the corners that are not covered.
    visible_corners: Array
    #: For a partly covered card whose index shows: the direction from that index along the long edge.
    downwards: Array | None = None


def in_order(cards: Sequence[Outline], hands: Sequence[Members], known: Groups = ()) -> tuple[Groups, Groups]:
    """The hands and their clusters, as `Reading` describes them, from outlines on the table.

    Cards that are in one of the `known` clusters keep their run, and their order in it.
    """
    if not hands:
        return (), ()
    quads = np.stack([card.quad for card in cards])
    places = np.array([quads[sorted(hand)].mean(axis=(0, 1)) for hand in hands])
    outwards = places - places.mean(axis=0)
    bearing = np.arctan2(outwards[:, 1], outwards[:, 0])
    nearest = int(outwards[:, 1].argmax())
    ordered: list[tuple[int, ...]] = []
    clusters: list[tuple[int, ...]] = []
    for index in np.argsort((bearing - bearing[nearest]) % (2 * np.pi)):
        hand = hands[index]
        # The owner sits at one end of the cards: the outer one, or with one hand, the photographer's.
        towards_owner = _unit(outwards[index]) if len(hands) > 1 else _TOWARDS_PHOTOGRAPHER
        down = _principal_axis(np.array([_unit(quad[3] - quad[0]) for quad in quads[sorted(hand)]]))
        down = down * np.sign(down @ towards_owner or 1)
        laid = [run for cluster in known if (run := tuple(card for card in cluster if card in hand))]
        laid += _runs(cards, sorted(hand.difference(*known)), down)
        middles = np.array([quads[list(run)].mean(axis=(0, 1)) for run in laid])
        laid = [laid[k] for k in in_rows(middles, 1, _right_of(down), down, _SAME_ROW_OF_MELDS)]
        clusters += laid
        ordered.append(sum(laid, ()))
    return tuple(ordered), tuple(clusters)


def in_rows(centres: Array, width: float, right: Array, down: Array, within: float = _SAME_ROW) -> list[int]:
    """Reading order. A row is followed from card to card, so it may slope or sag."""
    x, y = centres @ right / width, centres @ down / width
    rows: list[list[int]] = []
    for card in np.argsort(x).tolist():
        level = [row for row in rows if abs(y[row[-1]] - y[card]) < within]
        if level:
            min(level, key=lambda row: abs(y[row[-1]] - y[card])).append(card)
        else:
            rows.append([card])
    return [card for row in sorted(rows, key=lambda row: y[row].mean()) for card in row]


def _unit(vector: Array) -> Array:
    return np.asarray(vector / (np.hypot(*vector) + 1e-9))


def _right_of(down: Array) -> Array:
    return np.array([down[1], -down[0]])


def _principal_axis(vectors: Array) -> Array:
    return np.asarray(np.linalg.svd(vectors)[2][0])


def _runs(cards: Sequence[Outline], hand: list[int], down: Array) -> Iterable[tuple[int, ...]]:
    """One hand's runs of touching cards, each from left to right as the owner sees it."""
    for members in runs(np.stack([cards[card].quad for card in hand])) if hand else ():
        run = [hand[k] for k in sorted(members)]
        quads = np.stack([cards[card].quad for card in run])
        overlaps = (gaps(quads)[np.triu_indices(len(run), 1)] < _OVERLAPPING).sum()
        if overlaps >= max(1, len(run) / 2):
            order = _overlapping_order([cards[card] for card in run], _right_of(down), down)
        else:
            order = in_rows(quads.mean(axis=1), float(np.median(widths(quads))), _right_of(down), down)
        yield tuple(run[k] for k in order)


def _covered_towards(cards: Sequence[Outline]) -> Array:
    """From the corners that show to the ones that are hidden: the way that overlapping cards run."""
    pulls = np.array([card.quad.mean(axis=0) - card.visible_corners.mean(axis=0) for card in cards])
    return np.asarray((pulls / widths(np.stack([card.quad for card in cards]))[:, None]).sum(axis=0))


def _overlapping_order(cards: Sequence[Outline], right: Array, down: Array) -> list[int]:
    """Bottom card first. The tops of the cards are compared, since a fan's middles nearly coincide."""
    known = [_unit(card.downwards) for card in cards if card.downwards is not None]
    down = _unit(np.sum(known, axis=0)) if known else down
    ends = [(card.quad[[0, 2]] + card.quad[[1, 3]]) / 2 for card in cards]
    tops = np.array([pair[(pair @ down).argmin()] for pair in ends])
    axis = _principal_axis(tops - tops.mean(axis=0))
    if abs(axis @ down) < _COLUMN:  # A row or a fan: only the sideways part of the cover tells the direction.
        side = _right_of(down)
        lean = (_covered_towards(cards) @ side) * (axis @ side)
    else:
        lean = _covered_towards(cards) @ axis
    lean += _READING_ORDER_BIAS * axis @ (right + 0.5 * down)
    return list(np.argsort(tops @ axis * np.sign(lean or 1)).tolist())
