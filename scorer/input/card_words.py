"""What typed cards have in common in every game."""

from scorer.errors import InvalidInput

#: Far more than the longest hand in words, and little enough to refuse a pasted book at once.
MAX_TYPED = 4000

FILLER = frozenset({"y", "and", "el", "la", "the"})


def spellings(lines: dict[str, str]) -> dict[str, str]:
    """From each meaning and its words, each word and its meaning."""
    return {word: meaning for meaning, words in lines.items() for word in (meaning.lower(), *words.split())}


NUMBERS = spellings(
    {
        "1": "uno one",
        "2": "dos two",
        "3": "tres three",
        "4": "cuatro four",
        "5": "cinco five",
        "6": "seis six",
        "7": "siete seven",
        "8": "ocho eight",
        "9": "nueve nine",
        "10": "diez ten",
        "11": "once eleven",
        "12": "doce twelve",
    }
)


def as_text(typed: object) -> str:
    """One line of cards, from text or from a list."""
    if isinstance(typed, list | tuple):
        typed = ", ".join(map(str, typed))
    if not isinstance(typed, str):
        raise InvalidInput("not_text", field="cards")
    if len(typed) > MAX_TYPED:
        raise InvalidInput("text_too_long", field="cards")
    return typed
