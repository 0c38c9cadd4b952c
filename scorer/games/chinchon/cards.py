"""Spanish cards, and how people type them."""

from __future__ import annotations

import re
from typing import NamedTuple

from scorer.errors import InvalidInput
from scorer.input.card_words import FILLER, NUMBERS, as_text, spellings
from scorer.input.text import folded, quoted

SUITS = "oceb"


class Card(NamedTuple):
    """A Spanish card: its printed number, and the initial of oros, copas, espadas or bastos.

    >>> Card.parse("caballo de copas")
    Card(rank=11, suit='c')
    >>> str(Card(7, "e"))
    '7e'
    """

    rank: int
    suit: str

    def __str__(self) -> str:
        return "J" if self == JOKER else f"{self.rank}{self.suit}"

    @classmethod
    def parse(cls, typed: object) -> Card:
        """One card, in notation or in Spanish or English words."""
        cards = parse_cards(typed if isinstance(typed, str) else [typed])
        if len(cards) != 1:
            raise InvalidInput("bad_card", text=quoted(typed))
        return cards[0]


JOKER = Card(0, "J")
ACE_OF_COINS = Card(1, "o")

_JOKERS = frozenset({"j", "joker", "jocker", "comodin", "wild"})
_RANKS = NUMBERS | spellings(
    {"1": "as ace", "10": "sota jack knave", "11": "caballo knight horse", "12": "rey king"}
)
_SUITS = spellings(
    {
        "o": "oros oro coins coin gold golds",
        "c": "copas copa cups cup",
        "e": "espadas espada swords sword",
        "b": "bastos basto clubs club batons baton",
    }
)
_CARD = re.compile(r"(?P<rank>[0-9]+|[a-z]+\b)[\s-]*(?:(?:de|of)[\s-]+)?(?P<suit>[a-z]+)")


def in_order(card: Card) -> tuple[bool, int, int]:
    """A sort key: by rank, then oros, copas, espadas, bastos; jokers last."""
    return card == JOKER, card.rank, SUITS.find(card.suit)


def parse_cards(typed: object) -> list[Card]:
    """Cards separated by spaces, commas or semicolons."""
    cards = []
    for phrase in re.split(r"[,;/\n]", folded(as_text(typed))):
        rest = phrase.strip(" \t\r.")
        while rest:
            card, rest = _first_card(rest)
            cards += [card] if card else []
            rest = rest.lstrip()
    return cards


def _first_card(text: str) -> tuple[Card | None, str]:
    """The card that `text` starts with (None for a word like "and"), and the text after it."""
    word = re.match(r"[a-z]+", text)
    if word and (word[0] in _JOKERS or word[0] in FILLER):
        return JOKER if word[0] in _JOKERS else None, text[word.end() :]
    match = _CARD.match(text)
    if match and match["rank"] in _RANKS and match["suit"] in _SUITS:
        return Card(int(_RANKS[match["rank"]]), _SUITS[match["suit"]]), text[match.end() :]
    whole = match and " " in match[0] and (match["rank"] in _RANKS or match["suit"] in _SUITS)
    raise InvalidInput("bad_card", text=quoted(match[0] if match and whole else text.split()[0]))
