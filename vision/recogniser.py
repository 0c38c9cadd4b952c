"""Photo in, cards and hands out."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from vision.advice import advise
from vision.found import Found
from vision.geometry import Array, corner_frames, determinant
from vision.hands import group_hands
from vision.joining import join
from vision.locator import Corner, Locator, typical_width
from vision.names import NAMES
from vision.network import Network
from vision.order import arrange
from vision.photo import Photo
from vision.reader import Pyramid, Reader, Sighting
from vision.reading import Reading, SeenCard
from vision.sifting import sift
from vision.weights_folder import WEIGHTS

if TYPE_CHECKING:
    from vision.taught import TaughtDeck

SURE = 0.9
_FIRST_DECODE = 1000
_HAND_SIZES = {"chinchon": 7, "chaching": 8}
#: Games whose pack is mostly copies of the same few cards.
_TWINS = {"chaching"}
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
        hands, clusters = arrange(faces, group_hands(quads[0], quads[1], _HAND_SIZES[game]), survey.mirrored)
        zoom = photo.size[0] / survey.image.shape[1]
        cards = named(faces, game, zoom, allowed)
        read_well = cards and sum(card.sure for card in cards) > 0.8 * len(cards)
        advice = () if read_well else advise(survey.image, survey.picture, faces, zoom)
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
        sightings = self.sight(picture, corners, game)
        if deck is None:
            cards = self.assemble(picture, sightings, game)
        else:
            deck.prepare(self)
            cards = deck.recognise(
                picture, self.assemble(picture, deck.doubted(sightings), game, deck.trust > 0.9)
            )
        return Survey(
            image, picture, sift(self._sifter, cards, (image.shape[1], image.shape[0]), game in _TWINS)
        )

    def sight(self, picture: Pyramid, corners: list[Corner], game: str) -> list[Sighting]:
        """Read each corner; both ways, where the locator could not tell the short edge from the long."""
        swapped = {
            k: replace(c, frame=c.frame[:, [1, 0, 2]]) for k, c in enumerate(corners) if c.doubt > 0.15
        }
        sightings = self.reader.read(picture, [*corners, *swapped.values()], game)
        for k, other in zip(swapped, sightings[len(corners) :], strict=True):
            handicap = (other.corner.doubt / (1 - other.corner.doubt)) ** 0.5
            if other.real * other.odds.max() * handicap > sightings[k].real * sightings[k].odds.max():
                sightings[k] = other
        return sightings[: len(corners)]

    def assemble(
        self, picture: Pyramid, sightings: list[Sighting], game: str, reread: bool = True
    ) -> list[Found]:
        """Join the corners, and read doubtful cards once more through the outline that those agree on."""
        likely = [s for s in sightings if s.corner.score * (s.real + 0.1) > 0.07]
        cards = [card for card in join(self.joiner, likely, game in _TWINS) if card.presence > 0.2]
        asked: list[tuple[int, Corner]] = []
        for k, card in enumerate(cards):
            if reread and card.odds.max() < 0.93 and card.presence > 0.5 and not card.face_down:
                frames = corner_frames(card.quad)
                marked = [s for s in card.sightings.values() if s.marked > 0.5][:2]
                for sighting in marked or ([card.best] if len(card.sightings) > 1 else []):
                    frame = frames[card.quad_corner(sighting)]
                    asked += [(k, replace(sighting.corner, frame=frame @ nudge)) for nudge in _NUDGES]
        looks: dict[int, list[Sighting]] = {}
        for (k, _), sighting in zip(
            asked, self.reader.read(picture, [c for _, c in asked], game), strict=True
        ):
            looks.setdefault(k, []).append(sighting)
        return [
            replace(card, second_looks=tuple(looks[k])) if k in looks else card
            for k, card in enumerate(cards)
        ]


def named(
    cards: Sequence[Found], game: str, zoom: float, allowed: Collection[str] | None
) -> tuple[SeenCard, ...]:
    names = NAMES[game]
    in_pack = np.array([allowed is None or name in allowed for name in names])
    seen: dict[int, SeenCard] = {}
    scarce = np.ones(len(names))
    for k in sorted(range(len(cards)), key=lambda k: -cards[k].odds.max()):
        card = cards[k]
        own = card.odds[:-1] * in_pack + 1e-12 * in_pack
        odds = own * scarce / (own @ scarce)
        first, *others = np.argsort(-odds)[:8].tolist()
        # A card that looks like one from outside the pack is never sure, however clear the runner-up.
        confidence = float(odds[first] * min(1, own.sum() + 0.02) * min(1, card.belief + 0.04))
        if game not in _TWINS:
            scarce[first] = 0.25
        a, b, c, d = ((float(x), float(y)) for x, y in (card.quad + 0.5) * zoom)
        sure = confidence >= SURE and (card.marked > 0.5 or len(card.sightings) > 1)
        seen[k] = SeenCard(
            card=names[first],
            confidence=confidence,
            sure=sure,
            alternatives=tuple(names[j] for j in others[:3] if in_pack[j] and (not sure or odds[j] > 0.01)),
            quad=(a, b, c, d),
            odds={names[j]: float(own[j] / own.sum()) for j in (first, *others) if in_pack[j]},
            anchor=card.quad_corner(card.best),
        )
    return tuple(seen[k] for k in range(len(cards)))
