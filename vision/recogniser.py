"""Photo in, cards and hands out."""

from __future__ import annotations

from collections.abc import Callable, Collection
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
from vision.layout.hands import group_hands
from vision.layout.order import Outline, arrange
from vision.names import HAND_SIZES
from vision.photo import Photo
from vision.plane import Plane
from vision.reading import Reading
from vision.weights_folder import WEIGHTS


def _outline(card: Detection) -> Outline:
    visible = np.array([reading.corner.point for reading in card.readings.values()])
    by_index = len(visible) < 4 and card.marked > 0.5
    return Outline(card.quad, visible, card.best.corner.frame[:, 1] if by_index else None)


class Recogniser:
    def __init__(
        self, weights: Path = WEIGHTS, open_network: Callable[[Path], Network] = OnnxNetwork
    ) -> None:
        self.networks = Networks(weights, open_network)

    def warm_up(self, deck: TaughtDeck | None = None) -> None:
        """Do now what would slow the first photo: open the models, and rehearse a deck's lessons."""
        self.networks.locator.corners_in(np.zeros((64, 64, 3), np.uint8))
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
        if game not in HAND_SIZES:
            raise ValueError(f"There is no game called {game!r}. Choose from: {', '.join(HAND_SIZES)}.")
        picture = Pyramid(photo)
        plane, detected = detect(self.networks, picture, game, deck, plane)
        faces, flipped = [card for card in detected if not card.face_down], mirrored(detected)
        up, down = (
            np.array([card.quad for card in detected if card.face_down == face_down]).reshape(-1, 4, 2)
            for face_down in (False, True)
        )
        groups = group_hands(up, down, HAND_SIZES[game])
        hands, clusters = arrange([_outline(card) for card in faces], groups, flipped)
        cards = named(faces, game, plane, allowed)
        return Reading(photo.size, cards, hands, clusters, flipped, advise(picture, cards))
