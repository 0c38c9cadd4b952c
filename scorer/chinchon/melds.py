"""Every meld in a hand, and every way to lay a hand down."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from scorer.chinchon.cards import ACE_OF_COINS, JOKER, Card, in_order
from scorer.chinchon.rules import HouseRules

HAND_SIZE = 7
SMALLEST_MELD = 3
FULL_GROUP = 4
NOBODY = -1
UNSAID = Card(0, "")


class Held(NamedTuple):
    """A card in a hand, with whatever the table has said about it."""

    card: Card
    #: What a wild was pinned as.
    stands_for: Card = UNSAID
    #: Nobody laid this card off, even if it fits.
    struck: bool = False
    #: The seat on whose melds the card already lies.
    lies_at: int = NOBODY

    @property
    def must_be_played(self) -> bool:
        return self.lies_at != NOBODY or self.stands_for != UNSAID


class Laid(NamedTuple):
    """A card on the table, and the face that it counts as. In a group, a wild's face may have no suit."""

    held: Held
    face: Card

    @property
    def wild(self) -> bool:
        return self.held.card != self.face


class Meld(NamedTuple):
    """A run, from its low end, or a group."""

    is_run: bool
    cards: tuple[Laid, ...]

    @property
    def wilds(self) -> int:
        return sum(laid.wild for laid in self.cards)


class MeldRules(NamedTuple):
    """The few house rules that say what a meld is, so that work can be shared between rule sets."""

    ranks: tuple[int, ...]
    wilds: tuple[Card, ...]
    min_naturals: int
    max_wilds: int

    @classmethod
    def of(cls, rules: HouseRules) -> MeldRules:
        wilds = (JOKER, ACE_OF_COINS) if rules.wild_ace else (JOKER,)
        return cls(rules.ranks, wilds, rules.min_naturals, rules.max_wilds or len(rules.ranks))


#: Always sorted, so that the order in which cards were typed changes nothing.
Hand = tuple[Held, ...]
Melds = tuple[Meld, ...]


def as_hand(cards: Iterable[Held]) -> Hand:
    return tuple(sorted(cards, key=lambda held: (in_order(held.card), held)))


def plain_hand(cards: Iterable[Card]) -> Hand:
    return as_hand(map(Held, cards))


def fillers(hand: Hand, place: Card, wilds: tuple[Card, ...]) -> Iterator[tuple[Laid, Hand]]:
    """Each distinct card that can take a place, and the hand without it. A group's place has no suit."""
    rank, suit = place
    previous = None
    for index, held in enumerate(hand):
        face = held.card if held.stands_for == UNSAID else held.stands_for
        if face.rank != rank or (suit and face.suit != suit):
            if held.card not in wilds or held.stands_for != UNSAID:
                continue
            face = place
        if held != previous:
            yield Laid(held, face), hand[:index] + hand[index + 1 :]
        previous = held


def group_fillers(
    hand: Hand, rank: int, room: int, wilds: tuple[Card, ...]
) -> Iterator[tuple[tuple[Laid, ...], Hand]]:
    """Each set of up to `room` cards that can join a group, the empty set last."""
    if room:
        for laid, rest in fillers(hand, Card(rank, ""), wilds):
            start = hand.index(laid.held)
            for more, left in group_fillers(rest[start:], rank, room - 1, wilds):
                yield (laid, *more), rest[:start] + left
    yield (), hand


def run_fillers(
    hand: Hand, ranks: tuple[int, ...], suit: str, wilds: tuple[Card, ...]
) -> Iterator[tuple[tuple[Laid, ...], Hand]]:
    """Each way to fill the first so many of `ranks`, the empty way last."""
    if ranks:
        for laid, rest in fillers(hand, Card(ranks[0], suit), wilds):
            for more, left in run_fillers(rest, ranks[1:], suit, wilds):
                yield (laid, *more), left
    yield (), hand


@lru_cache(maxsize=1024)
def melds_in(hand: Hand, rules: MeldRules) -> tuple[tuple[Meld, Hand], ...]:
    """Every legal meld, and the cards that it leaves."""
    cards = [held.card for held in hand]
    wilds = sum(card in rules.wilds for card in cards)
    found = []
    for suit in sorted({card.suit for card in cards if card != JOKER}):
        held = {card.rank for card in cards if card.suit == suit}
        for start in range(len(rules.ranks) - 2):
            if len(held.intersection(rules.ranks[start : start + SMALLEST_MELD])) + wilds >= SMALLEST_MELD:
                runs = run_fillers(hand, rules.ranks[start:], suit, rules.wilds)
                found += [(Meld(True, laid), rest) for laid, rest in runs if len(laid) >= SMALLEST_MELD]
    for rank in sorted({card.rank for card in cards if card != JOKER}):
        if sum(card.rank == rank for card in cards) + wilds >= SMALLEST_MELD:
            groups = group_fillers(hand, rank, FULL_GROUP, rules.wilds)
            found += [(Meld(False, laid), rest) for laid, rest in groups if len(laid) >= SMALLEST_MELD]
    return tuple((meld, rest) for meld, rest in found if _is_legal(meld, rules))


def _is_legal(meld: Meld, rules: MeldRules) -> bool:
    if any(laid.held.lies_at != NOBODY for laid in meld.cards):
        return False
    return meld.wilds <= min(rules.max_wilds, len(meld.cards) - rules.min_naturals)


@lru_cache(maxsize=64)
def arrangements(hand: Hand, rules: MeldRules) -> tuple[tuple[Melds, Hand], ...]:
    """Every way to lay down no meld, one or two, with the cards left. The most usual ways come first."""
    found: list[tuple[Melds, Hand]] = [((), hand)]
    for first, rest in melds_in(hand, rules):
        found.append(((first,), rest))
        if len(rest) >= SMALLEST_MELD:
            found += [((first, second), left) for second, left in melds_in(rest, rules) if second <= first]
    return tuple(sorted(found, key=_how_unusual))


def _how_unusual(arrangement: tuple[Melds, Hand]) -> tuple[object, ...]:
    """People meld all that they can, keep a long run whole, and put a wild at its top."""
    melds, rest = arrangement
    faces = [-laid.face.rank for meld in melds for laid in meld.cards]
    runs = sum(meld.is_run for meld in melds)
    return len(rest), len(melds), sum(meld.wilds for meld in melds), runs, faces, melds


def readings(cards: Iterable[Card], rules: MeldRules) -> list[Meld]:
    """Every meld that uses exactly these cards."""
    hand = plain_hand(cards)
    return [meld for meld, rest in melds_in(hand, rules) if not rest] if len(hand) <= HAND_SIZE else []


def lies_as(meld: Meld, cards: list[Card]) -> bool:
    """Whether cards in this order show the meld: a run from either end, a group in any order."""
    own = [laid.held.card for laid in meld.cards]
    return cards in (own, own[::-1]) if meld.is_run else sorted(cards) == sorted(own)
