"""The one object through which the server and the command line put data into words."""

from typing import Any

from scorer.errors import ScorerError
from scorer.reasons import Json, Reason
from scorer.ruling import Ruling
from web.wording.catalogue import LANGUAGES, catalogue
from web.wording.plain_text import ruling_text
from web.wording.writer import Writer


class Words(Writer):
    def __init__(self, language: str = LANGUAGES[0]) -> None:
        super().__init__(catalogue(language))

    def error(self, error: ScorerError) -> str:
        return self.sentence(error.reason)

    def annotate(self, data: Any) -> Any:
        """A copy of any JSON, with `text` added to every reason in it. A round's `extra` is left alone."""
        if isinstance(data, list | tuple):
            return [self.annotate(item) if isinstance(item, dict | list | tuple) else item for item in data]
        if not isinstance(data, dict):
            return data
        copy = {
            name: self.annotate(item) if isinstance(item, dict | list | tuple) and name != "extra" else item
            for name, item in data.items()
        }
        if isinstance(data.get("code"), str):
            copy |= {"code": Reason(data).public_code, "text": self._or_code(data)}
        return copy

    def _or_code(self, facts: Json) -> str:
        """An imported game may hold a reason that makes no sense here, and should still open."""
        try:
            return self.sentence(facts)
        except (LookupError, TypeError, ValueError, AttributeError):
            return str(facts.get("text", facts["code"]))

    def deck_name(self, game_title: str) -> str:
        """For a deck that nobody has named."""
        _ = self.gettext
        return _("Our {game} deck").format(game=game_title.rstrip("!"))

    def ruling_text(self, ruling: Ruling, *, why: bool = False) -> str:
        return ruling_text(ruling.to_json(), self, why=why)
