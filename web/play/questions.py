"""Questions to the referee: about one hand of any round, or about a table with no game open."""

from dataclasses import replace

from scorer.errors import InvalidInput
from scorer.input.fields import Fields
from scorer.reasons import Json
from scorer.ruling import Breakdown, HandCheck
from scorer.tally.setup import Setup
from web.play.errors import Unusable
from web.play.round import lesson
from web.play.round.open_round import OpenRound
from web.play.service import Play


def check_hand(play: Play, draft_id: str, player: str) -> HandCheck:
    """May this player close, or does their hand make the target? The other hands are not needed."""
    current = play.drafts.find(draft_id)
    draft, verdict = current.draft, play.verdict(current)
    held = draft.hand(current.player(player)).cards
    if any(card.id in verdict.doubts.cards for card in held):
        raise Unusable("check_cards_first", name=player)
    question = {
        "cards": [verdict.settled[card.id].card for card in held],
        "packs": current.packs,
        "targets": draft.targets,
        "total": current.total(player),
    }
    answer = current.card_game.check_hand(Fields(question, "question"), current.rules)
    if player in learners(play, current) and not lesson.has_tried(current, verdict, player):
        return replace(answer, reasons=answer.reasons[:1], hand=Breakdown())  # The working tells the total.
    return answer


def learners(play: Play, current: OpenRound) -> list[str]:
    """Who adds up their own hand first. An old round is no lesson."""
    return play.notes.learners(current.game_id) if current.game_id and not current.editing else []


def start(play: Play, written: Json) -> OpenRound:
    """`written` is the game, rules and players, as for a new game."""
    return play.drafts.start_question(_setup(play, written))


def change_setup(play: Play, draft_id: str, changed: Json) -> None:
    """Other rules or players. The hands stay in their seats, whatever those are called now."""
    with play.drafts.changing(draft_id) as current:
        if current.game:
            raise InvalidInput("not_referee")
        setup = _setup(play, {**current.heading, "packs": None, "players": current.players} | changed)
        draft = current.draft
        moved = draft.rekeyed(dict(zip(current.players, setup.players, strict=False)))
        draft.hands, draft.facts, draft.table = moved.hands, moved.facts, moved.table
        draft.basis = setup.to_json()


def _setup(play: Play, written: Json) -> Setup:
    rules = play.ledger.saved_rules.resolve(written.get("rules"))
    return Setup.read(Fields(written | {"rules": rules}, "game"))
