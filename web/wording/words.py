"""The one object through which the server and the command line put the scorer's data into words."""

from __future__ import annotations

from typing import Any

from scorer.chaching.game import DOLLAR_OPTION
from scorer.chinchon import rules as chinchon
from scorer.errors import ScorerError
from scorer.fields import Json
from scorer.referee import game_kind, pack
from web.wording.catalogue import language_of, translations
from web.wording.names import OUTCOMES
from web.wording.options import OPTIONS, PRESETS
from web.wording.plain_text import ruling_text
from web.wording.reasons import REASONS
from web.wording.sentences import Sentences

_ALLOWED = chinchon.OPTIONS | {DOLLAR_OPTION: chinchon.Allowed((False, True))}


class Words:
    def __init__(self, locale: object = "en") -> None:
        self.language = language_of(locale)
        self._translations = translations(self.language)
        self._sentences = Sentences(self._translations)

    def annotate(self, data: Any) -> Any:
        """A copy of any of the scorer's JSON, with `text` added to every reason and error in it."""
        if isinstance(data, list | tuple):
            return [self.annotate(item) if isinstance(item, dict | list | tuple) else item for item in data]
        if not isinstance(data, dict):
            return data
        copy = {
            name: self.annotate(item) if isinstance(item, dict | list | tuple) and name != "extra" else item
            for name, item in data.items()
        }
        if isinstance(data.get("code"), str):
            copy["text"] = self._text(data)
        return copy

    def _text(self, facts: Json) -> str:
        """An imported game may hold a reason that makes no sense here, and should still open."""
        try:
            return self._sentences.reason(facts) if facts["code"] in REASONS else self._sentences.error(facts)
        except (LookupError, TypeError, ValueError, AttributeError):
            return str(facts.get("text", facts["code"]))

    def error(self, error: ScorerError) -> str:
        return self._sentences.error(error.to_json())

    def card(self, card: str) -> str:
        return self._sentences.names.card(card)

    def card_names(self, game: str) -> dict[str, str]:
        return {card: self.card(card) for card in pack(game)}

    def outcome(self, outcome: str) -> str:
        return self._translations.gettext(OUTCOMES[outcome])

    def options(self, game: str = "chinchon") -> list[Json]:
        """What a form needs to offer each of a game's house rules."""
        return [self._option(name) for name in game_kind(game).rules(None) if name != "preset"]

    def _option(self, name: str) -> Json:
        _ = self._translations.gettext
        allowed, words = _ALLOWED[name], OPTIONS[name]
        kind = "int" if not allowed.choices else "bool" if isinstance(allowed.choices[0], bool) else "choice"
        choices = allowed.choices if kind == "choice" else ()
        return {
            "name": name,
            "label": _(words.label),
            "help": _(words.help),
            "section": _(words.section),
            "kind": kind,
            "optional": allowed.suggested is not None,
            "min": allowed.low if kind == "int" else None,
            "max": allowed.high if kind == "int" else None,
            "suggested": allowed.suggested,
            "choices": [{"value": value, "label": self._sentences.value(name, value)} for value in choices],
        }

    def presets(self) -> list[Json]:
        _ = self._translations.gettext
        return [
            {"name": name, "label": _(label), "help": _(about), "rules": chinchon.PRESETS[name].to_json()}
            for name, (label, about) in PRESETS.items()
        ]

    def ruling_text(self, ruling: Json, *, why: bool = False) -> str:
        return ruling_text(ruling, self._translations, why=why)

    def sheet_labels(self) -> dict[str, str]:
        """The headings and values of a game's CSV."""
        _ = self._translations.gettext
        labels = {"round": _("Round"), "time": _("Time"), "outcome": _("Outcome"), "closer": _("Closer")}
        labels |= {"counts": _("Counts"), "total": _("total"), "yes": _("yes"), "no": _("no")}
        return labels | {outcome: self.outcome(outcome) for outcome in OUTCOMES}
