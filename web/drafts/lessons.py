"""A card that a person corrected teaches the deck in use, so that the mistake is not made twice."""

from __future__ import annotations

import logging
from collections import defaultdict

from flask_babel import gettext as _
from flask_babel import ngettext

from web import game_notes
from web.drafts.model import Draft
from web.drafts.table import Table
from web.pictures import stored_photo
from web.services import services

_log = logging.getLogger(__name__)


def teach_corrections(draft: Draft, table: Table) -> list[str]:
    """Called once the round is recorded, when the corrections are final. Gives what to tell the table."""
    corrections: dict[str, list[tuple[str, int]]] = defaultdict(list)
    for card in draft.held_cards():
        seen = draft.sighting(card)
        if card.photo and card.named and seen and seen.card != card.named:
            corrections[card.photo].append((card.named, card.sighting))
    if not corrections or table.state is None or table.state.get("sample"):
        return []
    try:
        deck = _teach(draft, table.game, table.state["id"], corrections)
    except Exception:
        # Whatever went wrong, the round is recorded, and the answer must say so.
        _log.exception("Corrections could not be taught")
        return [_("The round is recorded, but its corrections could not be taught to the deck.")]
    count = sum(map(len, corrections.values()))
    text = ngettext(
        "The deck “%(deck)s” learnt the corrected card.",
        "The deck “%(deck)s” learnt the %(num)d corrected cards.",
        count,
        deck=deck,
    )
    return [text]


def _teach(draft: Draft, game: str, game_id: str, corrections: dict[str, list[tuple[str, int]]]) -> str:
    from vision.decks.teaching import lesson_from_correction

    lessons = []
    for photo_id, cards in corrections.items():
        photo = stored_photo(photo_id)
        reading = draft.shots[photo_id].reading(photo.size)
        lessons += [(name, lesson_from_correction(photo, reading, index)) for name, index in cards]
    title = {"chinchon": "Chinchón", "chaching": "Cha-Ching"}.get(game, game)
    name = game_notes.usable_deck(game_id, game) or _("Our %(game)s deck", game=title)
    deck = services().decks.teach(name, game, lessons, source="correction")
    game_notes.choose_deck(game_id, deck.name)
    return deck.name
