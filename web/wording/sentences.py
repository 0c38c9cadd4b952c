"""One reason or error as a sentence: its template, with each fact written out."""

from __future__ import annotations

from collections.abc import Callable
from gettext import NullTranslations
from string import Formatter
from typing import Any

from scorer.fields import Json
from scorer.messages import MESSAGES
from web.wording.catalogue import Plural
from web.wording.names import OUTCOMES, Names
from web.wording.options import CHOICES, OPTIONS
from web.wording.reasons import REASONS

#: Facts that hold what someone typed, whose first letter is theirs to choose.
_AS_TYPED = ("{player}", "{players}", "{by}", "{onto}", "{owner}", "{path}")


def number(value: object) -> str:
    """With a true minus sign."""
    return str(value).replace("-", "−") if isinstance(value, int) else str(value)


def _upper_first(text: str, template: str) -> str:
    return text if template.startswith(_AS_TYPED) else text[:1].upper() + text[1:]


class Sentences:
    def __init__(self, translations: NullTranslations) -> None:
        self._translations = translations
        self.names = names = Names(translations)
        #: How to write the facts that are more than a name, a number or a list of those.
        self._writers: dict[str, Callable[[Json], str]] = {
            "card": lambda facts: names.the_card(facts["card"]),
            "cards": lambda facts: names.all_of(map(names.the_card, facts["cards"])),
            "any_card": lambda facts: names.any_of(
                [*map(names.any_of_rank, facts["ranks"]), *map(names.the_card, facts["cards"])]
            ),
            "missing": lambda facts: names.all_of(map(names.the_card, facts["missing"])),
            "notation": lambda facts: f"{facts['notation']} ({names.card(facts['notation'])})",
            "candidates": lambda facts: names.any_of(facts["candidates"]),
            "choices": lambda facts: ", ".join(facts["choices"]),
            "option": lambda facts: self.option(facts["option"]),
            "options": lambda facts: ", ".join(map(self.option, facts["options"])) or "—",
            "value": lambda facts: self.value(facts["option"], facts["value"]),
            "melds": lambda facts: self._melds(facts["melds"]),
            "moves": lambda facts: "; ".join(map(self._move, facts["moves"])) or self._less_played(),
            "changes": self._changes,
            "what": lambda facts: self.reason(facts["what"]),
        }

    def reason(self, facts: Json) -> str:
        _ = self._translations.gettext
        template = self._template(REASONS[facts["code"]], facts)
        text = self._fill(template, facts)
        if "meld" in facts:
            meld = self.names.owned_meld(facts["meld"])
            return f"{_upper_first(meld, _('{owner}’s group of {ranks}'))}: {text}"
        if facts["code"] == "decided_by" and (facts.get("changes") or facts.get("instead")):
            text += " " + self._fill(_("Otherwise {changes}."), facts)
        return _upper_first(text, template)

    def error(self, facts: Json) -> str:
        """The message, with its player's name, and whatever explains it."""
        template = self._translations.gettext(MESSAGES[facts["code"]])
        text = self._fill(template, facts)
        if "player" in facts and "{player}" not in template:
            text = f"{facts['player']}: {text}"
        if "line" in facts:
            text = self._translations.gettext("Line {line}: {text}").format(line=facts["line"], text=text)
        causes = facts.get("why") or facts.get("ruling", {}).get("reasons", [])[1:-1]
        return " ".join([text, *map(self.reason, causes)])

    def option(self, option: str) -> str:
        return self._translations.gettext(OPTIONS[option].label)

    def value(self, option: str, value: Any) -> str:
        _ = self._translations.gettext
        if value is None:
            return _("no limit") if option == "max_wilds" else _("off")
        if isinstance(value, bool):
            return _("yes") if value else _("no")
        return _(CHOICES[option, value]) if (option, value) in CHOICES else number(value)

    def _template(self, source: str | Plural, facts: Json) -> str:
        if isinstance(source, str):
            return self._translations.gettext(source)
        fact = facts[source.fact]
        return self._translations.ngettext(
            source.one, source.many, len(fact) if isinstance(fact, list) else abs(fact)
        )

    def _fill(self, template: str, facts: Json) -> str:
        wanted = (name for _, name, _, _ in Formatter().parse(template) if name)
        return template.format_map({name: self._write(name, facts) for name in wanted})

    def _write(self, name: str, facts: Json) -> str:
        if name in self._writers:
            return self._writers[name](facts)
        fact = facts[name]
        return self.names.all_of(map(number, fact)) if isinstance(fact, list) else number(fact)

    def _melds(self, melds: list[Json]) -> str:
        return self.names.all_of(map(self._meld, melds))

    def _meld(self, meld: Json) -> str:
        pairs = zip(meld["cards"], meld["stands_for"], strict=True)
        wilds = [self.names.standing_for(card, face) for card, face in pairs if card != face]
        name, _ = self.names.meld(meld["stands_for"]), self._translations.gettext
        return _("{meld} with {wilds}").format(meld=name, wilds=self.names.all_of(wilds)) if wilds else name

    def _move(self, move: Json) -> str:
        _ = self._translations.gettext
        done = [_("lays down {melds}").format(melds=self._melds(move["melds"]))] if move["melds"] else []
        for layoff in move["layoffs"]:
            card = self.names.standing_for(layoff["card"], layoff["stands_for"])
            done.append(
                _("lays off {card} on {meld}").format(card=card, meld=self.names.owned_meld(layoff["meld"]))
            )
        return f"{move['player']} {self.names.all_of(done)}"

    def _less_played(self) -> str:
        return self._translations.gettext("the same cards, laid in another way")

    def _changes(self, facts: Json) -> str:
        _ = self._translations.gettext
        said = [
            _("{player} would score {new} instead of {old}").format(
                player=change["player"], new=number(change["to"]), old=number(change["from"])
            )
            for change in facts["changes"]
        ]
        if facts.get("instead"):
            said.insert(
                0, _("the outcome would be “{outcome}”").format(outcome=_(OUTCOMES[facts["instead"]]))
            )
        return self.names.all_of(said)
