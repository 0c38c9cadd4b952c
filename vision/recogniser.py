"""Photo in, cards and hands out."""

from __future__ import annotations

from collections.abc import Callable, Collection
from dataclasses import replace
from pathlib import Path

import numpy as np

from vision.decks.taught import TaughtDeck
from vision.detect.advice import advise
from vision.detect.detection import Detection, mirrored
from vision.detect.detector import Networks, detect
from vision.detect.naming import named
from vision.detect.network import Network, OnnxNetwork
from vision.detect.pyramid import Pyramid
from vision.geometry import CROP_SIZE
from vision.layout.order import Outline
from vision.layout.table import lay_out
from vision.names import HAND_SIZES, NAMES
from vision.photo import Photo
from vision.plane import Plane
from vision.reading import Reading
from vision.weights_folder import WEIGHTS

#: The long side of the copy from which a table's surroundings are taken.
_THUMBNAIL_SIDE = 320


def _outline(card: Detection, plane: Plane) -> Outline:
    visible = np.array([reading.corner.point for reading in card.readings.values()])
    downwards = None
    if len(visible) < 4 and card.marked > 0.5:
        index = card.best.corner
        downwards = plane.to_photo(index.point + index.frame[:, 1]) - plane.to_photo(index.point)
    return Outline(plane.to_photo(card.quad), plane.to_photo(visible), downwards)


class Recogniser:
    def __init__(
        self, weights: Path = WEIGHTS, open_network: Callable[[Path], Network] = OnnxNetwork
    ) -> None:
        self.networks = Networks(weights, open_network)

    def warm_up(self, deck: TaughtDeck | None = None) -> None:
        """Do now what would slow the first photo: open the models, and rehearse a deck's lessons."""
        self.networks.locator.warm_up()
        self.networks.reader.read_crops([np.zeros((*CROP_SIZE[::-1], 3), np.uint8)], "chinchon")
        if deck is not None:
            deck.prepare(self.networks.reader)

    def read(
        self,
        photo: Photo,
        game: str = "chinchon",
        *,
        allowed: Collection[str] | None = None,
        deck: TaughtDeck | None = None,
        plane: Plane | None = None,
    ) -> Reading:
        """`allowed` are the names in the table's pack, and `deck` is what was taught of its look.

        `plane` is the table as the same camera saw it last, which is kept for as long as it fits.
        """
        if game not in NAMES:
            raise ValueError(f"There is no game called {game!r}. Choose from: {', '.join(NAMES)}.")
        picture = Pyramid(photo)
        plane, detected = detect(self.networks, picture, game, deck, plane)
        faces = [card for card in detected if not card.face_down]
        backs = plane.to_photo(np.array([card.quad for card in detected if card.face_down]).reshape(-1, 4, 2))
        cards, outlines = named(faces, game, plane, allowed), [_outline(card, plane) for card in faces]
        thumbnail = picture.thumbnail(_THUMBNAIL_SIDE) if len(cards) > HAND_SIZES[game] else None
        reading = lay_out(photo.size, cards, outlines, backs, game, mirrored(detected), plane, thumbnail)
        return replace(reading, advice=advise(picture, cards))
