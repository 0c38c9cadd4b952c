"""What a Cha-Ching hand adds up to, towards the target and as a penalty."""

from collections.abc import Sequence
from itertools import combinations_with_replacement

from scorer.games.chaching.cards import AMOUNTS, CHA_CHING, DOLLAR

CHA_CHING_PENALTY = 50


def _number(card: str) -> int:
    return int(card) if card.isdigit() else 0


def totals(hand: Sequence[str]) -> dict[int, list[int]]:
    """Every total that the hand can make, with what each card counts in one way of making it."""
    ways: dict[int, list[int]] = {}
    for amounts in combinations_with_replacement(AMOUNTS[::-1], hand.count(DOLLAR)):
        dollars = iter(amounts)
        values = [next(dollars) if card == DOLLAR else _number(card) for card in hand]
        ways.setdefault(sum(values), values)
    return ways


def nearest(made: Sequence[int], target: int) -> list[int]:
    """The closest total under the target and the closest over it, where there are any."""
    ordered = sorted(made)
    return [total for total in ordered if total < target][-1:] + [t for t in ordered if t > target][:1]


def penalties(hand: Sequence[str], *, dollar_copies_chaching: bool) -> list[int]:
    """What each card costs a player who did not go out."""
    highest = max(map(_number, hand))
    if dollar_copies_chaching and CHA_CHING in hand:
        highest = CHA_CHING_PENALTY
    special = {DOLLAR: highest, CHA_CHING: CHA_CHING_PENALTY}
    return [special.get(card, _number(card)) for card in hand]
