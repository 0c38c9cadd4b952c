"""Spanish faces: scans as they are, or their art reprinted with a new frame, index and colouring."""

from __future__ import annotations

from itertools import pairwise
from random import Random

import cv2
import numpy as np

from datasets.art import own
from datasets.art.lettering import BUILT_IN, fonts, lettering
from datasets.art.paint import (
    HEIGHT,
    WHITE,
    WIDTH,
    Colour,
    Face,
    blank,
    doodle,
    fitted,
    marked_corners,
    oval,
    print_art,
    recoloured,
    resized,
    stencil,
    stencil_corners,
    vivid,
)
from datasets.art.scans import ScannedDeck, load_card, load_deck, on_white, picture_of
from datasets.sources import Sources
from vision.geometry import Array
from vision.names import JOKER, SUITS

#: Pips in each row, top to bottom, for the ways that each rank is laid out.
_ROWS: dict[int, list[tuple[int, ...]]] = {
    1: [(1,)],
    2: [(1, 1)],
    3: [(1, 1, 1), (1, 2)],
    4: [(2, 2)],
    5: [(2, 1, 2)],
    6: [(2, 2, 2)],
    7: [(2, 1, 2, 2), (2, 3, 2)],
    8: [(2, 2, 2, 2), (2, 1, 2, 1, 2), (3, 2, 3)],
    9: [(3, 3, 3), (2, 2, 1, 2, 2)],
}
_LONG_ROWS: dict[int, list[tuple[int, ...]]] = {
    **_ROWS,
    2: [(2,)],
    3: [(3,)],
    6: [(3, 3)],
    7: [(3, 1, 3), (4, 3), (2, 3, 2)],
}
_LONG_ROWS |= {8: [(4, 4), (3, 2, 3)], 9: [(3, 3, 3), (4, 1, 4)]}
#: Decks that are drawn more often than others. Catalan art is common on tables, and scarce here.
_WEIGHTS = {"argentine-catalan": 3, "fournier-catalan": 3, "justo-rodero": 3, "fournier-castilian-scan": 2}
_WEIGHTS |= {"generic-castilian": 2, "gabriel-fuentes": 2, "trefl-castilian": 2}
#: By rank, the share of cards with something printed in the middle. Makers use the room that these leave.
_SEALED = {"2": 0.25, "4": 0.55, "6": 0.15, "8": 0.1}
#: The share of framed cards with no picture, so that the suit is learnt from the frame's breaks.
_NO_PICTURE = 0.05
_RARE = ("pixel", "henry", "modern", "argentine-worn")
#: The breaks in these decks' frames do not show the suit, as they do on printed cards.
_WRONG_FRAMES = ("fournier-castilian-unbranded", "truco-argento", "emilrichardo", "pixel-castilian-b")


def pip_picture(rank: int, suit: str, pips: list[Array], rng: Random) -> Array:
    """Any number card, laid out from single pips."""
    long = suit in "eb"
    rows = rng.choice((_LONG_ROWS if long else _ROWS)[rank])
    art, columns = blank(width=132, height=220), max(rows)
    nested = [count == 1 and columns > 1 and len(rows) > 2 for count in rows]
    height = 220 / (len(rows) - sum(nested) * (0.7 if columns == 2 or long else 0)) * rng.uniform(0.85, 1)
    width = 132 / (columns + 0.5 * (any(nested) and columns == 2)) * rng.uniform(0.85, 1)
    steps = np.cumsum([0, *(0.6 if a or b else 1 for a, b in pairwise(nested))])
    flip = long and rng.random() < 0.7
    for count, lying, step in zip(rows, nested, steps, strict=True):
        y = height / 2 + (220 - height) * step / steps[-1] if steps[-1] else 110
        for column in range(count):
            image = fitted(rng.choice(pips), min(width, 90), height)
            if long and lying and columns > 2:
                image = np.rot90(image)
            elif flip and y > 115:
                image = image[::-1]
            span = (132 - width) * (0.55 if count == 2 and columns == 3 else 1)
            print_art(art, image, 66 + (span * (column / (count - 1) - 0.5) if count > 1 else 0), y)
    return art


def _redrawn(picture: Array, rng: Random) -> Array:
    """As in another artist's hand: other proportions, and lines that are heavier or lighter."""
    picture = cv2.copyMakeBorder(picture, 5, 5, 5, 5, cv2.BORDER_CONSTANT, value=WHITE)
    height, width = picture.shape[:2]
    coarse = np.array([rng.gauss(0, 3) for _ in range(48)], np.float32).reshape(6, 4, 2)
    places = np.dstack(np.meshgrid(np.arange(width), np.arange(height))).astype(np.float32)
    places += cv2.resize(coarse, (width, height), interpolation=cv2.INTER_CUBIC)
    picture = cv2.remap(picture, places[..., 0], places[..., 1], cv2.INTER_LINEAR, borderValue=WHITE)
    return rng.choice((cv2.erode, cv2.dilate))(picture, np.ones((rng.randint(1, 2),) * 2, np.uint8))


