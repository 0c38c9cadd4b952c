"""The project's own Spanish pips, court figures, jokers and backs, drawn afresh for each seed."""

from __future__ import annotations

from random import Random

import cv2
import numpy as np

from datasets.art.paint import (
    HEIGHT,
    WHITE,
    WIDTH,
    Colour,
    any_colour,
    blank,
    doodle,
    fitted,
    hsv,
    oval,
    polygon,
    print_art,
    star,
    vivid,
)
from vision.geometry import Array

INK: Colour = (35, 30, 30)
SKIN: Colour = (170, 200, 245)
GOLD: Colour = (40, 200, 245)


def _turned(profile: list[tuple[float, float]], middle: float) -> list[tuple[float, float]]:
    """A symmetrical outline from (half-width, height) pairs."""
    return [(middle + r, y) for r, y in profile] + [(middle - r, y) for r, y in reversed(profile)]


def pip(suit: str, rng: Random) -> Array:
    gold, red = hsv(rng.uniform(0.11, 0.16), 0.88, 0.96), hsv(rng.uniform(-0.02, 0.02), 0.85, 0.85)
    green, blue = (
        hsv(rng.uniform(0.25, 0.4), 0.8, 0.6),
        hsv(rng.uniform(0.53, 0.62), rng.uniform(0.4, 0.8), 0.85),
    )
    if suit == "o":
        art = blank(WHITE, 80, 80)
        oval(art, 40, 40, 38, 38, gold, INK)
        polygon(art, star(40, 40, 32, rng.randint(8, 16), rng.uniform(0.7, 1)), hsv(0.09, 0.9, 0.88), INK)
        oval(art, 40, 40, 22, 22, gold, INK)
        polygon(art, star(40, 40, 16, rng.randint(5, 8), 0.5), rng.choice((red, green, INK)))
    elif suit == "c":
        art, lip = blank(WHITE, 64, 84), rng.uniform(23, 30)
        polygon(art, _turned([(5, 44), (8, 56), (4, 62), (8, 72), (20, 78), (20, 82)], 32), gold, INK)
        polygon(art, _turned([(lip, 10), (27, 24), (21, 38), (7, 48)], 32), red, INK)
        polygon(art, _turned([(lip, 17), (27, 25)], 32), rng.choice((green, blue, gold)), INK)
        oval(art, 32, 10, lip, 8, gold, INK)
    elif suit == "e":
        art, blade = blank(WHITE, 40, 120), rng.uniform(4.5, 7)
        polygon(art, _turned([(0, 1), (blade, 18), (blade, 86)], 20), blue, INK)
        cv2.line(art, (20, 10), (20, 86), INK)
        polygon(art, _turned([(4, 90), (4, 110)], 20), red, INK)
        oval(art, 20, 88, 18, 4, gold, INK)
        oval(art, 20, 112, 6, 6, gold, INK)
    else:
        art, wood = blank(WHITE, 44, 120), rng.choice((green, green, red))
        for side, y in ((-1, 34), (1, 52), (-1, 70)):
            oval(art, 22 + side * (17 - y / 10), y, 7, 4, gold, INK)
        polygon(art, _turned([(5, 2), (13, 9), (15, 24), (10, 58), (5, 104), (6, 117)], 22), wood, INK)
        oval(art, 19, 26, 3, 12, gold)
    return art


