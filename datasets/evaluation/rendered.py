"""Measurements on rendered pictures, for what no real photo is at hand. They are not accuracy on photos."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from random import Random

import numpy as np

from datasets.art.money import MoneyDesign
from datasets.art.spanish import SpanishDesign
from datasets.evaluation.real import Rows
from datasets.evaluation.scoring import Tally
from datasets.scenes import layouts
from datasets.scenes.generator import SceneMaker
from datasets.scenes.lens import photographed
from datasets.scenes.pictures import Design, Spread, laid_hand, laid_table, photograph
from datasets.scenes.scene import jpeg_of
from vision.decks.teaching import TaughtDeck, cut_card, laid_out
from vision.names import MONEY, SPANISH
from vision.photo import Photo
from vision.recogniser import Recogniser


def _photo(
    maker: SceneMaker,
    spread: Spread,
    design: Design,
    rng: Random,
    size: tuple[int, int],
    tilt: float | None = None,
) -> Photo:
    background = maker.backgrounds.surface(rng, size)
    picture, _ = photograph(spread, design, background, rng, rng.uniform(0, 25) if tilt is None else tilt)
    return Photo(jpeg_of(photographed(picture, rng), 85))


def _spanish_tables(recogniser: Recogniser, maker: SceneMaker, count: int) -> Rows:
    """Four hands round a stock and a discard, with cards about 80 to 130 pixels wide."""
    tally = Tally()
    for seed in range(count):
        rng = Random(f"table {seed}")
        discard, *dealt = rng.sample([*SPANISH, "J"], 29)
        spread = laid_table([dealt[k : k + 7] for k in range(0, 28, 7)], discard, rng, (0.35, 0.8))
        photo = _photo(maker, spread, SpanishDesign(maker.packs.spanish, rng), rng, (1920, 1440))
        tally.add(f"table {seed}", [discard, *dealt], recogniser.read(photo).cards)
    yield "rendered Chinchón tables", tally


def _money_tables(recogniser: Recogniser, maker: SceneMaker, count: int) -> Rows:
    """Four hands of a design that was kept out of training, with nothing taught."""
    for title, tilt in (("from above", None), ("at a slant of 50 degrees", 50)):
        tally = Tally()
        for seed in range(count):
            rng, design = Random(f"money table {seed}"), MoneyDesign(seed, held_out=True)
            discard, *dealt = rng.choices(MONEY, k=33)
            spread = laid_table([dealt[k : k + 8] for k in range(0, 32, 8)], discard, rng, _step(design))
            photo = _photo(maker, spread, design, rng, (2560, 1920), tilt)
            tally.add(f"design {seed}", [discard, *dealt], recogniser.read(photo, "chaching").cards)
        yield f"rendered Cha-Ching! tables, untaught, {title}", tally


def _step(design: MoneyDesign) -> tuple[float, float]:
    """How much of each card shows in a hand. With no corner marks, more does."""
    return (0.42, 0.7) if design.corners else (0.55, 0.8) if design.pictures_only else (0.8, 1.1)


def money_hands(
    maker: SceneMaker, design: MoneyDesign, rng: Random, count: int
) -> Iterator[tuple[list[str], Photo]]:
    """Overlapping hands at any angle."""
    for _ in range(count):
        cards = rng.choices(MONEY, k=8)
        quads = layouts.moved(laid_hand(8, rng, _step(design)), rng.uniform(0, 2 * np.pi))
        yield cards, _photo(maker, Spread(cards, quads), design, rng, (1280, 1024))


def teach_money(
    recogniser: Recogniser, maker: SceneMaker, design: MoneyDesign, rng: Random
) -> TaughtDeck | None:
    """From one photo. None if it does not show eight cards, which `tanteo teach` would refuse."""
    photo = _photo(maker, Spread(list(MONEY), layouts.grid(8, rng, 4, 0.3)), design, rng, (1280, 1024))
    cards = laid_out(recogniser, photo, "chaching").cards
    if len(cards) != len(MONEY):
        return None
    return TaughtDeck(
        "chaching", [(name, cut_card(photo, c.quad)) for name, c in zip(MONEY, cards, strict=True)]
    )


def _money(recogniser: Recogniser, maker: SceneMaker, designs: int, pictures_only: bool) -> Rows:
    """Designs and fonts kept out of training. A deck whose teaching photo is refused stays untaught."""
    before, after, refused = Tally(), Tally(), 0
    for seed in range(designs):
        rng, design = Random(f"money {seed}"), MoneyDesign(seed, held_out=True, pictures_only=pictures_only)
        deck = teach_money(recogniser, maker, design, rng)
        refused += deck is None
        for cards, photo in money_hands(maker, design, rng, 2):
            before.add(f"design {seed}", cards, recogniser.read(photo, "chaching").cards)
            after.add(f"design {seed}", cards, recogniser.read(photo, "chaching", deck=deck).cards)
    title = "rendered unseen picture-only designs" if pictures_only else "rendered unseen money designs"
    yield f"{title}, untaught", before
    yield f"{title}, taught ({refused} of {designs} teaching photos refused)", after


RENDERED: dict[str, Callable[[Recogniser, SceneMaker, int], Rows]] = {
    "tables": _spanish_tables,
    "money-tables": _money_tables,
    "money": partial(_money, pictures_only=False),
    "pictures": partial(_money, pictures_only=True),
}
