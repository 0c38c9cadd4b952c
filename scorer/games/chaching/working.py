"""A hand's sum as a child would be shown it: the cards from high to low, counted up, and why."""

from itertools import accumulate

from scorer.games.chaching.cards import CHA_CHING, DOLLAR
from scorer.reasons import Json, Reason, reason


def breakdown(hand: list[str], values: list[int], why: list[Reason] | None = None) -> Json:
    """`why` explains the cards that are not worth their number. A hand without it was not added up."""
    counted = [{"card": card, "value": value} for card, value in zip(hand, values, strict=True)]
    pairs = sorted(zip(values, hand, strict=True), reverse=True) if why is not None else []
    running = list(accumulate(value for value, _ in pairs))
    working = [
        {"card": card, "value": value, "running": total}
        for (value, card), total in zip(pairs, running, strict=True)
    ]
    steps = [total for (value, _), total in zip(pairs, running, strict=True) if value]
    notes = [reason("counting_up", steps=steps)] if len(steps) > 1 else []
    return {"cards": hand, "counted": counted, "working": working, "notes": notes + (why or [])}


def towards_target(hand: list[str], values: list[int], target: int) -> Json:
    dollars = [value for card, value in zip(hand, values, strict=True) if card == DOLLAR]
    why = [reason("chaching_adds_nothing")] if CHA_CHING in hand else []
    if dollars:
        code = "dollar_makes_target" if sum(values) == target else "dollar_comes_nearest"
        why.insert(0, reason(code, rest=sum(values) - sum(dollars), values=dollars, target=target))
    return breakdown(hand, values, why)


def as_penalty(hand: list[str], values: list[int]) -> Json:
    why = []
    if DOLLAR in hand:
        worth = values[hand.index(DOLLAR)]
        if str(worth) in hand:
            why.append(reason("dollar_copies_highest", worth=worth))
        else:
            why.append(reason("dollar_copies_chaching" if worth else "dollar_copies_nothing", worth=worth))
    if CHA_CHING in hand:
        why.append(reason("chaching_costs", worth=values[hand.index(CHA_CHING)]))
    return breakdown(hand, values, why)
