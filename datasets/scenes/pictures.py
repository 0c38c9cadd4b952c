"""Pictures of chosen cards on a table: for samples, tests and rendered measurements."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Protocol

import cv2
import numpy as np

from datasets.art import own
from datasets.art.money import MoneyDesign
from datasets.art.paint import Face, hsv
from datasets.art.spanish import SpanishDesign
from datasets.scenes import layouts
from datasets.scenes.canvas import Canvas, Placed
from datasets.scenes.generator import camera
from vision.geometry import Array, project
from vision.names import BACK, NAMES


class Design(Protocol):
    def face(self, name: str) -> Face: ...


@dataclass(frozen=True)
class Spread:
    """Cards by name, and where each lies on the table, in card widths."""

    names: list[str]
    quads: Array


def felt(rng: Random, size: tuple[int, int]) -> Array:
    nap = np.frombuffer(rng.randbytes(size[0] * size[1]), np.uint8).reshape(size[1], size[0])
    shade = cv2.GaussianBlur(nap, (0, 0), 1)[..., None] / 640 + 0.8
    return np.asarray(shade * hsv(rng.uniform(0.36, 0.46), 0.6, 0.42), np.uint8)


def photograph(
    spread: Spread, design: Design, background: Array, rng: Random, tilt: float = 0
) -> tuple[Array, list[Placed]]:
    """The spread filling the frame. `tilt` is in degrees."""
    size = (background.shape[1], background.shape[0])
    quads = layouts.centred(spread.quads)
    width = min(0.86 * float((size / np.ptp(quads, axis=(0, 1))).min()), 0.22 * max(size))
    pixels = project(camera(rng, width, size, math.radians(tilt)), quads).reshape(-1, 4, 2)
    canvas, back = Canvas(background, rng, clear_edges=True), Face(BACK, own.back(rng))
    for name, quad in zip(spread.names, pixels, strict=True):
        canvas.lay(back if name == BACK else design.face(name), quad)
    return canvas.image, canvas.placed()


def laid_hand(count: int, rng: Random, step: tuple[float, float] = (0.6, 0.72)) -> Array:
    """A fan, a row, or two or three melds a little apart. `step` is how much of each card shows."""
    shows, kind = rng.uniform(*step), rng.randrange(3)
    if kind == 0 and shows < 0.7:
        return layouts.fan(count, rng, shows, rng.uniform(2.6, 5))
    if kind < 2 or count < 7:
        return layouts.line(count, rng, shows)
    melds, edge = [], 0.0
    for size in rng.choice(((3, count - 3), (count - 3, 3), (3, 3, count - 6))):
        meld = layouts.line(size, rng, shows)
        melds.append(layouts.moved(meld, 0, edge - meld[..., 0].min(), rng.gauss(0, 0.08)))
        edge = melds[-1][..., 0].max() + rng.uniform(0.25, 0.55)
    return layouts.centred(np.concatenate(melds))


def laid_table(
    hands: Sequence[Sequence[str]], discard: str, rng: Random, step: tuple[float, float] = (0.6, 0.72)
) -> Spread:
    """Hands clockwise from the near side, each facing its owner, round a stock and a discard pile."""
    laid = [laid_hand(len(hand), rng, step) for hand in hands]
    longest = max(float(np.ptp(quads[..., 0])) for quads in laid)
    radius = max(3.3, (longest / 2 + 0.6) / math.tan(math.pi / max(3, len(hands))) + 1)
    parts = [
        layouts.moved(layouts.heap(3, rng, 0.02, 0.04), 0, -0.7),
        layouts.moved(layouts.heap(1, rng, 0.05, 0.3), 0, 0.7),
    ]
    for seat, quads in enumerate(laid):
        turn = 2 * math.pi * seat / len(hands)
        parts.append(
            layouts.moved(
                quads, turn + rng.gauss(0, 0.07), -1.2 * radius * math.sin(turn), radius * math.cos(turn)
            )
        )
    return Spread([BACK] * 3 + [discard] + [card for hand in hands for card in hand], np.concatenate(parts))


def _picture(spread: Spread, game: str, rng: Random, size: tuple[int, int], design: Design | None) -> Array:
    design = design or (SpanishDesign.house(rng) if game == "chinchon" else MoneyDesign.house())
    return photograph(spread, design, felt(rng, size), rng)[0]


def hand_picture(cards: str, game: str = "chinchon", seed: int = 0, design: Design | None = None) -> Array:
    rng, names = Random(seed), cards.split()
    return _picture(Spread(names, laid_hand(len(names), rng)), game, rng, (1280, 720), design)


def layoff_picture(meld: str, card: str, seed: int = 0) -> Array:
    """A meld, with a card beside it."""
    rng, names = Random(seed), meld.split()
    laid = layouts.line(len(names), rng, rng.uniform(0.6, 0.72))
    beside = layouts.moved(layouts.line(1, rng, 1), 0, laid[..., 0].max() + rng.uniform(0.9, 1.3))
    spread = Spread([*names, card], layouts.centred(np.concatenate([laid, beside])))
    return _picture(spread, "chinchon", rng, (1280, 720), None)


def table_picture(hands: Sequence[str], game: str = "chinchon", seed: int = 0) -> Array:
    rng, dealt = Random(seed), [hand.split() for hand in hands]
    unused = [name for name in NAMES[game] if not any(name in hand for hand in dealt)] or NAMES[game]
    size = (1920, 1440) if len(hands) <= 4 else (3200, 2400)
    return _picture(laid_table(dealt, rng.choice(unused), rng), game, rng, size, None)


def laid_out_picture(
    cards: str, game: str = "chinchon", seed: int = 0, design: Design | None = None
) -> Array:
    """Cards apart in rows, as for teaching."""
    rng, names = Random(seed), cards.split()
    quads = layouts.grid(len(names), rng, math.ceil((2 * len(names)) ** 0.5), 0.3)
    return _picture(Spread(names, quads), game, rng, (1600, 1200), design)
