"""The one exception that routes raise to say no."""

from __future__ import annotations

from typing import Any


class Refusal(Exception):
    """A request that changed nothing, with the reason in the user's language."""

    def __init__(self, code: str, text: str, status: int = 400, **details: Any) -> None:
        super().__init__(text)
        self.code = code
        self.text = text
        self.status = status
        self.details = details

    def to_json(self) -> dict[str, Any]:
        return {**self.details, "error": self.text, "code": self.code}
