"""What the referee makes of a round as it stands. Nothing is stored."""

import logging
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from scorer.errors import ScorerError, WrongClose
from scorer.input.rounds import WrittenRound
from scorer.melds import FinalMeld
from scorer.reasons import Reason, reason
from scorer.referee import score_round
from scorer.ruling import Ruling, Score
from vision.layout.settle import Settled
from web.play.round import doubts
from web.play.round.closer import closers_by_cards, likely_closers, why_no_closer
from web.play.round.doubts import Doubts, Rereading
from web.play.round.facts import Choice, Ending, Fact, LayOff
from web.play.round.open_round import OpenRound
from web.play.round.provisional import provisional_ruling, provisional_scores
from web.play.round.written import write_round

_log = logging.getLogger(__name__)


class Result(NamedTuple):
    name: str
    points: int
    #: Before any re-entry.
    total: int | None
    over: bool


@dataclass
class Verdict:
    """Threads share it: only `judge` changes it."""

    settled: dict[int, Settled]
    #: The round as it would be recorded.
    written: WrittenRound
    #: The others who could have closed. Not looked for when a person's choice of closer holds.
    rivals: list[str] = field(default_factory=list)
    ruling: Ruling | None = None
    #: Why there is no ruling.
    problem: Reason | None = None
    #: What recording it would do to each total. Empty where it cannot be recorded.
    results: list[Result] = field(default_factory=list)
    #: For an edit, all that it would change.
    changes: list[Reason] = field(default_factory=list)
    #: The facts that were left out because they cannot be so, by id, each with why.
    impossible: dict[int, Reason] = field(default_factory=dict)
    #: With no ruling, one on the hands that are in, and what each of them would score.
    so_far: Ruling | None = None
    provisional: dict[str, Score] = field(default_factory=dict)
    doubts: Doubts = field(default_factory=Doubts)
    #: The ruling is against the closer, but rests on cards or seats that are in doubt, so it is not told yet.
    premature: bool = False

    @property
    def scores(self) -> Sequence[Score]:
        return self.ruling.players if self.ruling else list(self.provisional.values())

    @property
    def melds(self) -> Sequence[FinalMeld]:
        """Those on the table so far."""
        ruling = self.ruling or self.so_far
        return ruling.table if ruling else ()

    @property
    def closer(self) -> str | None:
        """As a person chose, or else as the cards propose."""
        return self.written.get("closer")

    @property
    def can_record(self) -> bool:
        return bool(self.results)

    @property
    def play_goes_on(self) -> bool:
        """After a wrong close that scores nothing."""
        return self.ruling is not None and not self.ruling.points and not self.premature

    @property
    def obstacle(self) -> Reason | None:
        """Why it cannot be recorded."""
        return self.ruling.reasons[0] if self.ruling and not self.can_record else self.problem

    def stopped_by(self, *codes: str) -> bool:
        return self.problem is not None and self.problem.code in codes


def judge(current: OpenRound) -> Verdict:
    """The verdict on the cards as they were read, and the doubts that could change it."""
    draft, verdict = current.draft, judge_as_read(current)
    if any(card.photo and not card.named for card in draft.held_cards()):
        verdict.doubts = _doubts(current, verdict)
    if verdict.closer and _failed(current, verdict) and not draft.declared:
        verdict.premature = not is_settled(current, verdict, verdict.closer)
    return verdict


def judge_as_read(current: OpenRound, settled: dict[int, Settled] | None = None) -> Verdict:
    settled, facts = settled or current.settled(), current.draft.facts
    impossible = {fact.id: why for fact in facts if (why := _why_void(current, fact))}
    standing = [fact for fact in facts if fact.id not in impossible and not isinstance(fact, Ending)]
    verdict = _judged(current, settled, standing)
    if standing and not _fits(verdict):
        kept: list[Fact] = []
        verdict = _judged(current, settled, kept)
        # Where the cards are at fault, as half way through mending a hand, no fact is blamed.
        for fact in sorted(standing, key=_precedence) if _fits(verdict) else ():
            tried = _judged(current, settled, [*kept, fact])
            if tried.problem and not _fits(tried):
                impossible[fact.id] = tried.problem
            else:
                verdict, kept = tried, [*kept, fact]
    verdict.impossible = impossible
    if not (verdict.ruling or verdict.stopped_by("internal.ruling")):
        verdict.so_far = provisional_ruling(current, verdict.written)
        verdict.provisional = provisional_scores(current, verdict.written, verdict.so_far)
    return verdict


