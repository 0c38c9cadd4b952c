"""Photo in, cards and hands out."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from vision.detect.corners import Corner, typical_width
from vision.detect.found import PLACE_OF_CORNER, Found
from vision.detect.joining import evident_partners, join
from vision.detect.locator import Locator
from vision.detect.naming import named
from vision.detect.network import Network
from vision.detect.reader import Pyramid, Reader, Sighting
from vision.detect.sifting import weigh, worth_reporting
from vision.geometry import Array, corner_frames, determinant
from vision.layout.advice import SAMPLE_CARDS, advise
from vision.layout.hands import group_hands
from vision.layout.order import Outline, arrange
from vision.names import HAND_SIZES, NAMES, TWINS
from vision.photo import Photo
from vision.reading import Advice, Reading
from vision.weights_folder import WEIGHTS

if TYPE_CHECKING:
    from vision.decks.taught import TaughtDeck

_FIRST_DECODE = 1000
#: Slightly other views of a corner, for a second look at a doubtful card.
_NUDGES = np.array(
    [[[1.03, 0, -0.01], [0, 1.03, -0.01], [0, 0, 1]], [[0.92, 0, 0.01], [0, 0.92, 0.01], [0, 0, 1]]]
)


@dataclass(frozen=True)
class Survey:
    """The cards in a picture, before they are named. Their positions are in pixels of `image`."""

    image: Array
    picture: Pyramid
    cards: list[Found]

    @property
    def mirrored(self) -> bool:
        """Indexes are printed in the right-handed corners."""
        seen = [s for card in self.cards for s in card.sightings.values() if s.marked > 0.5]
        return bool(
            sum(np.sign(determinant(s.corner.frame)) * s.marked**4 for s in seen) < -0.4 * max(1, len(seen))
        )


def _doubtful(card: Found) -> bool:
    legible = float(card.odds.max())
    return card.belief * (0.5 + legible) > 0.2 and card.belief * legible < 0.8 and not card.face_down


def _outline(card: Found) -> Outline:
    visible = np.array([sighting.corner.point for sighting in card.sightings.values()])
    by_index = len(visible) < 4 and card.marked > 0.5
    return Outline(card.quad, visible, card.best.corner.frame[:, 1] if by_index else None)


def _advice(survey: Survey, faces: list[Found], zoom: float) -> tuple[Advice, ...]:
    crops = [survey.picture.crop(card.best.corner.frame) for card in faces[:SAMPLE_CARDS]]
    return advise(survey.image, crops, [card.best.corner.width * zoom for card in faces])


class Recogniser:
    def __init__(self, weights: Path = WEIGHTS) -> None:
        self.locator = Locator(Network(weights / "locator.onnx"))
        self.reader = Reader(Network(weights / "reader.onnx"))
        self.joiner, self._sifter = Network(weights / "joiner.onnx"), Network(weights / "sifter.onnx")

    def warm_up(self) -> None:
        image = np.zeros((64, 64, 3), np.uint8)
        self.locator.at_scale(image, 1)
        self.reader.read(Pyramid(image), [Corner(np.eye(2, 3) * 32, 1)], "chinchon")

    def read(
        self,
        photo: Photo,
        game: str = "chinchon",
        *,
        allowed: Collection[str] | None = None,
        deck: TaughtDeck | None = None,
    ) -> Reading:
        """`allowed` are the names in the table's pack; `deck` is what was taught of its look."""
        survey = self.survey(photo, game, deck)
        faces = [card for card in survey.cards if not card.face_down]
        quads = [
            np.array([c.quad for c in survey.cards if c.face_down == down]).reshape(-1, 4, 2)
            for down in (False, True)
        ]
        groups = group_hands(quads[0], quads[1], HAND_SIZES[game])
        hands, clusters = arrange([_outline(card) for card in faces], groups, survey.mirrored)
        zoom = photo.size[0] / survey.image.shape[1]
        cards = named(faces, game, zoom, allowed)
        read_well = cards and sum(card.sure for card in cards) > 0.8 * len(cards)
        advice = () if read_well else _advice(survey, faces, zoom)
        return Reading(photo.size, cards, hands, clusters, survey.mirrored, advice)

    def look(self, photo: Photo) -> tuple[Array, Pyramid, list[Corner]]:
        """Locate on a cheap decode, and decode again only if the cards are too small in it to read."""
        image = photo.pixels(_FIRST_DECODE)
        corners = self.locator.find(image)
        width = typical_width(corners) or np.inf
        sharp = photo.pixels(round(max(image.shape) * 100 / width)) if width < 90 else image
        return image, Pyramid(sharp, sharp.shape[1] / image.shape[1]), corners

    def survey(self, photo: Photo, game: str, deck: TaughtDeck | None = None) -> Survey:
        if game not in NAMES:
            raise ValueError(f"There is no game called {game!r}. Choose from: {', '.join(NAMES)}.")
        image, picture, corners = self.look(photo)
        size = (image.shape[1], image.shape[0])
        if deck is not None:
            deck.prepare(self)

        def candidates(corners: list[Corner]) -> list[Found]:
            cards = self.assemble(self.sight(picture, corners, game, deck), game)
            cards = self.reread(picture, cards, game, deck)
            return weigh(self._sifter, cards, size, game in TWINS)

        cards = candidates(corners)
        if any(map(_doubtful, cards)):
            cards = candidates(self.locator.confirm(image, corners))
        return Survey(image, picture, [card for card in cards if worth_reporting(card, size)])

    def _read(
        self, picture: Pyramid, corners: list[Corner], game: str, deck: TaughtDeck | None
    ) -> list[Sighting]:
        sightings = self.reader.read(picture, corners, game)
        return deck.revise(sightings) if deck else sightings

    def sight(
        self, picture: Pyramid, corners: list[Corner], game: str, deck: TaughtDeck | None = None
    ) -> list[Sighting]:
        """Read the corners where an index would be, and then those others that they do not account for."""
        indexed = [corner for corner in corners if determinant(corner.frame) > 0]
        others = [corner for corner in corners if determinant(corner.frame) <= 0]
        sightings = self._read_both_ways(picture, indexed, game, deck)
        partners = evident_partners(sightings, others)
        rest = [corner for k, corner in enumerate(others) if k not in partners]
        return [*sightings, *partners.values(), *self._read_both_ways(picture, rest, game, deck)]

    def _read_both_ways(
        self, picture: Pyramid, corners: list[Corner], game: str, deck: TaughtDeck | None
    ) -> list[Sighting]:
        """Where the locator could not tell the short edge from the long, the reader chooses."""
        swapped = {
            k: replace(c, frame=c.frame[:, [1, 0, 2]])
            for k, c in enumerate(corners)
            if c.doubt > 0.15 and c.score > 0.5
        }
        sightings = self._read(picture, [*corners, *swapped.values()], game, deck)
        for k, other in zip(swapped, sightings[len(corners) :], strict=True):
            handicap = (other.corner.doubt / (1 - other.corner.doubt)) ** 0.5
            if other.real * other.odds.max() * handicap > sightings[k].real * sightings[k].odds.max():
                sightings[k] = other
        return sightings[: len(corners)]

    def assemble(self, sightings: list[Sighting], game: str) -> list[Found]:
        likely = [s for s in sightings if s.corner.score * (s.real + 0.1) > 0.07]
        return [card for card in join(self.joiner, likely, game in TWINS) if card.presence > 0.2]

    def reread(
        self, picture: Pyramid, cards: list[Found], game: str, deck: TaughtDeck | None = None
    ) -> list[Found]:
        """Read doubtful cards once more, through the outline that their corners agree on."""
        cards = [self._right_way_round(picture, card, game, deck) for card in cards]
        asked: list[tuple[int, Corner]] = []
        for k, card in enumerate(cards):
            if card.odds.max() < 0.93 and card.presence > 0.5 and not card.face_down:
                frames, shown = corner_frames(card.quad), list(card.sightings.values())
                for sighting in [s for s in shown if s.marked > 0.5][:2] or shown * (len(shown) > 1):
                    frame = frames[card.quad_corner(sighting)]
                    asked += [(k, replace(sighting.corner, frame=frame @ nudge)) for nudge in _NUDGES]
        looks: dict[int, list[Sighting]] = {}
        for (k, _), sighting in zip(
            asked, self._read(picture, [c for _, c in asked], game, deck), strict=True
        ):
            looks.setdefault(k, []).append(sighting)
        return [
            replace(card, second_looks=tuple(looks[k])) if k in looks else card
            for k, card in enumerate(cards)
        ]

    def _right_way_round(self, picture: Pyramid, card: Found, game: str, deck: TaughtDeck | None) -> Found:
        """At a slant a card can look square, and the locator then takes its long edges for its short."""
        short, long = np.linalg.norm(card.quad[[1, 3]] - card.quad[0], axis=1)
        if len(card.sightings) < 3 or card.odds.max() > 0.93 or long > 1.45 * short:
            return card
        frames = corner_frames(np.roll(card.quad, -1, axis=0))
        shown = {(card.quad_corner(s) - 1) % 4: s.corner for s in card.sightings.values()}
        sightings = self._read(picture, [replace(c, frame=frames[k]) for k, c in shown.items()], game, deck)
        turned = Found({PLACE_OF_CORNER[k]: sighting for k, sighting in zip(shown, sightings, strict=True)})
        return max(card, turned, key=lambda c: float(c.odds.max() * c.best.real * (1 + c.marked)))
