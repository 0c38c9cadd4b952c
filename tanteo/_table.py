"""From the reading of a whole table to a round, for `tanteo score PHOTO`."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from scorer.errors import InvalidInput
from scorer.games.base import CardGame
from scorer.reasons import Json
from vision.layout.settle import Claim, settle
from vision.reading import Reading


def hands_read(
    reading: Reading, players: list[str], game: CardGame[Any], pack: Mapping[str, int | None]
) -> list[Json]:
    """Each player's cards, how they lie, and those to check. The first player is nearest the bottom."""
    if len(reading.hands) != len(players):
        raise InvalidInput("hands_in_photo", count=len(reading.hands), expected=len(players))
    hands = reading.hands if game.clockwise else reading.hands[:1] + reading.hands[:0:-1]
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
    return read


def in_no_hand(reading: Reading) -> list[str]:
    held = {index for hand in reading.hands for index in hand}
    return [seen.card for index, seen in enumerate(reading.cards) if index not in held]
