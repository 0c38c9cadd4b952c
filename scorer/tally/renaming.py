"""A player's new name, put into stored JSON.

It goes by the field, as a player may be called `J`, `10` or `run`, which are also cards and kinds of meld.
"""

from typing import Any

#: Fields that hold a name, or a list of names.
_NAMES = frozenset(
    {"name", "names", "player", "players", "closer", "winner", "dealer", "after", "order", "candidates"}
    | {"by", "onto", "owner", "giver", "ask"}
)
#: Fields that hold an object with a name for each key.
_BY_NAME = frozenset({"points", "totals", "hands", "places", "answers"})


def renamed(value: Any, old: str, new: str, field: str = "") -> Any:
    """A copy of `value`, which is held in `field`."""
    if isinstance(value, str):
        return new if field in _NAMES and value.casefold() == old.casefold() else value
    if isinstance(value, list):
        # The objects in a list have fields for keys, whatever the list is called.
        return [renamed(item, old, new, "" if isinstance(item, dict) else field) for item in value]
    if not isinstance(value, dict):
        return value
    # The seats' `places` are inside an object that is itself stored as `places`.
    if field in _BY_NAME and not (field == "places" and isinstance(value.get(field), dict)):
        return {renamed(name, old, new, "name"): renamed(item, old, new) for name, item in value.items()}
    return {name: renamed(item, old, new, name) for name, item in value.items()}