def is_settled(current: OpenRound, verdict: Verdict, name: str) -> bool:
    """Whether a player may be judged by their cards: neither those nor the seats are in doubt."""
    draft = current.draft
    return not (
        draft.seats_in_doubt or any(card.id in verdict.doubts.cards for card in draft.hand(name).cards)
    )


def open_plays(current: OpenRound, verdict: Verdict) -> list[dict[str, int]]:
    """The points of each other play that the table has not ruled out."""
    if not (ruling := verdict.ruling):
        return []
    plays = [other.points for other in ruling.alternatives]
    plays += [ruling.points | {each.player: each.new for each in lying.changes} for lying in ruling.proposals]
    chosen = [fact for fact in current.draft.decided(Choice) if fact.id not in verdict.impossible]
    return [points for points in plays if all(fact.allows(points) for fact in chosen)]


def _failed(current: OpenRound, verdict: Verdict) -> bool:
    return verdict.ruling is not None and current.card_game.outcomes[verdict.ruling.outcome].failed


def _doubts(current: OpenRound, verdict: Verdict) -> Doubts:
    def judged_with(names: Rereading) -> Verdict:
        return judge_as_read(current, doubts.reread(verdict.settled, names))

    def changes_result(names: Rereading) -> bool:
        return _gist(judged_with(names)) != _gist(verdict)

    def closer_with(names: Rereading) -> str | None:
        other = judged_with(names)
        closes = other.ruling or other.stopped_by("hand_missing", "who_laid_off")
        return other.closer if closes and not _failed(current, other) else None

    def closer_without(card_id: int) -> str | None:
        hands = {
            name: replace(hand, cards=[card for card in hand.cards if card.id != card_id])
            for name, hand in draft.hands.items()
        }
        other = judge_as_read(replace(current, draft=replace(draft, hands=hands)))
        return other.closer if other.ruling and not _failed(current, other) else None

    draft = current.draft
    counted = [card.id for name in _counted_hands(current, verdict) for card in draft.hand(name).cards]
    in_melds = set(_lying_in_melds(current, verdict))
    found = doubts.cards_that_matter(current, verdict.settled, counted, in_melds, changes_result)
    for name in _suspect_hands(current, verdict):
        found |= {card.id for card in draft.hand(name).cards if not verdict.settled[card.id].sure}
    runner_up = None
    nobody_closes = verdict.problem and verdict.problem.public_code == "closer_missing"
    if not draft.declared and (nobody_closes or _failed(current, verdict)):
        runner_up = doubts.runner_up(current, verdict.settled, closer_with)
    elif not verdict.ruling and sum(1 for _ in draft.held_cards()) % current.hand_size == 1:
        runner_up = doubts.phantom(current, found, closer_without)
    if runner_up:
        found.add(runner_up.id)
    return Doubts([card.id for card in draft.held_cards() if card.id in found], runner_up)


def _gist(verdict: Verdict) -> object:
    """All of a verdict that the table cares about."""
    outcome = verdict.ruling and verdict.ruling.outcome
    return outcome, verdict.closer, verdict.problem, {score.name: score.points for score in verdict.scores}


def _counted_hands(current: OpenRound, verdict: Verdict) -> list[str]:
    """Whose cards the result depends on. After a chinchón or a misplay, it is only the closer's."""
    names = current.players
    if _failed(current, verdict) or (verdict.ruling and verdict.ruling.winner):
        names = [name for name in names if name == verdict.closer]
    return [name for name in names if not (current.draft.declared and name == verdict.closer)]


def _suspect_hands(current: OpenRound, verdict: Verdict) -> Iterator[str]:
    """Where something is amiss, any unsure card of the hand may be the cause, however faint the doubt."""
    points = {score.name: score.points for score in verdict.scores}
    stuck = not (verdict.ruling or verdict.stopped_by("who_laid_off"))
    failed = _failed(current, verdict) and not current.draft.declared
    for name, hand in current.draft.hands.items():
        unscored = stuck and (name not in points or not current.waiting_for())
        added_otherwise = hand.answer not in (None, points.get(name))
        if unscored or added_otherwise or (failed and name == verdict.closer):
            yield name


