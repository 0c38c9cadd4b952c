"""Made-up tables at the end of a round, as the outlines of their cards and a small picture of the rest.

Lengths are in card widths, and points are complex numbers. The first photographer sits towards positive y.
"""

from __future__ import annotations

import cmath
import math
from dataclasses import dataclass
from random import Random

import numpy as np

from datasets.scenes import layouts
from vision import pixels
from vision.geometry import ASPECT, Array, project
from vision.layout.distances import gaps

#: The owner of the discards.
NOBODY = -1
#: The length of table edge that each person takes up: about 40 to 55 cm.
_ELBOW_ROOM = (6.5, 9.0)
_MOST_TILT = math.radians(55)
#: In long sides of the photo.
_FOCAL_LENGTH = (0.65, 0.9)
#: The side of the square of cloth that is drawn, and how many pixels are drawn to a card width.
_CLOTH, _DETAIL = 40, 6
CLOTHS = ("plain", "checked", "patterned")


@dataclass(frozen=True)
class Chair:
    """Where one person lays their cards, and the angle by which those are turned."""

    place: complex
    facing: float


@dataclass(frozen=True)
class Habits:
    """How one table lays its cards down."""

    #: How much of each card shows. Over 1, they lie side by side.
    step: float = 0.5
    #: The least and the most between one player's melds.
    gap: tuple[float, float] = (0.3, 0.6)
    #: The standard deviation of a card's angle, in radians.
    untidy: float = 0.04
    #: The standard deviation of where a person lays their cards.
    scatter: float = 0.25
    #: The least gap between two players' cards.
    room: float = 1.0
    #: A hand wider than this goes on in a second line.
    line: float = 7.0
    #: Whether the stock is left on the table.
    stock: bool = True

    @classmethod
    def made_up(cls, rng: Random) -> Habits:
        least = rng.uniform(0.25, 0.5)
        return cls(
            step=rng.uniform(1.02, 1.12) if rng.random() < 0.15 else rng.uniform(0.3, 0.8),
            gap=(least, least + rng.uniform(0.2, 0.8)),
            untidy=rng.uniform(0.02, 0.1),
            scatter=rng.uniform(0.2, 0.8),
            room=rng.uniform(0.6, 1.6),
            line=rng.uniform(4, 6.5),
            stock=rng.random() < 0.85,
        )


@dataclass(frozen=True)
class Laid:
    """The cards on a table."""

    faces: Array
    backs: Array
    #: For each face-up card, whose it is, and the number of its run of touching cards.
    owners: list[int]
    runs: list[int]


def round_table(players: int, rng: Random) -> list[Chair]:
    """Clockwise. A third are evenly spaced, which is the hardest. Some of the rest have an empty chair."""
    even = rng.random() < 1 / 3
    chairs = players + (not even and players < 8 and rng.random() < 0.4)
    radius = max(3.5, chairs * rng.uniform(*_ELBOW_ROOM) / math.tau + 0.5)
    start = rng.uniform(0, 1) * rng.randrange(2)
    steps = [start + chair + (0 if even else rng.uniform(-0.15, 0.15)) for chair in range(players)]
    turns = [math.tau * step / chairs for step in steps]
    return [Chair(1j * radius * cmath.exp(1j * turn), turn) for turn in turns]


def long_table(players: int, rng: Random) -> list[Chair]:
    """Clockwise: people along both sides and perhaps at the ends, seen from a side or from an end."""
    ends = rng.randint(0, min(2, players - 2))
    near = (players - ends + rng.randrange(2)) // 2
    far = players - ends - near
    room, depth = rng.uniform(*_ELBOW_ROOM) + 1, rng.uniform(3.2, 5)
    length = max(near, far) * room / 2 + 1.5

    def side(count: int, facing: float) -> list[Chair]:
        along = [((count - 1) / 2 - k + rng.uniform(-0.08, 0.08)) * room for k in range(count)]
        return [Chair(complex(x, depth) * cmath.exp(1j * facing), facing) for x in along]

    left = [Chair(-length, math.pi / 2)] if ends > 0 else []
    right = [Chair(length, -math.pi / 2)] if ends > 1 else []
    chairs = side(near, 0) + left + side(far, math.pi) + right
    view = rng.choice((0, 0, math.pi / 2))
    return [Chair(chair.place * cmath.exp(1j * view), chair.facing + view) for chair in chairs]


