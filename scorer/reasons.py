"""What a ruling, a game or a refusal has to say, before it is put into words."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import Any

#: Only for what is stored, sent or received as JSON.
Json = dict[str, Any]
#: The only fields in which a ruling or a reason names players. `points` has their names as its keys.
PLAYER_FIELDS = frozenset({"name", "player", "players", "closer", "winner", "by", "onto", "owner"})


class Reason(dict[str, Any]):
    """A code and its facts. It is a dict too, because programs read `ruling.reasons[0]["code"]`."""

    @property
    def code(self) -> str:
        return str(self["code"])

    @property
    def public_code(self) -> str:
        """What follows a dot in a code only picks one of its sentences: `draft_gone.recorded`."""
        return self.code.partition(".")[0]

    @property
    def facts(self) -> dict[str, object]:
        return {name: fact for name, fact in self.items() if name != "code"}

    def adding(self, **facts: object) -> Reason:
        return Reason(self, **facts)


def reason(code: str, /, **facts: object) -> Reason:
    return Reason(code=code, **facts)


def with_names(facts: Json, names: Mapping[str, str]) -> Json:
    """A copy of a ruling's or a reason's JSON, with these players renamed all at once."""

    def renamed(value: Any, field: str) -> Any:
        if isinstance(value, list):
            return [renamed(item, field) for item in value]
        if isinstance(value, dict) and field == "points":
            return {names.get(name, name): points for name, points in value.items()}
        if isinstance(value, dict):
            return with_names(value, names)
        return names.get(value, value) if field in PLAYER_FIELDS else value

    return {field: renamed(value, field) for field, value in facts.items()}


def plain_json(data: Mapping[str, object]) -> Json:
    """A copy made of JSON's own types alone."""
    return dict(json.loads(json.dumps(data)))
