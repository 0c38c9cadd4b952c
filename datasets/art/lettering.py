"""Text as masks, in the fonts that this machine has."""

from __future__ import annotations

import os
import zlib
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from datasets.art.paint import resized
from vision.geometry import Array

#: Pillow's own font, the same on every machine.
BUILT_IN = ""
_FOLDERS = (
    "/usr/share/fonts",
    os.environ.get("XDG_DATA_HOME", f"{Path.home()}/.local/share") + "/fonts",
    "/Library/Fonts",
    "/System/Library/Fonts",
    os.environ.get("WINDIR", "") + "/Fonts",
)
_UNSUITABLE = (
    "symbol",
    "d050",
    "math",
    "initial",
    "ding",
    "emoji",
    "hairline",
    "thin",
    "keyboard",
    "_k.",
    "_i.",
)


@cache
def fonts(held_out: bool = False) -> tuple[tuple[str, ...], ...]:
    """Font files by family. One family in five is kept out of training, to measure on."""
    families: dict[str, list[str]] = {}
    for path in sorted(path for folder in _FOLDERS for path in Path(folder).glob("**/*.[ot]tf")):
        if any(word in path.name.lower() for word in _UNSUITABLE):
            continue
        try:
            font = ImageFont.truetype(path, 20)
        except OSError:
            continue
        if any(bytes(font.getmask(sign)) == bytes(font.getmask("\U000f0999")) for sign in "¢$5C"):
            continue  # The font draws its missing-glyph box for a sign that the cards need.
        family, style = (name or path.stem for name in font.getname())
        if (zlib.crc32(family.split()[0].encode()) % 5 == 0) == held_out:
            slanted = "Italic" in style or "Oblique" in style
            families.setdefault(family.split()[0], []).extend([str(path)] * (1 if slanted else 5))
    return tuple(tuple(paths) for paths in families.values()) or ((BUILT_IN,),)


@lru_cache(maxsize=16384)
def _mask(text: str, font: str, weight: int) -> Array:
    face = ImageFont.truetype(font, 56) if font else ImageFont.load_default(56)
    lines = text.split("\n")
    page = Image.new("L", (60 * max(map(len, lines)) + 40, 80 * len(lines) + 40))
    draw = ImageDraw.Draw(page)
    built_in_cent = not font and text.endswith("¢")  # Pillow's font has no cent sign.
    shown = text.replace("¢", "c") if built_in_cent else text
    draw.multiline_text((20, 20), shown, 255, face, align="center", spacing=0, stroke_width=weight)
    if built_in_cent:
        x = 20 + draw.textlength(shown, face) - 14
        draw.line([(x, 35), (x, 85)], 255, 4 + weight)
    return np.asarray(page.crop(page.getbbox()))


def lettering(
    text: str, font: str, height: float, widest: float, stretch: float = 1, weight: int = 0
) -> Array:
    """A mask of the text at this height, squeezed where it would be wider than `widest`."""
    mask = _mask(text, font, weight)
    width = height * stretch * mask.shape[1] / mask.shape[0]
    if width > widest:
        height, width = height * min(1, 1.5 * widest / width), widest
    return resized(mask, width, height)