def _lying_in_melds(current: OpenRound, verdict: Verdict) -> Iterator[int]:
    """The ids of the cards that touch the others of their meld. A wild fits anywhere, so it is not one."""
    draft = current.draft
    for meld in verdict.melds:
        natural = {placed.card for placed in meld.cards if placed.card == placed.stands_for}
        cards = [c for c in draft.hand(meld.owner).cards if c.photo and verdict.settled[c.id].card in natural]
        touching = Counter(map(draft.cluster, cards))
        yield from (card.id for card in cards if touching[draft.cluster(card)] > 1)


def _why_void(current: OpenRound, fact: Fact) -> Reason | None:
    """What rules a fact out before any card is looked at."""
    draft = current.draft
    if gone := [name for name in fact.names if name not in current.players]:
        return reason("unknown_player.round", name=gone[0])
    if isinstance(fact, Ending):
        return None if fact in draft.ending else reason("ended_otherwise")
    typed = [name for name in fact.names if draft.hand(name).points is not None]
    melding = [fact.onto] if isinstance(fact, LayOff) else fact.names
    loose = [name for name in melding if name in current.loose_hands()]
    if isinstance(fact, Choice) or not (typed or loose):
        return None
    return reason("gave_points", name=typed[0]) if typed else reason("gave_loose", name=loose[0])


def _precedence(fact: Fact) -> tuple[bool, bool]:
    """Whose a card is comes before how it was played, and a choice among plays comes last."""
    return not isinstance(fact, LayOff), isinstance(fact, Choice)


def _fits(verdict: Verdict) -> bool:
    return verdict.problem is None or verdict.stopped_by("who_laid_off")


def _judged(current: OpenRound, settled: dict[int, Settled], facts: Sequence[Fact]) -> Verdict:
    verdict = _ruled(current, Verdict(settled, write_round(current, settled, facts)))
    chosen = next((fact for fact in facts if isinstance(fact, Choice)), None)
    if verdict.ruling is None or chosen is None or chosen.allows(verdict.ruling.points):
        return verdict
    for other in verdict.ruling.alternatives:
        if chosen.allows(other.points):
            written = write_round(current, settled, facts) | {"choice": other.choice}
            return _ruled(current, Verdict(settled, written))
    return Verdict(settled, verdict.written, problem=reason("no_alternative.now"))


def _ruled(current: OpenRound, verdict: Verdict) -> Verdict:
    try:
        _rule(current, verdict)
    except ScorerError as error:
        verdict.problem = reason("target_missing") if error.code == "no_target" else error.reason
    except Exception:
        # The draft is stored already. Without a verdict, nobody could open the game to mend it.
        _log.exception("No ruling on %s", verdict.written)
        verdict.problem = reason("internal.ruling")
    return verdict


def _rule(current: OpenRound, verdict: Verdict) -> None:
    written = verdict.written
    if not written.keys() & {"closer", "declared"}:
        if candidates := likely_closers(current, written):
            written["closer"], *verdict.rivals = candidates
        elif "points" not in written:
            verdict.problem = why_no_closer(current)
            return
    if "declared" not in written and (points := current.only_score_of_closer) is not None:
        for player in written.get("players", ()):
            if player == {"name": written.get("closer")}:
                player["points"] = points
    try:
        verdict.ruling = _preview(current, verdict)
    except WrongClose as error:
        verdict.ruling = error.ruling
    if _failed(current, verdict) and not current.draft.declared:
        # It may be the seats or the choice of closer that is wrong, and not the player.
        verdict.rivals = closers_by_cards(current, written)


def _preview(current: OpenRound, verdict: Verdict) -> Ruling:
    if not (current.game and current.number):
        return score_round(current.completed(verdict.written))
    event = current.recording(verdict.written).event(current.game)
    row, limit = current.game.then(event).row(current.number), current.game.tally.rules.ending.over_at
    for name, points in row.points.items():
        total = row.totals.get(name) if current.editing else current.total(name) + points
        verdict.results.append(Result(name, points, total, over=total is not None and total >= limit))
    verdict.changes = event.changes
    return row.ruling
