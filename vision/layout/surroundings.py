"""What lies round the cards, which shows when the camera has gone to another side of the table.

Four hands on a square table look the same from every chair, but the cloth, the plates and the room do not.
Each photo is flattened into a small map of the table, without its cards and its lighting. Two maps are
compared at every turn, and slid a little. If they agree best at a quarter turn, the phone is one chair on.

The numbers here were set on made-up tables (`python -m datasets.evaluation.seating`) and rendered ones.
"""

from __future__ import annotations

import base64
import zlib
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from vision.geometry import Array
from vision.layout.distances import centres, headings, middle_of

#: A map has this many cells each way. It reaches this many card widths beyond the hands.
_CELLS, _BEYOND = 48, 7.0
#: Each cell is the mean of this many samples each way.
_SAMPLES = 2
#: In card widths: half a card's width and length, with room for its shadow and an error in its outline.
_COVERED = (0.8, 1.1)
#: In cells. What changes more slowly than across a square this wide is the lighting.
_LIGHTING = 9
#: Each pass counts for less what stood out in the last, so that a plate does not tint the cloth round it.
_LIGHTING_PASSES = 3
#: From the logarithms of blue, green and red to brightness and two hues. Hues differ less, and are stretched.
_CHANNELS = np.array([[1 / 3, 1 / 3, 1 / 3], [0, -3, 3], [3, -1.5, -1.5]]).T
#: Added to each grey level, so that the noise in a dark cloth is no contrast.
_DARK = 16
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
#: What a map's mirror image agrees with as well, such as the table's far edge, is there from every side. So
#: this share of its correlation, at about the same turn, is taken off.
_SYMMETRY, _ABOUT = 0.6, np.radians(np.arange(-30, 31, 5))
#: Two maps agree if this much correlation is left.
_AGREE = 0.15
#: A bare table agrees about as well from several sides. This much is added for no turn, to break such a tie.
_TIE = 0.01
#: In squared levels: a map with less contrast than this is of a bare table, and says nothing.
_BARE = 0.25


class ViewChange(NamedTuple):
    """How a photo's view of the table differs from an earlier one's."""

    #: By how many radians the table has turned in the picture. None if the surroundings do not show it.
    turn: float | None = None
    #: Both photos have plenty to go by, and it agrees at no turn.
    unlike: bool = False


class _Map(NamedTuple):
    #: Each cell's three channels, and as a fourth, 1 if it was seen. An unseen cell is all 0.
    cells: Array
    #: In card widths, from its middle to its edge.
    reach: float


def surroundings_in(picture: Array, in_picture: Callable[[Array], Array], cards: Array) -> str:
    """The map of what lies round these outlines on the table, as text that can be stored.

    `in_picture` gives where points of the table are in the picture, from 0 to 1.
    """
    middle = middle_of(centres(cards))
    radius = float(np.median(np.abs(centres(cards) - middle)))
    steps = ((np.arange(_CELLS * _SAMPLES) + 0.5) / (_CELLS * _SAMPLES) * 2 - 1) * (radius + _BEYOND)
    grid = np.stack(np.meshgrid(steps + middle.real, steps + middle.imag), axis=-1)
    shares = in_picture(grid)
    x, y = np.moveaxis((shares.clip(0, 0.9999) * picture.shape[1::-1]).astype(int), -1, 0)
    colours = np.log(_by_cell(picture[y, x]) + _DARK) @ _CHANNELS
    seen = _by_cell((shares > 0) & (shares < 1)).min(axis=-1) == 1
    at = (_by_cell(grid) @ (1, 1j))[..., None]
    from_cards = (at - centres(cards)) / np.sqrt(headings(cards))
    seen &= ~((np.abs(from_cards.real) < _COVERED[0]) & (np.abs(from_cards.imag) < _COVERED[1])).any(axis=-1)

    known = seen[..., None]
    weights = known.astype(float)
    for _ in range(_LIGHTING_PASSES):
        lighting = _sums_round(colours * weights) / _sums_round(weights).clip(1e-9)
        weights = known / (1 + ((colours - lighting) ** 2).sum(axis=-1, keepdims=True) / _CONTRAST**2)
    contrast = np.tanh((colours - lighting) / _CONTRAST) / (1 + (np.abs(at - middle) / (radius + _NEAR)) ** 4)
    levels = np.where(known, np.round(_LEVELS * contrast), _UNSEEN)
    packed = base64.b64encode(zlib.compress(levels.astype(np.int8).tobytes())).decode()
    return f"{radius + _BEYOND:.2f} {packed}"


@lru_cache(maxsize=8)  # Each answer about the seats compares the same two again.
def view_change(before: str | None, now: str | None) -> ViewChange:
    """Compare two maps. One that is missing or damaged says nothing."""
    old, new = _read(before), _read(now)
    if old is None or new is None:
        return ViewChange()
    agreement = _agreement(old, new, _TURNS)
    best = int((agreement + _TIE * np.cos(_TURNS)).argmax())
    mirrored = _agreement(old._replace(cells=old.cells[:, ::-1]), new, _TURNS[best] + _ABOUT).max()
    if agreement[best] - _SYMMETRY * mirrored >= _AGREE:
        return ViewChange(float(_TURNS[best]))
    return ViewChange(unlike=min(_contrast(old.cells), _contrast(new.cells)) > _BARE)


def _by_cell(samples: Array) -> Array:
    return np.asarray(samples.reshape(_CELLS, _SAMPLES, _CELLS, _SAMPLES, -1).mean(axis=(1, 3)))


def _sums_round(cells: Array) -> Array:
    padded = np.pad(cells.astype(float), [(_LIGHTING // 2,) * 2] * 2 + [(0, 0)])
    columns = sliding_window_view(padded, _LIGHTING, axis=0).sum(axis=-1)
    return np.asarray(sliding_window_view(columns, _LIGHTING, axis=1).sum(axis=-1))


def _read(stored: str | None) -> _Map | None:
    try:
        reach, packed = (stored or "").split()
        data = zlib.decompressobj().decompress(base64.b64decode(packed), 3 * _CELLS**2)
        levels = np.frombuffer(data, np.int8).reshape(_CELLS, _CELLS, 3)
        seen = levels[..., :1] != _UNSEEN
        found = _Map(np.dstack([levels * seen, seen]).astype(np.float32), float(reach))
    except (ValueError, zlib.error):
        return None
    return found if _BEYOND <= found.reach < np.inf else None


def _contrast(cells: Array) -> float:
    return float((cells[..., :3] ** 2).sum() / (3 * cells[..., 3].sum() + 1))


def _agreement(old: _Map, new: _Map, turns: Array) -> Array:
    """For each turn, the two maps' correlation where both were seen, at the best slide."""
    steps = np.arange(_CELLS) - (_CELLS - 1) / 2
    sources = (steps + 1j * steps[:, None]) * np.exp(-1j * turns)[:, None, None] * new.reach / old.reach
    x, y = (
        np.round(part + (_CELLS + 1) / 2).astype(int).clip(0, _CELLS + 1)
        for part in (sources.real, sources.imag)
    )
    turned = np.pad(old.cells, [(1, 1), (1, 1), (0, 0)])[y, x]
    padded = np.pad(new.cells, [(_MOST_SLIDE,) * 2] * 2 + [(0, 0)])
    slid = np.moveaxis(sliding_window_view(padded, (_CELLS, _CELLS), axis=(0, 1)), 2, -1).reshape(
        -1, *new.cells.shape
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