class SpanishArt:
    """All the art that Spanish decks are printed from."""

    def __init__(self, sources: Sources) -> None:
        folders = sources.decks()
        self.decks = [deck for deck in map(load_deck, folders) if deck.cards]
        self.weights = [0.4 if d.name.startswith(_RARE) else _WEIGHTS.get(d.name, 1) for d in self.decks]
        self.jokers = [on_white(load_card(p)) for f in folders for p in sorted(f.glob("joker*.jpg"))]
        self.jesters = [art for art in map(picture_of, self.jokers) if art is not None]
        self.backs = [load_card(p) for f in folders for p in sorted(f.glob("back*.jpg"))]


class SpanishDesign:
    """One made-up printing of a deck."""

    def __init__(self, art: SpanishArt, rng: Random) -> None:
        self.art, self.rng = art, rng
        self.deck = ScannedDeck("own")
        if art.decks and rng.random() < 0.93:
            self.deck = rng.choices(art.decks, art.weights)[0]
        self.as_scanned = rng.random() < (0.05 if self.deck.name in _WRONG_FRAMES else 0.35)
        self.plain = False
        self.font = rng.choice(rng.choice(fonts()))
        self.margin = rng.uniform(8, 19)
        self.index_height, self.index_gap = rng.triangular(10.5, 28, 14), rng.uniform(2, 6)
        self.stretch, self.weight = rng.uniform(0.7, 1.15), rng.choice((0, 0, 1, 1, 2))
        shade = rng.randint(0, 70)
        self.ink: Colour = (shade, shade, shade)
        self.corners = 4 if rng.random() < 0.07 else 2
        self.framed, self.line = rng.random() < 0.94, rng.choice((1, 1, 2))
        self.break_width, self.fill = rng.uniform(0.07, 0.14), rng.uniform(0.84, 1)
        self.colouring = (rng.gauss(0, 0.012), rng.uniform(0.7, 1.35), 2 ** rng.uniform(-0.5, 0.9))

    @classmethod
    def house(cls, rng: Random) -> SpanishDesign:
        """The project's own deck, the same on every machine, for samples and tests."""
        design = cls(SpanishArt(Sources()), Random(0))
        design.rng, design.font, design.plain = rng, BUILT_IN, True
        design.margin, design.index_height, design.index_gap, design.stretch, design.weight = (
            11,
            20,
            4,
            0.9,
            1,
        )
        design.ink, design.corners, design.framed, design.line = (30, 30, 30), 2, True, 1
        design.break_width, design.fill, design.colouring = 0.1, 0.88, (0, 1, 1)
        return design

    def face(self, name: str) -> Face:
        if name == JOKER:
            return self._joker()
        if self.as_scanned and name in self.deck.cards:
            image = recoloured(self.deck.cards[name], *self.colouring)
            self._decorate(image, name)
            return Face(name, image, marked_corners(2))
        rng, rank, suit = self.rng, int(name[:-1]), name[-1]
        picture = self._picture(rank, suit)
        if rng.random() < 0.3:
            picture = picture[:, ::-1]
        if (
            rng.random() < 0.15 and suit != "o" and not self.plain
        ):  # Makers colour the same shapes in many ways.
            picture = recoloured(np.ascontiguousarray(picture), rng.random(), 1)
        if rng.random() < 0.3 and not self.plain:
            picture = _redrawn(picture, rng)
        image = blank()
        room = (WIDTH - 2 * self.margin - 6) * self.fill, (HEIGHT - 2 * self.margin - 10) * self.fill
        scale = min(room[0] / picture.shape[1], room[1] / picture.shape[0], 1.2)
        picture = resized(
            picture, picture.shape[1] * scale * rng.uniform(0.9, 1.04), picture.shape[0] * scale
        )
        if self.plain or not self.framed or rng.random() > _NO_PICTURE:
            print_art(image, picture, WIDTH / 2 + rng.gauss(0, 2), HEIGHT / 2 + rng.gauss(0, 2))
        image = recoloured(image, *self.colouring)
        self._decorate(image, name)
        self._index(
            image, lettering(str(rank), self.font, self.index_height, 34, self.stretch, self.weight), self.ink
        )
        if self.framed:
            self._frame(image, SUITS.index(suit))
        return Face(name, image, marked_corners(self.corners))

    def _picture(self, rank: int, suit: str) -> Array:
        picture, pips = self.deck.pictures.get(f"{rank}{suit}"), self.deck.pips.get(suit)
        if picture is not None and not (pips and 2 <= rank <= 9 and self.rng.random() < 0.3):
            return picture
        if not pips and self.deck.cards:
            lenders = [deck.pips[suit] for deck in self.art.decks if deck.pips.get(suit)]
            pips = self.rng.choice(lenders) if lenders else None
        pips = pips or [own.pip(suit, self.rng)]
        return own.figure(rank, pips[0], self.rng) if rank > 9 else pip_picture(rank, suit, pips, self.rng)

    def _decorate(self, image: Array, name: str) -> None:
        """A maker's name, a seal or a sticker in the middle, which must not be counted as a pip."""
        rng = self.rng
        if rng.random() > _SEALED.get(name[:-1], 0.04) or self.plain:
            return
        kind, size = rng.choice(("words", "seal", "seal", "art", "art")), rng.uniform(16, 34)
        x, y = WIDTH / 2 + rng.gauss(0, 3), HEIGHT / 2 + rng.gauss(0, 5)
        others = [art for card, art in self.deck.pictures.items() if card[:-1] in ("1", "10", "11", "12")]
        if kind == "words":
            self._maker(image, y)
        elif kind == "art":
            art = rng.choice(others) if others and rng.random() < 0.6 else own.jester(rng)
            print_art(image, resized(art, size * rng.uniform(1.6, 2.6), size * rng.uniform(1.6, 2.6)), x, y)
        else:
            oval(image, x, y, size, size * rng.uniform(0.7, 1.3), rng.choice((WHITE, vivid(rng))), vivid(rng))
            doodle(image, rng, x, y, 0.8 * size, rng.randint(1, 6))

    def _maker(self, image: Array, y: float) -> None:
        words = self.rng.choice(
            ("INDUSTRIA\nARGENTINA", "NAIPES\nFABRICA 1912\nBs. Aires", "MADE IN\nSPAIN", "Marca\nN 204")
        )
        mask = lettering(words, self.font, self.rng.uniform(16, 40), self.rng.uniform(50, 90))
        stencil(image, mask, WIDTH / 2, y, self.rng.choice((self.ink, vivid(self.rng))))

    def _index(self, image: Array, mask: Array, colour: Colour) -> None:
        x, y = (self.margin + self.index_gap + side / 2 for side in mask.shape[::-1])
        clearing = np.full((mask.shape[0] + 4, mask.shape[1] + 4), 255, np.uint8)
        stencil_corners(image, clearing, x, y, (255, 255, 255), self.corners)
        stencil_corners(image, mask, x, y, colour, self.corners)

    def _frame(self, image: Array, breaks: int) -> None:
        """The border, whose short sides break once for cups, twice for swords and three times for clubs."""
        near = round(self.margin)
        right, bottom = WIDTH - 1 - near, HEIGHT - 1 - near
        for x in (near, right):
            cv2.rectangle(image, (x, near), (x + self.line - 1, bottom), self.ink, -1)
        half = self.break_width * (0.75 if breaks == 1 else 0.5)
        cuts = [0, *(k / (breaks + 1) + side for k in range(1, breaks + 1) for side in (-half, half)), 1]
        ends = [round(near + cut * (right - near)) for cut in cuts]
        for start, end in zip(ends[::2], ends[1::2], strict=True):
            for y in (near, bottom):
                cv2.rectangle(image, (start, y), (end, y + self.line - 1), self.ink, -1)

    def _joker(self) -> Face:
        rng = self.rng
        hue = rng.choice((0, rng.random()))
        if self.art.jokers and rng.random() < 0.2:
            return Face(JOKER, recoloured(rng.choice(self.art.jokers), hue, 1), marked_corners(2))
        art = rng.choice(self.art.jesters) if self.art.jesters and rng.random() < 0.6 else own.jester(rng)
        image, size = blank(), rng.uniform(0.7, 1)
        art = recoloured(
            resized(art, 140 * size * rng.uniform(0.85, 1), 225 * size), hue, rng.uniform(0.8, 1.4)
        )
        print_art(image, art[:, :: rng.choice((1, -1))], WIDTH / 2, HEIGHT / 2)
        if rng.random() < 0.25:  # A small figure above the maker's name.
            image = blank()
            print_art(image, fitted(art, 110, rng.uniform(90, 140)), WIDTH / 2, rng.uniform(90, 110))
            self._maker(image, rng.uniform(190, 215))
        mark = rng.choice(("", "", "", "", "*", "J\nO\nK\nE\nR", "COMODIN", "JOKER"))
        if mark:
            height = 80 if "\n" in mark else 13
            self._index(image, lettering(mark, self.font, height, 80), rng.choice((self.ink, vivid(rng))))
        if rng.random() < 0.4:
            self._frame(image, rng.choice((0, 0, 0, 3, 4)))
        return Face(JOKER, image, marked_corners(self.corners if mark else 0))
