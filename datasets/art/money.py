"""Made-up money decks: what a Cha-Ching! deck might look like. One seed is one design."""

from __future__ import annotations

from random import Random

import cv2
import numpy as np

from datasets.art.lettering import BUILT_IN, fonts, lettering
from datasets.art.paint import (
    HEIGHT,
    WHITE,
    WIDTH,
    Colour,
    Face,
    blank,
    doodle,
    hsv,
    marked_corners,
    oval,
    polygon,
    rounded_mask,
    star,
    stencil,
    stencil_corners,
)
from vision.geometry import Array
from vision.names import MONEY

MOTIFS = ("plain", "coin", "coin", "note", "wide note", "burst", "oval", "coins", "twice", "picture", "band")
#: Never trained on, so that there are layouts as well as fonts and colours left to measure on.
HELD_OUT_MOTIFS = ("bag", "diamond")
_X, _Y = WIDTH / 2, HEIGHT / 2


def _light(colour: Colour) -> bool:
    return 0.11 * colour[0] + 0.59 * colour[1] + 0.3 * colour[2] > 135


class MoneyDesign:
    def __init__(self, seed: int, *, held_out: bool = False, pictures_only: bool = False) -> None:
        rng = Random(f"{seed} {held_out}")
        self.seed, self.pictures_only = rng.getrandbits(32), pictures_only
        fonts_rng = Random(rng.random())  # Apart, so that the rest of a design is the same on every machine.
        self.font = fonts_rng.choice(fonts_rng.choice(fonts(held_out)))
        self.motif = rng.choice(MOTIFS + HELD_OUT_MOTIFS * 3 if held_out else MOTIFS)
        pattern = rng.choice(("{}", "${}", "${}", "{}¢"))
        self.words = {name: pattern.format(name) for name in MONEY[:5]}
        self.words |= {"c": rng.choice(("¢", "¢", "0", pattern.format(0))), "$": "$"}
        self.words["CC"] = rng.choice(
            ("CHA-\nCHING", "CHA-\nCHING!", "Cha-\nChing!", "CHA\nCHING", "CHA-CHING!")
        )
        self.short_cc = rng.choice(("CC", "CHA-\nCHING", "Cha-\nChing!", "CHA-CHING"))
        self.bare_corners = rng.random() < 0.2
        self.corners = 0 if pictures_only else rng.choice((0, 2, 2, 2, 4))
        self.ground = rng.choice(("white", "white", "pale", "panel", "panel", "full"))
        self.hue, self.one_colour = rng.random(), rng.random() < 0.35
        self.mark_height, self.inset = rng.uniform(18, 38), rng.randint(6, 13)
        self.size, self.stretch, self.weight = (
            rng.uniform(0.7, 1.1),
            rng.uniform(0.8, 1.15),
            rng.choice((0, 0, 1, 2)),
        )
        self.framed, self.patterned, self.outlined, self.captioned = (rng.random() < 0.35 for _ in range(4))
        #: The amount stands in the corners alone, round a picture.
        self.silent_centre = self.corners > 0 and rng.random() < 0.12
        self._faces: dict[str, Face] = {}

    @classmethod
    def house(cls) -> MoneyDesign:
        """The project's own money deck, the same on every machine, for samples and tests."""
        design = cls(0)
        design.font, design.motif, design.ground, design.corners = BUILT_IN, "coin", "pale", 2
        design.words = {name: f"${name}" for name in MONEY[:5]} | {"c": "¢", "$": "$", "CC": "CHA-\nCHING"}
        design.short_cc, design.bare_corners, design.one_colour, design.hue = "CC", False, False, 0.3
        design.mark_height, design.inset, design.size, design.stretch, design.weight = 26, 9, 0.95, 0.9, 1
        design.silent_centre = False
        design.framed, design.patterned, design.outlined, design.captioned = True, False, False, False
        return design

    def face(self, name: str) -> Face:
        if name not in self._faces:
            self._faces[name] = Face(name, self._draw(name), marked_corners(self.corners))
        return self._faces[name]

    def _draw(self, name: str) -> Array:
        rng = Random(f"{self.seed} {name}")
        style = Random(self.seed) if self.one_colour else rng
        hue = self.hue + style.random()
        strong, pale = (
            hsv(hue, style.uniform(0.6, 1), style.uniform(0.35, 0.95)),
            hsv(hue, style.uniform(0.1, 0.4), 0.97),
        )
        dark = style.choice(((25, 25, 25), hsv(hue, 0.9, 0.45)))
        ground = {"white": WHITE, "pale": pale}.get(self.ground, style.choice((strong, strong, pale)))
        image = blank(ground)
        if self.patterned:
            tint = (ground[0] * 5 // 6, ground[1] * 5 // 6, ground[2] * 5 // 6)
            for radius in range(20, 170, style.randint(7, 20)):
                cv2.polylines(
                    image, [star(_X, _Y, radius, 12, 0.9).astype(np.int32)], True, tint, 1, cv2.LINE_AA
                )
        if self.ground == "panel":
            stencil(image, 255 - rounded_mask(WIDTH, HEIGHT, 8, self.inset - 2), _X, _Y, WHITE)
        ink = dark if _light(ground) else style.choice((WHITE, (90, 230, 255)))
        if self.framed:
            far = (WIDTH - self.inset, HEIGHT - self.inset)
            cv2.rectangle(image, (self.inset - 1,) * 2, far, ink, style.randint(1, 3))
        if self.pictures_only:
            doodle(image, rng, _X, _Y, 82, rng.randint(5, 10))
            return image
        metal = style.choice((pale, strong, (60, 200, 240), (205, 205, 205), (150, 205, 160)))
        self._centre(image, name, rng, metal, dark, ink)
        if self.captioned:
            stencil(
                image,
                lettering(
                    style.choice(("Cha-Ching!", "MONEY", "BANK", "DOLLARS", "CENTS")), self.font, 10, 60
                ),
                _X,
                222,
                ink,
            )
        word = self.short_cc if name == "CC" else self.words[name]
        if self.bare_corners and name in MONEY[:5]:
            word = name
        mark = lettering(word, self.font, self.mark_height, 52, self.stretch, self.weight)
        if word == "CHA-CHING":
            mark = np.rot90(lettering(word, self.font, 16, 110), -1)
        x, y = (self.inset + 3 + side / 2 for side in mark.shape[::-1])
        stencil_corners(image, mark, x, y, ink, self.corners)
        return image

    def _centre(self, image: Array, name: str, rng: Random, metal: Colour, dark: Colour, ink: Colour) -> None:
        motif, size = self.motif, self.size
        places, height, widest = [_Y], 62 * size, 104 * size
        if motif in ("coin", "coins"):
            for _ in range(rng.randint(2, 5) if motif == "coins" else 0):
                oval(image, _X + rng.uniform(-40, 40), _Y + rng.uniform(-60, 60), 26, 26, metal, dark)
            for radius in (68, 60):
                oval(image, _X, _Y, radius * size, radius * size, metal, dark)
        elif motif in ("note", "wide note"):
            wide, tall = (52, 92) if motif == "note" else (76, 44)
            for inset in (0, 6):
                box = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * (wide - inset, tall - inset)
                polygon(image, box + np.array([_X, _Y]), metal, dark)
            oval(image, _X, _Y, wide * 0.75, tall * 0.75, metal, dark)
        elif motif == "band":
            polygon(image, [(0, _Y - 30), (WIDTH, _Y - 60), (WIDTH, _Y + 30), (0, _Y + 60)], metal)
        elif motif == "bag":
            polygon(image, [(_X - 28, _Y - 78), (_X + 28, _Y - 78), (_X, _Y - 30)], metal, dark)
            oval(image, _X, _Y + 4, 66, 60, metal, dark)
        elif motif in ("burst", "oval", "diamond"):
            rays, notch = {"burst": (12, 0.75), "oval": (16, 1), "diamond": (2, 1 / 1.35)}[motif]
            polygon(image, star(_X, _Y, 70 if motif != "diamond" else 92, rays, notch, 1.2), metal, dark)
        elif motif == "picture":
            doodle(image, rng, _X, _Y - 34, 46, 6)
            places, height = [_Y + 48], 48 * size
        elif motif == "twice":
            places, height = [_Y - 42, _Y + 42], 46 * size
        else:
            height, widest = 90 * size, 132 * size
        if motif not in ("plain", "picture", "twice"):
            ink = dark if _light(metal) else WHITE
        if self.silent_centre:
            doodle(image, rng, _X, _Y, 40, 5)
            return
        text = lettering(self.words[name], self.font, height, widest, self.stretch, self.weight)
        if motif == "note":
            text = np.rot90(text)
        for y in places:
            if self.outlined:
                halo = cv2.dilate(np.pad(text, 3), np.ones((5, 5), np.uint8))
                stencil(image, halo, _X, y, dark if _light(ink) else WHITE)
            stencil(image, text, _X, y, ink)
            text = text[::-1, ::-1]
