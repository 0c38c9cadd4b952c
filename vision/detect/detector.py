"""The steps from one photo to its cards: locate corners, read them, join them, retry, and sift."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Protocol

import numpy as np

from vision.detect.corners import Corner, twins
from vision.detect.detection import Detection
from vision.detect.joining import evident_partners, join, without_cut_indexes
from vision.detect.locator import Locator
from vision.detect.network import Network, OnnxNetwork
from vision.detect.pyramid import Pyramid
from vision.detect.reader import CornerReading, Reader
from vision.detect.sifting import card_features, doubtful, weigh, without_doubles, worth_reporting
from vision.detect.surface import Surface
from vision.geometry import ASPECT, Array, contains, corner_frames, widths
from vision.names import TWINS
from vision.plane import Plane, fit_plane, outline_lengths

#: Corners, and cards, less likely than these are dropped before the joiner and the sifter see them.
_FAINTEST_CORNER, _FAINTEST_CARD = 0.07, 0.2
#: The score of a clear corner, and the chance of its being a card's from which the reader has accepted it.
_CLEAR, _ACCEPTED = 0.85, 0.8
#: How much nearer the right size, as a logarithm, a card must be in a second plane to belong there.
_MAIN_FIRST = 0.1
#: The plane is in doubt with less than this share of the cards well read, or of the paired corners in cards.
_POORLY_READ, _FEW_CORNERS_USED = 0.45, 0.7
#: Another is read if the locator finds this much of the first's evidence in it.
_WORTH_READING = 0.8
#: Slightly other views of a corner, a little further and a little closer.
_NUDGES = np.array(
    [[[1.03, 0, -0.01], [0, 1.03, -0.01], [0, 0, 1]], [[0.92, 0, 0.01], [0, 0.92, 0.01], [0, 0, 1]]]
)


class Networks:
    """The four models in a weights folder. Each is opened on first use."""

    def __init__(self, weights: Path, open_network: Callable[[Path], Network] = OnnxNetwork) -> None:
        self.locator = Locator(open_network(weights / "locator.onnx"))
        self.reader = Reader(open_network(weights / "reader.onnx"))
        self.joiner, self.sifter = (
            open_network(weights / "joiner.onnx"),
            open_network(weights / "sifter.onnx"),
        )


class Deck(Protocol):
    """What was taught of the look of a table's cards."""

    def revise(self, reader: Reader, readings: list[CornerReading]) -> list[CornerReading]: ...


def _readings_of(corners: list[Corner], readings: Sequence[CornerReading]) -> list[CornerReading | None]:
    found = twins(corners, [reading.corner for reading in readings], same_hand=True)
    return [None if k is None else readings[k] for k in found]


def _clarity(card: Detection) -> float:
    return card.legibility * card.best.real * (1 + card.marked)


def _clearer(card: Detection, turned: Detection) -> Detection:
    """A strange deck reads badly both ways round, and should stay as the locator saw it."""
    return max(card, turned, key=_clarity) if turned.legibility > _ACCEPTED else card


def _other_views(card: Detection) -> list[Corner]:
    """None of a card that is well read, face down, or probably not there."""
    if card.well_read or card.presence < 0.5 or card.face_down:
        return []
    frames = corner_frames(card.quad)
    chosen = [r for r in card.readings.values() if r.marked > 0.5][:2] or [card.best]
    return [replace(r.corner, frame=frames[card.quad_corner(r)] @ nudge) for r in chosen for nudge in _NUDGES]


