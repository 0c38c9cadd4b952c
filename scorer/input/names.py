"""Players' names."""

import re
import unicodedata
from collections.abc import Collection, Iterable

from scorer.errors import InvalidInput
from scorer.input.text import folded, quoted

MAX_NAME = 40
PLAYER_COUNTS = range(2, 9)
_DIRECTION_OVERRIDES = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
#: What shows nothing besides the format characters: fillers, variation selectors and the blank Braille cell.
_BLANKS = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0\U000e0100-\U000e01ef]"
)
#: Tag characters after a black flag say which flag it is, such as Scotland's.
_FLAG_OR_CHARACTER = re.compile("\U0001f3f4[\U000e0020-\U000e007f]+|.")


def clean_name(value: object, most: int = MAX_NAME) -> str:
    """A name as it is stored: composed, and with single spaces."""
    if not isinstance(value, str):
        raise InvalidInput("not_text", field="name")
    name = " ".join(unicodedata.normalize("NFC", value).split())
    if any(unicodedata.category(char) in ("Cc", "Cs") or char in _DIRECTION_OVERRIDES for char in name):
        raise InvalidInput("bad_name", text=quoted(name))
    if not folded(name):
        raise InvalidInput("empty_name")
    if len(name) > most:
        raise InvalidInput("long_name", text=quoted(name), most=most)
    return name


def name_key(name: str) -> str:
    """Equal for names that differ only by case, or by characters that cannot be seen."""
    parts = _FLAG_OR_CHARACTER.findall(_BLANKS.sub("", name))
    visible = "".join(part for part in parts if unicodedata.category(part[0]) != "Cf")
    return " ".join(unicodedata.normalize("NFC", visible.casefold()).split())


def check_new_name(name: str, others: Iterable[str]) -> None:
    """Refuse a newcomer whom the table could not tell apart. Stored games may already hold such names."""
    if not name_key(name):
        raise InvalidInput("empty_name")
    if name_key(name) in map(name_key, others):
        raise InvalidInput("same_name", player=name)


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
    alike = [name for name in names if name_key(name) == name_key(wanted)]
    if len(alike) == 1:
        return alike[0]
    raise InvalidInput("unknown_player", text=quoted(value), players=list(names))
