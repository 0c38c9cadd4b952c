"""What the reader makes of each lesson's rehearsals, and a file that saves working it out at every start.

The file can be deleted at any time. Its entries are named after the lesson's pixels and the reader's own
output on a test card, so another model finds none of them and rehearses afresh.
"""

from __future__ import annotations

import contextlib
import hashlib
import os
import zipfile
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from vision.decks.rehearsal import rehearsals
from vision.detect.reader import Features, Reader
from vision.geometry import Array

#: Rehearsals of each lesson. A money deck has few faces, and nothing but its lessons may tell them apart.
_REHEARSALS = {"chinchon": 20, "chaching": 48}
#: How much the index's features, and the sign read in it, count beside the whole card's. A Spanish index is
#: the same on four cards.
_INDEX_WEIGHTS = {"chinchon": 0.45, "chaching": 1.0}
_TEST_CARD = np.resize(np.arange(251, dtype=np.uint8), (93, 60, 3))


class Impression(NamedTuple):
    #: A row for each rehearsal of one lesson.
    vectors: Array
    #: The reader's mean odds for them.
    odds: Array


def unit(vectors: Array) -> Array:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True))


def vectors_of(game: str, features: Features, marked: Array) -> Array:
    """Crops as unit vectors, which are near each other for the same corner of the same face."""
    weight = _INDEX_WEIGHTS[game] * np.sqrt(marked, dtype=np.float32)[:, None]
    return unit(np.hstack([weight * features.sign, weight * features.of_index, features.of_whole]))


def _rehearse(reader: Reader, game: str, lesson: Array, count: int) -> Impression:
    read = reader.read_crops(rehearsals(lesson, count), game)
    return Impression(vectors_of(game, read.features, read.marked).astype(np.float16), read.odds.mean(axis=0))


def _load(path: Path) -> dict[str, Impression]:
    try:
        with path.open("rb") as file, np.load(file) as saved:
            return dict(
                zip(saved["keys"].tolist(), map(Impression, saved["vectors"], saved["odds"]), strict=True)
            )
    except (OSError, ValueError, KeyError, EOFError, NotImplementedError, RuntimeError, zipfile.BadZipFile):
        return {}


def _save(path: Path, impressions: dict[str, Impression]) -> None:
    """A full or read-only disk costs only time."""
    partial, (vectors, odds) = (
        path.with_suffix(f".{os.getpid()}.npz"),
        zip(*impressions.values(), strict=True),
    )
    with contextlib.suppress(OSError):
        path.parent.mkdir(exist_ok=True)
        try:
            np.savez(partial, keys=list(impressions), vectors=vectors, odds=odds)
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)


def impressions(reader: Reader, game: str, lessons: Sequence[Array], cache: Path | None) -> list[Impression]:
    """One for each lesson. Only those that the `cache` file lacks are rehearsed. It keeps no others."""
    count = _REHEARSALS[game]
    model = f"{game} {count}".encode() + _rehearse(reader, game, _TEST_CARD, 2).vectors.tobytes()
    keys = [hashlib.sha256(model + lesson.tobytes()).hexdigest() for lesson in lessons]
    kept = _load(cache) if cache else {}
    found = {
        key: kept.get(key) or _rehearse(reader, game, lesson, count)
        for key, lesson in zip(keys, lessons, strict=True)
    }
    if cache and found.keys() != kept.keys():
        _save(cache, found)
    return [found[key] for key in keys]
