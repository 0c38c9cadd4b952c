"""Every way the scorer refuses something. An error is a code and its facts, like a reason in a ruling."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from scorer.messages import MESSAGES
from scorer.reasons import Json, Reason, plain_json, reason
from scorer.ruling import Ruling


class ScorerError(Exception):
    """Something was refused, and nothing was stored. `str()` explains it in English."""

    def __init__(self, code: str, /, **facts: Any) -> None:
        super().__init__(code)
        self.code = code
        self.facts = facts

    def __str__(self) -> str:
        template = MESSAGES.get(self.code, self.code)
        text = template.format_map({name: _plain(fact) for name, fact in self.facts.items()})
        if "player" in self.facts and "{player}" not in template:
            return f"{self.facts['player']}: {text}"
        return text

    @property
    def reason(self) -> Reason:
        return reason(self.code, **self.facts)

    def to_json(self) -> Json:
        return plain_json(self.reason)


def _plain(fact: object) -> str:
    return ", ".join(map(str, fact)) if isinstance(fact, list) else str(fact)


class InvalidInput(ScorerError, ValueError):
    """The input cannot be read, or describes cards that cannot exist."""


class IllegalPlay(ScorerError, ValueError):
    """The input is well formed, but the rules do not allow what it describes."""


class Ambiguous(ScorerError, ValueError):
    """More than one story fits the table. The facts are the question to put to the players."""


class WrongClose(ScorerError):
    """A close that scores nothing cannot be recorded. Its ruling says what it lacks."""

    def __init__(self, ruling: Ruling) -> None:
        super().__init__("wrong_close", player=ruling.closer, ruling=ruling.to_json())
        self.ruling = ruling


class NotFound(ScorerError):
    """No such game, round, photo or house rules."""


class Conflict(ScorerError):
    """Things are no longer as the sender saw them."""


class NeedsConfirming(ScorerError):
    """An edit changes who is in or who won. The fact `changes` says how."""


class LedgerError(ScorerError):
    """The ledger cannot be read or written."""


@contextmanager
def about(player: str | None) -> Iterator[None]:
    """Name the player in any error raised inside."""
    try:
        yield
    except ScorerError as error:
        if player:
            error.facts.setdefault("player", player)
        raise
