"""Watch a camera's readings, and capture each hand, or the whole table, once it holds still."""

from __future__ import annotations

import threading
import time
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from vision.layout.contents import shows_table
from vision.layout.spots import SMALLEST_HAND
from vision.live.captured import CapturedHand, names_of, nearly_equal
from vision.live.stillness import HOLD_SECONDS, hold
from vision.live.tracks import Track, Tracker
from vision.reading import Reading

State = Literal["empty", "counting", "holding", "captured", "seen"]
Hand = list[Track]

#: A table with a hand missing or miscounted is held this long, which gives time to lay down or spread it.
INCOMPLETE_TABLE_SECONDS = 3.0
#: What has been out of view this long is gone, and not just under someone's arm.
_GONE_SECONDS = 2.0


@dataclass(frozen=True)
class View:
    #: The frame without its phantoms, and with each card named by the evidence so far.
    reading: Reading
    #: `counting`: no new hand has the right size. `seen`: every hand in view was captured already.
    state: State
    #: From 0 to 1, while the cards hold still.
    progress: float = 0.0
    #: On the one frame that captures: every card in it, and as `hands` only those to keep.
    captured: Reading | None = None
    #: The hands belong to whoever sits there, and never to whoever is called next. A capture then holds
    #: all of this round's hands that are in view, those captured before too.
    table: bool = False


