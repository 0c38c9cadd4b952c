"""From the cards in a photo to its hands, worked out in the table's plane."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from vision.geometry import Array
from vision.layout.distances import centres
from vision.layout.grouping import group_hands
from vision.layout.order import Outline, in_order
from vision.layout.surroundings import surroundings_in
from vision.names import HAND_SIZES
from vision.plane import Plane, fit_plane, outline_lengths
from vision.reading import Quad, Reading, SeenCard


@dataclass(frozen=True)
class Table:
    """A reading as seen from straight above, in card widths, with any mirroring undone.

    The photographer is towards positive y.
    """

    plane: Plane
    mirrored: bool
    faces: Array
    backs: Array

    @classmethod
    def of(cls, reading: Reading) -> Table:
        """There must be some cards. A reading that was stored has lost its plane, and is given one again."""
        faces, backs = _array([card.quad for card in reading.cards]), _array(reading.backs)
        table = cls(
            reading.plane or fit_plane(outline_lengths(faces), reading.size), reading.mirrored, faces, backs
        )
        clockwise = [1, 0, 3, 2] if reading.mirrored else [0, 1, 2, 3]
        return replace(
            table, faces=table.from_photo(faces[:, clockwise]), backs=table.from_photo(backs[:, clockwise])
        )

    def from_photo(self, points: Array) -> Array:
        return np.asarray(self.plane.to_table(points) * (-1 if self.mirrored else 1, 1))

    def to_photo(self, points: Array) -> Array:
        return self.plane.to_photo(points * (-1 if self.mirrored else 1, 1))

    def centres_of(self, hands: Sequence[Sequence[int]]) -> Array:
        """Where each hand lies, as x + yj."""
        return np.array([centres(self.faces[list(hand)]).mean() for hand in hands])


def lay_out(
    size: tuple[int, int],
    cards: tuple[SeenCard, ...],
    outlines: Sequence[Outline],
    backs: Array,
    game: str,
    mirrored: bool = False,
    plane: Plane | None = None,
    picture: Array | None = None,
) -> Reading:
    """The reading of these cards, grouped with no knowledge of who is playing.

    The cards' `outlines` and the face-down `backs` are in pixels of the upright photo, which has this `size`.
    `picture` is a small copy of it, from which the surroundings of a table are taken.
    """
    face_down = tuple((tuple(a), tuple(b), tuple(c), tuple(d)) for a, b, c, d in backs.tolist())
    reading = Reading(size, cards, (), mirrored=mirrored, backs=face_down, plane=plane)
    if not cards:
        return reading
    table = Table.of(reading)
    flat = [_flattened(outline, quad, table) for outline, quad in zip(outlines, table.faces, strict=True)]
    hands, clusters = in_order(flat, group_hands(table.faces, table.backs, HAND_SIZES[game]).hands)
    reading = replace(reading, hands=hands, clusters=clusters, plane=table.plane)
    if picture is None:
        return reading
    covered = np.concatenate([table.faces, table.backs])
    return replace(
        reading, surroundings=surroundings_in(picture, lambda points: table.to_photo(points) / size, covered)
    )


class Regrouped(NamedTuple):
    reading: Reading
    #: Indexes of the cards that could about as well be in another hand, or in none.
    contested: list[int]


def regrouped(
    reading: Reading,
    hand_size: int,
    players: int | None,
    places: Sequence[complex] = (),
    among: Sequence[int] | None = None,
) -> Regrouped:
    """The reading with its hands grouped again, for so many players, whose hands are expected at `places`.

    With `among`, only those cards can be in a hand.
    """
    table = Table.of(reading)
    cards = list(range(len(reading.cards)) if among is None else among)
    found = group_hands(table.faces[cards], table.backs, hand_size, players, places)
    groups = [frozenset(cards[k] for k in hand) for hand in found.hands]
    if set(groups) != set(map(frozenset, reading.hands)):
        hands, clusters = in_order([Outline(quad, quad) for quad in table.faces], groups, reading.clusters)
        reading = replace(reading, hands=hands, clusters=clusters)
    return Regrouped(reading, sorted(cards[k] for k in found.contested))


def _array(quads: Sequence[Quad]) -> Array:
    return np.array(quads, float).reshape(-1, 4, 2)


def _flattened(outline: Outline, quad: Array, table: Table) -> Outline:
    downwards = None
    if outline.downwards is not None:
        centre = outline.quad.mean(axis=0)
        downwards = table.from_photo(centre + outline.downwards) - table.from_photo(centre)
    return Outline(quad, table.from_photo(outline.visible_corners), downwards)
