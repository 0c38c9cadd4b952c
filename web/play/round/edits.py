"""What a person can do to an open round's hands. Each changes its draft in place, or is refused."""

from collections.abc import Iterable, Mapping

from scorer.errors import Conflict, InvalidInput
from web.play.round.draft import Card, Hand
from web.play.round.facts import Ending
from web.play.round.judging import judge
from web.play.round.open_round import OpenRound

#: Room for a hand and everything that could be laid off on it.
_MOST_CARDS = 30
_TARGETS_KEPT = 20


def set_cards(current: OpenRound, player: str, typed: object) -> None:
    """Replace a hand. A card that stays keeps its place in the photo."""
    draft, settled = current.draft, current.settled()
    old, new = list(draft.hand(current.player(player)).cards), []
    for name in current.parse_cards(typed, player):
        card = next((card for card in old if settled[card.id].card == name), None)
        if card:
            old.remove(card)
            card.named = name
        new.append(card or draft.new_card(name))
    _hold(current, player, new)


def add_card(current: OpenRound, player: str, typed: str) -> None:
    """A card of which the hand has every copy already is taken out again, as a second tap on it means."""
    draft, name, settled = current.draft, current.parse_card(typed, player), current.settled()
    held = draft.hand(current.player(player)).cards
    others = [card for card in held if settled[card.id].card != name]
    full = current.copies is not None and len(held) - len(others) >= current.copies[name]
    _hold(current, player, others if full else [*held, draft.new_card(name)])


def set_loose(current: OpenRound, player: str, loose: bool) -> None:
    """Whether a short hand is only the cards left after laying down, or is missing some."""
    hand = current.draft.hand(current.player(player))
    if not (current.card_game.has_melds and 0 < len(hand.cards) < current.hand_size):
        raise Conflict("not_a_short_hand", name=player)
    hand.loose = loose


def change_card(current: OpenRound, card_id: int, typed: str) -> None:
    """Naming a card as what it was read as confirms it."""
    player, card = current.draft.find(card_id)
    card.named = current.parse_card(typed, player)


def accept_cards(current: OpenRound, card_ids: Iterable[int]) -> None:
    """These doubtful cards are what they were read as."""
    settled = current.settled()
    for card_id in card_ids:
        _player, card = current.draft.find(card_id)
        card.named = settled[card_id].card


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
            _hold(current, player, [*draft.hand(current.player(player)).cards, card])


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
    draft.retakes, draft.played_on = draft.retakes + 1, []
    if player:
        draft.hold(current.player(player), [])
    else:
        draft.hands, draft.facts, draft.reopened = {name: Hand() for name in current.players}, [], False


def play_on(current: OpenRound, closer: str | None = None) -> None:
    """After a wrong close that scores nothing, the cards go back to people's hands. `closer` is the next."""
    draft, verdict = current.draft, judge(current)
    if not verdict.play_goes_on:
        raise Conflict("no_wrong_close")
    shown = [[verdict.settled[card.id].card for card in hand.cards] for hand in draft.hands.values()]
    clear(current)
    draft.played_on = [cards for cards in shown if cards]
    if closer:
        draft.decide(Ending(current.player(closer)))


def set_target(current: OpenRound, number_or_dice: object) -> None:
    draft, target = current.draft, current.card_game.read_target(number_or_dice)
    if draft.targets[-1:] != [target]:
        draft.targets = [*draft.targets, target][-_TARGETS_KEPT:]


def _hold(current: OpenRound, player: str, cards: list[Card]) -> None:
    if len(cards) > _MOST_CARDS:
        raise InvalidInput("too_many_cards", name=player)
    current.draft.hold(player, cards)
    if len(cards) >= current.hand_size:
        current.draft.hand(player).loose = None
