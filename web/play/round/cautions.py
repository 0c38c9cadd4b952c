"""What is said before a round is recorded: every guess that, if wrong, would change the score."""

from collections import defaultdict
from collections.abc import Iterator

from scorer.reasons import Reason, reason
from web.play.round.draft import Hand
from web.play.round.open_round import OpenRound
from web.play.round.verdict import Verdict


def unsure_cards(current: OpenRound, verdict: Verdict) -> int:
    return sum(not verdict.settled[card.id].sure for card in current.draft.held_cards())


def cautions(current: OpenRound, verdict: Verdict) -> Iterator[Reason]:
    if unsure := unsure_cards(current, verdict):
        yield reason("unsure_cards", count=unsure)
    if current.draft.table and current.draft.table.doubt:
        yield reason("seats")
    if verdict.impossible:
        yield reason("impossible_facts", count=len(verdict.impossible))
    if verdict.rivals:
        code = "closer_doubted" if current.draft.closer else "closer_guessed"
        yield reason(code, closer=verdict.closer, names=verdict.rivals)
    below_zero = [name for name, hand in current.draft.hands.items() if (hand.points or 0) < 0]
    if (
        below_zero
        and (verdict.closer or len(below_zero) > 1)
        and not verdict.rivals
        and below_zero != [verdict.closer]
    ):
        yield reason("below_zero", names=[name for name in below_zero if name != verdict.closer])
    for names in _equal_hands(current, verdict):
        yield reason("equal_hands", names=names)
    if names := _as_last_round(current, verdict):
        yield reason("as_last_round", names=names)
    yield from verdict.changes


def _sorted_cards(hand: Hand, verdict: Verdict) -> list[str]:
    return sorted(verdict.settled[card.id].card for card in hand.cards)


def _equal_hands(current: OpenRound, verdict: Verdict) -> list[list[str]]:
    holders = defaultdict(list)
    for name, hand in current.draft.hands.items():
        if len(hand.cards) == current.hand_size and hand.photos:
            holders[tuple(_sorted_cards(hand, verdict))].append(name)
    return [names for names in holders.values() if len(names) > 1]


def _as_last_round(current: OpenRound, verdict: Verdict) -> list[str]:
    """An old photo, or a table that was photographed again before it was cleared."""
    game, last = current.game, current.previous
    # Where the deal went on, as after a wrong close, the hands are rightly much the same.
    if not (game and last) or game.setup.sample or not game.card_game.outcomes[last.ruling.outcome].ends_deal:
        return []
    shown = (player["cards"] for player in last.written["players"] if player.get("cards"))
    before = [sorted(game.card_game.parse_cards(cards)) for cards in shown]
    hands = current.draft.hands.items()
    return [name for name, hand in hands if hand.cards and _sorted_cards(hand, verdict) in before]
