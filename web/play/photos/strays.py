"""Cards of a table photo that were put in the wrong hand, and the likeliest way to put them back."""

from collections.abc import Iterator
from math import dist, inf
from typing import NamedTuple

from web.play.round.draft import Card, Draft
from web.play.round.open_round import OpenRound
from web.play.round.verdict import Verdict

#: In card lengths, centre to centre. A card in nobody's hand that lies further off is the discard.
_WITHIN_REACH = 1.5


class Move(NamedTuple):
    #: In card lengths, from the furthest of the cards to the hand that they would join.
    distance: float
    cards: list[Card]
    player: str


def likeliest_move(current: OpenRound, verdict: Verdict) -> Move | None:
    """From a hand with too many, or else from nobody's, to one with too few. Only where they lie counts."""
    if verdict.ruling or verdict.stopped_by("who_laid_off", "illegal_layoff"):
        return (
            None  # Uneven hands that the referee accepts, or can explain as lay-offs, are left as they lie.
        )
    draft, hand_size = current.draft, current.hand_size
    surplus = [(hand.cards, len(hand.cards) - hand_size, inf) for hand in draft.hands.values()]
    for sources in (surplus, [(draft.spare, len(draft.spare), _WITHIN_REACH)]):
        moves = (move for source in sources for move in _moves(draft, hand_size, *source))
        if best := min(moves, key=lambda move: move.distance, default=None):
            return best
    return None


def _moves(draft: Draft, hand_size: int, cards: list[Card], most: int, reach: float) -> Iterator[Move]:
    for name, hand in draft.hands.items():
        count = min(most, hand_size - len(hand.cards))
        if count > 0 and hand.cards:
            gaps = {card.id: min(_gap(draft, card, held) for held in hand.cards) for card in cards}
            near = sorted((card for card in cards if gaps[card.id] < reach), key=lambda card: gaps[card.id])
            if taken := near[:count]:
                yield Move(gaps[taken[-1].id], [card for card in cards if card in taken], name)


def _gap(draft: Draft, card: Card, other: Card) -> float:
    if card.photo is None or card.photo != other.photo:
        return inf
    one, two = (draft.photos[card.photo].reading.cards[each.sighting].quad for each in (card, other))
    centres = [[sum(axis) / len(quad) for axis in zip(*quad, strict=True)] for quad in (one, two)]
    return dist(*centres) / max(dist(one[0], one[1]), dist(one[1], one[2]), 1)
