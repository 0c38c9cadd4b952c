"""The scene generator: random cards, laid in random ways, photographed badly."""

from __future__ import annotations

import math
from dataclasses import dataclass, field, replace
from random import Random
from typing import ClassVar

import cv2
import numpy as np

from datasets.art.lettered import LetteredDesign
from datasets.art.money import MoneyDesign
from datasets.art.paint import HEIGHT, UNNAMED, WIDTH, Face, blank, hsv, resized
from datasets.art.spanish import SpanishArt, SpanishDesign
from datasets.art.things import PIXELS_PER_CARD, any_thing
from datasets.scenes import layouts
from datasets.scenes.backgrounds import Backgrounds
from datasets.scenes.canvas import Canvas, Placed
from datasets.scenes.lens import photographed
from datasets.sources import Sources
from vision.geometry import Array, project
from vision.names import BACK, JOKER, MONEY, SPANISH

SIDE = 512
_SPANISH_WEIGHTS = [4 if name == JOKER else 1.4 if name[0] in "4689" else 1 for name in SPANISH]


@dataclass(frozen=True)
class Scene:
    jpeg: bytes
    cards: list[Placed]
    #: Boxes in pixels where a real photo may hold corners that are not in `cards`.
    unknown: Array = field(default_factory=lambda: np.zeros((0, 4)))
    #: Frames that the locator took for corners, and are none.
    false_corners: tuple[Array, ...] = ()

    def pixels(self, halved: bool = False) -> Array:
        flags = cv2.IMREAD_REDUCED_COLOR_2 if halved else cv2.IMREAD_COLOR
        return np.asarray(cv2.imdecode(np.frombuffer(self.jpeg, np.uint8), flags))


def jpeg_of(image: Array, quality: int) -> bytes:
    return cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


def camera(rng: Random, width: float, size: tuple[int, int], tilt: float, stretch: float = 1) -> Array:
    """The map from the table, in card widths, to pixels, for a camera tilted by `tilt` in any direction."""
    cos, sin = math.cos(turn := rng.uniform(0, 2 * math.pi)), math.sin(turn)
    spin = np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]])
    distance = max(size) / width * rng.uniform(1, 2.2) + 2
    lean = np.array([[stretch, 0, 0], [0, math.cos(tilt) / stretch, 0], [0, math.sin(tilt) / distance, 1]])
    return np.asarray(
        np.array([[width, 0, size[0] / 2], [0, width, size[1] / 2], [0, 0, 1]]) @ spin.T @ lean @ spin
    )


