"""From the reading of a whole table to a round, for `tanteo score PHOTO`."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import chain
from typing import Any

from scorer.errors import InvalidInput
from scorer.games.base import CardGame
from scorer.reasons import Json
from vision.layout.settle import Claim, settle
from vision.layout.spots import SMALLEST_HAND
from vision.reading import Reading


def table_read(
    reading: Reading, players: list[str], game: CardGame[Any], pack: Mapping[str, int | None]
) -> Json:
    """Each player's cards, how they lie, and what to check. The first player is nearest the bottom."""
    hands = list(reading.hands)
    if len(hands) > len(players):
        # The first is never passed over, as only it is known to be the nearest to the bottom.
        hands[1:] = [hand for hand in hands[1:] if len(hand) >= SMALLEST_HAND]
    if len(hands) != len(players):
        raise InvalidInput("hands_in_photo", count=len(hands), expected=len(players))
    if not game.clockwise:
        hands[1:] = hands[:0:-1]
    copies = {card: count for card, count in pack.items() if count} or None
    named = settle([[Claim.seen(reading.cards[index]) for index in hand] for hand in hands], copies)
    read = []
    for name, hand, settled in zip(players, hands, named, strict=True):
        cards = {index: each.card for index, each in zip(hand, settled, strict=True)}
        lying = [[cards[i] for i in cluster if i in cards] for cluster in reading.clusters]
        unsure = [{"card": c.card, "alternatives": list(c.alternatives)} for c in settled if not c.sure]
        read.append(
            {"name": name, "cards": [*cards.values()], "lying": [*filter(None, lying)], "unsure": unsure}
        )
    others = [seen.card for index, seen in enumerate(reading.cards) if index not in chain(*hands)]
    return {"hands": read, "in_no_hand": others, "advice": list(reading.advice)}
