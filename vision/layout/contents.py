"""What a photo shows: a table, one player's cards, or a meld with a card beside it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from vision.geometry import Array
from vision.layout.distances import connected, gaps, runs, spanning_gaps
from vision.layout.spots import SMALLEST_HAND
from vision.layout.table import Table
from vision.reading import Reading

#: One player's cards, with what others laid off on them, come to about this many more than a hand.
_LAID_OFF = 2
#: In card widths: how much wider than any gap in a meld the gap to the card beside it must be.
#: It is about three times the error in a gap.
_SET_APART = 0.25
#: In card widths, about 12 cm. Nobody lays a card this far from the rest of their hand.
_FAR = 2.0
#: In card widths. A card further than this from the meld is in the picture by chance.
_BESIDE = 5.0


class OneHand(NamedTuple):
    """Indexes into a reading's cards."""

    cards: tuple[int, ...]
    #: Cards that lie far off, by the stock, or are of another size. If the hand is short, or is meant to be
    #: only the loose cards, a person should say whether they count.
    left_out: tuple[int, ...]


class MeldAndCard(NamedTuple):
    """Indexes into a reading's cards."""

    #: In the order laid.
    meld: tuple[int, ...]
    card: int


def shows_table(counts: Sequence[int], hand_size: int) -> bool:
    """Whether groups with these numbers of cards are more than one player's."""
    hands = [count for count in counts if count >= SMALLEST_HAND]
    # A single group may have had a card more laid off on it, before it is taken for two hands that touch.
    return sum(hands) > hand_size + _LAID_OFF + (1 if len(hands) == 1 else 0)


def one_hand(reading: Reading, hand_size: int) -> OneHand:
    """The cards in a photo of one player's hand, or of only their loose cards.

    Melds that lie so far apart that they were taken for several hands are put together again.
    """
    cards = min(reading.hands, key=lambda hand: abs(len(hand) - hand_size), default=())
    if cards:
        gap, grouped = gaps(Table.of(reading).faces), [index for hand in reading.hands for index in hand]
        if len(cards) != hand_size and len(grouped) <= hand_size + _LAID_OFF:
            reached = _reached_from(cards[0], gap)
            cards = tuple(index for index in grouped if index in reached)
        cards = _without_strays(cards, gap)
    return OneHand(cards, tuple(index for index in range(len(reading.cards)) if index not in cards))


def card_beside_meld(reading: Reading) -> MeldAndCard | None:
    """None where the way that the cards lie does not tell, so that a person has to point the card out."""
    if not reading.hands:
        return None
    faces = Table.of(reading).faces
    gap, groups = gaps(faces), runs(faces)
    melds = [sorted(group) for group in groups if len(group) >= SMALLEST_HAND]
    if len(melds) > 1 and len(groups) == len(melds) + 1 and len(lone := min(groups, key=len)) == 1:
        return _beside_nearest(min(lone), melds, gap)
    hand = max(reading.hands, key=len)
    around = sorted(_reached_from(hand[0], gap) - set(hand))
    # The hand alone comes first, so that a discard further off is not taken for the card.
    for cards in (hand, (*hand, *around)):
        if (found := _set_apart(cards, gap)) and not _set_apart(found.meld, gap):
            return found
    return None


def _beside_nearest(card: int, melds: list[list[int]], gap: Array) -> MeldAndCard | None:
    """A player's melds lie side by side, so a photo of one often has another in it."""
    (least, nearest), (second, _) = sorted((float(gap[card, meld].min()), meld) for meld in melds)[:2]
    return MeldAndCard(tuple(nearest), card) if least + _SET_APART < second else None


def _without_strays(cards: tuple[int, ...], gap: Array) -> tuple[int, ...]:
    """A card or two that lie far off are never pulled in to make up the count."""
    groups = connected(gap[np.ix_(cards, cards)] < _FAR)
    least = min(SMALLEST_HAND, max(map(len, groups)))
    return tuple(cards[k] for k in sorted(k for group in groups if len(group) >= least for k in group))


def _reached_from(card: int, gap: Array) -> frozenset[int]:
    return next(cards for cards in connected(gap < _BESIDE) if card in cards)


def _set_apart(cards: Sequence[int], gap: Array) -> MeldAndCard | None:
    if len(cards) <= SMALLEST_HAND:
        return None
    for card in cards:
        meld = [other for other in cards if other != card]
        if gap[card, meld].min() > max(spanning_gaps(gap[np.ix_(meld, meld)])) + _SET_APART:
            return MeldAndCard(tuple(meld), card)
    return None
