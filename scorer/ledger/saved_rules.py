"""House rules that a table has saved under a name."""

from __future__ import annotations

import json
from dataclasses import dataclass

from scorer.errors import InvalidInput, NeedsConfirming, NotFound
from scorer.games import DEFAULT_GAME, card_game
from scorer.games.rules import Rules
from scorer.input.names import clean_name
from scorer.input.text import folded, quoted
from scorer.ledger.database import to_text
from scorer.reasons import Json, reason
from scorer.storage.database import Store


@dataclass(frozen=True)
class NamedRules:
    name: str
    #: The name of the card game that they are for.
    game: str
    rules: Rules

    @classmethod
    def read(cls, name: object, game: object, rules: object) -> NamedRules:
        clean, found = clean_name(name), card_game(game)
        if folded(clean) in found.rules_type.presets():
            raise InvalidInput("preset_name", text=clean)
        return cls(clean, found.name, found.read_rules(rules))

    def to_json(self) -> Json:
        """The options, and their game unless it is the default one."""
        return self.rules.to_json() | ({} if self.game == DEFAULT_GAME else {"game": self.game})

    @classmethod
    def from_json(cls, name: str, stored: Json) -> NamedRules:
        options = dict(stored)
        return cls.read(name, options.pop("game", None), options)


class SavedRules:
    """Names are matched without their case and accents."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def all(self) -> list[NamedRules]:
        with self._store.reading() as db:
            rows = db.execute("SELECT name, rules FROM house_rules ORDER BY folded")
            return [NamedRules.from_json(name, json.loads(rules)) for name, rules in rows]

    def get(self, name: str) -> NamedRules | None:
        key = folded(" ".join(quoted(name).split()))
        with self._store.reading() as db:
            row = db.execute("SELECT name, rules FROM house_rules WHERE folded = ?", [key]).fetchone()
            return NamedRules.from_json(row[0], json.loads(row[1])) if row else None

    def resolve(self, rules: object) -> object:
        """The options that were saved under this name. Anything else is given back as it is."""
        saved = self.get(rules) if isinstance(rules, str) else None
        return saved.rules.to_json() if saved else rules

    def save(self, named: NamedRules, *, replace: bool = True) -> None:
        row = folded(named.name), named.name, to_text(named.to_json())
        with self._store.writing() as db:
            if not replace and (old := self.get(named.name)) and old.to_json() != named.to_json():
                raise NeedsConfirming("needs_confirming", changes=[reason("replaces_rules", name=old.name)])
            db.execute("INSERT OR REPLACE INTO house_rules VALUES (?, ?, ?)", row)

    def delete(self, name: str) -> None:
        with self._store.writing() as db:
            if not db.execute(
                "DELETE FROM house_rules WHERE folded = ?", [folded(clean_name(name))]
            ).rowcount:
                raise NotFound("no_such_rules", text=quoted(name))
