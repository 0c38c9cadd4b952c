"""Watching a camera, for the Python API."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Callable, Generator
from contextlib import closing
from dataclasses import replace
from functools import partial

from scorer import HouseRules
from tanteo._reading import AnyPath, photo_reader
from vision.live.camera import Camera
from vision.live.stillness import HOLD_SECONDS, hold
from vision.live.tracks import Tracker
from vision.photo import Photo
from vision.reading import Reading


def watch(
    source: int | AnyPath = 0,
    game: str | None = None,
    *,
    rules: str | HouseRules | None = None,
    deck: str | None = None,
    data_dir: AnyPath | None = None,
    weights: AnyPath | None = None,
) -> Generator[Reading, None, None]:
    """Give one Reading each time that the cards in view have changed, and then hold still.

    `source` is a camera's number, a stream's URL or a video file. A file is read once, as fast as it can
    be. The camera is let go when the loop ends. The other arguments are those of `read_photo`.

    Raises CameraError for a source that cannot be opened or stops, and the errors of `read_photo`.
    """
    read = photo_reader(game, rules, deck, data_dir, weights)
    return _readings(Camera(str(source) if isinstance(source, int) else os.fspath(source)), read)


def _readings(camera: Camera, read: Callable[..., Reading]) -> Generator[Reading, None, None]:
    new_cards, plane = NewCards(), None
    with closing(camera.frames()) as frames:
        for seconds, pixels in frames:
            frame = read(Photo.from_pixels(pixels), plane=plane)
            plane = frame.plane if frame.cards else plane
            if reading := new_cards.update(frame, seconds):
                yield reading.with_photo(partial(Photo.from_pixels, pixels))


class NewCards:
    """Picks out the frames in which other cards than before hold still."""

    def __init__(self) -> None:
        self._tracker = Tracker()
        self._given: Counter[str] = Counter()
        self._all_seen_at = float("-inf")

    def update(self, reading: Reading, now: float) -> Reading | None:
        """The frame's cards, named by all the frames that they lay still in, if they are new."""
        self._tracker.update(reading, now)
        tracks = [track for track in self._tracker.tracks if not track.misses]
        names = Counter(track.card.card for track in tracks)
        if names >= self._given:
            self._all_seen_at = now
        elif now - self._all_seen_at < HOLD_SECONDS:
            return None  # a card that has gone may only have blinked out
        if names == self._given or (tracks and not hold([self._tracker.tracks], now).done):
            return None
        self._given = names
        return replace(reading, cards=tuple(track.card for track in tracks)) if tracks else None
