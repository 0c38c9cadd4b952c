"""Use what a game knows: which cards the packs hold, and how many make a hand.

Nothing here knows what a meld is, and no card is ever added or dropped.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from vision.reading import SeenCard

#: A way out of a conflict that is less likely than this is not taken: a person has to look.
LEAST_ODDS = 1e-4
_MOST_ALTERNATIVES = 3
#: Stands for "keeps its name, though the packs have no copy left for it".
_SURPLUS = ""


@dataclass(frozen=True)
class Claim:
    """What one card is taken to be, before the other cards are considered."""

    card: str
    odds: Mapping[str, float] = field(default_factory=dict)
    sure: bool = True
    #: Set by a person, and so never changed.
    fixed: bool = False

    @classmethod
    def seen(cls, card: SeenCard) -> Claim:
        return cls(card.card, card.odds, card.sure)

    @classmethod
    def by_person(cls, card: str) -> Claim:
        return cls(card, fixed=True)


@dataclass(frozen=True)
class Settled:
    card: str
    sure: bool
    alternatives: tuple[str, ...]
    #: There are still more of this card than the packs hold.
    conflict: bool


def settle(hands: Sequence[Sequence[Claim]], copies: Mapping[str, int] | None) -> list[list[Settled]]:
    """The likeliest naming of all the cards that uses no more of each than `copies` (None: no limit)."""
    claims = [claim for hand in hands for claim in hand]
    if copies is None:
        copies = {name: len(claims) for claim in claims for name in (claim.card, *claim.odds)}
    room = Counter(copies) - Counter(claim.card for claim in claims if claim.fixed)
    chosen = _cheapest_assignment([_costs(claim) for claim in claims], room)
    names = [claim.card if name == _SURPLUS else name for claim, name in zip(claims, chosen, strict=True)]

    contested = Counter(claim.card for claim in claims) - Counter(copies)
    in_conflict = Counter(names) - Counter(copies)
    settled = (
        Settled(
            card=name,
            sure=claim.fixed or (claim.sure and name == claim.card and name not in contested + in_conflict),
            alternatives=_alternatives(claim, name, copies),
            conflict=name in in_conflict,
        )
        for claim, name in zip(claims, names, strict=True)
    )
    return [[next(settled) for _ in hand] for hand in hands]


def _alternatives(claim: Claim, chosen: str, copies: Mapping[str, int]) -> tuple[str, ...]:
    likeliest = sorted(claim.odds, key=lambda name: -claim.odds[name])
    return tuple(name for name in likeliest if name != chosen and copies.get(name))[:_MOST_ALTERNATIVES]


def _costs(claim: Claim) -> dict[str, int]:
    """What each name costs, against the name read. Whole numbers, so that rounding can make no cycle."""
    if claim.fixed:
        return {_SURPLUS: 0}  # its copy was set aside already
    own = claim.odds.get(claim.card) or 1.0
    ratios = {name: odds / own for name, odds in claim.odds.items() if odds > 0} | {_SURPLUS: LEAST_ODDS}
    costs = {name: max(1, round(-1e6 * math.log(ratio))) for name, ratio in ratios.items()}
    return costs | {claim.card: 0}


def _cheapest_assignment(costs: Sequence[Mapping[str, int]], room: Mapping[str, int]) -> list[str]:
    """Minimum-cost flow: each card in turn takes a name, and pushes others along the cheapest chain."""
    names: list[str] = []
    for new, own_costs in enumerate(costs):
        holders: dict[str, list[int]] = {}
        for card, name in enumerate(names):
            holders.setdefault(name, []).append(card)

        price = dict(own_costs)
        mover = dict.fromkeys(price, new)
        queue = list(price)
        for name in queue:  # Bellman-Ford: the queue grows while prices fall
            for card in holders.get(name, ()) if name != _SURPLUS else ():
                for other, cost in costs[card].items():
                    offer = price[name] - costs[card][name] + cost
                    if offer < price.get(other, math.inf):
                        price[other], mover[other] = offer, card
                        queue.append(other)

        free = (name for name in price if name == _SURPLUS or len(holders.get(name, ())) < room.get(name, 0))
        name = min(free, key=price.__getitem__)
        while (card := mover[name]) != new:
            names[card], name = name, names[card]
        names.append(name)
    return names
