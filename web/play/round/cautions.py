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
    yield from _odd_points(current, verdict)
    yield from _about_loose_cards(current, verdict)
    if names := _could_score_otherwise(current, verdict):
        yield reason("alternatives", names=names)
    for names in _equal_hands(current, verdict):
        yield reason("equal_hands", names=names)
    if names := _as_last_round(current, verdict):
        yield reason("as_last_round", names=names)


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
    if not (ruling := verdict.ruling):
        return []
    standing = (fact for fact in current.draft.facts if fact.id not in verdict.impossible)
    chosen = next((fact.points for fact in standing if fact.points), {}).items()
    others = [other for other in ruling.details.get("alternatives", ()) if chosen <= other["points"].items()]
    changes = (
        change for each in (*others, *ruling.details.get("proposals", ())) for change in each["changes"]
    )
    changed = {change["player"] for change in changes}
    return [name for name in current.players if name in changed]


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
