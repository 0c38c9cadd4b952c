"""Tables, cloths and rooms for cards to lie before."""

from __future__ import annotations

from random import Random

import cv2
import numpy as np

from datasets.art.paint import (
    any_colour,
    blank,
    doodle,
    hsv,
    polygon,
    recoloured,
    resized,
)
from datasets.real.photos import training_photos
from datasets.real.wild import photos_with_other_cards
from datasets.scenes.layouts import moved
from datasets.sources import Sources, load_image
from vision.geometry import Array


def _card_free_patches(sources: Sources) -> list[Array]:
    """From each real training photo in which every card has a label, the largest square that holds none."""
    patches, doubtful = [], photos_with_other_cards()
    for photo in training_photos(sources.wild()):
        if photo.path.name in doubtful:
            continue
        image = load_image(photo.path)
        height, width = image.shape[:2]
        free = np.pad(np.ones((height - 2, width - 2), np.uint8), 1)
        for left, top, right, bottom in (photo.boxes * (width, height, width, height)).astype(int):
            free[max(0, top - 10) : bottom + 10, max(0, left - 10) : right + 10] = 0
        _, reach, _, (x, y) = cv2.minMaxLoc(cv2.distanceTransform(free, cv2.DIST_C, 3))
        if (half := int(reach)) < 75:
            continue
        patch = image[y - half : y + half, x - half : x + half].copy()
        blue = patch[..., 0]
        if (blue > max(170, np.median(blue) + 50)).mean() < 0.003:  # A pale blot may be a face-down card.
            patches.append(patch)
    return patches