class Detector:
    """One surface of a photo, read as one game's cards. Positions are in the card widths of its plane."""

    def __init__(
        self, networks: Networks, picture: Pyramid, surface: Surface, game: str, deck: Deck | None = None
    ) -> None:
        self._networks, self._picture, self._surface = networks, picture, surface
        self._game, self._deck, self.plane = game, deck, surface.plane

    def detect(self) -> list[Detection]:
        """The cards, face up or down. Where any is doubtful, the locator looks once more."""
        readings = self.read_corners(self._surface.corners)
        cards = self._sifted(readings)
        if in_doubt := [card.quad for card in cards if doubtful(card)]:
            corners = self._networks.locator.confirm(
                self._picture, self._surface, np.vstack(in_doubt)
            ).corners
            cards = self._sifted(self.read_corners(corners, readings))
        kept = without_doubles([card for card in cards if worth_reporting(card, self._is_outside)])
        return [self._with_index(card) for card in kept]

    def features(self, cards: Sequence[Detection]) -> dict[str, Array]:
        """What the sifter knows of these candidates."""
        return card_features(cards, self._is_outside, self._game in TWINS)

    def _is_outside(self, points: Array) -> Array:
        in_photo = self.plane.to_photo(points)
        return np.asarray(((in_photo < 0) | (in_photo > self._picture.size)).any(axis=-1))

    def read_corners(
        self, corners: list[Corner], earlier: Sequence[CornerReading] = ()
    ) -> list[CornerReading]:
        """Read as few as will do: not those that were read well `earlier`, and of the corners where no index
        would be, not those that evidently belong to a card that is well read."""
        readings, indexed, others = [], list[Corner](), list[Corner]()
        for corner, before in zip(corners, _readings_of(corners, earlier), strict=True):
            if before and (before.well_read or before.corner is corner):
                readings.append(replace(before, corner=corner))
            else:
                (indexed if corner.right_handed else others).append(corner)

        def read(corners: list[Corner]) -> list[CornerReading]:
            fresh = self._read_either_way(corners)
            pairs = zip(fresh, _readings_of([new.corner for new in fresh], earlier), strict=True)
            return [new.averaged(before) if before else new for new, before in pairs]

        readings += read(indexed)
        partners = evident_partners(readings, others)
        return [*readings, *partners.values(), *read([c for k, c in enumerate(others) if k not in partners])]

    def candidates(self, readings: list[CornerReading]) -> list[Detection]:
        """The readings joined into what may be cards, those that are hard to read after a retry."""
        likely = [r for r in readings if r.corner.score * (r.real + 0.1) > _FAINTEST_CORNER]
        cards = join(self._networks.joiner, without_cut_indexes(likely), self._game in TWINS)
        return [card for card in self._retried(cards) if card.presence > _FAINTEST_CARD]

    def _sifted(self, readings: list[CornerReading]) -> list[Detection]:
        cards = self.candidates(readings)
        return weigh(self._networks.sifter, cards, self.features(cards)) if cards else []

    def _with_index(self, card: Detection) -> Detection:
        """A corner that nearly touches the next card's can go unseen. So if a card has only one, with no
        index, read the two where an index would be."""
        if len(card.readings) > 1 or card.marked > 0.5 or card.face_down:
            return card
        [(place, lone)] = card.readings.items()
        frames, k = corner_frames(card.quad), card.quad_corner(lone)
        beside = self._read([replace(lone.corner, frame=frames[j]) for j in (k ^ 1, 3 - k)])
        for step, reading in enumerate(beside, 1):
            by_index_alone = reading.by_view[0, card.odds.argmax()]
            if reading.well_read and min(reading.marked, by_index_alone) > 0.5:
                return replace(card, readings={place: lone, place ^ step: reading})
        return card

    def _read(self, corners: list[Corner]) -> list[CornerReading]:
        readings = self._networks.reader.read(self._picture, self.plane, corners, self._game)
        return self._deck.revise(self._networks.reader, readings) if self._deck and readings else readings

    def _read_either_way(self, corners: list[Corner]) -> list[CornerReading]:
        """A clear corner that the reader refuses often has its edges the wrong way round."""
        readings = self._read(corners)
        refused = [k for k, r in enumerate(readings) if r.corner.score > _CLEAR and r.real < _ACCEPTED]
        for k, turned in zip(refused, self._read([corners[k].turned() for k in refused]), strict=True):
            if min(turned.real, turned.odds.max()) > _ACCEPTED:
                readings[k] = turned
        return readings

    def _read_groups(self, groups: list[list[Corner]]) -> list[list[CornerReading]]:
        """In one batch, which with a taught deck takes hardly longer than one corner does."""
        readings = iter(self._read([corner for group in groups for corner in group]))
        return [list(islice(readings, len(group))) for group in groups]

    def _retried(self, cards: list[Detection]) -> list[Detection]:
        """Read each hard card again through the outline that its corners agree on, each way that it may lie.

        At a slant, or when little shows, the locator can take a card's long edges for its short ones.
        """
        turned = [{} if card.well_read else card.turned_corners() for card in cards]
        readings = self._read_groups([list(corners.values()) for corners in turned])
        cards = [
            _clearer(card, Detection(dict(zip(places, read, strict=True)))) if read else card
            for card, places, read in zip(cards, turned, readings, strict=True)
        ]
        rereadings = self._read_groups(list(map(_other_views, cards)))
        return [
            replace(card, rereadings=tuple(read)) if read else card
            for card, read in zip(cards, rereadings, strict=True)
        ]


