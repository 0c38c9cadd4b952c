"""What a ruling, a game or a refusal has to say, before it is put into words."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import Any

#: Only for what is stored, sent or received as JSON.
Json = dict[str, Any]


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


def plain_json(data: Mapping[str, object]) -> Json:
    """A copy made of JSON's own types alone."""
    return dict(json.loads(json.dumps(data)))
