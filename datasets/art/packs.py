"""Packs to deal training scenes from: Spanish, money, and those of other games."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from random import Random

from datasets.art import own
from datasets.art.french import FrenchDesign, FrenchSheet
from datasets.art.lettered import LetteredDesign
from datasets.art.money import MoneyDesign
from datasets.art.paint import HEIGHT, UNNAMED, WIDTH, Face, blank, recoloured, resized
from datasets.art.spanish import SpanishArt, SpanishDesign
from datasets.sources import Sources
from vision.geometry import Array
from vision.names import BACK, JOKER, MONEY, SPANISH, SUITS

#: How often each kind of pack is drawn. `photographed` are Spanish cards cut out of real photos.
KINDS = {"spanish": 42, "photographed": 9, "money": 25, "pictures": 7, "lettered": 8, "french": 6}
#: Dealt more often: ranks that are easily taken for one another, and figures, whose suit may be covered.
_RANK_WEIGHTS = {JOKER: 3, "4": 1.2, "6": 1.2, "8": 1.4, "9": 1.4, "10": 1.7, "11": 1.5, "12": 1.5}
_SPANISH_WEIGHTS = [_RANK_WEIGHTS.get(name.rstrip(SUITS), 1) for name in SPANISH]
#: Faces in a pack of another game.
_FACES = 12


@dataclass(frozen=True)
class Pack:
    #: Gives a face at random. The same face may come again.
    deal: Callable[[], Face]
    back: Face
    #: A card's length, as a share of a Spanish card's of the same width.
    length: float
    #: The cards can be told apart only by their middles, so people lay them apart.
    apart: bool = False


class Packs:
    def __init__(
        self, sources: Sources, artwork: Callable[[Random], Array], photographed: dict[str, list[Face]]
    ) -> None:
        """`artwork` gives any picture, and `photographed` holds real Spanish faces by name."""
        self.spanish, self._artwork, self._photographed = SpanishArt(sources), artwork, photographed
        self._sheets = [FrenchSheet(path) for path in sources.french_sheets()]

    def pack(self, kind: str, rng: Random) -> Pack:
        back = self._back(rng)
        if kind in ("spanish", "photographed"):
            return Pack(self._spanish_dealer(kind == "photographed", rng), back, rng.uniform(0.93, 1.06))
        apart = False
        if kind == "french" and self._sheets:
            faces = FrenchDesign(rng.choice(self._sheets), rng).faces(_FACES)
        elif kind in ("french", "lettered"):
            lettered = LetteredDesign(rng, self._picture)
            faces = [lettered.any_face() for _ in range(_FACES)]
        elif kind == "pictures" and rng.random() < 0.4:
            lettered = LetteredDesign(rng, self._picture, indexed=False)
            faces = [lettered.any_face() for _ in MONEY]
        else:
            money = MoneyDesign(rng.getrandbits(32), pictures_only=kind == "pictures")
            faces = [money.face(name) for name in MONEY]
            if money.pictures_only:
                faces = [replace(face, name=UNNAMED) for face in faces]
            apart = not money.corners and not money.pictures_only
        length = rng.uniform(1.04, 1.2) if rng.random() < 0.1 else rng.uniform(0.86, 1.04)
        return Pack(lambda: rng.choice(faces), back, length, apart)

    def _spanish_dealer(self, photographed: bool, rng: Random) -> Callable[[], Face]:
        design = SpanishDesign(self.spanish, rng)

        @cache
        def face(name: str) -> Face:
            real = self._photographed.get(name) if photographed else None
            return rng.choice(real) if real else design.face(name)

        return lambda: face(rng.choices(SPANISH, _SPANISH_WEIGHTS)[0])

    def _back(self, rng: Random) -> Face:
        kind = rng.choices(("scanned", "french", "drawn", "picture"), (30, 15, 48, 7))[0]
        scans = {"scanned": self.spanish.backs, "french": [sheet.back for sheet in self._sheets]}.get(kind)
        if scans:
            colouring = (rng.random(), rng.uniform(0, 1.3), 2 ** rng.uniform(-0.8, 0.6))
            return Face(BACK, recoloured(rng.choice(scans), *colouring))
        if kind != "picture":
            return Face(BACK, recoloured(own.back(rng), 0, rng.choice((1, 1, rng.random()))))
        image, rim = blank(), rng.randint(6, 16)
        image[rim:-rim, rim:-rim] = resized(self._artwork(rng), WIDTH - 2 * rim, HEIGHT - 2 * rim)
        return Face(BACK, image)

    def _picture(self, rng: Random) -> Array:
        """A court figure or a photo, for the middle of a card of another game."""
        decks = self.spanish.decks
        pictures = rng.choice(decks).pictures if decks and rng.random() < 0.55 else {}
        figure = pictures.get(rng.choice(SPANISH[36:48]))
        return self._artwork(rng) if figure is None else figure[: len(figure) * 3 // 4 + 1]
