"""Tell a hand that was captured already from another player's."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import groupby

from vision.layout.spots import SMALLEST_HAND, Spot
from vision.live.tracks import Track

#: How many cards of one hand may be read differently from one look to the next.
_MISREADS = 2
#: In card widths: how far a card's outline wanders when it has not been touched.
_SAME_PLACE = 0.25
#: In card widths: two people's fans differ by more than this, card for card.
_SAME_SHAPE = 0.08
#: A hand unseen for this many seconds and frames has been out of view.
_AWAY_SECONDS = 0.5
_AWAY_FRAMES = 2


class CapturedHand:
    """With `twins`, two players may hold the same cards, so the names alone do not identify a hand.

    A hand from a phone, or from before a restart, has names and no `tracks` until it comes into view.
    """

    def __init__(self, names: Sequence[str], tracks: Sequence[Track] = (), *, twins: bool) -> None:
        self.names = list(names)
        #: The deal went on, so the same player will show it again with a card or two changed.
        self.still_in_play = False
        self._twins = twins
        self._follow(tracks, {})
        self._seen_at: float | None = None
        self._misses = 0

    @property
    def in_view(self) -> bool:
        return self._misses == 0

    def has_left(self, now: float, seconds: float = _AWAY_SECONDS) -> bool:
        return self._seen_at is not None and self._misses >= _AWAY_FRAMES and now - self._seen_at >= seconds

    def find(self, hands: Sequence[list[Track]], now: float) -> list[Track] | None:
        """Which of the hands in view is this one, if any. Call it on every frame."""
        if self.still_in_play:
            hands = [hand for hand in hands if not self._has_another_card(hand)]
        found = next((hand for hand in hands if self._was_followed(hand)), None) or next(
            (hand for hand in hands if self._looks_like(hand, now)), None
        )
        if found or self._seen_at is None:
            self._seen_at = now
        self._misses = 0 if found else self._misses + 1
        if found and len(found) == len(self.names):
            self._follow(found, self._tracks)
        return found

    def _follow(self, hand: Sequence[Track], first_names: Mapping[Track, str]) -> None:
        self._tracks: dict[Track, str] = {track: first_names.get(track, track.card.card) for track in hand}
        self._spots = [track.spot for track in hand]

    def _has_another_card(self, hand: Sequence[Track]) -> bool:
        return bool(Counter(track.card.card for track in hand if track.card.sure) - Counter(self.names))

    def _was_followed(self, hand: Sequence[Track]) -> bool:
        unchanged = [track.card.card == self._tracks[track] for track in hand if track in self._tracks]
        return unchanged.count(True) >= SMALLEST_HAND and unchanged.count(False) <= _MISREADS

    def _looks_like(self, hand: Sequence[Track], now: float) -> bool:
        names = names_of(hand)
        if not self._twins:
            return nearly_equal(names, self.names)
        if len(names) != len(self.names):
            return False
        if Counter(names) == Counter(self.names) and not self.has_left(now):
            return True  # moved or sorted, with no time for another player to take over
        if not self._tracks:
            return self.names in (names, names[::-1])
        return self._lies_alike(hand) or self._lies_alike(hand[::-1])

    def _lies_alike(self, hand: Sequence[Track]) -> bool:
        names, spots = names_of(hand), [track.spot for track in hand]
        differences = sum(one != other for one, other in zip(names, self._tracks.values(), strict=True))
        moves = [one.distance(other) for one, other in zip(spots, self._spots, strict=True)]
        if differences <= _MISREADS and max(moves) < _SAME_PLACE:
            return True  # an arm passed over it
        # Two players may sort their cards alike, but will not jumble them alike.
        is_sorted = len(list(groupby(names))) == len(set(names))
        return differences <= 1 and (not is_sorted or _shape_difference(spots, self._spots) < _SAME_SHAPE)


def names_of(hand: Sequence[Track]) -> list[str]:
    return [track.card.card for track in hand]


def nearly_equal(names: Sequence[str], captured: Sequence[str]) -> bool:
    return (Counter(names) & Counter(captured)).total() >= max(SMALLEST_HAND, len(captured) - _MISREADS)


def _shape_difference(one: Sequence[Spot], other: Sequence[Spot]) -> float:
    """The mean distance between matching cards, in card widths, after the best slide and turn."""
    first, second = _centred(one), _centred(other)
    turn = sum(b * a.conjugate() for a, b in zip(first, second, strict=True)) or 1
    return sum(abs(a * turn / abs(turn) - b) for a, b in zip(first, second, strict=True)) / len(first)


def _centred(spots: Sequence[Spot]) -> list[complex]:
    middle = sum(spot.centre for spot in spots) / len(spots)
    width = sum(spot.width for spot in spots) / len(spots)
    return [(spot.centre - middle) / width for spot in spots]
