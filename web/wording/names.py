"""The names of cards and melds, and lists of things."""

import re
from collections.abc import Iterable

from scorer.messages import N_, NC_
from scorer.reasons import Json
from web.wording.catalogue import Catalogue

SUITS = {"o": N_("coins"), "c": N_("cups"), "e": N_("swords"), "b": N_("clubs")}
RANKS = {"1": N_("ace"), "10": N_("jack"), "11": N_("knight"), "12": N_("king")}
GROUPS = {
    "1": N_("aces"),
    "2": N_("twos"),
    "3": N_("threes"),
    "4": N_("fours"),
    "5": N_("fives"),
    "6": N_("sixes"),
    "7": N_("sevens"),
    "8": N_("eights"),
    "9": N_("nines"),
    "10": N_("jacks"),
    "11": N_("knights"),
    "12": N_("kings"),
}
#: Cards that have a name of their own: alone, and in a sentence.
NAMED_CARDS = {
    "J": (N_("joker"), N_("the joker")),
    "c": (N_("cent"), N_("the cent card")),
    "$": (N_("$ (wild)"), N_("the $")),
    "CC": (N_("CHA-CHING"), N_("the CHA-CHING card")),
}


class Names:
    def __init__(self, catalogue: Catalogue) -> None:
        self._ = catalogue.gettext

    def card(self, card: str) -> str:
        """`7 of swords`."""
        _ = self._
        if card in NAMED_CARDS:
            return _(NAMED_CARDS[card][0])
        if not re.fullmatch(r"\d+[oceb]", card):
            return card
        rank, suit = card[:-1], card[-1]
        return _("{rank} of {suit}").format(rank=_(RANKS.get(rank, rank)), suit=_(SUITS[suit]))

    def the_card(self, card: str) -> str:
        """`the 7 of swords`. In Spanish the sota alone is feminine."""
        _ = self._
        if card in NAMED_CARDS:
            return _(NAMED_CARDS[card][1])
        if card[:-1] == "10" and card[-1] in SUITS:
            return _("the jack of {suit}").format(suit=_(SUITS[card[-1]]))
        return _("the {card}").format(card=self.card(card))

    def any_of_rank(self, rank: int) -> str:
        _ = self._
        return _("any {rank}").format(rank=_(RANKS.get(str(rank), str(rank))))

    def standing_for(self, card: str, face: str | None) -> str:
        if face in (None, card):
            return self.the_card(card)
        _ = self._
        return _("{card} as {face}").format(card=self.the_card(card), face=self.card(str(face)))

    def meld(self, faces: list[str]) -> str:
        """`run of swords (4–6)`, `group of sevens`."""
        _ = self._
        if faces[0][:-1] == faces[-1][:-1]:
            return _("a group of {ranks}").format(ranks=_(GROUPS[faces[0][:-1]]))
        return _("a run of {suit} ({low}–{high})").format(**self._run(faces))

    def owned_meld(self, meld: Json) -> str:
        """`Ana's run of swords (4–6)`."""
        _ = self._
        faces, owner = meld["faces"], meld["owner"]
        if meld["kind"] == "group":
            return _("{owner}’s group of {ranks}").format(owner=owner, ranks=_(GROUPS[faces[0][:-1]]))
        return _("{owner}’s run of {suit} ({low}–{high})").format(owner=owner, **self._run(faces))

    def _run(self, faces: list[str]) -> dict[str, str]:
        suit = self._(SUITS[faces[0][-1]])
        return {"suit": suit, "low": faces[0][:-1], "high": faces[-1][:-1]}

    def all_of(self, things: Iterable[object]) -> str:
        # Spanish changes its "and" before the sound of an i, and its "or" before an o: "Ana e Inés".
        pairs = N_("{first} and {last}"), NC_("before an i", "{first} and {last}")
        return self._listed(things, pairs, r"h?í|i|hi(?![ea])")

    def any_of(self, things: Iterable[object]) -> str:
        pairs = N_("{first} or {last}"), NC_("before an o", "{first} or {last}")
        return self._listed(things, pairs, r"h?[oó]|8")

    def _listed(self, things: Iterable[object], pairs: tuple[str, str], second_before: str) -> str:
        *first, last = [str(thing) for thing in things] or [""]
        usual, before_its_own_sound = pairs
        pair = self._(before_its_own_sound if re.match(second_before, last.lower()) else usual)
        return pair.format(first=", ".join(first), last=last) if first else last
