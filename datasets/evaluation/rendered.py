"""Measurements on rendered pictures, for what no real photo is at hand. They are not accuracy on photos."""

from __future__ import annotations

from collections.abc import Iterator
from random import Random

import numpy as np

from datasets.art.money import MoneyDesign
from datasets.art.spanish import SpanishDesign
from datasets.evaluation.scoring import Tally
from datasets.scenes import layouts
from datasets.scenes.generator import SceneMaker, jpeg_of
from datasets.scenes.lens import photographed
from datasets.scenes.pictures import Design, Spread, laid_hand, laid_table, photograph
from vision.decks.teaching import TaughtDeck, cut_card, laid_out
from vision.names import MONEY, SPANISH
from vision.photo import Photo
from vision.recogniser import Recogniser


def _photo(maker: SceneMaker, spread: Spread, design: Design, rng: Random, size: tuple[int, int]) -> Photo:
    picture, _ = photograph(spread, design, maker.backgrounds.surface(rng, size), rng, rng.uniform(0, 25))
    return Photo(jpeg_of(photographed(picture, rng), 85))


def tables(maker: SceneMaker, count: int) -> Iterator[tuple[list[list[str]], Photo]]:
    """Four hands round a stock and a discard pile, with cards about 80 to 130 pixels wide."""
    for seed in range(count):
        rng = Random(f"table {seed}")
        discard, *dealt = rng.sample([*SPANISH, "J"], 29)
        hands = [dealt[k : k + 7] for k in range(0, 28, 7)]
        spread = laid_table(hands, discard, rng, (0.35, 0.8))
        yield hands, _photo(maker, spread, SpanishDesign(maker.art, rng), rng, (1920, 1440))


def check_tables(recogniser: Recogniser, maker: SceneMaker, count: int) -> str:
    exact = in_order = 0
    for hands, photo in tables(maker, count):
        reading = recogniser.read(photo)
        read = [[reading.cards[k].card for k in hand] for hand in reading.hands]
        exact += sum(sorted(hand) in map(sorted, read) for hand in hands)
        in_order += sum(hand == seen for hand, seen in zip(hands, read, strict=False))
    share = f"{exact}/{4 * count} ({exact / count / 4:.1%})"
    return f"hands exact and rightly grouped {share}, in seat and card order {in_order}"


def money_hands(
    maker: SceneMaker, design: MoneyDesign, rng: Random, count: int
) -> Iterator[tuple[list[str], Photo]]:
    """Overlapping hands at any angle. With no corner marks, more of each card shows."""
    step = (0.42, 0.7) if design.corners else (0.55, 0.8) if design.pictures_only else (0.8, 1.1)
    for _ in range(count):
        cards = rng.choices(MONEY, k=8)
        quads = layouts.moved(laid_hand(8, rng, step), rng.uniform(0, 2 * np.pi))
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


def check_money(
    recogniser: Recogniser, maker: SceneMaker, designs: int, pictures_only: bool
) -> tuple[Tally, Tally, int]:
    """Designs and fonts kept out of training: untaught, taught, and how many lessons were refused."""
    before, after, refused = Tally(), Tally(), 0
    for seed in range(designs):
        rng, design = Random(f"money {seed}"), MoneyDesign(seed, held_out=True, pictures_only=pictures_only)
        deck = teach_money(recogniser, maker, design, rng)
        refused += deck is None
        for cards, photo in money_hands(maker, design, rng, 2):
            before.add(f"design {seed}", cards, recogniser.read(photo, "chaching").cards)
            after.add(f"design {seed}", cards, recogniser.read(photo, "chaching", deck=deck).cards)
    return before, after, refused
