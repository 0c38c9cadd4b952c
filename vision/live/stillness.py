"""Whether cards hold still."""

from __future__ import annotations

from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

from vision.live.tracks import Track

HOLD_SECONDS = 0.6
HOLD_FRAMES = 3
#: In card widths, about 5 mm: a card that slid this far against the rest of its hand during a hold is moving.
_SLIDING = 0.08
#: As a share of the slide. It allows for frames that do not fall on the half of the hold.
_UNEVEN_PACE = 0.25


class Hold(NamedTuple):
    #: From 0 to 1.
    progress: float
    #: The cards have held for long enough, and nothing is happening to them.
    done: bool


def hold(hands: Sequence[Sequence[Track]], now: float, seconds: float = HOLD_SECONDS) -> Hold:
    tracks = [track for hand in hands for track in hand]
    still_frames = min(track.still_frames for track in tracks)
    still_seconds = now - max(track.still_since for track in tracks)
    progress = min(1.0, still_frames / HOLD_FRAMES, still_seconds / seconds)
    return Hold(progress, progress == 1 and all(_undisturbed(hand, now) for hand in hands))


def _undisturbed(hand: Sequence[Track], now: float) -> bool:
    """False if a card was just taken away or is sliding past, or the cards were just swapped for others."""
    taken_away = any(track.misses and not track.came_back for track in hand)
    swapped = sum(track.last_name != track.card.card for track in hand) > 1
    return not (taken_away or swapped or _has_sliding_card(hand, now))


def _has_sliding_card(hand: Sequence[Track], now: float) -> bool:
    """Outlines jitter by as much as a slow card moves, but only a moving card is half way at half time."""
    tracks = [track for track in hand if not track.came_back]
    whole, half = (_own_shifts(tracks, now - seconds) for seconds in (HOLD_SECONDS, HOLD_SECONDS / 2))
    return any(
        abs(shift) > _SLIDING and abs(recent / shift - 0.5) < _UNEVEN_PACE
        for shift, recent in zip(whole, half, strict=True)
    )


def _own_shifts(tracks: Sequence[Track], since: float) -> list[complex]:
    """How far each card has gone, less what they all have, which is the camera's doing."""
    shifts = [track.shift_since(since) for track in tracks]
    if not shifts:
        return []
    together = complex(median(shift.real for shift in shifts), median(shift.imag for shift in shifts))
    return [shift - together for shift in shifts]
