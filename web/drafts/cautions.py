"""What is said before a round is recorded: every guess that, if wrong, would change the score."""

from __future__ import annotations

from collections import defaultdict

from flask_babel import gettext as _
from flask_babel import ngettext

import scorer
from web import language
from web.drafts.model import Draft
from web.drafts.table import Table
from web.drafts.verdict import Verdict
from web.services import words


def unsure_cards(draft: Draft, verdict: Verdict) -> int:
    return sum(not verdict.settled[card.id].sure for card in draft.held_cards())


def cautions(draft: Draft, table: Table, verdict: Verdict) -> list[str]:
    said = []
    if unsure := unsure_cards(draft, verdict):
        said.append(
            ngettext(
                "I am not sure of one card: check it.", "I am not sure of %(num)d cards: check them.", unsure
            )
        )
    if draft.seats == "guessed":
        said.append(_("I guessed who sits where: check that each hand is under the right name."))
    said += _about_the_closer(draft, verdict)
    for names in _equal_hands(draft, table, verdict):
        text = _(
            "%(names)s have the same cards: check that one hand was not taken twice.",
            names=language.listed(names),
        )
        said.append(text)
    if names := _as_last_round(draft, table, verdict):
        text = _(
            "%(names)s: the same cards as in the last round. Check that it is not being recorded twice.",
            names=language.listed(names),
        )
        said.append(text)
    if table.kind == "edit" and verdict.preview:
        said += [change["text"] for change in words().annotate(verdict.preview["changes"])]
    return said


def _about_the_closer(draft: Draft, verdict: Verdict) -> list[str]:
    if not verdict.rivals:
        return []
    facts = {"closer": verdict.closer, "names": language.listed(verdict.rivals)}
    if draft.closer:
        return [_("Was it really %(closer)s who closed? These players’ cards would do: %(names)s.", **facts)]
    return [_("I took %(closer)s as the closer, but it could also be: %(names)s.", **facts)]


def _equal_hands(draft: Draft, table: Table, verdict: Verdict) -> list[list[str]]:
    holders = defaultdict(list)
    for name, hand in draft.hands.items():
        if len(hand.cards) == table.hand_size and any(card.photo for card in hand.cards):
            holders[tuple(sorted(verdict.settled[card.id].card for card in hand.cards))].append(name)
    return [names for names in holders.values() if len(names) > 1]


def _as_last_round(draft: Draft, table: Table, verdict: Verdict) -> list[str]:
    """An old photo, or a table that was photographed again before it was cleared."""
    if table.kind != "round" or not table.state or table.state["sample"] or not table.state["rounds"]:
        return []
    last = table.state["rounds"][-1]
    # After a wrong close the deal goes on, with much the same hands.
    played = [] if last["outcome"] == "invalid_close" else last["round"]["players"]
    before = [sorted(scorer.parse_cards(table.game, each["cards"])) for each in played if each.get("cards")]
    return [
        name
        for name, hand in draft.hands.items()
        if hand.cards and sorted(verdict.settled[card.id].card for card in hand.cards) in before
    ]