def _cloth(rng: Random) -> Array:
    side = rng.randint(12, 160)
    tile = blank(any_colour(rng), side, side)
    if rng.random() < 0.5:
        doodle(tile, rng, side / 2, side / 2, side / 2, rng.randint(1, 12))
    else:
        stripe = np.array(any_colour(rng), np.uint8) // 2
        band = rng.randint(1, side // 2)
        tile[:band] = tile[:band] // 2 + stripe
        tile[:, :band] = tile[:, :band] // 2 + stripe
    return tile


def _woven(image: Array, rng: Random) -> Array:
    """With a weave or grain so fine that it shimmers."""
    side = rng.choice((3, 4, 5, 7, 64))
    cell = np.frombuffer(rng.randbytes(side * side), np.uint8).reshape(side, side)
    view = cv2.getRotationMatrix2D((0, 0), rng.uniform(0, 90), rng.uniform(0.8, 2.2))
    weave = cv2.warpAffine(cell, view, (image.shape[1], image.shape[0]), borderMode=cv2.BORDER_WRAP)
    depth = rng.uniform(0.1, 0.5)
    return cv2.addWeighted(image, 1, cv2.cvtColor(weave, cv2.COLOR_GRAY2BGR), depth, -127 * depth)


def _shape(image: Array, rng: Random) -> None:
    """A blot, a cable, a plate or a board."""
    height, width = image.shape[:2]
    x, y, kind = rng.uniform(0, width), rng.uniform(0, height), rng.randrange(4)
    colour = rng.choice((any_colour(rng), hsv(rng.random(), 0.06, rng.uniform(0.75, 1)), (25, 25, 25)))
    if kind == 0:
        doodle(image, rng, x, y, rng.uniform(20, 90), rng.randint(1, 8))
    elif kind == 1:
        points = np.cumsum([(x, y)] + [(rng.gauss(0, 70), rng.gauss(0, 70)) for _ in range(4)], axis=0)
        cv2.polylines(image, [points.astype(np.int32)], False, colour, rng.randint(1, 10), cv2.LINE_AA)
    elif kind == 2:
        radius = rng.randint(15, 110)
        cv2.circle(image, (int(x), int(y)), radius, colour, rng.choice((-1, -1, 6)), cv2.LINE_AA)
    else:
        box = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * (rng.uniform(15, 200), rng.uniform(15, 200))
        polygon(image, moved(box, rng.choice((rng.gauss(0, 0.1), rng.uniform(0, 3))), x, y), colour)


class Backgrounds:
    def __init__(self, sources: Sources) -> None:
        textures = [load_image(path) for path in sources.textures()]
        large = [resized(t, 640, 640 * t.shape[0] / t.shape[1]) for t in textures if len(t) > 256]
        self.piles = [large, [t for t in textures if len(t) <= 256], _card_free_patches(sources)]
        self.rooms = sources.clutter()

    def artwork(self, rng: Random) -> Array:
        """Any picture: a part of a photo, or a doodle where there are no photos."""
        if not self.rooms or rng.random() < 0.15:
            image = blank(any_colour(rng), 160, 160)
            doodle(image, rng, 80, 80, 90, rng.randint(6, 20))
            return image
        photo = load_image(rng.choice(self.rooms))
        side = max(1, round(min(photo.shape[:2]) * rng.uniform(0.4, 1)))
        top, left = (rng.randint(0, length - side) for length in photo.shape[:2])
        return recoloured(resized(photo[top:, left:][:side, :side], 200, 200), 0, rng.uniform(1, 2))

    def room(self, rng: Random, size: tuple[int, int]) -> Array:
        """A turned and zoomed view of a photo with no cards in it."""
        photo = load_image(rng.choice(self.rooms))[:, :: rng.choice((1, -1))]
        turn = rng.choice((rng.gauss(0, 5), 90 * rng.randrange(4), rng.uniform(0, 360)))
        view = cv2.getRotationMatrix2D((0, 0), turn, rng.choice((rng.uniform(0.8, 1.6), rng.uniform(1, 3.5))))
        centre = np.array(photo.shape[1::-1]) * (rng.uniform(0.3, 0.7), rng.uniform(0.3, 0.7))
        view[:, 2] = np.array(size) / 2 - view[:, :2] @ centre
        return cv2.warpAffine(photo, view, size, borderMode=cv2.BORDER_REFLECT)

    def surface(self, rng: Random, size: tuple[int, int]) -> Array:
        pile = rng.choices([*self.piles, []], (30, 18, 30, 22))[0]
        if pile:
            source = rng.choice(pile)
        else:
            source = _cloth(rng) if rng.random() < 0.65 else blank(any_colour(rng), 8, 8)
        if rng.random() < 0.3:
            source = recoloured(source, rng.random(), rng.uniform(0, 1.6), 2 ** rng.uniform(-1, 1.6))
        view = cv2.getRotationMatrix2D((0, 0), rng.uniform(0, 360), rng.uniform(0.8, 2.2))
        tiled = np.tile(source, (max(1, 320 // len(source)), max(1, 320 // len(source)), 1))
        view[:, 2] = np.array(size) / 2 - view[:, :2] @ (tiled.shape[1] / 2, tiled.shape[0] / 2)
        image = cv2.warpAffine(tiled, view, size, borderMode=cv2.BORDER_REFLECT)
        return _woven(image, rng) if rng.random() < 0.3 else image

    def draw(self, rng: Random, size: tuple[int, int], room_share: float) -> Array:
        if self.rooms and rng.random() < room_share:
            return self.room(rng, size)
        image, cluttered = self.surface(rng, size), rng.random() < 0.15
        for _ in range(rng.randint(1, 2) if cluttered else rng.random() < 0.2):
            mask = np.zeros(image.shape[:2], np.uint8)
            box = np.array([(0, 0), (400, 0), (400, 900), (0, 900)]) * rng.uniform(0.3, 1.5)
            region = moved(box, rng.uniform(0, 6.3), rng.uniform(0, size[0]), rng.uniform(0, size[1]))
            cv2.copyTo(self.surface(rng, size), cv2.fillConvexPoly(mask, region.astype(np.int32), 1), image)
        for _ in range(rng.randint(4, 12) if cluttered else rng.choice((0, 0, 1, 2))):
            _shape(image, rng)
        return cv2.GaussianBlur(image, (0, 0), rng.uniform(0.5, 2.2)) if cluttered else image
