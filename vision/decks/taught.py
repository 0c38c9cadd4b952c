"""A deck that people have shown to Tanteo.

Each lesson is rehearsed in many made-up situations, and the reader's inner features of those crops are
remembered. A corner in play is then taken for the card whose rehearsals it is most like. Only the lessons'
pictures need to be stored, so a deck outlives a change of model.
"""

from __future__ import annotations

import threading
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from vision.decks.impressions import Impression, impressions, unit, vectors_of
from vision.decks.rehearsal import visible_corners
from vision.detect.reader import CornerReading, Features, Reader
from vision.geometry import Array
from vision.names import NAMES

#: For each card, the first lesson and this many of the latest are rehearsed.
_LATEST = 5
#: A corner's likeness to a card is its mean cosine with this many of the nearest rehearsals.
_NEAREST = 3
#: The likeness at which a card is as probably a taught one as a stranger that resembles it, and how fast the
#: odds rise with it.
_FAMILIAR, _STEEPNESS, _MOST_FAMILIAR = 0.56, 30, 25
#: How much less will do in a wholly taught deck where no index shows: the picture may be mostly covered.
_WITHOUT_INDEX = 0.2
#: How much less will do in a partly taught deck where the reader says the same of the card and of the lesson.
_READ_ALIKE = 0.2
#: Turns differences in likeness into logits, down to a least. It doubles in a wholly taught deck.
_SHARPNESS, _MOST_BEHIND = 12.0, 7
#: Agreement is the cosine of two sets of odds to this power, so that a runner-up in common counts for little.
_AGREEMENT_POWER = 4
#: The least agreement that a lesson is credited with, in a deck that is wholly taught.
_FLOOR = 0.3
#: How much of the reader's own word for a taught name is left, in a deck that is wholly taught.
_UNLIKE_ITS_LESSON = 0.15
#: Two lessons this alike show one face.
_SAME_FACE = 0.75


def _misnamed(looks: Array, cards: Array) -> list[bool]:
    """The lessons that are outvoted: two or more of their own name show another face, and two or more of
    another name show theirs. One slip while teaching would otherwise spoil both cards."""
    likeness, wrong = unit(looks) @ unit(looks).T, []
    np.fill_diagonal(likeness, -1)
    members = {card: cards == card for card in set(cards.tolist())}
    # By card, each lesson's likeness to the two nearest lessons of that card.
    votes = {
        card: np.sort(likeness[:, own])[:, -2:].mean(axis=1) for card, own in members.items() if own.sum() > 1
    }
    for k, card in enumerate(cards.tolist()):
        rival = max((vote[k] for other, vote in votes.items() if other != card), default=0)
        wrong.append(bool(members[card].sum() > 2 and rival > max(votes[card][k], _SAME_FACE)))
    return wrong


class _Memory:
    """The rehearsals of each taught card."""

    def __init__(self, by_card: dict[int, list[Impression]]) -> None:
        self.cards = np.array(list(by_card))
        self._vectors = [
            np.vstack([each.vectors for each in own], dtype=np.float32) for own in by_card.values()
        ]
        self._odds = np.array([np.mean([each.odds for each in own], axis=0) for own in by_card.values()])
        #: For each card, the odds that the reader gives it its name untaught.
        self.recognised = self._odds[np.arange(len(self.cards)), self.cards]

    def recall(self, vectors: Array, odds: Array) -> tuple[Array, Array]:
        """By corner and taught card: the likeness to the card's nearest rehearsals, and how far the reader's
        odds for the corner agree with its usual odds for the card."""
        likeness = [np.sort(vectors @ own.T)[:, -_NEAREST:].mean(axis=1) for own in self._vectors]
        return np.column_stack(likeness), (unit(odds) @ unit(self._odds).T) ** _AGREEMENT_POWER


class TaughtDeck:
    def __init__(self, game: str, lessons: Sequence[tuple[str, Array]], cache: Path | None = None) -> None:
        """A lesson is a card's name and its picture: BGR, or BGRA with 0 where the card was covered.

        `cache` is a file in which to keep the rehearsals for the next start. It may be deleted at any time.
        """
        self.game, self.lessons, self._cache = game, list(lessons), cache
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
        pictures: dict[int, list[Array]] = {}
        for name, image in self.lessons:
            pictures.setdefault(NAMES[self.game].index(name), []).append(image)
        chosen = [(card, image) for card, own in pictures.items() for image in own[:1] + own[1:][-_LATEST:]]
        cards = [card for card, _ in chosen]
        rehearsed = impressions(reader, self.game, [image for _, image in chosen], self._cache)
        looks = np.array([each.vectors.mean(axis=0, dtype=np.float32) for each in rehearsed])
        sound: dict[int, list[Impression]] = {}
        for card, impression, wrong in zip(cards, rehearsed, _misnamed(looks, np.array(cards)), strict=True):
            if not wrong:
                sound.setdefault(card, []).append(impression)
        return _Memory(sound)

    def revise(self, reader: Reader, readings: list[CornerReading]) -> list[CornerReading]:
        """The reader's word, amended by the lessons."""
        if (memory := self.prepare(reader)) is None:
            return readings
        odds, cards = np.stack([r.odds for r in readings]), memory.cards
        features = Features(*map(np.stack, zip(*(r.features for r in readings), strict=True)))
        marked, strictness = np.array([r.marked for r in readings]), self._coverage**2
        likeness, agreement = memory.recall(vectors_of(self.game, features, marked), odds)
        likeness += _WITHOUT_INDEX * strictness * (1 - marked[:, None])
        likeness += _READ_ALIKE * (1 - strictness) * agreement
        familiar = np.exp(_STEEPNESS * (likeness - _FAMILIAR)).clip(0, _MOST_FAMILIAR)
        known = (familiar / (1 + familiar)).max(axis=1)
        behind = _SHARPNESS * (1 + strictness**2) * (likeness - likeness.max(axis=1, keepdims=True))
        # Where few cards are taught, a lesson takes a card only if the reader also says the same of both: a
        # taught 9 would otherwise pull in the untaught 8 that it resembles. Where most are, a card is
        # expected to look like a lesson, and what looks like none is probably no card.
        by_reader = odds[:, cards] * (1 - strictness + strictness * _UNLIKE_ITS_LESSON * memory.recognised)
        # A lesson that the reader knew already is no reason to overrule it while other cards are untaught.
        floor = _FLOOR * strictness * (1 - memory.recognised * (1 - strictness))
        by_lesson = (agreement + floor) * familiar
        odds[:, cards] = (by_reader + by_lesson) * np.exp(known[:, None] * behind.clip(-_MOST_BEHIND))
        total = odds.sum(axis=1) + 1e-9
        odds /= total[:, None]
        real = np.maximum([r.real for r in readings] * np.minimum(1, 2 * total), known)
        return [
            replace(r, odds=revised, by_view=(1 - sure) * r.by_view + sure * revised, real=float(chance))
            for r, revised, sure, chance in zip(readings, odds, known, real, strict=True)
        ]