def dealt(players: int, hand_size: int, rng: Random, lay_offs: bool) -> list[list[int]]:
    """The sizes of each player's runs: any melds, and then the loose cards."""
    melds = [list(rng.choice(((), (3,), (3,), (4,), (3, 3), (3, 4), (5,)))) for _ in range(players)]
    loose = [hand_size - sum(own) for own in melds]
    for player in range(players if lay_offs else 0):
        targets = [
            (other, k) for other in range(players) if other != player for k in range(len(melds[other]))
        ]
        for _ in range(min(loose[player], rng.choice((0, 0, 1, 1, 2, 3, 5))) if targets else 0):
            other, meld = rng.choice(targets)
            if sum(melds[other]) + loose[other] < hand_size + 4:
                melds[other][meld] += 1
                loose[player] -= 1
    hands = []
    for own, count in zip(melds, loose, strict=True):
        apart = [1] * count if count <= 3 and rng.random() < 0.2 else [count]
        hands.append([size for size in (*own, *apart) if size])
    return hands


def laid_hand(sizes: list[int], habits: Habits, rng: Random) -> Array:
    """Rows or fans about the origin, side by side or in two lines."""
    laid, x, y = [], 0.0, 0.0
    for size in sizes:
        if habits.step < 0.7 and size > 1 and rng.random() < 0.25:
            run = layouts.fan(size, rng, habits.step, rng.uniform(2.2, 6))
        else:
            run = layouts.line(size, rng, habits.step, untidy=habits.untidy / (2 if habits.step > 1 else 1))
        run = layouts.centred(layouts.moved(run, rng.gauss(0, habits.untidy * (3 if size == 1 else 1.5))))
        width = float(np.ptp(run[..., 0]))
        if x and not y and x + width > habits.line:
            x, y = rng.uniform(0, 1), ASPECT + 0.15 + rng.uniform(*habits.gap)
        laid.append(layouts.moved(run, 0, x + width / 2, y + rng.gauss(0, habits.untidy)))
        x += width + rng.uniform(*habits.gap)
    return layouts.centred(np.concatenate(laid))


def laid_round(chairs: dict[int, Chair], hands: dict[int, list[int]], habits: Habits, rng: Random) -> Laid:
    """The discards, and the stock if it shows, near the middle; then each hand, pushed back until it fits."""
    apart, turn = rng.uniform(0.6, 1.1), rng.uniform(0, math.tau)
    middle = complex(rng.gauss(0, 0.4), rng.gauss(0, 0.4))
    stock = layouts.moved(layouts.heap(2, rng, 0.02, 0.04), x=-apart)
    heap = layouts.moved(layouts.heap(7, rng, rng.uniform(0.05, 0.3), rng.uniform(0.2, 1)), x=apart)
    stock, heap = (layouts.moved(quads, turn, middle.real, middle.imag) for quads in (stock, heap))
    faces = heap[: rng.choice((0, 1, 1, 2, 3, 6))]
    backs = np.concatenate([stock, heap[6 : 6 + rng.randrange(2)]]) if habits.stock else stock[:0]
    owners, runs, taken = [NOBODY] * len(faces), [NOBODY] * len(faces), np.concatenate([stock, heap])
    for player, chair in chairs.items():
        if not hands[player]:
            continue
        hand = layouts.moved(laid_hand(hands[player], habits, rng), chair.facing + rng.gauss(0, 0.15))
        at = chair.place + complex(rng.gauss(0, habits.scatter), rng.gauss(0, habits.scatter))
        while True:
            quads = layouts.moved(hand, 0, at.real, at.imag)
            if gaps(np.concatenate([quads, taken]))[: len(hand), len(hand) :].min() > habits.room:
                break
            at += 0.3 * at / abs(at)
        faces, taken = np.concatenate([faces, quads]), np.concatenate([taken, quads])
        owners += [player] * len(quads)
        for size in hands[player]:
            runs += [len(runs)] * size
    return Laid(faces, backs, owners, runs)


