"""One reason or error as a sentence: its template, with each fact written out."""

from collections.abc import Callable
from string import Formatter

from scorer.games import GAMES
from scorer.games.rules import Option
from scorer.messages import N_
from scorer.reasons import Json
from web.wording.catalogue import Catalogue
from web.wording.names import Names
from web.wording.sentences import sentence_for

_NO_MOVES = N_("the same cards, laid in another way")
_SMALL_NUMBERS = dict(
    enumerate(
        (N_("two"), N_("three"), N_("four"), N_("five"), N_("six"), N_("seven"), N_("eight"), N_("nine")), 2
    )
)
#: Facts that hold what someone typed, whose first letter is theirs to choose.
_AS_TYPED = ("{player}", "{players}", "{by}", "{onto}", "{owner}", "{path}", "{name}", "{names}")


def number(value: object) -> str:
    """With a true minus sign."""
    return str(value).replace("-", "−") if isinstance(value, int) else str(value)


def _upper_first(text: str, template: str) -> str:
    return text if template.startswith(_AS_TYPED) else text[:1].upper() + text[1:]


def _option(name: str, facts: Json) -> Option:
    """A house rule of the `game` in these facts. Without one, of the first game that has such a rule."""
    for game in GAMES.values():
        options: dict[str, Option] = game.rules_type.options()
        if facts.get("game", game.name) == game.name and name in options:
            return options[name]
    raise KeyError(name)


class Writer:
    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue, self.language, self.gettext = catalogue, catalogue.language, catalogue.gettext
        self.names = names = Names(catalogue)
        #: How to write the facts that are more than a name, a number or a list of those.
        self._writers: dict[str, Callable[[Json], str]] = {
            "card": lambda facts: names.the_card(facts["card"]),
            "cards": lambda facts: names.all_of(map(names.the_card, facts["cards"])),
            "any_card": lambda facts: names.any_of(
                [*map(names.any_of_rank, facts["ranks"]), *map(names.the_card, facts["cards"])]
            ),
            "received": lambda facts: names.all_of(map(names.the_card, facts["received"])),
            "missing": lambda facts: names.all_of(map(names.the_card, facts["missing"])),
            "notation": lambda facts: f"{facts['notation']} ({names.card(facts['notation'])})",
            "candidates": lambda facts: names.any_of(facts["candidates"]),
            "choices": lambda facts: ", ".join(facts["choices"]),
            "option": lambda facts: self.gettext(_option(facts["option"], facts).label),
            "options": lambda facts: (
                ", ".join(self.gettext(_option(name, facts).label) for name in facts["options"]) or "—"
            ),
            "value": self._value,
            "melds": lambda facts: self._melds(facts["melds"]),
            "place": lambda facts: names.owned_meld(facts["place"]),
            "steps": lambda facts: ", ".join(map(number, facts["steps"])),
            "moves": lambda facts: "; ".join(map(self._move, facts["moves"])) or self.gettext(_NO_MOVES),
            "changes": self._changes,
            "what": lambda facts: self.sentence(facts["what"]),
            "remedy": lambda facts: self._template(facts["remedy"]),
            "seen": lambda facts: self.gettext(_SMALL_NUMBERS.get(facts["seen"], str(facts["seen"]))),
            "card_name": lambda facts: names.card(facts["card_name"]),
        }

    def sentence(self, facts: Json) -> str:
        """With the meld or the player that it is about, and whatever explains it."""
        _ = self.gettext
        template = self._template(facts)
        text = self._fill(template, facts)
        if "meld" in facts:
            meld = self.names.owned_meld(facts["meld"])
            return f"{_upper_first(meld, _('{owner}’s group of {ranks}'))}: {text}"
        text = _upper_first(text, template)
        if facts["code"] == "decided_by" and (facts.get("changes") or facts.get("instead")):
            text += " " + self._fill(_("Otherwise {changes}."), facts)
        if facts.get("player") and "{player}" not in template:
            text = f"{facts['player']}: {text}"
        if "line" in facts:
            text = _("Line {line}: {text}").format(line=facts["line"], text=text)
        causes = facts.get("why") or facts.get("ruling", {}).get("reasons", [])[1:-1]
        return " ".join([text, *map(self.sentence, causes)])

    def _template(self, facts: Json) -> str:
        source = sentence_for(facts["code"])
        if isinstance(source, str):
            return self.gettext(source)
        fact = facts[source.fact]
        return self.catalogue.ngettext(
            source.one, source.many, len(fact) if isinstance(fact, list) else abs(fact)
        )

    def _value(self, facts: Json) -> str:
        option, value = _option(facts["option"], facts), facts["value"]
        label = option.off if value is None else option.choices.get(value)
        return self.gettext(label) if label else number(value)

    def _fill(self, template: str, facts: Json) -> str:
        """A translation may ask for `{notation:the}`, or for a word that agrees: `{card:suelto|suelta}`."""
        parts = []
        for text, name, form, _ in Formatter().parse(template):
            parts.append(text)
            if name and form == "the":
                parts.append(f"{self.names.the_card(facts[name])} ({facts[name]})")
            elif name and form:
                masculine, feminine = form.split("|")
                parts.append(feminine if self._write(name, facts).startswith("la ") else masculine)
            elif name:
                parts.append(self._write(name, facts))
        return "".join(parts)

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
        name, _ = self.names.meld(meld["stands_for"]), self.gettext
        return _("{meld} with {wilds}").format(meld=name, wilds=self.names.all_of(wilds)) if wilds else name

    def _move(self, move: Json) -> str:
        _ = self.gettext
        done = [_("lays down {melds}").format(melds=self._melds(move["melds"]))] if move["melds"] else []
        for layoff in move["layoffs"]:
            card = self.names.standing_for(layoff["card"], layoff["stands_for"])
            done.append(
                _("lays off {card} on {meld}").format(card=card, meld=self.names.owned_meld(layoff["meld"]))
            )
        return f"{move['player']} {self.names.all_of(done)}"

    def _changes(self, facts: Json) -> str:
        _ = self.gettext
        said = [
            _("{player} would score {new} instead of {old}").format(
                player=change["player"], new=number(change["to"]), old=number(change["from"])
            )
            for change in facts["changes"]
        ]
        if instead := facts.get("instead"):
            labels = {name: each.label for game in GAMES.values() for name, each in game.outcomes.items()}
            said.insert(0, _("the outcome would be “{outcome}”").format(outcome=_(labels[instead])))
        return self.names.all_of(said)
