"""What lies round the cards, which shows when the camera has gone to another side of the table.

Four hands on a square table look the same from every chair, but the cloth, the plates and the room do not.
Each photo is flattened into a small map of the table, without its cards and its lighting. Two maps are
compared at every turn, and slid a little. If they agree best at a quarter turn, the phone is one chair on.

The numbers here were set with `python -m datasets.evaluation.seating`.
"""

from __future__ import annotations

import base64
import zlib
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from vision.geometry import Array
from vision.layout.distances import centres, headings

#: A map has this many cells each way, each this many card widths wide: about 150 cm in all.
_CELLS, _CELL = 48, 0.5
#: Each cell is the mean of this many samples each way.
_SAMPLES = 2
#: In card widths: half a card's width and length, with room for its shadow and an error in its outline.
_COVERED = (0.8, 1.1)
#: In cells. What changes more slowly than across a square this wide is the lighting.
_LIGHTING = 9
#: From the logarithms of blue, green and red to brightness and two hues. Hues differ less, and are stretched.
_CHANNELS = np.array([[1 / 3, 1 / 3, 1 / 3], [0, -3, 3], [3, -1.5, -1.5]]).T
#: A difference of this size in a logarithm is a full contrast, so that no single bright thing decides.
_CONTRAST = 0.2
#: In card widths. What lies this far beyond the hands counts for half. Further off it is the table's edge,
#: which looks the same from every side, or the room, which is not in the table's plane.
_NEAR = 4.0
#: A stored cell is a whole number up to this either way, or `_UNSEEN`.
_LEVELS, _UNSEEN = 7, -128

#: In cells: how far the middle of the hands may have moved over the table between two rounds.
_MOST_SLIDE = 7
_TURNS = np.radians(np.arange(-180, 180, 5))
#: In squared levels: the camera's noise. It keeps two blank maps from agreeing by chance.
_NOISE = 0.3
#: Two maps agree from this correlation. Chance gives up to about this much at some turn and slide.
_AGREE = 0.2
#: A bare table agrees about as well from several sides. This much is added for no turn, to break such a tie.
_TIE = 0.01
#: In squared levels: a map with less contrast than this is of a bare table, and says nothing.
_BARE = 0.7


class ViewChange(NamedTuple):
    """How a photo's view of the table differs from an earlier one's."""

    #: By how many radians the table has turned in the picture. None if the surroundings do not show it.
    turn: float | None = None
    #: Both photos have plenty to go by, and it agrees at no turn.
    unlike: bool = False


def grid_about(middle: complex) -> Array:
    """The points on the table at which a picture is sampled for a map."""
    steps = (np.arange(_CELLS * _SAMPLES) + 0.5) * _CELL / _SAMPLES - _CELLS * _CELL / 2
    return np.stack(np.meshgrid(steps + middle.real, steps + middle.imag), axis=-1)


def surroundings_in(picture: Array, shares: Array, grid: Array, cards: Array) -> str:
    """The map, as text that can be stored.

    `shares` are where the points of `grid` lie in the picture, from 0 to 1. `cards` are on the table.
    """
    x, y = np.moveaxis((shares.clip(0, 0.9999) * picture.shape[1::-1]).astype(int), -1, 0)
    colours = np.log(_by_cell(picture[y, x]) + 8) @ _CHANNELS
    seen = _by_cell((shares > 0) & (shares < 1)).min(axis=-1) == 1
    at = (_by_cell(grid) @ (1, 1j))[..., None]
    from_cards = (at - centres(cards)) / np.sqrt(headings(cards))
    seen &= ~((np.abs(from_cards.real) < _COVERED[0]) & (np.abs(from_cards.imag) < _COVERED[1])).any(axis=-1)

    known = seen[..., None]
    lighting = _sums_round(colours * known) / _sums_round(known).clip(1)
    near = np.median(np.abs(centres(cards) - at.mean())) + _NEAR
    contrast = np.tanh((colours - lighting) / _CONTRAST) / (1 + (np.abs(at - at.mean()) / near) ** 4)
    levels = np.where(known, np.round(_LEVELS * contrast), _UNSEEN)
    return base64.b64encode(zlib.compress(levels.astype(np.int8).tobytes())).decode()


def view_change(before: str | None, now: str | None) -> ViewChange:
    """Compare two maps. One that is missing or damaged says nothing."""
    old, new = _read(before), _read(now)
    if old is None or new is None:
        return ViewChange()
    agreement = _agreement(old, new)
    best = int((agreement + _TIE * np.cos(_TURNS)).argmax())
    if agreement[best] >= _AGREE:
        return ViewChange(float(_TURNS[best]))
    return ViewChange(unlike=min(_contrast(old), _contrast(new)) > _BARE)


def _by_cell(samples: Array) -> Array:
    return np.asarray(samples.reshape(_CELLS, _SAMPLES, _CELLS, _SAMPLES, -1).mean(axis=(1, 3)))


def _sums_round(cells: Array) -> Array:
    padded = np.pad(cells.astype(float), [(_LIGHTING // 2,) * 2] * 2 + [(0, 0)])
    columns = sliding_window_view(padded, _LIGHTING, axis=0).sum(axis=-1)
    return np.asarray(sliding_window_view(columns, _LIGHTING, axis=1).sum(axis=-1))


def _read(stored: str | None) -> Array | None:
    """Each cell's three channels, and as a fourth, 1 if it was seen. An unseen cell is all 0."""
    try:
        data = zlib.decompressobj().decompress(base64.b64decode(stored or ""), 3 * _CELLS**2)
        levels = np.frombuffer(data, np.int8).reshape(_CELLS, _CELLS, 3)
    except (TypeError, ValueError, zlib.error):
        return None
    seen = levels[..., :1] != _UNSEEN
    return np.dstack([levels * seen, seen]).astype(np.float32)


def _contrast(cells: Array) -> float:
    return float((cells[..., :3] ** 2).sum() / (3 * cells[..., 3].sum() + 1))


def _agreement(old: Array, new: Array) -> Array:
    """For each turn, the two maps' correlation where both were seen, at the best slide."""
    steps = np.arange(_CELLS) - (_CELLS - 1) / 2
    sources = (steps + 1j * steps[:, None]) * np.exp(-1j * _TURNS)[:, None, None]
    x, y = (
        np.round(part + (_CELLS + 1) / 2).astype(int).clip(0, _CELLS + 1)
        for part in (sources.real, sources.imag)
    )
    turned = np.pad(old, [(1, 1), (1, 1), (0, 0)])[y, x]
    padded = np.pad(new, [(_MOST_SLIDE,) * 2] * 2 + [(0, 0)])
    slid = np.moveaxis(sliding_window_view(padded, (_CELLS, _CELLS), axis=(0, 1)), 2, -1).reshape(
        -1, *new.shape
    )

    def products(one: Array, other: Array) -> Array:
        return np.asarray(one.reshape(len(one), -1) @ other.reshape(len(other), -1).T)

    def energy(maps: Array) -> Array:
        return np.asarray((maps[..., :3] ** 2).sum(axis=-1) + 3 * _NOISE * maps[..., 3])

    energies = products(energy(turned), slid[..., 3]) * products(turned[..., 3], energy(slid))
    shared = products(turned[..., 3], slid[..., 3])
    # A small overlap agrees by chance more easily than a large one.
    correlation = products(turned[..., :3], slid[..., :3]) / np.sqrt(energies + 1)
    return np.asarray((correlation * np.sqrt(shared / (shared.max() + 1))).max(axis=1))
