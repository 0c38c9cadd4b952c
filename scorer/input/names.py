"""Players' names."""

import unicodedata
from collections.abc import Collection, Iterable

from scorer.errors import InvalidInput
from scorer.input.text import folded, quoted

MAX_NAME = 40
PLAYER_COUNTS = range(2, 9)
_DIRECTION_OVERRIDES = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def clean_name(value: object) -> str:
    """A name as it is stored: composed, and with single spaces."""
    if not isinstance(value, str):
        raise InvalidInput("not_text", field="name")
    name = " ".join(unicodedata.normalize("NFC", value).split())
    if any(unicodedata.category(char) in ("Cc", "Cs") or char in _DIRECTION_OVERRIDES for char in name):
        raise InvalidInput("bad_name", text=quoted(name))
    if not folded(name):
        raise InvalidInput("empty_name")
    if len(name) > MAX_NAME:
        raise InvalidInput("long_name", text=quoted(name), most=MAX_NAME)
    return name


def player_names(values: Iterable[object]) -> list[str]:
    """Two to eight names that differ by more than their case."""
    names: dict[str, str] = {}
    for name in map(clean_name, values):
        if name.casefold() in names:
            raise InvalidInput("same_name", player=name)
        names[name.casefold()] = name
    if len(names) not in PLAYER_COUNTS:
        raise InvalidInput("player_count", count=len(names))
    return list(names.values())


def find_player(value: object, names: Collection[str]) -> str:
    """The one of `names` that was meant."""
    wanted = clean_name(value).casefold()
    for name in names:
        if name.casefold() == wanted:
            return name
    raise InvalidInput("unknown_player", text=quoted(value), players=list(names))
