"""What the closer may lay down, and what is missing when there is nothing."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from scorer.games.chinchon.melds import HAND_SIZE, HeldCards, Melds
from scorer.games.chinchon.rules import HouseRules
from scorer.reasons import Reason, reason

CloseOutcome = Literal["closed", "all_melded", "chinchon", "wild_chinchon", "invalid_close", "stock_out"]


class Close(NamedTuple):
    """What one way of laying down is worth to the closer."""

    outcome: CloseOutcome
    points: int
    #: The option that set the points, where they are not just the loose cards.
    option: str | None = None

    @property
    def scores(self) -> bool:
        """Whether the hands are counted. They are not once the game is won, or if play goes on."""
        return self.outcome not in ("chinchon", "invalid_close")

    @property
    def headline(self) -> str:
        """The code of the sentence that announces it."""
        return "scored_chinchon" if self.option == "chinchon_score" else self.outcome

    @property
    def merit(self) -> tuple[bool, bool, int, bool]:
        """A sort key, the best close first."""
        outcome = self.outcome
        run_of_seven = self.headline in ("scored_chinchon", "wild_chinchon")
        return outcome == "invalid_close", outcome != "chinchon", self.points, not run_of_seven


NO_CLOSE = Close("invalid_close", 0)
#: Nobody closed. The first seat melds like any other.
STOCK_OUT = Close("stock_out", 0)


def loose_points(hand: HeldCards, rules: HouseRules) -> int:
    return sum(rules.value(held.card) for held in hand)


def close_of(melds: Melds, loose: HeldCards, rules: HouseRules, total: int) -> Close:
    """What one way of laying down is worth to a closer who has `total` so far."""
    if not loose and len(melds[0].cards) == HAND_SIZE:
        wilds = melds[0].wilds
        option = "wild_chinchon_one" if wilds == 1 else "wild_chinchon_more"
        if not wilds:
            return natural_run(rules)
        if getattr(rules, option) is not None:
            return Close("wild_chinchon", getattr(rules, option), option)
    return close_with_loose(loose, rules, total)


def natural_run(rules: HouseRules) -> Close:
    """What a run of seven with no wild is worth."""
    if rules.chinchon_wins:
        return Close("chinchon", 0, "chinchon_wins")
    if rules.chinchon_score is not None:
        return Close("all_melded", rules.chinchon_score, "chinchon_score")
    return Close("all_melded", rules.all_melded_score, "all_melded_score")


def faults(loose: HeldCards, rules: HouseRules, total: int) -> list[Reason]:
    """Why a closer may not keep these cards loose; empty if they may."""
    cards, points, most = [str(held.card) for held in loose], loose_points(loose, rules), rules.close_limit
    if rules.close_with == "one_card" and len(loose) > 1:
        return [reason("too_many_loose", cards=cards, most=most, option="close_with")]
    if points > most:
        return [reason("loose_too_high", cards=cards, points=points, most=most, option="close_limit")]
    if rules.no_closing_over_limit and total + points >= rules.over_at:
        facts = {"total": total + points, "limit": rules.over_at, "option": "no_closing_over_limit"}
        return [reason("close_goes_over", cards=cards, **facts)]
    return []


def best_closes(
    ways: Sequence[tuple[Melds, HeldCards]], rules: HouseRules, total: int
) -> tuple[Close, list[int]]:
    """The legal close that scores least and the index of each way to make it, or else of the nearest miss."""
    closes = [close_of(melds, loose, rules, total) for melds, loose in ways]
    best = min(closes, key=lambda close: close.merit)
    if best.outcome == "invalid_close":
        misses = [
            (len(rest) if rules.close_with == "one_card" else 0, loose_points(rest, rules))
            for _, rest in ways
        ]
        return best, [misses.index(min(misses))]
    return best, [index for index, close in enumerate(closes) if close == best]


def close_with_loose(loose: HeldCards, rules: HouseRules, total: int) -> Close:
    """The close of someone who keeps these cards, and whose melds are taken to be no run of seven."""
    if loose:
        return Close("invalid_close" if faults(loose, rules, total) else "closed", loose_points(loose, rules))
    return Close("all_melded", rules.all_melded_score, "all_melded_score")
