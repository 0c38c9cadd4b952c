"""Ways that people lay cards down. A layout is an array of quads in card widths, bottom card first."""

from __future__ import annotations

import math
from random import Random

import numpy as np

from vision.geometry import ASPECT, OUTLINE, Array

_CENTRED = OUTLINE - (0.5, ASPECT / 2)


def moved(quads: Array, angle: float = 0, x: float = 0, y: float = 0) -> Array:
    cos, sin = math.cos(angle), math.sin(angle)
    return np.asarray(quads @ np.array([[cos, sin], [-sin, cos]]) + (x, y))


def centred(quads: Array) -> Array:
    return np.asarray(quads - (quads.min(axis=(0, 1)) + quads.max(axis=(0, 1))) / 2)


def fan(count: int, rng: Random, step: float, pivot: float) -> Array:
    """Cards turned about a point `pivot` below their tops, their top corners `step` apart."""
    card = _CENTRED + np.array([rng.uniform(0, 0.35), ASPECT / 2 - pivot])
    angles = np.cumsum([step / pivot * rng.uniform(0.8, 1.25) for _ in range(count)])
    return centred(
        np.stack([moved(card, a, rng.gauss(0, 0.02), rng.gauss(0, 0.04)) for a in angles - angles.mean()])
    )


def line(count: int, rng: Random, across: float, down: float = 0, untidy: float = 0.04) -> Array:
    steps = np.cumsum([rng.uniform(0.85, 1.15) if across < 1 else 1 for _ in range(count)])
    cards = [
        moved(
            _CENTRED,
            rng.gauss(0, untidy),
            k * across + rng.gauss(0, untidy / 2),
            k * down + rng.gauss(0, untidy),
        )
        for k in steps
    ]
    return centred(np.stack(cards))


def grid(count: int, rng: Random, columns: int, gap: float, untidy: float = 0.03) -> Array:
    places = [(k % columns * (1 + gap), k // columns * (ASPECT + gap)) for k in range(count)]
    cards = [
        moved(_CENTRED, rng.gauss(0, untidy), x + rng.gauss(0, untidy), y + rng.gauss(0, untidy))
        for x, y in places
    ]
    return centred(np.stack(cards))


def heap(count: int, rng: Random, spread: float, turn: float = math.pi) -> Array:
    return np.stack(
        [
            moved(_CENTRED, rng.uniform(-turn, turn), rng.gauss(0, spread), rng.gauss(0, spread))
            for _ in range(count)
        ]
    )


def stock(rng: Random) -> Array:
    """A pile whose side shows, as it does from a chair, squared up or not."""
    lean = rng.uniform(0, 2 * math.pi)
    step, untidy = rng.uniform(0.005, 0.03), rng.choice((0.003, 0.015, 0.05))
    return line(rng.randint(3, 9), rng, step * math.cos(lean), step * math.sin(lean), untidy)


def lengthened(quads: Array, length: float) -> Array:
    """Each card made longer or shorter, with its top edge where it was."""
    tops = quads[:, [0, 1, 1, 0]]
    return np.asarray(tops + (quads - tops) * length)


def any_layout(count: int, rng: Random, apart: bool = False, held: bool = False) -> Array:
    """With `apart`, enough of each card shows to read one that has no index."""
    kinds = ("fan", "row", "column", "grid", "heap")
    weights = (0, 3, 0, 5, 1) if apart else (80, 20, 0, 0, 0) if held else (27, 35, 11, 13, 14)
    kind, untidy = rng.choices(kinds, weights)[0], rng.choice((0.01, 0.04, 0.1))
    if kind == "fan":
        pivot = rng.choice((rng.uniform(1.1, 2), rng.uniform(1.5, 4)))
        quads = fan(count, rng, rng.triangular(0.13, 0.7, 0.22), pivot)
    elif kind == "row":
        step = rng.uniform(0.75, 0.95) if apart else rng.triangular(0.16, 1, 0.35)
        quads = line(count, rng, step, rng.gauss(0, 0.08), untidy)
    elif kind == "column":
        quads = line(count, rng, rng.gauss(0, 0.05), rng.uniform(0.25, 1), untidy)
    elif kind == "grid":
        return grid(count, rng, rng.randint(2, 4), rng.uniform(0.02, 0.4), untidy)
    else:
        return heap(count, rng, rng.uniform(0.2, 0.45) * count**0.5 + 0.5 * apart)
    return quads[::-1] if rng.random() < (0.05 if kind == "fan" else 0.15) else quads
