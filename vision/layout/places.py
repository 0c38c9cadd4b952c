"""Where each player's cards lie on the table, remembered from photo to photo.

Points are complex numbers, x + yj, in card widths as seen from above. The numbers here were set with
`python -m datasets.evaluation.seating`.
"""

from __future__ import annotations

import cmath
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from vision.geometry import Array
from vision.layout.surroundings import view_change
from vision.layout.table import Table
from vision.reading import Reading

#: A hand-held phone turns up to 20 degrees either way. A photo turned twice that is from somewhere else.
_MOST_TURN = math.radians(40)
#: A hand that lies further from its place than this share of the way to the next place has moved.
_MOST_SHIFT = 0.45
#: A place is the mean of about this many of the latest photos.
_PHOTOS_AVERAGED = 5


@dataclass(frozen=True)
class Places:
    by_player: Mapping[str, complex]
    #: How many photos they are the mean of.
    photos: int
    #: Whether the last photo was taller than wide.
    portrait: bool
    #: What lay round the cards in the last photo, and by how many radians that was turned from these places.
    surroundings: str | None = None
    turn: float = 0.0
    #: The last two photos' surroundings were unlike, though both were from one side, so it proves nothing.
    changeable: bool = False

    def to_json(self) -> dict[str, Any]:
        points = {name: [round(at.real, 2), round(at.imag, 2)] for name, at in self.by_player.items()}
        stored = {"places": points, "photos": self.photos, "portrait": self.portrait}
        if self.surroundings:
            stored |= {
                "surroundings": self.surroundings,
                "turn": round(self.turn, 2),
                "changeable": self.changeable,
            }
        return stored

    @classmethod
    def from_json(cls, stored: Any) -> Places | None:
        """None for anything that `to_json` did not write. The next photo then asks, as a first one does."""
        try:
            points = {str(name): complex(x, y) for name, (x, y) in stored["places"].items()}
            photos, turn = int(stored["photos"]), float(stored.get("turn", 0))
            view = str(stored.get("surroundings", "")) or None, turn, bool(stored.get("changeable"))
            places = cls(points, photos, bool(stored["portrait"]), *view)
        except (AttributeError, LookupError, OverflowError, TypeError, ValueError):
            return None
        return places if photos > 0 and all(map(cmath.isfinite, (turn, *points.values()))) else None


def rekeyed_places(stored: object, keys: Mapping[str, str]) -> dict[str, Any] | None:
    """Stored places with their players under other names or ids. Anyone who has none is left out."""
    if (places := Places.from_json(stored)) is None:
        return None
    return replace(
        places, by_player={keys[k]: at for k, at in places.by_player.items() if k in keys}
    ).to_json()


@dataclass(frozen=True)
class Fit:
    """The least-squares slide, turn and zoom from places onto hands, for one pairing or a stack of them."""

    #: The turn is its angle, and the zoom its size.
    factor: Array
    slide: Array
    #: How far each hand lies from its place afterwards.
    errors: Array
    #: The sum of the places' squared distances from their middle. The greater, the surer the factor.
    extent: Array

    @classmethod
    def of(cls, places: Array, hands: Array) -> Fit:
        """The last axis pairs them. A place that is NaN, a newcomer's, is left out and has no error."""
        known = ~np.isnan(places)
        places, count = np.where(known, places, 0), known.sum(axis=-1, keepdims=True).clip(1)
        old_middle = places.sum(axis=-1, keepdims=True) / count
        new_middle = (known * hands).sum(axis=-1, keepdims=True) / count
        old, new = known * (places - old_middle), known * (hands - new_middle)
        # The tiny terms give a factor of 1 where a single place says nothing of it.
        extent = (np.abs(old) ** 2).sum(axis=-1) + 1e-9
        factor = ((old.conj() * new).sum(axis=-1) + 1e-9) / extent
        slide = new_middle[..., 0] - factor * old_middle[..., 0]
        return cls(factor, slide, np.abs(new - factor[..., None] * old), extent)


def is_from_other_side(fit: Fit) -> bool:
    return abs(cmath.phase(complex(fit.factor))) > _MOST_TURN


def is_portrait(reading: Reading) -> bool:
    return reading.size[1] > reading.size[0]


def has_moved(fit: Fit, hands: Array) -> Array:
    """For each hand of one pairing, whether it lies too far from its place to be sure of."""
    apart = np.abs(hands[:, None] - hands) + np.diag(np.full(len(hands), np.inf))
    return np.asarray(fit.errors > _MOST_SHIFT * apart.min(axis=1))


def remember_places(
    places: Places | None, reading: Reading, hands: Mapping[str, Sequence[int]]
) -> Places | None:
    """Add a photo whose seats are settled. `hands` are each player's indexes into its cards."""
    hands = {name: hand for name, hand in hands.items() if hand}
    if len(hands) < 2:
        return places
    seen = dict(zip(hands, Table.of(reading).centres_of(list(hands.values())).tolist(), strict=True))
    afresh = Places(seen, 1, is_portrait(reading), reading.surroundings)
    if places is None or len(both := [name for name in seen if name in places.by_player]) < 2:
        return afresh
    centres = np.array([seen[name] for name in both])
    fit = Fit.of(np.array([places.by_player[name] for name in both]), centres)
    factor = complex(fit.factor)
    if has_moved(fit, centres).any() or not factor:
        return afresh

    expected = {name: at * factor + complex(fit.slide) for name, at in places.by_player.items()}
    if is_from_other_side(fit):
        return replace(afresh, by_player=expected | seen)
    photos = min(places.photos + 1, _PHOTOS_AVERAGED)
    means = {name: expected[name] + (seen[name] - expected[name]) / photos for name in both}
    # Most of this photo's turn and zoom is taken out again, which leaves the mean of all the photos'.
    back = factor ** (1 / photos - 1)
    by_player = {name: at * back for name, at in (expected | seen | means).items()}
    changeable = view_change(places.surroundings, reading.surroundings).unlike
    return replace(afresh, by_player=by_player, photos=photos, turn=-cmath.phase(back), changeable=changeable)
