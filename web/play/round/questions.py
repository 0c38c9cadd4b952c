"""Questions to the referee: about one hand of any round, or about a table with no game open."""

from scorer.errors import InvalidInput
from scorer.input.fields import Fields
from scorer.ruling import HandCheck
from scorer.tally.setup import Setup
from web.play.round.open_round import OpenRound


def check_hand(current: OpenRound, player: str) -> HandCheck:
    """May this player close, or does their hand make the target? The other hands are not needed."""
    draft, settled = current.draft, current.settled()
    cards = [settled[card.id].card for card in draft.hand(current.player(player)).cards]
    question = {
        "cards": cards,
        "packs": current.packs,
        "targets": draft.targets,
        "total": current.total(player),
    }
    return current.card_game.check_hand(Fields(question, "question"), current.rules)


def change_setup(current: OpenRound, setup: Setup) -> None:
    """Other rules or players. The hands stay in their seats, whatever those are called now."""
    if current.game:
        raise InvalidInput("not_referee")
    draft = current.draft
    moved = draft.rekeyed(dict(zip(current.players, setup.players, strict=False)))
    draft.basis, draft.hands, draft.facts, draft.table = setup.to_json(), moved.hands, moved.facts, moved.table
