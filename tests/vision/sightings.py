"""Readings written by hand, for the parts of vision that need no model."""

from vision.reading import Reading, SeenCard

WIDTH = 100


def seen(name, x=0.0, y=0.0):
    """A card at (x, y) in card widths. `7e/7b` is a doubtful 7e that may be the 7b."""
    card, *others = name.split("/")
    odds = {card: 0.6, others[0]: 0.4} if others else {card: 0.99}
    quad = tuple((WIDTH * (x + dx), WIDTH * (y + dy)) for dx, dy in ((0, 0), (1, 0), (1, 1.55), (0, 1.55)))
    return SeenCard(card, odds[card], not others, tuple(others), quad, odds)


def row(names, x=0.0, y=0.0, step=0.35):
    """Overlapping cards from left to right. `_` is a card that was not seen."""
    return [seen(name, x + step * place, y) for place, name in enumerate(names.split()) if name != "_"]


def frame(*hands):
    cards = [card for hand in hands for card in hand]
    indexes = iter(range(len(cards)))
    groups = tuple(tuple(next(indexes) for _ in hand) for hand in hands)
    return Reading((1280, 720), tuple(cards), groups, clusters=groups)
