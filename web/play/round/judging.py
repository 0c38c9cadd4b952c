"""The verdict on a round, with the doubts about its cards that could change it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from web.play.round import doubts
from web.play.round.doubts import Doubts, Rereading, RunnerUp
from web.play.round.open_round import OpenRound
from web.play.round.verdict import Verdict, close_failed, is_settled, judge_as_read


def judge(current: OpenRound) -> Verdict:
    verdict = judge_as_read(current)
    if any(card.photo and not card.named for card in current.draft.held_cards()):
        verdict.doubts = _doubts(current, verdict)
    if verdict.closer and close_failed(current, verdict):
        verdict.premature = not is_settled(current, verdict, verdict.closer)
    return verdict


def _doubts(current: OpenRound, verdict: Verdict) -> Doubts:
    def changes_result(names: Rereading) -> bool:
        return _gist(judge_as_read(current, doubts.reread(verdict.settled, names))) != _gist(verdict)

    draft = current.draft
    counted = [card.id for name in _counted_hands(current, verdict) for card in draft.hand(name).cards]
    in_melds = set(_lying_in_melds(current, verdict))
    found = doubts.cards_that_matter(current, verdict.settled, counted, in_melds, changes_result)
    for name in _suspect_hands(current, verdict):
        found |= {card.id for card in draft.hand(name).cards if not verdict.settled[card.id].sure}
    if runner_up := _runner_up(current, verdict, found):
        found.add(runner_up.id)
    return Doubts([card.id for card in draft.held_cards() if card.id in found], runner_up)


def _gist(verdict: Verdict) -> object:
    """All of a verdict that the table cares about."""
    outcome = verdict.ruling and verdict.ruling.outcome
    return outcome, verdict.closer, verdict.problem, {score.name: score.points for score in verdict.scores}


def _counted_hands(current: OpenRound, verdict: Verdict) -> list[str]:
    """Whose cards the result depends on. After a chinchón or a misplay, it is only the closer's."""
    names, ruling = current.players, verdict.ruling
    if ruling and (ruling.winner or current.card_game.outcomes[ruling.outcome].failed):
        names = [name for name in names if name == verdict.closer]
    return [name for name in names if not (current.draft.declared and name == verdict.closer)]


def _lying_in_melds(current: OpenRound, verdict: Verdict) -> Iterator[int]:
    """The ids of the cards that touch the others of their meld. A wild fits anywhere, so it is not one."""
    draft = current.draft
    for meld in verdict.melds:
        natural = {placed.card for placed in meld.cards if placed.card == placed.stands_for}
        cards = [c for c in draft.hand(meld.owner).cards if c.photo and verdict.settled[c.id].card in natural]
        touching = Counter(map(draft.cluster, cards))
        yield from (card.id for card in cards if touching[draft.cluster(card)] > 1)


def _suspect_hands(current: OpenRound, verdict: Verdict) -> Iterator[str]:
    """Where something is amiss, any unsure card of the hand may be the cause, however faint the doubt."""
    points = {score.name: score.points for score in verdict.scores}
    stuck = not (verdict.ruling or verdict.stopped_by("who_laid_off"))
    for name, hand in current.draft.hands.items():
        unscored = stuck and (name not in points or not current.waiting_for())
        added_otherwise = hand.answer not in (None, points.get(name))
        if unscored or added_otherwise or (name == verdict.closer and close_failed(current, verdict)):
            yield name


def _runner_up(current: OpenRound, verdict: Verdict, doubtful: set[int]) -> RunnerUp | None:
    nobody_closes = verdict.problem and verdict.problem.public_code == "closer_missing"
    one_over = len(list(current.draft.held_cards())) % current.hand_size == 1
    if one_over and not verdict.ruling:
        return doubts.phantom(current, doubtful, partial(_closer_without, current))
    if nobody_closes or close_failed(current, verdict):
        return doubts.runner_up(current, verdict.settled, partial(_closer_with, current, verdict))
    return None


def _closer_with(current: OpenRound, verdict: Verdict, names: Rereading) -> str | None:
    other = judge_as_read(current, doubts.reread(verdict.settled, names))
    closes = other.ruling or other.stopped_by("hand_missing", "who_laid_off")
    return other.closer if closes and not close_failed(current, other) else None


def _closer_without(current: OpenRound, card_id: int) -> str | None:
    hands = {
        name: replace(hand, cards=[card for card in hand.cards if card.id != card_id])
        for name, hand in current.draft.hands.items()
    }
    without = replace(current, draft=replace(current.draft, hands=hands))
    other = judge_as_read(without, without.settled())
    return other.closer if other.ruling and not close_failed(without, other) else None
