"""Every way the scorer refuses something. An error is a code and its facts, like a reason in a ruling."""

from __future__ import annotations

from typing import Any

from scorer.messages import MESSAGES


class ScorerError(Exception):
    """Something was refused, and nothing was stored. `str()` explains it in English."""

    def __init__(self, code: str, /, **facts: Any) -> None:
        super().__init__(code)
        self.code = code
        self.facts = facts

    def __str__(self) -> str:
        template = MESSAGES[self.code]
        text = template.format_map({name: _plain(fact) for name, fact in self.facts.items()})
        if "player" in self.facts and "{player}" not in template:
            return f"{self.facts['player']}: {text}"
        return text

    def to_json(self) -> dict[str, Any]:
        return {"code": self.code, **self.facts}


def _plain(fact: object) -> str:
    return ", ".join(map(str, fact)) if isinstance(fact, list) else str(fact)


class InvalidInput(ScorerError, ValueError):
    """The input cannot be read, or describes cards that cannot exist."""


class IllegalPlay(ScorerError, ValueError):
    """The input is well formed, but the rules do not allow what it describes."""


class Ambiguous(ScorerError, ValueError):
    """More than one story fits the table. The facts are the question to put to the players."""


class WrongClose(ScorerError):
    """A close that scores nothing cannot be recorded. The fact `ruling` says what it lacks."""


class NotFound(ScorerError):
    """No such game, round, photo or house rules."""


class Conflict(ScorerError):
    """The game is not where the sender thought it was. The fact `game` is where it is."""


class NeedsConfirming(ScorerError):
    """An edit changes who is in or who won. The fact `changes` says how."""


class LedgerError(ScorerError):
    """The ledger cannot be read or written."""
