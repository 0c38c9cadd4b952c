"""Photo in, cards and hands out."""

from __future__ import annotations

from collections.abc import Collection
from pathlib import Path

import numpy as np

from vision.decks.taught import TaughtDeck
from vision.detect.corners import Corner
from vision.detect.detection import Detection, mirrored
from vision.detect.detector import Detector, Networks
from vision.detect.naming import named
from vision.detect.pyramid import Pyramid
from vision.layout.advice import SAMPLE_CARDS, advise
from vision.layout.hands import group_hands
from vision.layout.order import Outline, arrange
from vision.names import HAND_SIZES
from vision.photo import Photo
from vision.reading import Advice, Reading
from vision.weights_folder import WEIGHTS

#: With this share of its cards sure, a photo needs no advice.
_GOOD_ENOUGH = 0.8


def _outline(card: Detection) -> Outline:
    visible = np.array([reading.corner.point for reading in card.readings.values()])
    by_index = len(visible) < 4 and card.marked > 0.5
    return Outline(card.quad, visible, card.best.corner.frame[:, 1] if by_index else None)


def _advice(detector: Detector, faces: list[Detection]) -> tuple[Advice, ...]:
    crops = [detector.picture.crop(card.best.corner.frame) for card in faces[:SAMPLE_CARDS]]
    return advise(detector.image, crops, [card.best.corner.width * detector.zoom for card in faces])


class Recogniser:
    def __init__(self, weights: Path = WEIGHTS) -> None:
        self.networks = Networks(weights)

    def warm_up(self, deck: TaughtDeck | None = None) -> None:
        """Do now what would slow the first photo: open the models, and rehearse a deck's lessons."""
        image = np.zeros((64, 64, 3), np.uint8)
        self.networks.locator.at_scale(image, 1)
        self.networks.reader.read(Pyramid(image), [Corner(np.eye(2, 3) * 32, 1)], "chinchon")
        if deck is not None:
            deck.prepare(self.networks.reader)

    def read(
        self,
        photo: Photo,
        game: str = "chinchon",
        *,
        allowed: Collection[str] | None = None,
        deck: TaughtDeck | None = None,
    ) -> Reading:
        """`allowed` are the names in the table's pack; `deck` is what was taught of its look."""
        detector = Detector(self.networks, photo, game, deck)
        detected = detector.detect()
        faces, flipped = [card for card in detected if not card.face_down], mirrored(detected)
        up, down = (
            np.array([card.quad for card in detected if card.face_down == face_down]).reshape(-1, 4, 2)
            for face_down in (False, True)
        )
        groups = group_hands(up, down, HAND_SIZES[game])
        hands, clusters = arrange([_outline(card) for card in faces], groups, flipped)
        cards = named(faces, game, detector.zoom, allowed)
        good = sum(card.sure for card in cards) > _GOOD_ENOUGH * len(cards)
        return Reading(photo.size, cards, hands, clusters, flipped, () if good else _advice(detector, faces))
