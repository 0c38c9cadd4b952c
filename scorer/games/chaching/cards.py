"""The eight faces of a Cha-Ching deck, and how people type them."""

import re

from scorer.errors import InvalidInput
from scorer.input.card_words import FILLER, NUMBERS, as_text, spellings
from scorer.input.text import folded, quoted

CENT, DOLLAR, CHA_CHING = "c", "$", "CC"
AMOUNTS = (1, 5, 10, 25, 50)
FACES = (*map(str, AMOUNTS), CENT, DOLLAR, CHA_CHING)

_WORDS = {word: number for word, number in NUMBERS.items() if number in FACES} | spellings(
    {
        "25": "veinticinco twentyfive",
        "50": "cincuenta fifty",
        CENT: "¢ ? 0 cent centavo centimo cero zero",
        DOLLAR: "dollar dolar wild comodin",
        CHA_CHING: "chaching",
    }
)


def parse_cards(typed: object) -> list[str]:
    """`$5` and `5¢` are fives, and a bare `$` is the wild."""
    text = re.sub(r"cha[- ]?ching!?", "chaching", folded(as_text(typed)))
    cards = []
    for word in re.findall(r"[^\s,;]+", re.sub(r"twenty[- ]five", "twentyfive", text)):
        amount = re.fullmatch(r"\$?([0-9]+)[$¢c]?", word)
        card = _WORDS.get(amount[1] if amount else word)
        if card:
            cards.append(card)
        elif word not in FILLER:
            raise InvalidInput("bad_money_card", text=quoted(word))
    return cards
