"""Matching the hands in a photo of the whole table to the people round it."""

from __future__ import annotations

from flask_babel import gettext as _

import scorer
from web import game_notes
from web.drafts.model import Draft
from web.drafts.table import Table
from web.refusal import Refusal


def clockwise(draft: Draft, table: Table) -> tuple[list[str], bool]:
    """The players clockwise from the bottom of the photo, and whether a person has seen them so."""
    if len(seated := circle(draft)) == len(table.names):
        return seated, draft.seats != "guessed"
    last = game_notes.seats(table.game_id) if table.game_id else []
    known = [name for name in last if name in table.names]
    if len(known) == len(table.names):
        # Once someone has gone, another hand may be the nearest to the bottom.
        return known, known[0] == last[0]
    order = table.names if scorer.GAMES[table.game].clockwise else table.names[::-1]
    first = order.index(known[0] if known else table.names[0])
    return order[first:] + order[:first], False


def circle(draft: Draft) -> list[str]:
    """Those who have a place in this round's photo of the table, in the photo's order."""
    places = {name: hand.place for name, hand in draft.hands.items() if hand.place is not None}
    return sorted(places, key=places.__getitem__)


def rotate(draft: Draft, by: int) -> None:
    names = _seated(draft)
    pass_hands(draft, {name: names[(place + by) % len(names)] for place, name in enumerate(names)})


def reverse(draft: Draft) -> None:
    """The nearest hand stays with its owner, and the rest go round the other way."""
    names = _seated(draft)
    pass_hands(draft, {name: names[-place] for place, name in enumerate(names)})


def pass_hands(draft: Draft, new_owners: dict[str, str]) -> None:
    draft.hands.update({new: draft.hand(old) for old, new in new_owners.items()})
    draft.laid_off = []
    if draft.closer in new_owners:
        draft.declared = None
    if draft.seats:
        draft.seats = "checked"


def _seated(draft: Draft) -> list[str]:
    if names := circle(draft):
        return names
    raise Refusal("no_table_photo", _("There is no photo of the whole table in this round."), 409)
