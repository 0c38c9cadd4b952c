"""Reading JSON that a person or another program wrote: each value comes back typed, or is refused."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypeVar

from scorer.errors import InvalidInput, ScorerError

Json = dict[str, Any]
T = TypeVar("T")

MAX_NAME = 40
MAX_DEPTH = 40
#: A browser holds whole numbers exactly up to about 16 digits.
MAX_DIGITS = 15
_DIRECTION_OVERRIDES = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def reason(code: str, /, **facts: Any) -> Json:
    """Something a ruling or a game has to say, before it is put into words."""
    return {"code": code, **facts}


def quoted(value: object) -> str:
    """A short, printable copy of a wrong value, to quote back in an error."""
    text = "".join(char if char.isprintable() else "\ufffd" for char in str(value)[:61])
    return text if len(text) <= 60 else text[:60] + "…"


def folded(text: str) -> str:
    """Lower case and without accents, for matching typed words."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(char for char in letters if unicodedata.category(char) not in ("Mn", "Cf")).strip()


@contextmanager
def about(player: str) -> Iterator[None]:
    """Name the player in any error raised inside."""
    try:
        yield
    except ScorerError as error:
        error.facts.setdefault("player", player)
        raise


def check_depth(value: object) -> None:
    """Refuse JSON so deeply nested that it might be stored once and then overflow whatever reads it."""
    level: list[Any] = [[value]]
    for _ in range(MAX_DEPTH):
        inside = (item for outer in level for item in (outer.values() if isinstance(outer, dict) else outer))
        level = [item for item in inside if isinstance(item, (dict, list, tuple))]
        if not level:
            return
    raise InvalidInput("too_deep")


def as_object(value: object, field: str, known: Collection[str] | None = None) -> Json:
    """A JSON object without its nulls. A misspelt field is refused, as ignoring it could change a score."""
    if not isinstance(value, Mapping):
        raise InvalidInput("not_an_object", field=field)
    for name in value:
        if known is not None and name not in known:
            raise InvalidInput("unknown_field", field=quoted(name), choices=list(known))
    return {name: item for name, item in value.items() if item is not None}


def as_list(value: object, field: str) -> list[Any]:
    if not isinstance(value, list | tuple):
        raise InvalidInput("not_a_list", field=field)
    return list(value)


def required(data: Json, field: str) -> Any:
    if field not in data:
        raise InvalidInput("missing_field", field=field)
    return data[field]


def one_of(value: object, field: str, choices: Iterable[T]) -> T:
    """The choice that `value` spells, in either case."""
    options = list(choices)
    for choice in options:
        if folded(str(value)) == str(choice).lower():
            return choice
    raise InvalidInput(
        "bad_choice", field=field, text=quoted(value), choices=[str(c).lower() for c in options]
    )


def whole_number(value: object) -> int:
    """An integer, or one typed with any of the minus signs that keyboards offer."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, int) and abs(value) >= 10**MAX_DIGITS:
        raise InvalidInput("number_too_long", most=MAX_DIGITS)
    match = isinstance(value, int | str) and re.fullmatch(r"([-+−–—]?)\s*([0-9]+)", folded(str(value)))
    if not match:
        raise InvalidInput("not_a_number", text=quoted(value))
    sign, digits = match.groups()
    if len(digits) > MAX_DIGITS:
        raise InvalidInput("number_too_long", most=MAX_DIGITS)
    return int(digits) if sign in ("", "+") else -int(digits)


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
    if not 2 <= len(names) <= 8:
        raise InvalidInput("player_count", count=len(names))
    return list(names.values())


def find_player(value: object, names: Collection[str]) -> str:
    """The one of `names` that was meant."""
    wanted = clean_name(value).casefold()
    for name in names:
        if name.casefold() == wanted:
            return name
    raise InvalidInput("unknown_player", text=quoted(value), players=list(names))
