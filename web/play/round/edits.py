"""What a person can do to an open round. Each changes its draft in place, or is refused."""

import json
from collections.abc import Iterable, Mapping

from scorer.errors import Conflict, InvalidInput, about
from scorer.input.fields import one_of
from scorer.input.rounds import LaidOff
from web.play.round.draft import Card, Draft, Hand
from web.play.round.open_round import OpenRound
from web.play.round.verdict import judge

#: Room for a hand and everything that could be laid off on it.
_MOST_CARDS = 30
_LONGEST_PINS = 1000
_TARGETS_KEPT = 20


def set_cards(current: OpenRound, player: str, typed: object) -> None:
    """Replace a hand. A card that stays keeps its place in the photo."""
    draft, settled = current.draft, current.settled()
    old, new = list(draft.hand(current.player(player)).cards), []
    for name in _parse(current, typed, player):
        card = next((card for card in old if settled[card.id].card == name), None)
        if card:
            old.remove(card)
            card.named = name
        new.append(card or draft.new_card(name))
    _hold(draft, player, new)


def add_card(current: OpenRound, player: str, typed: str) -> None:
    draft = current.draft
    held = draft.hand(current.player(player)).cards
    _hold(draft, player, [*held, draft.new_card(_one_card(current, typed, player))])


def change_card(current: OpenRound, card_id: int, typed: str) -> None:
    """Naming a card as what it was read as confirms it."""
    draft = current.draft
    player, card = draft.find(card_id)
    name = _one_card(current, typed, player)
    if player and name != current.settled()[card.id].card:
        draft.hold(player, draft.hand(player).cards)
    card.named = name


def remove_card(current: OpenRound, card_id: int) -> Card:
    draft = current.draft
    player, card = draft.find(card_id)
    if player is None:
        draft.spare.remove(card)
    else:
        draft.hold(player, [other for other in draft.hand(player).cards if other is not card])
    return card


def move_cards(current: OpenRound, card_ids: Iterable[int], player: str | None) -> None:
    """To another player, or to nobody."""
    draft = current.draft
    for card in (remove_card(current, card_id) for card_id in card_ids):
        if player is None:
            draft.spare.append(card)
        else:
            _hold(draft, player, [*draft.hand(current.player(player)).cards, card])


def set_points(current: OpenRound, points: Mapping[str, int | None]) -> None:
    """Points take the place of a player's cards. None takes the points back."""
    for name, typed in points.items():
        hand = current.draft.hand(current.player(name))
        if typed is not None:
            current.draft.hold(name, [])
        hand.points = typed


def clear(current: OpenRound, player: str | None = None) -> None:
    """One player's hand, or the whole round."""
    draft = current.draft
    draft.retakes += 1
    if player:
        draft.hold(current.player(player), [])
    else:
        draft.hands, draft.laid_off = {name: Hand() for name in current.players}, []
        draft.closer = draft.declared = draft.choice = None


def set_closer(current: OpenRound, player: str | None) -> None:
    """With no player, the cards propose the closer again."""
    draft = current.draft
    if player != draft.closer:
        draft.closer, draft.declared = current.player(player) if player else None, None


def set_target(current: OpenRound, number_or_dice: object) -> None:
    draft, target = current.draft, current.card_game.read_target(number_or_dice)
    if draft.targets[-1:] != [target]:
        draft.targets = [*draft.targets, target][-_TARGETS_KEPT:]


def declare(current: OpenRound, player: str, outcome: str | None) -> None:
    """An outcome such as a chinchón or a misplay, on a person's word. None takes it back."""
    draft = current.draft
    if outcome is not None:
        outcome = one_of(outcome, "declared", current.card_game.declarable)
        draft.hold(current.player(player), [])
        draft.closer = player
    draft.declared = outcome


def set_pins(current: OpenRound, player: str, pins: object) -> None:
    """The scorer checks them, and the verdict shows its objection until they are mended."""
    if pins is not None and not (isinstance(pins, dict) and len(json.dumps(pins)) <= _LONGEST_PINS):
        raise InvalidInput("bad_pins")
    current.draft.hand(current.player(player)).pins = pins or None


def switch_play(current: OpenRound, index: int) -> None:
    """To one of the ruling's equally good plays."""
    ruling = judge(current).ruling
    if not ruling or not 0 <= index < len(ruling.choices):
        raise Conflict("no_alternative")
    current.draft.choice = ruling.choices[index]


def say_who_laid_off(current: OpenRound, typed: str, onto: str, by: str) -> None:
    """Who laid off a card that lies with another player's melds."""
    draft, settled = current.draft, current.settled()
    answer = LaidOff(card=_one_card(current, typed, onto), onto=current.player(onto), by=current.player(by))
    copies = sum(settled[held.id].card == answer["card"] for held in draft.hand(onto).cards)
    if not copies:
        raise Conflict("no_card")
    # A double tap, or a change of mind, replaces the oldest answer about this card.
    same = [known for known in draft.laid_off if (known["card"], known["onto"]) == (answer["card"], onto)]
    if len(same) >= copies:
        draft.laid_off.remove(same[0])
    draft.laid_off.append(answer)


def _hold(draft: Draft, player: str, cards: list[Card]) -> None:
    if len(cards) > _MOST_CARDS:
        raise InvalidInput("too_many_cards", name=player)
    draft.hold(player, cards)


def _parse(current: OpenRound, typed: object, player: str | None) -> list[str]:
    with about(player):
        names = current.card_game.parse_cards(typed)
        if absent := [name for name in names if name not in current.pack]:
            raise InvalidInput("not_in_deck.in_play", card_name=absent[0])
    return names


def _one_card(current: OpenRound, typed: str, player: str | None) -> str:
    names = _parse(current, typed, player)
    if len(names) != 1:
        raise InvalidInput("not_one_card")
    return names[0]
