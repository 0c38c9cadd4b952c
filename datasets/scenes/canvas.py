"""Lays faces and fingers onto a background, and keeps track of what stays visible."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache
from random import Random

import cv2
import numpy as np

from datasets.art.paint import HEIGHT, WIDTH, Colour, Face, blank, hsv, rounded_mask
from vision.geometry import ASPECT, Array, from_corner, homography_of, project

_FACE = np.array([[0, 0], [WIDTH, 0], [WIDTH, HEIGHT], [0, HEIGHT]], np.float32) - 0.5
_NEAR_CORNER = np.array([(x, y) for x in (0.04, 0.12, 0.2) for y in (0.04, 0.12, 0.2)])
_ALL_OVER = np.array([(x, y * ASPECT) for x in np.linspace(0.1, 0.9, 6) for y in np.linspace(0.07, 0.93, 8)])
_PROBES = np.concatenate([*(from_corner(_NEAR_CORNER, k) for k in range(4)), _ALL_OVER])
_outline = cache(rounded_mask)


def _stained(paper: Array, rng: Random) -> Array:
    for grain in (rng.randint(12, 40), rng.randint(2, 5)):
        height, width = paper.shape[0] // grain, paper.shape[1] // grain
        noise = np.frombuffer(rng.randbytes(height * width), np.uint8).reshape(height, width)
        blotches = cv2.cvtColor(cv2.resize(noise, (paper.shape[1], paper.shape[0])), cv2.COLOR_GRAY2BGR)
        paper = cv2.addWeighted(paper, 1, blotches, -rng.uniform(0.02, 0.13), 5)
    return paper


@cache
def _grimy_edge(depth: int) -> Array:
    edge = cv2.rectangle(blank(), (0, 0), (WIDTH - 1, HEIGHT - 1), (165, 185, 195), depth)
    return cv2.GaussianBlur(edge, (0, 0), depth / 3)


@dataclass(frozen=True)
class Placed:
    """A card in a picture."""

    name: str
    quad: Array
    #: The share of each corner that shows, and of the whole card.
    corners: Array
    shown: float
    marks: tuple[bool, ...]
    sign: str = ""

    @property
    def counts(self) -> bool:
        """A person would count it: its index shows, or a good part of it."""
        indexed = any(marked and shows > 0.5 for marked, shows in zip(self.marks, self.corners, strict=False))
        return indexed or self.shown > 0.27


class Canvas:
    def __init__(self, background: Array, rng: Random, clear_edges: bool = False) -> None:
        """Without `clear_edges`, some scenes have next to no line where one card lies on another."""
        self.image, self.rng = background, rng
        self._owner = np.zeros(background.shape[:2], np.uint8)
        self._cards: list[tuple[Face, Array]] = []
        self._radius, self._shadow = rng.randint(5, 16), rng.triangular(0.03, 0.55, 0.2)
        self._throw = np.array([rng.gauss(0, 0.012), rng.gauss(0, 0.012)])
        self._paper = hsv(rng.uniform(0.05, 0.17), rng.triangular(0, 0.16, 0), rng.uniform(0.78, 0.98))
        self._rim = rng.uniform(0.6, 1)
        if clear_edges:
            self._shadow, self._rim = max(self._shadow, 0.3), min(self._rim, 0.7)
        self._sheet = blank(self._paper, 2 * WIDTH, 2 * HEIGHT)
        self._worn = rng.random() < 0.3
        if self._worn:
            self._sheet = _stained(self._sheet, rng)

    def _window(
        self, quad: Array, margin: float
    ) -> tuple[tuple[slice, slice], Array, tuple[int, int]] | None:
        """The part of the picture round a quad, with its top left corner and size, unless it is empty."""
        low = np.maximum(quad.min(axis=0) - margin, 0).astype(int)
        high = np.minimum(quad.max(axis=0) + margin, self.image.shape[1::-1]).astype(int)
        size = (int(high[0] - low[0]), int(high[1] - low[1]))
        return None if min(size) < 2 else (np.s_[low[1] : high[1], low[0] : high[0]], low, size)

    def put(self, thing: Array, quad: Array, width: float) -> None:
        """Something that is not a card, as BGRA, among cards of this width."""
        if (part := self._window(quad, 0.08 * width)) is None:
            return
        window, low, size = part
        outline = np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * thing.shape[1::-1]
        view = cv2.getPerspectiveTransform(outline.astype(np.float32), (quad - low).astype(np.float32))
        seen = cv2.warpPerspective(cv2.blur(thing, (2, 2)), view, size)
        self._cover(window, cv2.cvtColor(seen, cv2.COLOR_BGRA2BGR), cv2.extractChannel(seen, 3), width, 0)

    def lay(self, face: Face, quad: Array) -> None:
        width = float(np.sqrt(abs(cv2.contourArea(quad.astype(np.float32))) / ASPECT))
        if (part := self._window(quad, 0.08 * width)) is None:
            return
        window, low, size = part
        self._cards.append((face, quad))
        paper = self._sheet[self.rng.randrange(HEIGHT) :, self.rng.randrange(WIDTH) :][:HEIGHT, :WIDTH]
        sheet = cv2.multiply(face.image, paper, scale=self.rng.uniform(0.95, 1.03) / 255)
        if self._worn:
            sheet = cv2.multiply(sheet, _grimy_edge(self.rng.choice((5, 9, 15))), scale=1 / 255)
        for rim in (sheet[:1], sheet[-1:], sheet[:, :1], sheet[:, -1:]):
            rim[:] = rim * self._rim
        if width < 0.75 * WIDTH:
            sheet = cv2.GaussianBlur(sheet, (0, 0), 0.36 * WIDTH / width)
        view = cv2.getPerspectiveTransform(_FACE, (quad - low).astype(np.float32))
        card = cv2.warpPerspective(sheet, view, size, borderMode=cv2.BORDER_REPLICATE)
        mask = cv2.warpPerspective(_outline(WIDTH, HEIGHT, self._radius), view, size)
        self._cover(window, card, mask, width, len(self._cards))

    def _cover(self, window: tuple[slice, slice], top: Array, mask: Array, width: float, owner: int) -> None:
        reach = 2 * int(width * self.rng.uniform(0.008, 0.03)) + 3
        dx, dy = np.round(self._throw * width).astype(int)
        shadow = cv2.convertScaleAbs(
            cv2.blur(np.roll(mask, (dy, dx), (0, 1)), (reach, reach)), alpha=self._shadow
        )
        under = cv2.multiply(
            self.image[window], cv2.cvtColor(255 - shadow, cv2.COLOR_GRAY2BGR), scale=1 / 255
        )
        alpha = mask.astype(np.float32) * (1 / 255)
        self.image[window] = cv2.blendLinear(top, under, alpha, 1 - alpha)
        self._owner[window][mask > 127] = owner

    def finger(self, tip: Array, heading: float, width: float, skin: Colour, length: float = 1.3) -> None:
        """A finger that comes from the direction `heading`, for cards of this width."""
        along = np.array([np.cos(heading), np.sin(heading)]) * width
        thick = max(3, int(width * self.rng.uniform(0.24, 0.36)))
        mask, top = np.zeros(self._owner.shape, np.uint8), blank(skin, *self._owner.shape[::-1])
        start, nail, end = ((tip + along * k).astype(int).tolist() for k in (0, 0.08, length))
        cv2.line(mask, start, end, 255, thick, cv2.LINE_AA)
        cv2.circle(
            mask, (tip + along * (length + 0.2)).astype(int).tolist(), int(thick * 1.7), 255, -1, cv2.LINE_AA
        )
        cv2.line(top, start, nail, [min(255, c + 25) for c in skin], max(1, thick * 3 // 5), cv2.LINE_AA)
        roundness = cv2.convertScaleAbs(cv2.blur(mask, (thick, thick)), alpha=0.6, beta=102)
        top = cv2.multiply(top, cv2.cvtColor(roundness, cv2.COLOR_GRAY2BGR), scale=1 / 255)
        self._cover(np.s_[:, :], top, mask, width, 0)

    def placed(self) -> list[Placed]:
        cards, owners = [], np.pad(self._owner, 1)
        for number, (face, quad) in enumerate(self._cards, 1):
            x, y = (
                (project(homography_of(quad), _PROBES) + 1.5)
                .clip(0, np.array(owners.shape[::-1]) - 1)
                .astype(int)
                .T
            )
            shows = owners[y, x] == number
            corners = shows[:36].reshape(4, 9).mean(axis=1)
            shown = float(shows[36:].mean())
            cards.append(Placed(face.name, quad, corners, shown, face.marks, face.sign))
        return cards