def camera(quads: Array, rng: Random, turn: float, size: tuple[int, int], tilt: float | None = None) -> Array:
    """The homography to the pixels of a camera that has all these cards in view, with the table turned."""
    tilt = rng.uniform(0, _MOST_TILT) if tilt is None else tilt
    focal, margin = max(size) * rng.uniform(*_FOCAL_LENGTH), rng.uniform(0.02, 0.12)
    spin, lens = np.eye(3), np.eye(3)
    spin[:2, :2] = layouts.moved(np.eye(2), turn).T
    spun = layouts.moved(quads, turn)
    spin[:2, 2] = -(spun.min(axis=(0, 1)) + spun.max(axis=(0, 1))) / 2 - (rng.gauss(0, 0.3), tilt)
    lens[:2] = np.column_stack([focal * layouts.moved(np.eye(2), rng.gauss(0, 0.05)), np.divide(size, 2)])
    distance = float(np.ptp(spun, axis=(0, 1)).max()) * 0.7
    while True:
        matrix = lens @ [[1, 0, 0], [0, math.cos(tilt), 0], [0, -math.sin(tilt), distance]] @ spin
        shares = project(matrix, quads) / size
        if margin < shares.min() and shares.max() < 1 - margin:
            return np.asarray(matrix)
        distance *= 1.04


@dataclass(frozen=True)
class Home:
    """What lies round one game's cards: a cloth, some plates and glasses, and the floor beyond the table."""

    seed: int
    cloth: str
    things: int
    #: Half the table's width and depth.
    reach: complex

    def picture(self, matrix: Array, size: tuple[int, int], rng: Random) -> Array:
        """A small copy of the photo that `matrix` takes. Things shift, and a tenth move anywhere."""
        own, noise = Random(self.seed), np.random.default_rng(self.seed)
        steps = np.arange(_CLOTH * _DETAIL) / _DETAIL - _CLOTH / 2
        at = steps + 1j * steps[:, None]
        cloth = np.ones((*at.shape, 3)) * noise.uniform(50, 220, 3)
        if self.cloth == "checked":
            period = own.uniform(0.5, 2)
            cloth *= 1 - 0.25 * ((at.real // period % 2) + (at.imag // period % 2))[..., None]
        elif self.cloth == "patterned":
            cloth *= 1 + own.uniform(0.1, 0.6) * (_blotches(noise, own.randint(20, 80), at.shape) / 128 - 1)
        for _ in range(self.things):
            place = cmath.rect(own.uniform(0.6, 1), own.uniform(0, math.tau))
            if rng.random() < 0.1:
                place *= cmath.exp(1j * rng.uniform(0, math.tau))
            centre = complex(place.real * self.reach.real, place.imag * self.reach.imag)
            centre += complex(rng.gauss(0, 0.25), rng.gauss(0, 0.25))
            cloth[np.abs(at - centre) < own.uniform(0.5, 1.6)] = noise.uniform(20, 250, 3)

        small = (size[0] // 10, size[1] // 10)
        to_table = np.linalg.inv(matrix) @ np.diag([10, 10, 1])
        to_cloth = np.array([[1, 0, _CLOTH / 2], [0, 1, _CLOTH / 2], [0, 0, 1 / _DETAIL]]) @ to_table
        x, y = project(to_table, np.indices(small).T.astype(float)).transpose(2, 0, 1)
        on_table = (np.abs(x) < self.reach.real) & (np.abs(y) < self.reach.imag)
        # The floor is further down, so it is smaller, and slides against the table as the camera moves.
        lower = np.array([[1.7, 0, rng.gauss(0, 12)], [0, 1.7, rng.gauss(0, 12)], [0, 0, 1]])
        floor = pixels.warp(_blotches(noise, 30, (408, 408)), lower @ to_cloth, small, None)
        table = pixels.warp(cloth.clip(0, 255).astype(np.uint8), to_cloth, small, None)
        light = np.random.default_rng(rng.getrandbits(32))
        lamp = 0.6 + 0.4 * _blotches(light, 3, small[::-1]).mean(axis=-1, keepdims=True) / 255
        lit = np.where(on_table[..., None], table, floor) * lamp * light.uniform(0.8, 1, 3)
        return np.asarray((lit + light.normal(0, 0.7, lit.shape)).clip(0, 255).astype(np.uint8))


def _blotches(noise: np.random.Generator, count: int, shape: tuple[int, ...]) -> Array:
    shades = noise.uniform(30, 225, (count, count, 1)) + noise.uniform(-30, 30, (count, count, 3))
    return pixels.resize(shades.astype(np.uint8), (shape[1], shape[0]))
