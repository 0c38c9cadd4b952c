"""A deck that people have shown to Tanteo: its pictures are compared with each card that is found."""

from __future__ import annotations

import threading
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import cv2
import numpy as np

from vision.cover import uncovered
from vision.found import Found
from vision.geometry import OUTLINE, Array, corner_frames
from vision.likeness import SIZE, Gallery
from vision.locator import Corner
from vision.names import NAMES
from vision.reader import Pyramid, Reader, Sighting

if TYPE_CHECKING:
    from vision.recogniser import Recogniser

#: The distance at which a picture is as good an explanation as a card that was never taught.
_STRANGER = 0.3
_SHARPNESS = 14.0


def _picture(lesson: Array) -> tuple[Array, Array]:
    small = cv2.resize(lesson, SIZE, interpolation=cv2.INTER_AREA)
    return small[..., :3], small[..., 3] if small.shape[2] == 4 else np.full(SIZE[::-1], 255, np.uint8)


class TaughtDeck:
    def __init__(self, game: str, lessons: Sequence[tuple[str, Array]]) -> None:
        """A lesson is a card's name and its picture: BGR, or BGRA with 0 where the card was covered."""
        self.game, self.lessons = game, list(lessons)
        self._cards = np.array([NAMES[game].index(name) for name, _ in lessons], int)
        self._gallery: Gallery | None = None
        #: What the reader makes of each lesson by itself.
        self._read_as = np.zeros((0, len(NAMES[game]) + 1))
        self._lock = threading.Lock()

    def prepare(self, recogniser: Recogniser) -> None:
        with self._lock:
            if self._gallery is None and self.lessons:
                self._read_as = np.array(
                    [self._unaided(recogniser.reader, image) for _, image in self.lessons]
                )
                self._gallery = Gallery([_picture(image) for _, image in self.lessons])

    def _unaided(self, reader: Reader, lesson: Array) -> Array:
        frames = corner_frames(OUTLINE / OUTLINE[2] * lesson.shape[1::-1])
        shows = [
            k for k, at in enumerate(((12, 12), (12, -12), (-12, -12), (-12, 12))) if lesson[at][3:].all()
        ]
        picture = Pyramid(np.ascontiguousarray(lesson[..., :3]))
        sightings = reader.read(picture, [Corner(frames[k], 1) for k in shows or range(4)], self.game)
        return Found(dict(enumerate(sightings))).odds

    @property
    def trust(self) -> float:
        """How far the reader can be believed on this deck. A few corrections do not condemn it."""
        right = self._read_as[np.arange(len(self._cards)), self._cards]
        whole = np.array([image[..., 3:].all() for _, image in self.lessons])
        if len(set(self._cards[whole])) < 0.75 * len(NAMES[self.game]):
            return 1.0
        return float(np.clip(right[whole].mean() ** 2, 0.02, 1))

    def doubted(self, sightings: list[Sighting]) -> list[Sighting]:
        """The reader's word, weakened by as much as it misreads the lessons."""
        trust = self.trust
        tempered = [s.odds**trust for s in sightings]
        return [
            replace(s, odds=odds / odds.sum(), real=max(s.real, 0.8 * (1 - trust)))
            for s, odds in zip(sightings, tempered, strict=True)
        ]

    def recognise(self, picture: Pyramid, cards: list[Found]) -> list[Found]:
        """Add the lessons' evidence to each card."""
        if self._gallery is None:
            return cards
        solid = [
            card for card in cards if card.presence > 0.7 and (len(card.sightings) > 1 or card.marked > 0.5)
        ]
        masks = dict(zip(map(id, solid), _masks(solid), strict=True))
        judged = []
        for card in cards:
            mask = masks[id(card)] if id(card) in masks else _masks([card, *solid], 1)[0]
            distances, _ = self._gallery.distances(picture.flat(card.quad, SIZE), mask)
            judged.append(replace(card, taught=self._evidence(card.odds, distances)))
        return judged

    def _evidence(self, odds: Array, distances: Array) -> Array:
        """The logarithm of what the lessons multiply each name's odds by."""
        support = _SHARPNESS * np.log(_STRANGER / distances)
        taught = np.full(len(odds), -np.inf)
        np.maximum.at(taught, self._cards, support)
        untaught = np.isinf(taught)
        if not untaught[:-1].any():
            return np.where(untaught, -_SHARPNESS * np.log(2), taught)
        # A lesson may overrule the reader in favour of its own card only where the reader says of this
        # card what it says of the lesson. Otherwise a taught 9 would pull in the untaught 8 that it resembles.
        same_story = np.sqrt(self._read_as) @ np.sqrt(odds)
        capped = np.full(len(odds), -np.inf)
        np.maximum.at(capped, self._cards, np.minimum(support, 2.5 + 12 * same_story))
        # A poor match may be glare or a thumb: it counts against a name only beside a better match.
        return np.where(untaught, 0, np.maximum(capped, -3 if taught.max() > 0 else 0))


def _masks(cards: list[Found], first: int | None = None) -> list[Array]:
    shown = [np.array([s.corner.point for s in card.sightings.values()]) for card in cards]
    return uncovered([card.quad for card in cards], shown, SIZE)[:first]
