"""From a draft to the round that the scorer takes, and back again."""

from __future__ import annotations

import copy
from itertools import groupby
from typing import Any

import scorer
from vision.layout.settle import Claim, Settled, settle
from web.drafts.model import Card, Draft, Hand
from web.drafts.table import Table
from web.services import Json

#: Under a recorded round's "extra": the draft that it came from, with the photos' outlines.
EXTRA = "tanteo_draft"


def settled_cards(draft: Draft, table: Table) -> dict[int, Settled]:
    """Each card by id, as it is taken to be once all the hands share the packs' copies."""
    held = list(draft.held_cards())
    (results,) = settle([[_claim(draft, card) for card in held]], table.copies)
    settled = {card.id: result for card, result in zip(held, results, strict=True)}
    for card in draft.spare:
        settled[card.id] = settle([[_claim(draft, card)]], None)[0][0]
    return settled


def _claim(draft: Draft, card: Card) -> Claim:
    seen = draft.sighting(card)
    if card.named or seen is None:
        return Claim.by_person(draft.name_of(card))
    return Claim(seen.card, seen.odds, seen.sure)


def to_round(draft: Draft, table: Table, settled: dict[int, Settled], closer: str | None) -> Json:
    """Without the game, rules and packs, which the ledger knows."""
    entry: Json = {"closer": closer} if closer else {}
    hands = {name: draft.hand(name) for name in table.names}
    if not draft.declared and all(hand.points is not None for hand in hands.values()):
        return {**entry, "points": {name: hand.points for name, hand in hands.items()}}
    if draft.targets:
        entry["target"] = draft.targets[-1]
    if len(draft.targets) > 1:
        entry["targets"] = draft.targets
    if draft.declared:
        entry["declared"] = draft.declared
    if draft.choice is not None:
        entry["choice"] = draft.choice
    if draft.laid_off:
        entry["laid_off"] = draft.laid_off
    entry["players"] = [{"name": name, **_hand(draft, hand, settled)} for name, hand in hands.items()]
    return entry


def _hand(draft: Draft, hand: Hand, settled: dict[int, Settled]) -> Json:
    if hand.points is not None:
        return {"points": hand.points}
    if not hand.cards:
        return {}
    entry: Json = {"cards": [settled[card.id].card for card in hand.cards]}
    if hand.pins:
        entry["pins"] = hand.pins
    if any(card.photo for card in hand.cards):

        def cluster(card: Card) -> object:
            seen = draft.sighting(card)
            return (card.photo, seen.cluster) if seen else card.id

        entry["lying"] = [[settled[card.id].card for card in run] for _, run in groupby(hand.cards, cluster)]
    return entry


def for_keeping(draft: Draft, settled: dict[int, Settled]) -> Json:
    """The fields that keep a round's photos with it, each card in them named as it was recorded."""
    if not draft.shots:
        return {}
    kept = Draft.from_json(draft.to_json())
    kept.basis = {}
    for shot in kept.shots.values():
        for seen in shot.sightings:
            seen.odds = {}
    for card in (*kept.held_cards(), *kept.spare):
        if sighting := kept.sighting(card):
            sighting.card, sighting.sure, card.named = settled[card.id].card, settled[card.id].sure, None
    return {"photos": list(kept.shots), "extra": {EXTRA: kept.to_json()}}


def kept_draft(recorded: Json) -> Draft | None:
    """The draft that a recorded round came from, if it came from photos on the page."""
    extra = recorded["round"].get("extra")
    try:
        return Draft.from_json(extra[EXTRA]) if isinstance(extra, dict) and EXTRA in extra else None
    except ValueError:
        return None


def from_round(recorded: Json, draft_id: str) -> Draft:
    """A recorded round as a draft again, however it was entered."""
    draft = copy.deepcopy(kept_draft(recorded) or _typed_draft(recorded["round"], recorded["ruling"]))
    draft.id = draft_id
    draft.closer = recorded["closer"]
    return draft


def _typed_draft(entry: Json, ruling: Json) -> Draft:
    draft = Draft("", declared=entry.get("declared"), choice=entry.get("choice"))
    draft.laid_off = entry.get("laid_off") or []
    draft.targets = list(ruling.get("targets") or ([ruling["target"]] if ruling.get("target") else []))
    given: dict[str, Any] = {
        scorer.clean_name(player["name"]).casefold(): player for player in entry.get("players") or ()
    }
    for player in ruling["players"]:
        hand, typed = draft.hand(player["name"]), given.get(player["name"].casefold(), {})
        if player["given"] == "points":
            hand.points = player.get("points", typed.get("points"))
        elif typed.get("cards"):
            hand.cards = [draft.new_card(card) for card in scorer.parse_cards(ruling["game"], typed["cards"])]
            hand.pins = typed.get("pins")
    return draft
