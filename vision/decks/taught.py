"""A deck that people have shown to Tanteo.

Each lesson is rehearsed in many made-up situations, and the reader's inner features of those crops are
remembered. A kernel ridge regression over them tells the taught cards apart, by their index above all where
they have one. Nothing derived is stored, so a deck outlives a change of model.
"""

from __future__ import annotations

import threading
from collections.abc import Sequence
from dataclasses import replace
from random import Random

import cv2
import numpy as np

from vision.decks.rehearsal import rehearsed, visible_corners
from vision.detect.reader import CornerReading, Features, Outputs, Reader
from vision.geometry import Array
from vision.names import NAMES

_MOST_REHEARSALS, _MOST_FOR_A_CARD = 2400, 192
#: For each card, the first lesson and this many of the latest are rehearsed.
_LATEST = 5
#: How much the index's features, and the sign read in it, count beside the whole card's. A Spanish index is
#: the same on four cards.
_INDEX_WEIGHTS = {"chinchon": 0.45, "chaching": 1.0}
_RIDGE = 0.3
#: A corner's likeness to a card is its mean cosine with this many of the nearest rehearsals.
_NEAREST = 4
#: The likeness at which a card is as probably a taught one as a stranger that resembles it, and how fast the
#: odds rise with it.
_FAMILIAR, _STEEPNESS, _MOST_FAMILIAR = 0.56, 30, 25
#: How much less will do in a wholly taught deck where no index shows: the picture may be mostly covered.
_WITHOUT_INDEX = 0.2
#: Turns the regression's scores into logits.
_SHARPNESS, _MOST_BEHIND = 9.0, 7
#: Agreement is the cosine of two sets of odds to this power, so that a runner-up in common counts for little.
_AGREEMENT_POWER = 4
#: The least agreement that a lesson is credited with, in a deck that is wholly taught.
_FLOOR = 0.3
#: How much of the reader's own word for a taught name is left, in a deck that is wholly taught.
_UNLIKE_ITS_LESSON = 0.15
#: Two lessons this alike show one face.
_SAME_FACE = 0.75
#: Rehearsals of each lesson from which that is judged.
_GLIMPSES = 6


def _vectors(game: str, features: Features, marked: Array) -> Array:
    weight = _INDEX_WEIGHTS[game] * np.sqrt(marked, dtype=np.float32)[:, None]
    return np.hstack([weight * features.sign, weight * features.of_index, features.of_whole])


def _unit(vectors: Array) -> Array:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True))


def _misnamed(looks: Array, cards: Array) -> list[bool]:
    """The lessons that are outvoted: two or more of their own name show another face, and two or more of
    another name show theirs. One slip while teaching would otherwise spoil both cards."""
    looks = _unit(looks)
    wrong = []
    for k, likeness in enumerate(looks @ looks.T):
        nearest = {
            card: np.sort(likeness[(cards == card) & (np.arange(len(cards)) != k)])[-2:]
            for card in set(cards)
        }
        votes = {card: pair.mean() for card, pair in nearest.items() if len(pair) == 2}
        own = votes.pop(cards[k], 1.0)
        wrong.append(bool(max(votes.values(), default=0) > max(own, _SAME_FACE)))
    return wrong


