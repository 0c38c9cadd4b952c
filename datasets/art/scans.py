"""Scanned decks, taken apart into pictures and pips that can be printed on new faces."""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path

import cv2
import numpy as np

from datasets.art.paint import HEIGHT, WIDTH, resized
from datasets.sources import load_image
from vision.geometry import Array
from vision.names import SPANISH


@dataclass
class ScannedDeck:
    name: str
    #: Whole cards as scanned, on white paper.
    cards: dict[str, Array] = field(default_factory=dict)
    #: The same without frame and index, trimmed.
    pictures: dict[str, Array] = field(default_factory=dict)
    pips: dict[str, list[Array]] = field(default_factory=dict)


def load_card(path: Path) -> Array:
    """A card at the generator's size, without the dark rim that a scan often has."""
    image = resized(load_image(path), WIDTH, HEIGHT)
    return cv2.copyMakeBorder(image[2:-2, 2:-2], 2, 2, 2, 2, cv2.BORDER_REPLICATE)


def on_white(image: Array) -> Array:
    pixels = image[::4, ::4].reshape(-1, 3)
    darkest = pixels.min(axis=1)
    paper = np.median(pixels[darkest >= np.percentile(darkest, 75)], axis=0).clip(100)
    return np.asarray((image * (258 / paper)).clip(0, 255), np.uint8)


def _shapes(image: Array, smallest: int) -> list[Array]:
    """A mask for each printed shape that is neither a thin line nor a mark near the edge."""
    ink = 255 - cv2.inRange(image, (195, 195, 195), (255, 255, 255))
    ink[:9], ink[-9:], ink[:, :9], ink[:, -9:] = 0, 0, 0, 0
    solid = cv2.morphologyEx(ink, cv2.MORPH_OPEN, np.ones((4, 4), np.uint8))
    count, labels, stats, centres = cv2.connectedComponentsWithStats(
        cv2.dilate(solid, np.ones((3, 3), np.uint8))
    )
    colourful = cv2.cvtColor(image, cv2.COLOR_BGR2HSV)[..., 1] > 90
    masks = []
    for k in range(1, count):
        mask = labels == k
        x, y = np.abs(centres[k] / (WIDTH, HEIGHT) - 0.5)
        lettering = (x > 0.26 and y > 0.33) or x > 0.39 or y > 0.43
        area = stats[k, cv2.CC_STAT_AREA]
        if area >= smallest and not (lettering and (area < 500 or colourful[mask].mean() < 0.2)):
            masks.append(mask)
    return masks


def _cut_out(image: Array, mask: Array) -> Array:
    grown = cv2.dilate(mask.astype(np.uint8), np.ones((4, 4), np.uint8))
    contours, _ = cv2.findContours(grown, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    cv2.drawContours(grown, contours, -1, 1, -1)
    x, y, width, height = cv2.boundingRect(grown)
    return np.where(grown[..., None] > 0, image, 255).astype(np.uint8)[y : y + height, x : x + width]


def picture_of(image: Array) -> Array | None:
    masks = _shapes(image, 30)
    return _cut_out(image, np.any(masks, axis=0)) if masks else None


def load_deck(folder: Path) -> ScannedDeck:
    deck = ScannedDeck(folder.name)
    for name in SPANISH[:-1]:
        if not (path := folder / f"{name}.jpg").exists():
            continue
        image = deck.cards[name] = on_white(load_card(path))
        if (picture := picture_of(image)) is not None:
            deck.pictures[name] = picture
        rank = int(name[:-1])
        masks = _shapes(image, 250) if 4 <= rank <= 6 else []
        areas = [mask.sum() for mask in masks]
        if len(masks) == rank and max(areas) < 1.4 * min(areas):
            pips = [_cut_out(image, mask) for mask in masks]
            deck.pips.setdefault(name[-1], []).extend(p for p in pips if p.shape[0] > 0.8 * p.shape[1])
    return deck
