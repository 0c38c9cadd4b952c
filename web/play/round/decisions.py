"""What the table decides about a round. Each becomes a fact in its draft, or is refused."""

import json
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from scorer.errors import Conflict, IllegalPlay, InvalidInput
from scorer.input.fields import Fields, one_of
from scorer.reasons import Json
from scorer.referee import score_round
from web.play.round.draft import Draft
from web.play.round.facts import ENDINGS, PINS, pinned
from web.play.round.open_round import OpenRound
from web.play.round.verdict import judge_as_read

_LONGEST_PINS = 1000


def take_back(current: OpenRound, fact_id: int) -> None:
    """A second tap, or one from another screen, finds it gone and does nothing."""
    current.draft.forget(lambda fact: fact.id == fact_id)


def set_closer(current: OpenRound, player: str | None) -> None:
    """With no player, the cards propose the closer again."""
    draft = current.draft
    if player is None:
        draft.forget(lambda fact: fact.kind in ENDINGS)
    else:
        draft.forget(lambda fact: fact.kind == "closer")
        draft.decide("closer", current.player(player))


def declare(current: OpenRound, player: str | None, outcome: str) -> None:
    """An outcome such as a chinchón or a misplay, on a person's word. Their cards are kept, but not used."""
    outcome = one_of(outcome, "declared", current.card_game.declarable)
    current.draft.forget(lambda fact: fact.kind == "declared")
    named = player and current.card_game.outcomes[outcome].has_closer
    current.draft.decide("declared", current.player(player) if player and named else None, outcome)


def pin(current: OpenRound, player: str, pins: object) -> None:
    """The `melds` or `wilds` given replace the player's, and `struck` cards add to theirs.

    None takes back the melds and wilds, which leaves the best play.
    """
    current.player(player)
    if pins is None:
        current.draft.forget(lambda fact: fact.player == player and fact.kind in ("melds", "wilds"))
        return
    if not isinstance(pins, dict) or len(json.dumps(pins)) > _LONGEST_PINS:
        raise InvalidInput("bad_pins")
    said = Fields(pins, "pins", PINS)
    with _if_possible(current):
        _pin(current.draft, player, {kind: said[kind] for kind in ("melds", "wilds") if kind in said})
        struck = Counter(current.parse_cards(said.get("struck", []), player))
        struck -= Counter(
            str(f.value) for f in current.draft.facts if (f.kind, f.player) == ("struck", player)
        )
        for card in struck.elements():
            current.draft.decide("struck", player, card)


def say_who_laid_off(current: OpenRound, typed: str, onto: str, by: str) -> None:
    """Who laid off a card that lies with another player's melds."""
    with _if_possible(current):
        _lay_off(current, current.parse_card(typed, onto), current.player(onto), current.player(by))


def switch_play(current: OpenRound, choice: str) -> None:
    """To one of the ruling's alternatives. What was laid is kept, not the points, which a strike changes."""
    draft, verdict = current.draft, judge_as_read(current)
    alternatives = verdict.ruling.details.get("alternatives", ()) if verdict.ruling else ()
    wanted = next((other for other in alternatives if other["choice"] == choice), None)
    if wanted is None:
        raise Conflict("no_alternative")
    draft.forget(lambda fact: fact.kind == "choice")
    for answer in wanted.get("laid_off", ()):
        if answer not in verdict.written.get("laid_off", ()):
            _lay_off(current, answer["card"], answer["onto"], answer["by"])
    if choosers := {move["player"] for move in wanted.get("moves", ())}:
        for score in score_round(current.completed(verdict.written | {"choice": choice})).players:
            if score.name in choosers:
                _pin(draft, score.name, _as_laid(score.breakdown))
    # Pins do not say which of two melds took a card.
    if (ruling := judge_as_read(current).ruling) and ruling.points != wanted["points"]:
        differing = {name: n for name, n in wanted["points"].items() if ruling.points.get(name) != n}
        draft.decide("choice", None, {"points": differing})


def keep_play(current: OpenRound) -> None:
    """The play that the ruling shows is the one that was made, which settles all its alternatives."""
    draft, ruling = current.draft, judge_as_read(current).ruling
    if ruling is None:
        raise Conflict("no_alternative")
    moves = [move for other in ruling.details.get("alternatives", ()) for move in other.get("moves", ())]
    choosers = {each["player"] for each in (*moves, *ruling.details.get("proposals", ()))}
    for score in (score for score in ruling.players if score.name in choosers):
        _pin(draft, score.name, _as_laid(score.breakdown))
    if (pinned_so := judge_as_read(current).ruling) and pinned_so.choices:
        plays = [pinned_so.points, *(other["points"] for other in pinned_so.details["alternatives"])]
        differing = {name: n for name, n in ruling.points.items() if any(p[name] != n for p in plays)}
        draft.forget(lambda fact: fact.kind == "choice")
        draft.decide("choice", None, {"points": differing})


def _as_laid(breakdown: Json) -> Json:
    wilds = [laid["stands_for"] for laid in breakdown["layoffs"] if laid["stands_for"] != laid["card"]]
    return {"melds": [meld["pin"] for meld in breakdown["melds"]], "wilds": wilds}


def _pin(draft: Draft, player: str, pins: Json) -> None:
    draft.forget(lambda fact: fact.player == player and fact.kind in pins)
    for kind, value in pinned(pins):
        draft.decide(kind, player, value)


def _lay_off(current: OpenRound, card: str, onto: str, by: str) -> None:
    draft, settled = current.draft, current.settled()
    copies = sum(settled[held.id].card == card for held in draft.hand(onto).cards)
    if not copies:
        raise Conflict("no_card")
    # A double tap, or a change of mind, replaces the oldest answer about this card.
    same = [fact for fact in draft.facts if (fact.kind, fact.value, fact.onto) == ("laid_off", card, onto)]
    if len(same) >= copies:
        draft.facts.remove(same[0])
    draft.decide("laid_off", by, card, onto)


@contextmanager
def _if_possible(current: OpenRound) -> Iterator[None]:
    """Refuse what is decided inside, in the referee's words, if it cannot be so."""
    before = current.draft.last_id
    yield
    for fact_id, why in judge_as_read(current).impossible.items():
        if fact_id > before:
            raise IllegalPlay(why.code, **why.facts)
