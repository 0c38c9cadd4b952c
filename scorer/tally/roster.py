"""Moving what is known about players from one key to another: a name, an earlier name or an id."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, TypeVar, cast

from scorer.errors import InvalidInput
from scorer.input.names import find_player
from scorer.input.rounds import WrittenRound

T = TypeVar("T")


def rekeyed(by_player: Mapping[str, T], keys: Mapping[str, str]) -> dict[str, T]:
    """The same values under new keys, such as `Game.ids` or `Game.names`. Anyone who has none is left out."""
    return {keys[player]: value for player, value in by_player.items() if player in keys}


def renamed_round(written: WrittenRound, names: Mapping[str, str]) -> WrittenRound:
    """A round as it was entered, with new names. It may spell the old ones as `find_player` allows."""

    def renamed(part: Any, *fields: str) -> Any:
        for name in fields:
            # A field that the round's game does not read may hold anything.
            with suppress(InvalidInput, KeyError, TypeError):
                part = part | {name: names[find_player(part[name], names)]}
        return part

    new = dict(renamed(written, "closer"))
    for name, fields in (("players", ["name"]), ("laid_off", ["by", "onto"])):
        if isinstance(parts := new.get(name), list):
            new[name] = [renamed(part, *fields) for part in parts]
    return cast(WrittenRound, new)