def detect(
    networks: Networks, picture: Pyramid, game: str, deck: Deck | None = None, expected: Plane | None = None
) -> tuple[Plane, list[Detection]]:
    """The plane that most cards lie in, and all the photo's cards in its card widths."""
    main, *others = networks.locator.surfaces(picture, expected)
    cards = Detector(networks, picture, main, game, deck).detect()
    for guess in _other_planes(cards, main, picture.size):
        other = networks.locator.through(picture, main, guess)
        if other.evidence > _WORTH_READING * main.evidence:
            found = Detector(networks, picture, other, game, deck).detect()
            to_beat = max(_well_read(cards), _POORLY_READ * len(found))
            if len(found) >= len(cards) / 2 and _well_read(found) > to_beat:
                main, cards = other, found
                break
    for surface in others:
        found = Detector(networks, picture, surface, game, deck).detect()
        to_main = main.plane.matrix @ surface.plane.inverse
        # Each look may have seen some of the other's cards. A card belongs where its size is right.
        ours = [(_oddness(card), card) for card in cards]
        theirs = [(_oddness(card) + _MAIN_FIRST, card.moved(to_main)) for card in found]
        cards = [*_unbeaten(ours, theirs), *_unbeaten(theirs, ours)]
    return main.plane, cards


def _other_planes(cards: list[Detection], surface: Surface, size: tuple[int, int]) -> Iterator[Plane]:
    """Guesses to try where the cards' long edges may have been taken for their short ones."""
    if not cards:
        return
    if _well_read(cards) < _POORLY_READ * len(cards):  # A low camera shortens the long edges.
        quads = np.array([card.quad if card.well_read else np.roll(card.quad, 1, axis=0) for card in cards])
        yield fit_plane(outline_lengths(surface.plane.to_photo(quads)), size)
    if sum(len(card.readings) for card in cards) < _FEW_CORNERS_USED * len(surface.paired):
        # Two cards in a row can pass for one larger card that lies sideways.
        yield Plane.of(surface.plane.matrix * [[ASPECT], [ASPECT], [1]], surface.plane.tilt)


def _well_read(cards: list[Detection]) -> int:
    return sum(card.well_read for card in cards)


def _oddness(card: Detection) -> float:
    return abs(float(np.log(widths(card.quad))))


def _unbeaten(cards: list[tuple[float, Detection]], rivals: list[tuple[float, Detection]]) -> list[Detection]:
    """The cards whose middle lies in no rival that is less odd."""
    return [
        card
        for oddness, card in cards
        if not any(
            other < oddness and contains(rival.quad, card.quad.mean(axis=0)) for other, rival in rivals
        )
    ]
