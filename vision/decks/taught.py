"""A deck that people have shown to Tanteo.

Each lesson is rehearsed in many made-up situations, and the reader's inner features of those crops are
remembered. A kernel ridge regression over them tells the taught cards apart. Nothing derived is stored, so
a deck outlives a change of model.
"""

from __future__ import annotations

import threading
from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import TYPE_CHECKING

import cv2
import numpy as np

from vision.decks.rehearsal import rehearsed, visible_corners
from vision.detect.reader import Reader, Sighting
from vision.geometry import Array
from vision.names import NAMES

if TYPE_CHECKING:
    from vision.recogniser import Recogniser

_MOST_REHEARSALS, _MOST_FOR_A_CARD = 2400, 192
#: For each card, the first lesson and the latest ones are rehearsed.
_LATEST = 5
_NEAREST = 4
#: The likeness at which a card is as probably a taught one as a stranger that resembles it.
_FAMILIAR = 0.68
_SHARPNESS = 9.0


class _Memory:
    """The rehearsals, as many for each taught card."""

    def __init__(self, cards: Array, odds: Array, features: Array) -> None:
        self.cards, self._odds = cards, odds.reshape(len(cards), -1, odds.shape[1])
        self._features, self._squares = features, np.einsum("ij,ij->i", features, features)
        self._reach = 2 * float(self._squares.mean() - (features.mean(axis=0) ** 2).sum()) + 1e-6
        kernel = self._kernel(features @ features.T, self._squares)
        kernel[np.diag_indices_from(kernel)] += 0.05
        targets = np.repeat(np.eye(len(cards), dtype=np.float32), self._odds.shape[1], axis=0)
        self._weights = cv2.solve(kernel, targets, flags=cv2.DECOMP_CHOLESKY)[1]

    def _kernel(self, products: Array, squares: Array) -> Array:
        distances = 2 * products
        distances -= squares[:, None]
        distances -= self._squares
        distances /= self._reach
        return np.asarray(np.exp(distances, out=distances))

    def recall(self, features: Array, odds: Array) -> tuple[Array, Array, Array]:
        """By corner and taught card: the regression's score, the likeness to the card's nearest rehearsals,
        and how far the reader says of the corner what it said of those."""
        products, squares = features @ self._features.T, np.einsum("ij,ij->i", features, features)
        likeness = (products / np.sqrt(squares[:, None] * self._squares)).reshape(
            len(odds), len(self.cards), -1
        )
        nearest = np.argpartition(-likeness, _NEAREST, axis=-1)[..., :_NEAREST]
        same_story = np.take_along_axis(np.einsum("qn,crn->qcr", odds, self._odds), nearest, -1).mean(axis=-1)
        scores = self._kernel(products, squares) @ self._weights
        return scores, np.take_along_axis(likeness, nearest, -1).mean(axis=-1), same_story


class TaughtDeck:
    def __init__(self, game: str, lessons: Sequence[tuple[str, Array]]) -> None:
        """A lesson is a card's name and its picture: BGR, or BGRA with 0 where the card was covered."""
        self.game, self.lessons = game, list(lessons)
        self._memory: _Memory | None = None
        self._lock = threading.Lock()
        whole = {name for name, image in lessons if len(visible_corners(image)) == 4}
        self._complete = len(whole) == len(NAMES[game])

    def prepare(self, recogniser: Recogniser) -> None:
        with self._lock:
            if self._memory is None and self.lessons:
                self._memory = self._rehearse(recogniser.reader)

    def _rehearse(self, reader: Reader) -> _Memory:
        by_card: dict[int, list[Array]] = {}
        for name, image in self.lessons:
            opaque = image if image.shape[2] == 4 else cv2.cvtColor(image, cv2.COLOR_BGR2BGRA)
            by_card.setdefault(NAMES[self.game].index(name), []).append(opaque)
        others = [image for images in by_card.values() for image in images]
        rng, count = Random(0), min(_MOST_FOR_A_CARD, _MOST_REHEARSALS // len(by_card))
        odds, features = [], []
        for images in by_card.values():
            chosen = images[:1] + images[1:][-_LATEST:]
            views = [(image, corner) for image in chosen for corner in visible_corners(image) or range(4)]
            looks = reader.look(
                [rehearsed(*views[k % len(views)], others, rng) for k in range(count)], self.game
            )
            odds.append(looks.odds)
            features.append(looks.features)
        return _Memory(np.array(list(by_card)), np.concatenate(odds), np.concatenate(features))

    def revise(self, sightings: list[Sighting]) -> list[Sighting]:
        """The reader's word, amended by the lessons."""
        if self._memory is None or not sightings:
            return sightings
        odds, cards = np.stack([s.odds for s in sightings]), self._memory.cards
        scores, likeness, same_story = self._memory.recall(np.stack([s.features for s in sightings]), odds)
        familiar = np.exp(30 * (likeness - _FAMILIAR)).clip(0, 50)
        known = (familiar / (1 + familiar)).max(axis=1)
        behind = _SHARPNESS * (scores - scores.max(axis=1, keepdims=True))
        if self._complete:
            face = (odds[:, :-1].sum(axis=1) + 3 * (same_story * familiar).max(axis=1))[:, None]
            named = np.exp(behind) * np.sqrt(same_story + 0.003)
            odds[:, cards] = face * named / named.sum(axis=1, keepdims=True)
        else:
            # A lesson takes a card only if it looks alike and the reader says the same of both. Otherwise
            # a taught 9 would pull in the untaught 8 that it resembles.
            odds[:, cards] = (odds[:, cards] + same_story * familiar) * np.exp(
                known[:, None] * behind.clip(-5)
            )
        odds /= odds.sum(axis=1, keepdims=True)
        return [
            replace(s, odds=revised, real=max(s.real, float(sure)))
            for s, revised, sure in zip(sightings, odds, known, strict=True)
        ]
