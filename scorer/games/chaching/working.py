"""A hand's sum as a child would be shown it: the cards from high to low, counted up, and why."""

from dataclasses import dataclass
from typing import NamedTuple

from scorer.games.chaching.cards import CHA_CHING, DOLLAR
from scorer.reasons import Json, Reason, reason
from scorer.ruling import Breakdown


class Step(NamedTuple):
    card: str
    value: int
    #: The sum so far, with this card.
    running: int


@dataclass(frozen=True)
class CountedHand(Breakdown):
    """A hand's cards, and what each counted."""

    cards: tuple[str, ...] = ()
    values: tuple[int, ...] = ()
    #: Explains the cards that are not worth their number. None for a hand that was not added up.
    why: tuple[Reason, ...] | None = None

    @property
    def added_up(self) -> bool:
        return bool(self.cards) and self.why is not None

    @property
    def working(self) -> list[Step]:
        if not self.added_up:
            return []
        steps, running = [], 0
        for value, card in sorted(zip(self.values, self.cards, strict=True), reverse=True):
            running += value
            steps.append(Step(card, value, running))
        return steps

    def to_json(self) -> Json:
        totals = [step.running for step in self.working if step.value]
        counting = [reason("counting_up", steps=totals)] if len(totals) > 1 else []
        return {
            "cards": self.cards,
            "counted": [{"card": card, "value": n} for card, n in zip(self.cards, self.values, strict=True)],
            "working": [step._asdict() for step in self.working],
            "notes": [*counting, *(self.why or ())],
        }


def towards_target(hand: list[str], values: list[int], target: int) -> CountedHand:
    dollars = [value for card, value in zip(hand, values, strict=True) if card == DOLLAR]
    why = [reason("chaching_adds_nothing")] if CHA_CHING in hand else []
    if dollars:
        code = "dollar_makes_target" if sum(values) == target else "dollar_comes_nearest"
        why.insert(0, reason(code, rest=sum(values) - sum(dollars), values=dollars, target=target))
    return CountedHand(tuple(hand), tuple(values), tuple(why))


def as_penalty(hand: list[str], values: list[int]) -> CountedHand:
    why = []
    if DOLLAR in hand:
        worth = values[hand.index(DOLLAR)]
        if str(worth) in hand:
            why.append(reason("dollar_copies_highest", worth=worth))
        else:
            why.append(reason("dollar_copies_chaching" if worth else "dollar_copies_nothing", worth=worth))
    if CHA_CHING in hand:
        why.append(reason("chaching_costs", worth=values[hand.index(CHA_CHING)]))
    return CountedHand(tuple(hand), tuple(values), tuple(why))
