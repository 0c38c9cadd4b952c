"""The fields of a JSON object or a form, and the kinds of value that they hold."""

import re
from collections.abc import Collection, Iterable, Mapping
from typing import Any, TypeVar

from scorer.errors import InvalidInput
from scorer.input.text import folded, quoted

T = TypeVar("T")

MAX_DEPTH = 40
#: A browser holds whole numbers exactly up to about 16 digits.
MAX_DIGITS = 15
MAX_KEY = 200


class Fields(dict[str, Any]):
    """An object without its nulls, whose values are checked as they are asked for.

    Given the `known` fields, it refuses any other, as ignoring a misspelt one could change a score.
    """

    def __init__(self, value: object, what: str, known: Collection[str] | None = None) -> None:
        if not isinstance(value, Mapping):
            raise InvalidInput("not_an_object", field=what)
        for name in value:
            if known is not None and name not in known:
                raise InvalidInput("unknown_field", field=quoted(name), choices=list(known))
        super().__init__((name, item) for name, item in value.items() if item is not None)

    def require(self, name: str) -> object:
        if name not in self:
            raise InvalidInput("missing_field", field=name)
        return self[name]

    def text(self, name: str) -> str:
        if not isinstance(value := self.require(name), str):
            raise InvalidInput("not_text", field=name)
        return value

    def optional_text(self, name: str) -> str | None:
        return None if self.get(name, "") == "" else self.text(name)

    def number(self, name: str) -> int:
        return whole_number(self.require(name))

    def optional_number(self, name: str) -> int | None:
        return None if self.get(name, "") == "" else self.number(name)

    def listed(self, name: str) -> list[Any]:
        """A list that is left out is empty."""
        return as_list(self.get(name, ()), name)


def as_list(value: object, field: str) -> list[Any]:
    if not isinstance(value, list | tuple):
        raise InvalidInput("not_a_list", field=field)
    return list(value)


def read_key(key: object) -> str | None:
    """What a sender makes up so that a retry is recognised."""
    if key is None:
        return None
    if not isinstance(key, str | int) or not 1 <= len(str(key)) <= MAX_KEY or not str(key).isprintable():
        raise InvalidInput("bad_key", most=MAX_KEY)
    return str(key)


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


def check_depth(value: object) -> None:
    """Refuse JSON so deeply nested that it might be stored once and then overflow whatever reads it."""
    level: list[Any] = [[value]]
    for _ in range(MAX_DEPTH):
        inside = (item for outer in level for item in (outer.values() if isinstance(outer, dict) else outer))
        level = [item for item in inside if isinstance(item, (dict, list, tuple))]
        if not level:
            return
    raise InvalidInput("too_deep")
