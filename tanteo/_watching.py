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
from vision.live.tracks import Track, Tracker
from vision.live.watch import HOLD_FRAMES, HOLD_SECONDS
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


def _readings(camera: Camera, read: Callable[[Photo], Reading]) -> Generator[Reading, None, None]:
    stillness = Stillness()
    with closing(camera.frames()) as frames:
        for seconds, pixels in frames:
            if reading := stillness.update(read(Photo.from_pixels(pixels)), seconds):
                yield reading.with_photo(partial(Photo.from_pixels, pixels))


class Stillness:
    """Picks out the frames in which new cards have come to rest."""

    def __init__(self) -> None:
        self._tracker = Tracker()
        self._resting: set[Track] = set()
        self._taken_away_at = float("-inf")
        self._given: Counter[str] = Counter()

    def update(self, reading: Reading, now: float) -> Reading | None:
        """The frame's cards, named by all the frames that they lay still in, if they are new."""
        self._tracker.update(reading, now)
        tracks = self._tracker.tracks
        if not self._resting.issubset(tracks):
            self._taken_away_at = now
        self._resting = {
            track
            for track in tracks
            if track.still_frames >= HOLD_FRAMES and now - track.still_since >= HOLD_SECONDS
        }
        # A card that has gone may only have blinked out, so its absence must hold too.
        if now - self._taken_away_at < HOLD_SECONDS:
            return None
        if any(track.misses or track not in self._resting for track in tracks):
            return None
        names = Counter(track.card.card for track in tracks)
        is_new, self._given = names != self._given, names
        return replace(reading, cards=tuple(track.card for track in tracks)) if names and is_new else None
