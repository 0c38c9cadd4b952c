"""What is said before a round is recorded: every guess that, if wrong, would change the score."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from scorer.reasons import Reason, reason
from scorer.ruling import Ruling
from web.play.round.draft import Hand
from web.play.round.facts import Ending, Fact, Pinned
from web.play.round.open_round import OpenRound
from web.play.round.verdict import Verdict, judge_as_read, open_plays

Step = Literal["seats", "cards", "closer", "layoffs"]
#: The questions of each step, in the order in which they are put. Each answer may do away with later ones.
_STEPS: dict[Step, tuple[str, ...]] = {
    "seats": ("seats",),
    "cards": ("unsure_cards",),
    "closer": ("closer_missing", "closer_guessed"),
    "layoffs": ("who_laid_off", "alternatives", "loose_card_fits"),
}


class Question(NamedTuple):
    """What the table is told now."""

    step: Step | None
    problem: Reason | None
    cautions: list[Reason]
    #: Something is kept back until this step is answered, so the round cannot be recorded yet.
    more_to_come: bool


def next_question(current: OpenRound, verdict: Verdict) -> Question:
    everything = [*cautions(current, verdict), *filter(None, [verdict.problem])]
    step = next((s for s, codes in _STEPS.items() if any(r.public_code in codes for r in everything)), None)
    told = [each for each in everything if step and each.public_code in _STEPS[step]]
    if step != "seats" and not verdict.premature:
        # What belongs to no step is only a remark, and has no answer to wait for.
        told += [each for each in everything if not any(each.public_code in c for c in _STEPS.values())]
    problem = verdict.problem if verdict.problem in told else None
    more_to_come = verdict.premature or len(told) < len(everything)
    return Question(step, problem, [each for each in told if each is not problem], more_to_come)


def doubt_codes(current: OpenRound, verdict: Verdict) -> list[str]:
    """Everything that is in doubt after a photo, all at once, as a program is told it."""
    draft, codes = current.draft, [caution.public_code for caution in cautions(current, verdict)]
    if draft.table is None or draft.table.photo != list(draft.photos)[-1]:
        codes.append("seats")  # One hand alone went to whoever was next.
    if draft.table and draft.table.contested:
        codes.append("between_hands")
    if verdict.problem:
        codes.append(verdict.problem.public_code)
    return list(dict.fromkeys(codes))


def cautions(current: OpenRound, verdict: Verdict) -> Iterator[Reason]:
    if verdict.doubts.cards:
        yield reason("unsure_cards", count=len(verdict.doubts.cards))
    table = current.draft.table
    if table and table.doubt == "contested":
        seen = current.draft.photos[table.photo].reading.cards
        yield reason("seats.contested", cards=[seen[index].card for index in table.contested])
    elif current.draft.seats_in_doubt:
        yield reason("seats")
    if verdict.impossible:
        yield reason("impossible_facts", count=len(verdict.impossible))
    if verdict.rivals:
        code = "closer_doubted" if current.draft.closer else "closer_guessed"
        yield reason(
            f"{code}.target" if current.card_game.dice else code, closer=verdict.closer, names=verdict.rivals
        )
    yield from _declared_otherwise(current, verdict)
    yield from _outdated_pins(current, verdict)
    yield from _odd_points(current, verdict)
    yield from _about_loose_cards(current, verdict)
    if names := _could_score_otherwise(current, verdict):
        yield reason("alternatives", names=names)
    for names in _equal_hands(current, verdict):
        yield reason("equal_hands", names=names)
    if names := _as_last_round(current, verdict):
        yield reason("as_last_round", names=names)


def _declared_otherwise(current: OpenRound, verdict: Verdict) -> Iterator[Reason]:
    """An outcome was entered on a person's word, and the closer's cards on the screen do not bear it out."""
    draft = current.draft
    if not (draft.declared and draft.closer and draft.hand(draft.closer).cards):
        return
    (declaration,) = (fact for fact in draft.ending if fact.outcome)
    facts = [replace(fact, outcome=None) if fact is declaration else fact for fact in draft.decided(Ending)]
    by_word, by_cards = (each.ruling or each.so_far for each in (verdict, _with_facts(current, facts)))
    if by_word and not (by_cards and _close_of(by_cards) == _close_of(by_word)):
        yield reason("declared_otherwise", name=draft.closer, fact=declaration.id)


def _close_of(ruling: Ruling) -> object:
    return ruling.outcome, ruling.feat, ruling.points.get(ruling.closer or "")


def _outdated_pins(current: OpenRound, verdict: Verdict) -> Iterator[Reason]:
    """All of a player's melds were set, and a card that was mended since would have made a better play."""
    draft, points = current.draft, verdict.ruling.points if verdict.ruling else {}
    for fact in draft.decided(Pinned):
        name, whole = fact.pin.player, current.card_game.pin_kinds[fact.pin.kind].whole
        if (
            whole
            and name in points
            and Counter(_sorted_cards(draft.hand(name), verdict)) - Counter(fact.hand)
        ):
            free = _with_facts(current, [other for other in draft.facts if other is not fact]).ruling
            if free and (best := free.points.get(name, points[name])) < points[name]:
                pins = current.card_game.write_pins([fact.pin])
                yield reason("pin_outdated", name=name, points=best, fact=fact.id, pins=pins)


def _with_facts(current: OpenRound, facts: Sequence[Fact]) -> Verdict:
    return judge_as_read(replace(current, draft=replace(current.draft, facts=list(facts))))


def _odd_points(current: OpenRound, verdict: Verdict) -> Iterator[Reason]:
    """Points that no hand can score. They are still the table's to record."""
    written, game = verdict.written, current.card_game
    typed = written.get("points") or {p["name"]: p["points"] for p in written["players"] if "points" in p}
    if below_zero := [n for n, points in typed.items() if points < 0 and n != verdict.closer]:
        if not verdict.rivals:
            yield reason("below_zero", names=below_zero)
        return
    # A penalty for ending the round wrongly is typed with nothing for anyone else.
    penalty = not any(points for name, points in typed.items() if name != verdict.closer)
    for name, points in typed.items():
        closer = name == verdict.closer
        if not game.could_score(current.rules, points, closer=closer):
            if not closer:
                yield reason("odd_points", name=name, points=points)
            elif points < 0 or not (penalty and len(typed) == len(current.players)):
                yield reason("odd_points.closer", name=name, points=points)


def _about_loose_cards(current: OpenRound, verdict: Verdict) -> Iterator[Reason]:
    rows = current.game.tally.rows if current.game else []
    # A table that has counted so before is not asked again.
    if not any(score.given == "loose" for row in rows for score in row.ruling.players):
        assumed = [name for name in current.loose_hands() if current.draft.hand(name).loose is None]
        if assumed:
            yield reason("taken_as_loose", names=assumed)
    notes = verdict.ruling.reasons if verdict.ruling else ()
    yield from (note for note in notes if note.code in ("loose_card_fits", "loose_cards_meld"))


def _could_score_otherwise(current: OpenRound, verdict: Verdict) -> list[str]:
    """Whose points depend on a play that the table has not settled."""
    plays = open_plays(current, verdict)
    return [score.name for score in verdict.scores if any(p.get(score.name) != score.points for p in plays)]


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
