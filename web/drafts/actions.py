"""What a person can do to a draft. Each action checks its fields, then changes the draft in place."""

from __future__ import annotations

import json
from collections.abc import Callable
from typing import Any

from flask_babel import gettext as _

import scorer
from web.asked import Fields, whole_number
from web.drafts import rounds, seating
from web.drafts.model import Card, Draft, Hand
from web.drafts.table import Table
from web.drafts.verdict import judge
from web.refusal import Refusal
from web.services import words

Action = Callable[[Draft, Table, Fields], None]
ACTIONS: dict[str, Action] = {}

#: Room for a hand and everything that could be laid off on it.
_MOST_CARDS = 30
_LONGEST_PINS = 1000
_TARGETS_KEPT = 20


def _action(function: Action) -> Action:
    ACTIONS[function.__name__.replace("_", "-")] = function
    return function


@_action
def cards(draft: Draft, table: Table, asked: Fields) -> None:
    """Replace a hand. A card that stays keeps its place in the photo."""
    player = table.player(asked.text("player"))
    names = _parse(table, asked.require("cards"), player)
    settled = rounds.settled_cards(draft, table)
    old = list(draft.hand(player).cards)
    new = []
    for name in names:
        card = next((card for card in old if settled[card.id].card == name), None)
        if card:
            old.remove(card)
            card.named = name
        new.append(card or draft.new_card(name))
    _hold(draft, player, new)


@_action
def add(draft: Draft, table: Table, asked: Fields) -> None:
    player = table.player(asked.text("player"))
    card = draft.new_card(_one_card(table, asked, player))
    _hold(draft, player, [*draft.hand(player).cards, card])


@_action
def change(draft: Draft, table: Table, asked: Fields) -> None:
    """Naming a card as what it was read as confirms it."""
    player, card = _find(draft, asked.number("id"))
    name = _one_card(table, asked, player)
    if player and name != rounds.settled_cards(draft, table)[card.id].card:
        _hold(draft, player, draft.hand(player).cards)
    card.named = name


@_action
def remove(draft: Draft, table: Table, asked: Fields) -> None:
    _take(draft, *_find(draft, asked.number("id")))


@_action
def move(draft: Draft, table: Table, asked: Fields) -> None:
    """One card by its `id`, or several by their `ids`, to another player or to nobody."""
    player, ids = asked.optional_text("player"), asked.get("ids")
    for card_id in ids if isinstance(ids, list) else [asked.number("id")]:
        owner, card = _find(draft, whole_number(card_id, "ids"))
        _take(draft, owner, card)
        if player is None:
            draft.spare.append(card)
        else:
            _hold(draft, table.player(player), [*draft.hand(player).cards, card])


@_action
def swap(draft: Draft, table: Table, asked: Fields) -> None:
    one, other = table.player(asked.text("player")), table.player(asked.text("other"))
    seating.pass_hands(draft, {one: other, other: one})


@_action
def rotate(draft: Draft, table: Table, asked: Fields) -> None:
    seating.rotate(draft, asked.optional_number("by") or 1)


@_action
def reverse(draft: Draft, table: Table, asked: Fields) -> None:
    seating.reverse(draft)


@_action
def points(draft: Draft, table: Table, asked: Fields) -> None:
    """For one `player`, or for several as {"points": {name: n}}. An empty field takes the points back."""
    typed = asked.get("points")
    for name, value in (typed if isinstance(typed, dict) else {asked.text("player"): typed}).items():
        hand = draft.hand(table.player(name))
        if value is None or value == "":
            hand.points = None
        else:
            number = whole_number(value, name)
            _hold(draft, name, [])
            hand.points = number


@_action
def clear(draft: Draft, table: Table, asked: Fields) -> None:
    """One player's hand, or the whole round."""
    draft.retakes += 1
    if player := asked.optional_text("player"):
        _hold(draft, table.player(player), [])
        return
    draft.hands = {name: Hand() for name in table.names}
    draft.closer = draft.declared = draft.choice = None
    draft.laid_off = []


@_action
def closer(draft: Draft, table: Table, asked: Fields) -> None:
    """With no player, the cards propose the closer again."""
    player = asked.optional_text("player")
    if player != draft.closer:
        draft.closer = table.player(player) if player else None
        draft.declared = None