def figure(rank: int, emblem: Array, rng: Random) -> Array:
    """A page, a rider or a king, holding up the suit."""
    art, coat, trim = blank(WHITE, 132, 220), vivid(rng), vivid(rng)
    x, waist = 76, 128
    if rank == 11:
        horse, waist = hsv(0.08, rng.uniform(0.1, 0.7), rng.uniform(0.5, 0.85)), 118
        for leg in (38, 54, 100, 114):
            polygon(art, _turned([(6, 150), (3, 212)], leg), horse, INK)
        oval(art, 76, 146, 48, 25, horse, INK)
        polygon(
            art,
            [(52, 128), (34, 92), (26, 84), (22, 96), (3, 120), (12, 128), (26, 118), (32, 156)],
            horse,
            INK,
        )
        polygon(art, _turned([(9, 116), (5, 172)], x), trim, INK)
    elif rank == 10:
        for leg in (x - 11, x + 11):
            polygon(art, _turned([(9, 124), (5, 204)], leg), trim, INK)
            oval(art, leg, 208, 10, 5, INK)
    else:
        polygon(art, _turned([(26, 58), (40, 130), (50, 212)], x), trim, INK)
        waist = 210
    polygon(art, [(x - 18, 60), (28, 72), (28, 84), (x - 18, 80)], coat, INK)
    polygon(art, _turned([(12, 54), (24, 62), (17, 102), (26, waist)], x), coat, INK)
    polygon(art, _turned([(18, 98), (18, 105)], x), GOLD, INK)
    oval(art, x, 40, 13, 16, SKIN, INK)
    for eye in (x - 5, x + 5):
        oval(art, eye, 38, 1.4, 1.4, INK)
    if rank == 12:
        polygon(art, _turned([(11, 46), (0, 68)], x), (215, 215, 215), INK)
        polygon(art, [(62, 28), (58, 6), (69, 17), (76, 2), (83, 17), (94, 6), (90, 28)], GOLD, INK)
    else:
        oval(art, x + 2, 25, 19, 7, coat, INK)
    print_art(art, fitted(emblem, 46, 80), 25, 42)
    return art


def jester(rng: Random) -> Array:
    """A capering joker in motley."""
    art, motley = blank(WHITE, 150, 220), [vivid(rng), vivid(rng), rng.choice((INK, vivid(rng)))]
    for side in (-1, 1):
        knee = (75 + side * rng.uniform(14, 46), rng.uniform(135, 170))
        elbow = (75 + side * rng.uniform(32, 48), rng.uniform(62, 100))
        leg = [(75 + side * 9, 120), knee, (knee[0] + rng.uniform(-22, 22), knee[1] + 40)]
        arm = [(75 + side * 14, 70), elbow, (elbow[0] + side * 14, elbow[1] + rng.uniform(-30, 22))]
        for limb, thickness in ((leg, rng.randint(9, 15)), (arm, rng.randint(7, 11))):
            for colour, extra in ((INK, 2), (rng.choice(motley), 0)):
                cv2.polylines(art, [np.array(limb, np.int32)], False, colour, thickness + extra, cv2.LINE_AA)
            oval(art, limb[2][0] + side * 4, limb[2][1], 8, 5, rng.choice((SKIN, *motley)), INK)
        polygon(
            art, [(75, 62), (75 + side * 20, 66), (75 + side * 16, 122), (75, 122)], motley[side > 0], INK
        )
    polygon(art, star(75, 120, 28, 7, 0.55, 0.6), motley[2], INK)
    polygon(art, star(75, 66, 26, 7, 0.5, 0.55), rng.choice(motley), INK)
    oval(art, 75, 46, 12, 14, SKIN, INK)
    for horn, colour in zip((-1, 0, 1), motley, strict=True):
        tip = (75 + horn * rng.uniform(28, 40), 8 + abs(horn) * rng.uniform(8, 34))
        polygon(art, [(66, 38), (75 + horn * 16, 16), tip, (75 + horn * 14, 30), (84, 38)], colour, INK)
        oval(art, *tip, 4, 4, GOLD, INK)
    return art


def back(rng: Random) -> Array:
    ground, line = vivid(rng), rng.choice((WHITE, WHITE, any_colour(rng)))
    side = rng.randint(6, 26)
    tile = blank(ground, side, side)
    polygon(
        tile,
        star(side / 2, side / 2, side * rng.uniform(0.25, 0.6), rng.randint(2, 6), rng.uniform(0.3, 1)),
        line,
    )
    oval(tile, side / 2, side / 2, side / 7, side / 7, ground)
    image = np.tile(tile, (HEIGHT // side + 1, WIDTH // side + 1, 1))[:HEIGHT, :WIDTH].copy()
    for y in rng.choice(((), (), (0.5,), (0.3, 0.7))):
        polygon(image, star(WIDTH / 2, HEIGHT * y, 40, rng.choice((2, 4, 16)), 0.9), ground, line)
        doodle(image, rng, WIDTH / 2, HEIGHT * y, 24, rng.randint(0, 3))
    if rng.random() < 0.65:
        cv2.rectangle(image, (0, 0), (WIDTH - 1, HEIGHT - 1), (245, 245, 245), rng.randint(10, 28))
    return image
