"""Every meld in a hand, and every way to lay a hand down."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import combinations_with_replacement, product
from typing import NamedTuple

from scorer.games.chinchon.cards import ACE_OF_COINS, JOKER, SUITS, Card, in_order
from scorer.games.chinchon.rules import HouseRules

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
    #: The seat on whose melds it was laid off.
    onto: int = NOBODY
    #: The seat that laid it there, if it lies there already and is not still to be played.
    laid_by: int = NOBODY

    @property
    def must_be_played(self) -> bool:
        return self.onto != NOBODY or self.stands_for != UNSAID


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
        return sum([held.card != face for held, face in self.cards])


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
HeldCards = tuple[Held, ...]
Melds = tuple[Meld, ...]


def as_hand(cards: Iterable[Held]) -> HeldCards:
    return tuple(sorted(cards, key=lambda held: (in_order(held.card), held)))


def plain_hand(cards: Iterable[Card]) -> HeldCards:
    return as_hand(map(Held, cards))


def fillers(hand: HeldCards, place: Card, wilds: tuple[Card, ...]) -> list[tuple[Laid, HeldCards]]:
    """Each distinct card that can take a place, and the hand without it. A group's place has no suit."""
    rank, suit = place
    found = []
    previous = None
    for index, held in enumerate(hand):
        face = held.stands_for if held.stands_for.rank else held.card
        if face.rank != rank or (suit and face.suit != suit):
            if held.card not in wilds or held.stands_for.rank:
                continue
            face = place
        if held != previous:
            found.append((Laid(held, face), hand[:index] + hand[index + 1 :]))
        previous = held
    return found


def group_fillers(
    hand: HeldCards, rank: int, room: int, wilds: tuple[Card, ...]
) -> Iterator[tuple[tuple[Laid, ...], HeldCards]]:
    """Each set of up to `room` cards that can join a group, the empty set last."""
    if room:
        for laid, rest in fillers(hand, Card(rank, ""), wilds):
            start = hand.index(laid.held)
            for more, left in group_fillers(rest[start:], rank, room - 1, wilds):
                yield (laid, *more), rest[:start] + left
    yield (), hand


def run_fillers(
    hand: HeldCards, ranks: tuple[int, ...], suit: str, wilds: tuple[Card, ...]
) -> Iterator[tuple[tuple[Laid, ...], HeldCards]]:
    """Each way to fill the first so many of `ranks`, the empty way last."""
    if ranks and hand:
        for laid, rest in fillers(hand, Card(ranks[0], suit), wilds):
            for more, left in run_fillers(rest, ranks[1:], suit, wilds):
                yield (laid, *more), left
    yield (), hand


@lru_cache(maxsize=64)
def _shapes(hand: HeldCards, ranks: tuple[int, ...], wilds: tuple[Card, ...]) -> list[tuple[Meld, HeldCards]]:
    """Every run and group, however many of its cards are wild, and the cards that it leaves."""
    cards = [held.card for held in hand if held.card != JOKER]
    needed = SMALLEST_MELD - sum(held.card in wilds for held in hand)
    found = []
    for suit in SUITS:
        held = {card.rank for card in cards if card.suit == suit}
        for start in range(len(ranks) - 2) if len(held) >= max(needed, 1) else ():
            if len(held.intersection(ranks[start : start + SMALLEST_MELD])) >= needed:
                runs = run_fillers(hand, ranks[start:], suit, wilds)
                found += [(Meld(True, laid), rest) for laid, rest in runs if len(laid) >= SMALLEST_MELD]
    for rank, copies in Counter(card.rank for card in cards).items():
        if copies >= needed:
            groups = group_fillers(hand, rank, FULL_GROUP, wilds)
            found += [(Meld(False, laid), rest) for laid, rest in groups if len(laid) >= SMALLEST_MELD]
    return found


def melds_in(hand: HeldCards, rules: MeldRules) -> list[tuple[Meld, HeldCards]]:
    """Every legal meld, and the cards that it leaves."""
    laid_off = any(held.onto != NOBODY for held in hand)
    return [
        (meld, rest)
        for meld, rest in _shapes(hand, rules.ranks, rules.wilds)
        if meld.wilds <= min(rules.max_wilds, len(meld.cards) - rules.min_naturals)
        and not (laid_off and any(laid.held.onto != NOBODY for laid in meld.cards))
    ]


@lru_cache(maxsize=32)
def arrangements(hand: HeldCards, rules: MeldRules) -> tuple[tuple[Melds, HeldCards], ...]:
    """Every way to lay down no meld, one or two, with the cards left. The most usual ways come first."""
    by_rest: dict[HeldCards, list[Meld]] = {}
    for meld, rest in melds_in(hand, rules):
        by_rest.setdefault(rest, []).append(meld)
    found: list[tuple[Melds, HeldCards]] = [((), hand)]
    found += [((meld,), rest) for rest, melds in by_rest.items() for meld in melds]
    small = [rest for rest in by_rest if len(rest) >= SMALLEST_MELD]
    for rest, other in combinations_with_replacement(small, 2):
        if (left := _without(rest, by_rest[other][0])) is not None:
            pairs = {tuple(sorted(pair, reverse=True)) for pair in product(by_rest[rest], by_rest[other])}
            found += [(pair, left) for pair in pairs]
    return tuple(sorted(found, key=_how_unusual))


def _without(hand: HeldCards, meld: Meld) -> HeldCards | None:
    """The hand less the cards of a meld, if it has them all."""
    left = list(hand)
    for laid in meld.cards:
        if laid.held not in left:
            return None
        left.remove(laid.held)
    return tuple(left)


def _how_unusual(arrangement: tuple[Melds, HeldCards]) -> tuple[object, ...]:
    """People meld all that they can, keep a long run whole, and put a wild at its top."""
    melds, rest = arrangement
    faces = [-laid.face.rank for meld in melds for laid in meld.cards]
    runs = sum(meld.is_run for meld in melds)
    return len(rest), len(melds), sum(meld.wilds for meld in melds), runs, faces, melds


def readings(cards: Iterable[Card], rules: MeldRules, longest: int = HAND_SIZE) -> list[Meld]:
    """Every meld that uses exactly these cards."""
    hand = plain_hand(cards)
    return [meld for meld, rest in melds_in(hand, rules) if not rest] if len(hand) <= longest else []


def lies_as(meld: Meld, cards: list[Card]) -> bool:
    """Whether cards in this order show the meld: a run from either end, a group in any order."""
    own = [laid.held.card for laid in meld.cards]
    return cards in (own, own[::-1]) if meld.is_run else sorted(cards) == sorted(own)