class _Memory:
    """The rehearsals, as many for each taught card."""

    def __init__(self, game: str, cards: Array, rehearsals: Sequence[Outputs]) -> None:
        self.cards, self._odds = cards, np.stack([each.odds.mean(axis=0) for each in rehearsals])
        self._vectors = vectors = np.concatenate(
            [_vectors(game, each.features, each.marked) for each in rehearsals]
        )
        #: For each card, the odds that the reader gives it its name untaught.
        self.recognised = self._odds[np.arange(len(cards)), cards]
        self._squares = np.einsum("ij,ij->i", vectors, vectors)
        self._reach = 2 * float(self._squares.mean() - (vectors.mean(axis=0) ** 2).sum()) + 1e-6
        kernel = self._kernel(vectors @ vectors.T, self._squares)
        kernel[np.diag_indices_from(kernel)] += _RIDGE
        targets = np.repeat(np.eye(len(cards), dtype=np.float32), len(vectors) // len(cards), axis=0)
        self._weights = cv2.solve(kernel, targets, flags=cv2.DECOMP_CHOLESKY)[1]

    def _kernel(self, products: Array, squares: Array) -> Array:
        distances = 2 * products
        distances -= squares[:, None]
        distances -= self._squares
        distances /= self._reach
        return np.asarray(np.exp(distances, out=distances))

    def recall(self, vectors: Array, odds: Array) -> tuple[Array, Array, Array]:
        """By corner and taught card: the regression's score, the likeness to the card's nearest rehearsals,
        and how far the reader's odds for the corner agree with its usual odds for the card."""
        products, squares = vectors @ self._vectors.T, np.einsum("ij,ij->i", vectors, vectors)
        likeness = (products / np.sqrt(squares[:, None] * self._squares)).reshape(
            len(odds), len(self.cards), -1
        )
        nearest = np.partition(likeness, -_NEAREST, axis=-1)[..., -_NEAREST:]
        agreement = (_unit(odds) @ _unit(self._odds).T) ** _AGREEMENT_POWER
        scores = self._kernel(products, squares) @ self._weights
        return scores, nearest.mean(axis=-1), agreement


class TaughtDeck:
    def __init__(self, game: str, lessons: Sequence[tuple[str, Array]]) -> None:
        """A lesson is a card's name and its picture: BGR, or BGRA with 0 where the card was covered."""
        self.game, self.lessons = game, list(lessons)
        self._memory: tuple[Reader, _Memory] | None = None
        self._lock = threading.Lock()
        whole = {name for name, image in lessons if len(visible_corners(image)) == 4}
        self._coverage = len(whole) / len(NAMES[game])

    def prepare(self, reader: Reader) -> _Memory | None:
        """Rehearse the lessons, once for this reader."""
        with self._lock:
            if self.lessons and (self._memory is None or self._memory[0] is not reader):
                self._memory = reader, self._rehearse(reader)
            return self._memory[1] if self._memory else None

    def _rehearse(self, reader: Reader) -> _Memory:
        by_card: dict[int, list[Array]] = {}
        for name, image in self.lessons:
            opaque = image if image.shape[2] == 4 else cv2.cvtColor(image, cv2.COLOR_BGR2BGRA)
            by_card.setdefault(NAMES[self.game].index(name), []).append(opaque)
        by_card = {card: images[:1] + images[1:][-_LATEST:] for card, images in by_card.items()}
        others = [image for images in by_card.values() for image in images]
        rng, count = Random(0), min(_MOST_FOR_A_CARD, _MOST_REHEARSALS // len(by_card))

        def rehearse(images: list[Array], count: int) -> Outputs:
            views = [(image, corner) for image in images for corner in visible_corners(image) or range(4)]
            crops = [rehearsed(*views[k % len(views)], others, rng) for k in range(count)]
            return reader.read_crops(crops, self.game)

        if any(len(images) > 2 for images in by_card.values()):
            glimpses = (rehearse([image], _GLIMPSES) for image in others)
            looks = np.stack(
                [_vectors(self.game, each.features, each.marked).mean(axis=0) for each in glimpses]
            )
            wrong = iter(
                _misnamed(looks, np.array([card for card, images in by_card.items() for _ in images]))
            )
            by_card = {
                card: [i for i in images if not next(wrong)] or images for card, images in by_card.items()
            }
        return _Memory(
            self.game, np.array(list(by_card)), [rehearse(images, count) for images in by_card.values()]
        )

    def revise(self, reader: Reader, readings: list[CornerReading]) -> list[CornerReading]:
        """The reader's word, amended by the lessons."""
        if (memory := self.prepare(reader)) is None:
            return readings
        odds, cards = np.stack([r.odds for r in readings]), memory.cards
        features = Features(*map(np.stack, zip(*(r.features for r in readings), strict=True)))
        marked, strictness = np.array([r.marked for r in readings]), self._coverage**2
        scores, likeness, agreement = memory.recall(_vectors(self.game, features, marked), odds)
        likeness += _WITHOUT_INDEX * strictness * (1 - marked[:, None])
        familiar = np.exp(_STEEPNESS * (likeness - _FAMILIAR)).clip(0, _MOST_FAMILIAR)
        known = (familiar / (1 + familiar)).max(axis=1)
        behind = _SHARPNESS * (scores - scores.max(axis=1, keepdims=True))
        # Where few cards are taught, a lesson takes a card only if the reader also says the same of both: a
        # taught 9 would otherwise pull in the untaught 8 that it resembles. Where most are, a card is
        # expected to look like a lesson, and what looks like none is probably no card.
        by_reader = odds[:, cards] * (1 - strictness + strictness * _UNLIKE_ITS_LESSON * memory.recognised)
        by_lesson = (agreement + _FLOOR * strictness) * familiar
        odds[:, cards] = (by_reader + by_lesson) * np.exp(known[:, None] * behind.clip(-_MOST_BEHIND))
        total = odds.sum(axis=1) + 1e-9
        odds /= total[:, None]
        real = np.maximum([r.real for r in readings] * np.minimum(1, 2 * total), known)
        return [
            replace(r, odds=revised, by_view=(1 - sure) * r.by_view + sure * revised, real=float(chance))
            for r, revised, sure, chance in zip(readings, odds, known, real, strict=True)
        ]