class SceneMaker:
    #: How often each kind of deck is drawn, and no cards at all.
    DECKS: ClassVar = {"spanish": 58, "money": 17, "pictures": 3, "lettered": 16, "none": 6}

    def __init__(self, sources: Sources) -> None:
        self.art, self.backgrounds = SpanishArt(sources), Backgrounds(sources)

    def scene(self, seed: int, deck: str | None = None) -> Scene:
        rng = Random(seed)
        deck = deck or rng.choices(list(self.DECKS), list(self.DECKS.values()))[0]
        held = rng.random() < 0.2
        canvas = Canvas(
            self.backgrounds.draw(rng, (SIDE, SIDE), 0.8 if held or deck == "none" else 0.38), rng
        )
        width = min(250, max(40, rng.lognormvariate(math.log(126), 0.36)))
        tilt = math.radians(rng.choice((rng.uniform(0, 20), rng.uniform(0, 55))))
        view = camera(rng, width, (SIDE, SIDE), tilt, math.exp(rng.gauss(0, 0.07)))
        reach = SIDE / width / 2
        for _ in range(rng.choice((0, 0, 1, 2) if deck == "none" else (0, 0, 0, 0, 1, 2))):
            self._put_thing(canvas, view, width, rng.uniform(0, reach), rng)
        money = MoneyDesign(seed, pictures_only=deck == "pictures") if deck in ("money", "pictures") else None
        apart = bool(money and not money.corners and not money.pictures_only)
        back = self._back(rng)
        skin = hsv(rng.uniform(0.01, 0.08), rng.uniform(0.22, 0.55), rng.uniform(0.45, 0.95))
        for x, y in self._places(rng, reach) if deck != "none" else []:
            count = rng.randint(1, 4) if held else rng.choice((1, 2, 3, 3, 4, 5, 6, 7, 7, 8))
            faces, quads = self._faces(rng, count, deck, money, back), layouts.any_layout(count, rng, apart)
            if rng.random() < 0.04:  # The stock.
                faces, quads = [back] * count, layouts.line(count, rng, 0.015, 0.015, 0.02)
            length = rng.uniform(0.93 if deck == "spanish" else 0.86, 1.04)
            nearer = rng.uniform(0.6, 1.4) if rng.random() < 0.15 else 1
            quads = layouts.moved(quads * (1, length) * nearer, rng.uniform(0, 2 * math.pi), x, y)
            quads = quads[np.abs(quads.mean(axis=1)).max(axis=1) < reach + 0.7]
            pixels = project(view, quads).reshape(-1, 4, 2) if len(quads) else quads
            for face, quad in zip(faces, pixels, strict=False):
                canvas.lay(face, np.roll(quad, rng.choice((0, 0, 2)), axis=0))
            if len(pixels) and rng.random() < (0.7 if held else 0.08):
                corner, middle = pixels[-1][rng.randrange(4)], pixels[-1].mean(axis=0)
                heading = math.atan2(*(corner - middle)[::-1]) + rng.gauss(0, 0.6)
                canvas.finger(corner + (middle - corner) * rng.uniform(0, 0.7), heading, width, skin)
        if rng.random() < 0.12:
            self._put_thing(canvas, view, width, reach * rng.uniform(0.5, 1), rng)
        return Scene(jpeg_of(photographed(canvas.image, rng), rng.randint(50, 92)), canvas.placed())

    def _put_thing(self, canvas: Canvas, view: Array, width: float, distance: float, rng: Random) -> None:
        thing = any_thing(rng, self.backgrounds.artwork)
        box = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * thing.shape[1::-1] / (2 * PIXELS_PER_CARD)
        box = layouts.moved(layouts.moved(box, rng.uniform(0, 6.3), distance), rng.uniform(0, 6.3))
        canvas.put(thing, project(view, box), width)

    @staticmethod
    def _places(rng: Random, reach: float) -> list[tuple[float, float]]:
        """Where the groups of cards go: more of them when the cards are small."""
        count = min(5, max(1, round(reach**2 / 2.8 * rng.uniform(0.6, 1.3))))
        ring, start = reach * (0.15 if count == 1 else 0.55), rng.uniform(0, 2 * math.pi)
        angles = [start + 2 * math.pi * k / count for k in range(count)]
        return [(ring * math.cos(angle), ring * math.sin(angle)) for angle in angles]

    def _back(self, rng: Random) -> Face:
        if rng.random() < 0.88:
            return self.art.back(rng)
        image, rim = blank(), rng.randint(6, 16)
        image[rim:-rim, rim:-rim] = resized(self.backgrounds.artwork(rng), WIDTH - 2 * rim, HEIGHT - 2 * rim)
        return Face(BACK, image)

    def _artwork(self, rng: Random) -> Array:
        """A court figure or a photo, for a deck of another game."""
        pictures = rng.choice(self.art.decks).pictures if self.art.decks and rng.random() < 0.55 else {}
        figure = pictures.get(rng.choice(SPANISH[36:48]))
        return self.backgrounds.artwork(rng) if figure is None else figure[: len(figure) * 3 // 4 + 1]

    def _faces(self, rng: Random, count: int, deck: str, money: MoneyDesign | None, back: Face) -> list[Face]:
        if money is not None:
            faces = [money.face(name) for name in rng.choices(MONEY, k=count)]
            faces = [replace(face, name=UNNAMED) for face in faces] if money.pictures_only else faces
        elif deck == "lettered":
            lettered = LetteredDesign(rng, self._artwork)
            faces = [lettered.any_face() for _ in range(count)]
        else:
            design = SpanishDesign(self.art, rng)
            faces = [design.face(name) for name in rng.choices(SPANISH, _SPANISH_WEIGHTS, k=count)]
        face_down = rng.choices((0, 0.25, 1), (83, 15, 2))[0]
        return [back if rng.random() < face_down else face for face in faces]
