"""The scene generator: random cards, laid in random ways, photographed badly."""

from __future__ import annotations

import math
from dataclasses import dataclass, field, replace
from random import Random

import cv2
import numpy as np

from datasets.art.money import MoneyDesign
from datasets.art.paint import Face, hsv
from datasets.art.spanish import SpanishArt, SpanishDesign
from datasets.scenes import layouts
from datasets.scenes.backgrounds import Backgrounds
from datasets.scenes.canvas import Canvas, Placed
from datasets.scenes.lens import photographed
from datasets.sources import Sources
from vision.geometry import Array, project
from vision.names import JOKER, MONEY, SPANISH

SIDE = 512
#: A face whose name the reader cannot know.
UNNAMED = "?"
_SPANISH_WEIGHTS = [4.5 if name == JOKER else 1.4 if name[0] in "89" else 1 for name in SPANISH]


@dataclass(frozen=True)
class Scene:
    jpeg: bytes
    cards: list[Placed]
    #: Boxes in pixels where a real photo may hold corners that are not in `cards`.
    unknown: Array = field(default_factory=lambda: np.zeros((0, 4)))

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
    money_share, empty_share = 0.33, 0.05

    def __init__(self, sources: Sources) -> None:
        self.art, self.backgrounds = SpanishArt(sources), Backgrounds(sources)

    def scene(self, seed: int) -> Scene:
        rng = Random(seed)
        held = rng.random() < 0.2
        canvas = Canvas(self.backgrounds.draw(rng, (SIDE, SIDE), held or rng.random() < 0.12), rng)
        width = min(240, max(40, rng.lognormvariate(math.log(130), 0.33)))
        tilt = math.radians(rng.choice((rng.uniform(0, 20), rng.uniform(0, 52))))
        view = camera(rng, width, (SIDE, SIDE), tilt, math.exp(rng.gauss(0, 0.08)))
        money = (
            MoneyDesign(seed, pictures_only=rng.random() < 0.2) if rng.random() < self.money_share else None
        )
        back, reach = self.art.back(rng), SIDE / width / 2
        skin = hsv(rng.uniform(0.01, 0.08), rng.uniform(0.22, 0.55), rng.uniform(0.45, 0.95))
        for x, y in self._places(rng, reach) if rng.random() > self.empty_share else []:
            count = rng.randint(1, 4) if held else rng.randint(2, 8)
            faces = self._faces(rng, count, money, back)
            quads = layouts.any_layout(
                count, rng, apart=bool(money and not money.corners and not money.pictures_only)
            )
            quads = layouts.moved(quads * (1, rng.uniform(0.93, 1.04)), rng.uniform(0, 2 * math.pi), x, y)
            quads = quads[np.abs(quads.mean(axis=1)).max(axis=1) < reach + 0.7]
            pixels = project(view, quads).reshape(-1, 4, 2) if len(quads) else quads
            for face, quad in zip(faces, pixels, strict=False):
                canvas.lay(face, np.roll(quad, rng.choice((0, 0, 2)), axis=0))
            if len(pixels) and rng.random() < (0.7 if held else 0.08):
                corner, middle = pixels[-1][rng.randrange(4)], pixels[-1].mean(axis=0)
                heading = math.atan2(*(corner - middle)[::-1]) + rng.gauss(0, 0.6)
                canvas.finger(corner + (middle - corner) * rng.uniform(0, 0.7), heading, width, skin)
        return Scene(jpeg_of(photographed(canvas.image, rng), rng.randint(50, 92)), canvas.placed())

    @staticmethod
    def _places(rng: Random, reach: float) -> list[tuple[float, float]]:
        """Where the groups of cards go: more of them when the cards are small."""
        count = min(5, max(1, round(reach**2 / 2.8 * rng.uniform(0.6, 1.3))))
        ring, start = reach * (0.15 if count == 1 else 0.55), rng.uniform(0, 2 * math.pi)
        angles = [start + 2 * math.pi * k / count for k in range(count)]
        return [(ring * math.cos(angle), ring * math.sin(angle)) for angle in angles]

    def _faces(self, rng: Random, count: int, money: MoneyDesign | None, back: Face) -> list[Face]:
        if money is None:
            design = SpanishDesign(self.art, rng)
            faces = [design.face(name) for name in rng.choices(SPANISH, _SPANISH_WEIGHTS, k=count)]
        else:
            faces = [money.face(name) for name in rng.choices(MONEY, k=count)]
            faces = [replace(face, name=UNNAMED) for face in faces] if money.pictures_only else faces
        face_down = rng.choices((0, 0.25, 1), (80, 17, 3))[0]
        return [back if rng.random() < face_down else face for face in faces]
