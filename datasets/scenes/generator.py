"""The scene generator: random cards, laid in random ways, photographed badly."""

from __future__ import annotations

import math
from collections.abc import Iterator
from random import Random

import numpy as np

from datasets.art.packs import KINDS, Pack, Packs
from datasets.art.paint import Face, hsv
from datasets.art.things import PIXELS_PER_CARD, any_thing
from datasets.real.wild import wild_faces, wild_photos
from datasets.scenes import layouts
from datasets.scenes.backgrounds import Backgrounds
from datasets.scenes.canvas import Canvas
from datasets.scenes.lens import from_afar, photographed
from datasets.scenes.scene import SIDE, Scene, jpeg_of
from datasets.sources import Sources
from vision.geometry import Array, project

#: How often each kind of pack is drawn, and no cards at all.
_DECKS = KINDS | {"none": 10}
#: The share of scenes that are seen from afar, in few pixels, and enlarged again.
_FROM_AFAR = 0.4
_MOST_CARDS = 40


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
    def __init__(self, sources: Sources) -> None:
        #: The real photos that may be trained on.
        self.photos = wild_photos(sources)
        self.backgrounds = Backgrounds(sources)
        self.packs = Packs(sources, self.backgrounds.artwork, wild_faces(self.photos))

    def scene(self, seed: int, deck: str | None = None) -> Scene:
        return next(self.scenes(Random(seed), deck))

    def scenes(self, rng: Random, deck: str | None = None) -> Iterator[Scene]:
        """Any number of tables, all dealt from one pack."""
        deck = deck or rng.choices(list(_DECKS), list(_DECKS.values()))[0]
        pack = None if deck == "none" else self.packs.pack(deck, rng)
        while True:
            yield self._scene(pack, rng)

    def _scene(self, pack: Pack | None, rng: Random) -> Scene:
        held, afar = rng.random() < 0.17, rng.random() < _FROM_AFAR
        canvas = Canvas(self.backgrounds.draw(rng, (SIDE, SIDE), 0.3 if pack and not held else 0.8), rng)
        # A table that has been flattened shows its cards at one size, with little tilt left.
        flattened = afar and rng.random() < 0.7
        width = min(230, max(44, rng.lognormvariate(math.log(126), 0.16 if flattened else 0.36)))
        tilt = math.radians(rng.uniform(0, 22 if flattened else rng.choice((20, 62))))
        view = camera(rng, width, (SIDE, SIDE), tilt, math.exp(rng.gauss(0, 0.07)))
        reach = SIDE / width / 2
        for _ in range(rng.choice((0, 0, 0, 0, 1, 2) if pack else (0, 0, 1, 2))):
            self._put_thing(canvas, view, width, rng.uniform(0, reach), rng)
        if pack:
            self._lay_cards(canvas, pack, view, width, held, rng)
        if rng.random() < 0.12:
            self._put_thing(canvas, view, width, reach * rng.uniform(0.5, 1), rng)
        image = photographed(canvas.image, rng, sharp=afar)
        if afar:
            image = from_afar(image, rng, width, squash=rng.uniform(0.38, 1) if flattened else 1)
        return Scene(jpeg_of(image, 95 if afar else rng.randint(50, 92)), canvas.placed())

    def _lay_cards(
        self, canvas: Canvas, pack: Pack, view: Array, width: float, held: bool, rng: Random
    ) -> None:
        reach, room = SIDE / width / 2, _MOST_CARDS
        skin = hsv(rng.uniform(0.01, 0.08), rng.uniform(0.22, 0.55), rng.uniform(0.45, 0.95))
        for x, y in self._places(rng, reach):
            faces, quads = self._group(pack, held, rng)
            nearer = rng.uniform(0.6, 1.4) if rng.random() < 0.1 else 1
            quads = layouts.moved(quads * nearer, rng.uniform(0, 2 * math.pi), x, y)
            quads = quads[np.abs(quads.mean(axis=1)).max(axis=1) < reach + 0.7][:room]
            if not len(quads):
                continue
            room -= len(quads)
            pixels = project(view, quads.reshape(-1, 2)).reshape(-1, 4, 2)
            for face, quad in zip(faces, pixels, strict=False):
                canvas.lay(face, np.roll(quad, rng.choice((0, 0, 2)), axis=0))
            if rng.random() < (0.7 if held else 0.06):
                corner, middle = pixels[-1][rng.randrange(4)], pixels[-1].mean(axis=0)
                heading = math.atan2(*(corner - middle)[::-1]) + rng.gauss(0, 0.6)
                canvas.finger(corner + (middle - corner) * rng.uniform(0, 0.7), heading, width, skin)

    @staticmethod
    def _group(pack: Pack, held: bool, rng: Random) -> tuple[list[Face], Array]:
        """A hand or a meld, or now and then a pile: the faces, and their quads."""
        kind = "hand" if held else rng.choices(("hand", "stock", "discards"), (86, 7, 7))[0]
        face_down = rng.choices((0, 0.25, 1), (88, 10, 2))[0]
        if kind == "stock":
            quads, face_down = layouts.stock(rng), 1
        elif kind == "discards":
            quads = layouts.heap(rng.randint(3, 10), rng, rng.uniform(0.04, 0.3), rng.choice((0.15, 0.6, 3)))
        else:
            count = rng.choice((1, 2, 3, 3, 4, 4, 5, 6, 7, 7, 8, 10))
            quads = layouts.any_layout(count, rng, pack.apart, held)
        faces = [pack.back if rng.random() < face_down else pack.deal() for _ in quads]
        return faces, layouts.lengthened(quads, pack.length)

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
