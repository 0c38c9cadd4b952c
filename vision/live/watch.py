"""Watch a camera's readings, and capture each full hand once, when it holds still."""

from __future__ import annotations

import threading
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from vision.live.captured import CapturedHand, names_of, nearly_equal
from vision.live.tracks import Track, Tracker
from vision.reading import Reading

State = Literal["empty", "counting", "holding", "captured", "seen"]

HOLD_SECONDS = 0.6
HOLD_FRAMES = 3
#: A hand of the last round is forgotten once it has been out of view this long.
_LEFTOVER_SECONDS = 2.0


@dataclass(frozen=True)
class View:
    #: The frame, with each card named by the evidence so far.
    reading: Reading
    #: `counting`: no new hand has the right size. `seen`: every hand in view was captured already.
    state: State
    #: From 0 to 1, while a hand holds still.
    progress: float = 0.0
    #: The hand alone, on the one frame that captures it.
    captured: Reading | None = None
    #: The captured hand has the same cards as an earlier one.
    twin: bool = False


class HandWatch:
    """One for each camera. `twins` is for games in which two players may hold the same cards."""

    def __init__(self, hand_size: int = 7, twins: bool = False) -> None:
        self._hand_size = hand_size
        self._twins = twins
        self._lock = threading.Lock()
        self.reset()

    def reset(self) -> None:
        """Forget everything, so that a hand in view is captured again."""
        with self._lock:
            self._tracker = Tracker()
            self._captured: list[CapturedHand] = []
            self._leftovers: list[CapturedHand] = []

    def new_round(self) -> None:
        """Forget the captured hands, each as soon as it no longer lies in view."""
        with self._lock:
            self._leftovers += self._captured
            self._captured = []

    def update(self, reading: Reading, taken: Sequence[Sequence[str]] = (), now: float | None = None) -> View:
        """Take in one frame. `taken` are the hands that the round has already, wherever they came from."""
        now = time.monotonic() if now is None else now
        with self._lock:
            self._tracker.update(reading, now)
            merged = self._merged(reading)
            hands = self._new_hands(taken, now)
            full = [hand for hand in hands if len(hand) == self._hand_size]
            if not full:
                return View(merged, "counting" if hands else "seen" if self._tracker.hands else "empty")
            hand = max(full, key=lambda hand: _progress(hand, now))
            progress = _progress(hand, now)
            if progress < 1 or not _is_in_this_frame(hand):
                return View(merged, "holding", progress)

            earlier = [*taken, *(captured.names for captured in self._captured)]
            twin = Counter(names_of(hand)) in map(Counter, earlier)
            self._captured.append(CapturedHand(hand, now, twins=self._twins))
            return View(
                merged, "captured", 1.0, _alone(merged, [self._tracker.tracks.index(t) for t in hand]), twin
            )

    def _merged(self, reading: Reading) -> Reading:
        tracks = self._tracker.tracks
        hands = tuple(tuple(map(tracks.index, hand)) for hand in self._tracker.hands)
        return replace(reading, cards=tuple(track.card for track in tracks), hands=hands)

    def _new_hands(self, taken: Sequence[Sequence[str]], now: float) -> list[list[Track]]:
        hands = list(self._tracker.hands)
        self._leftovers = [
            old for old in self._leftovers if not old.has_left(now) or now - old.seen_at < _LEFTOVER_SECONDS
        ]
        # The latest first: of two equal hands, it is the one more likely to be in view.
        for captured in reversed(self._leftovers + self._captured):
            if found := captured.find(hands, now):
                hands.remove(found)
        return [hand for hand in hands if not self._is_taken(names_of(hand), taken)]

    def _is_taken(self, names: list[str], taken: Sequence[Sequence[str]]) -> bool:
        own = [captured.names for captured in self._captured]
        if not self._twins:
            return any(nearly_equal(names, hand) for hand in (*taken, *own))
        # Of a hand from a phone, or from before a restart, only the order of its cards is known.
        return any(list(hand) in (names, names[::-1]) for hand in taken if list(hand) not in own)


def _progress(hand: Sequence[Track], now: float) -> float:
    frames = min(track.still_frames for track in hand)
    seconds = now - max(track.still_since for track in hand)
    return min(1.0, frames / HOLD_FRAMES, seconds / HOLD_SECONDS)


def _is_in_this_frame(hand: Sequence[Track]) -> bool:
    """False if a card was just taken away, or the cards were just swapped for others."""
    taken_away = any(track.misses and not track.flickers for track in hand)
    return not taken_away and sum(track.last_name != track.card.card for track in hand) <= 1


def _alone(reading: Reading, hand: Sequence[int]) -> Reading:
    clusters = ([hand.index(index) for index in cluster if index in hand] for cluster in reading.clusters)
    return replace(
        reading,
        cards=tuple(reading.cards[index] for index in hand),
        hands=(tuple(range(len(hand))),),
        clusters=tuple(tuple(cluster) for cluster in clusters if cluster),
    )
