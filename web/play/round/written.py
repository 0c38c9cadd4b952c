"""From a draft to the round that the scorer takes, and back again."""

from collections.abc import Mapping
from copy import deepcopy
from dataclasses import replace
from itertools import groupby

from scorer import parse_cards
from scorer.input.rounds import WrittenPlayer, WrittenRound
from scorer.tally.replay import Row
from vision.layout.settle import Settled
from web.play.round.draft import Card, Draft

#: Under a recorded round's "extra": the draft that it came from, with the photos' outlines.
_EXTRA = "tanteo_draft"


def write_round(draft: Draft, settled: Mapping[int, Settled]) -> WrittenRound:
    """Without the game, rules and packs, which the ledger knows."""
    written = WrittenRound(closer=draft.closer) if draft.closer else WrittenRound()
    points = {name: hand.points for name, hand in draft.hands.items() if hand.points is not None}
    if not draft.declared and len(points) == len(draft.hands):
        return written | {"points": points}
    if draft.targets:
        written["target"] = draft.targets[-1]
    if len(draft.targets) > 1:
        written["targets"] = draft.targets
    if draft.declared:
        written["declared"] = draft.declared
    if draft.choice is not None:
        written["choice"] = draft.choice
    if draft.laid_off:
        written["laid_off"] = draft.laid_off
    return written | {"players": [_write_hand(draft, name, settled) for name in draft.hands]}


def _write_hand(draft: Draft, name: str, settled: Mapping[int, Settled]) -> WrittenPlayer:
    def cluster(card: Card) -> object:
        return (card.photo, draft.photos[card.photo].cluster(card.sighting)) if card.photo else card.id

    hand, written = draft.hand(name), WrittenPlayer(name=name)
    if hand.points is not None:
        written["points"] = hand.points
    elif hand.cards:
        written["cards"] = [settled[card.id].card for card in hand.cards]
        if hand.pins:
            written["pins"] = hand.pins
        if hand.photos:
            written["lying"] = [[settled[c.id].card for c in run] for _, run in groupby(hand.cards, cluster)]
    return written


def photo_fields(draft: Draft, settled: Mapping[int, Settled]) -> WrittenRound:
    """The fields that keep a round's photos with it, each card in them named as it was recorded."""
    if not draft.photos:
        return {}
    kept = replace(deepcopy(draft), basis={})
    for photo in kept.photos.values():
        for seen in photo.reading.cards:
            seen.odds.clear()
    for card in (*kept.held_cards(), *kept.spare):
        if card.photo and (read := kept.seen(card)):
            final, card.named = settled[card.id], None
            kept.photos[card.photo].change(card.sighting, replace(read, card=final.card, sure=final.sure))
    return {"photos": list(kept.photos), "extra": {_EXTRA: kept.to_json()}}


def kept_draft(row: Row) -> Draft | None:
    """The draft that a recorded round came from, if it came from photos on the page."""
    extra = row.written.get("extra")
    try:
        return Draft.from_json(extra[_EXTRA]) if isinstance(extra, dict) and _EXTRA in extra else None
    except ValueError:
        return None


def draft_of(row: Row, draft_id: str) -> Draft:
    """A recorded round as a draft again, however it was entered."""
    return replace(deepcopy(kept_draft(row) or _typed_draft(row)), id=draft_id, closer=row.ruling.closer)


def _typed_draft(row: Row) -> Draft:
    written, ruling = row.written, row.ruling
    draft = Draft("", targets=ruling.targets, declared=written.get("declared"), choice=written.get("choice"))
    draft.laid_off = written.get("laid_off") or []
    given = {player["name"]: player for player in written.get("players", ())}
    for score in ruling.players:
        hand, typed = draft.hand(score.name), given.get(score.name, WrittenPlayer())
        if score.given == "points":
            hand.points = score.points
        elif typed.get("cards"):
            hand.cards = [draft.new_card(card) for card in parse_cards(ruling.game, typed["cards"])]
            hand.pins = typed.get("pins")
    return draft