@_action
def target(draft: Draft, table: Table, asked: Fields) -> None:
    if not table.has_target:
        raise Refusal("no_target", _("This game has no target."))
    if asked.get("tens") is None:
        number = asked.number("target")
    else:
        tens, units = asked.number("tens"), asked.number("units")
        if not (1 <= tens <= 9 and 0 <= units <= 9):
            raise Refusal("bad_target", _("The black die shows 1 to 9, and the white die 0 to 9."))
        number = 10 * tens + units
    if not 10 <= number <= 99:
        raise Refusal("bad_target", _("The target is a number from 10 to 99."))
    if draft.targets[-1:] != [number]:
        draft.targets = [*draft.targets, number][-_TARGETS_KEPT:]


@_action
def special(draft: Draft, table: Table, asked: Fields) -> None:
    """A chinchón or a misplay, on a person's word."""
    if asked.get("special") is None:
        draft.declared = None
        return
    declared = asked.one_of("special", tuple(scorer.GAMES[table.game].declarable))
    player = table.player(asked.optional_text("player") or draft.closer or asked.text("player"))
    _hold(draft, player, [])
    draft.closer, draft.declared = player, declared


@_action
def pins(draft: Draft, table: Table, asked: Fields) -> None:
    """The scorer checks them, and the draft shows its objection until they are mended."""
    given = asked.get("pins")
    if given is not None and not (isinstance(given, dict) and len(json.dumps(given)) <= _LONGEST_PINS):
        raise Refusal("bad_field", _("Those pins could not be understood."))
    draft.hand(table.player(asked.text("player"))).pins = given or None


@_action
def switch(draft: Draft, table: Table, asked: Fields) -> None:
    """To one of the ruling's equally good plays."""
    alternatives = (judge(draft, table).ruling or {}).get("alternatives", [])
    index = asked.number("index")
    if not 0 <= index < len(alternatives):
        raise Refusal("no_alternative", _("That choice no longer applies."), 409)
    draft.choice = alternatives[index]["choice"]


@_action
def laid_by(draft: Draft, table: Table, asked: Fields) -> None:
    """Who laid off a card that lies with another player's melds."""
    onto, by = table.player(asked.text("onto")), table.player(asked.text("by"))
    card = _one_card(table, asked, onto)
    settled = rounds.settled_cards(draft, table)
    copies = sum(settled[held.id].card == card for held in draft.hand(onto).cards)
    if not copies:
        raise Refusal("no_card", _("That card is no longer in this round."), 409)
    # A double tap, or a change of mind, replaces the oldest answer about this card.
    same = [answer for answer in draft.laid_off if (answer["card"], answer["onto"]) == (card, onto)]
    if len(same) >= copies:
        draft.laid_off.remove(same[0])
    draft.laid_off.append({"card": card, "onto": onto, "by": by})


def _hold(draft: Draft, player: str, held: list[Card]) -> None:
    if len(held) > _MOST_CARDS:
        raise Refusal("too_many_cards", _("%(name)s has far too many cards.", name=player))
    draft.hold(player, held)


def _take(draft: Draft, player: str | None, card: Card) -> None:
    if player is None:
        draft.spare.remove(card)
    else:
        draft.hold(player, [other for other in draft.hand(player).cards if other is not card])


def _find(draft: Draft, card_id: int) -> tuple[str | None, Card]:
    places = [(None, draft.spare), *((name, hand.cards) for name, hand in draft.hands.items())]
    for player, held in places:
        for card in held:
            if card.id == card_id:
                return player, card
    raise Refusal("no_card", _("That card is no longer in this round."), 409)


def _parse(table: Table, typed: Any, player: str | None) -> list[str]:
    prefix = f"{player}: " if player else ""
    try:
        names: list[str] = scorer.parse_cards(table.game, typed)
    except scorer.ScorerError as error:
        raise Refusal(error.code, prefix + words().error(error)) from error
    for name in names:
        if name not in table.pack:
            text = _("The deck in play has no %(card)s.", card=words().card(name))
            raise Refusal("not_in_deck", prefix + text)
    return names


def _one_card(table: Table, asked: Fields, player: str | None) -> str:
    names = _parse(table, asked.text("card"), player)
    if len(names) != 1:
        raise Refusal("bad_field", _("Name one card."))
    return names[0]