class HandWatch:
    """One for each camera. `twins` is for games in which two players may hold the same cards."""

    def __init__(self, hand_size: int = 7, twins: bool = False) -> None:
        self._hand_size = hand_size
        self._twins = twins
        self._lock = threading.Lock()
        self._tracker = Tracker()
        self._captured: list[CapturedHand] = []
        #: Hands that no longer count, and are ignored for as long as they lie in view.
        self._leftovers: list[CapturedHand] = []
        self._table_captured = False
        self._table_seen_at = -float("inf")

    def reset(self) -> None:
        """Forget this round's captures, so that a hand in view is captured again."""
        with self._lock:
            self._tracker = Tracker()
            self._captured, self._table_captured = [], False

    def new_round(self, last_hands: Iterable[Sequence[str]] = ()) -> None:
        """Forget the captured hands, each as soon as it no longer lies in view.

        `last_hands` are the last round's as recorded, which covers those from phones and a restart.
        """
        with self._lock:
            self._retire(last_hands)

    def wrong_close(self, shown: Iterable[Sequence[str]] = ()) -> None:
        """As `new_round`, but the deal goes on: a hand with even one other card is new at once."""
        with self._lock:
            self._retire(shown)
            for hand in self._leftovers:
                hand.still_in_play = True

    def update(
        self,
        reading: Reading,
        taken: Sequence[Sequence[str]] = (),
        now: float | None = None,
        missing: int = 0,
    ) -> View:
        """Take in one frame.

        `taken` are the hands that the round has already, wherever they came from. `missing` is how many it
        still lacks: a table with fewer new ones is held longer.
        """
        now = time.monotonic() if now is None else now
        with self._lock:
            self._tracker.update(reading, now)
            in_view = self._tracker.hands
            if shows_table([len(hand) for hand in in_view], self._hand_size):
                self._table_seen_at = now
            table = self._table_captured or now - self._table_seen_at < _GONE_SECONDS
            hands, new = self._sort_out(in_view, taken, now)
            view = View(self._to_show(reading, in_view), "seen" if in_view else "empty", table=table)
            if table:
                # After lay-offs a hand can be as small, but a stray card must not start a capture.
                new = [hand for hand in new if len(hand) >= SMALLEST_HAND]
                return self._watch_table(view, reading, hands, new, missing, now) if new else view
            return self._watch_hand(view, reading, new, now) if new else view

    def _retire(self, recorded: Iterable[Sequence[str]]) -> None:
        self._leftovers += self._captured
        self._captured, self._table_captured = [], False
        known = [Counter(hand.names) for hand in self._leftovers]
        self._leftovers += [
            CapturedHand(names, twins=self._twins) for names in recorded if Counter(names) not in known
        ]

    def _sort_out(
        self, in_view: list[Hand], taken: Sequence[Sequence[str]], now: float
    ) -> tuple[list[Hand], list[Hand]]:
        """The hands that are this round's, and those of them that it does not have yet."""
        self._leftovers = [old for old in self._leftovers if not old.has_left(now, _GONE_SECONDS)]
        hands, unclaimed, completed = list(in_view), list(in_view), []
        # The latest first: of two equal hands, it is the one more likely to be in view.
        for captured in reversed(self._leftovers + self._captured):
            if found := captured.find(unclaimed, now):
                unclaimed.remove(found)
                if captured in self._leftovers:
                    hands.remove(found)
                elif len(captured.names) != len(found) == self._hand_size:
                    completed.append(found)
        return hands, completed + [hand for hand in unclaimed if not self._is_taken(names_of(hand), taken)]

    def _is_taken(self, names: list[str], taken: Sequence[Sequence[str]]) -> bool:
        own = [captured.names for captured in self._captured]
        if not self._twins:
            return any(nearly_equal(names, hand) for hand in (*taken, *own))
        # Of a hand from a phone, or from before a restart, only the order of its cards is known.
        return any(list(hand) in (names, names[::-1]) for hand in taken if list(hand) not in own)

    def _watch_hand(self, view: View, reading: Reading, new: list[Hand], now: float) -> View:
        hand = next((hand for hand in new if len(hand) == self._hand_size), None)
        if hand is None:
            return replace(view, state="counting")
        progress, done = hold([hand], now)
        if not done:
            return replace(view, state="holding", progress=progress)
        self._captured.append(CapturedHand(names_of(hand), hand, twins=self._twins))
        return replace(view, state="captured", progress=1.0, captured=self._tracked(reading, [hand]))

    def _watch_table(
        self, view: View, reading: Reading, hands: list[Hand], new: list[Hand], missing: int, now: float
    ) -> View:
        # Lay-offs move cards from hand to hand, and leave the total as it was.
        counted = sum(map(len, hands)) == self._hand_size * len(hands)
        seconds = HOLD_SECONDS if counted and len(new) >= missing else INCOMPLETE_TABLE_SECONDS
        progress, done = hold(hands, now, seconds)
        if not done:
            return replace(view, state="holding" if counted else "counting", progress=progress)
        self._captured = [old for old in self._captured if not old.in_view]
        self._captured += [CapturedHand(names_of(hand), hand, twins=self._twins) for hand in hands]
        self._table_captured = True
        return replace(view, state="captured", progress=1.0, captured=self._tracked(reading, hands))

    def _to_show(self, reading: Reading, hands: Sequence[Hand]) -> Reading:
        """An unsure card in nobody's hand is nearly always clutter, so it gets no outline."""
        tracked, held = self._tracked(reading, hands), sum(map(len, hands))
        return replace(tracked, cards=(*tracked.cards[:held], *(c for c in tracked.cards[held:] if c.sure)))

    def _tracked(self, reading: Reading, hands: Sequence[Hand]) -> Reading:
        """The frame as its tracks tell it, the hands' cards first. A card that flickers is never sure."""
        tracks, held = self._tracker.tracks, [track for hand in hands for track in hand]
        others = [track for track in tracks if not (track in held or self._tracker.is_phantom(track))]
        index = {track: k for k, track in enumerate(held + others)}
        clusters = ([index[tracks[k]] for k in cluster if tracks[k] in held] for cluster in reading.clusters)
        return replace(
            reading,
            cards=tuple(replace(track.card, sure=False) if track.flickers else track.card for track in index),
            hands=tuple(tuple(index[track] for track in hand) for hand in hands),
            clusters=tuple(tuple(cluster) for cluster in clusters if cluster),
        )
