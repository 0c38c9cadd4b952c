"""From a draft to the round that the scorer takes, and back again."""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import replace
from itertools import groupby

from scorer.games import card_game
from scorer.input.names import find_player
from scorer.input.rounds import WrittenPlayer, WrittenRound
from scorer.tally.replay import Row
from vision.layout.settle import Settled
from web.play.round.draft import Draft
from web.play.round.facts import Choice, Ending, Fact, LayOff, Pinned
from web.play.round.open_round import OpenRound

#: Under a recorded round's "extra": the draft that it came from, with the photos' outlines.
_EXTRA = "tanteo_draft"


def write_round(current: OpenRound, settled: Mapping[int, Settled], facts: Sequence[Fact]) -> WrittenRound:
    """With these of its facts. Without the game, rules and packs, which the ledger knows."""
    draft, loose = current.draft, current.loose_hands()
    written = WrittenRound(closer=draft.closer) if draft.closer else WrittenRound()
    points = {name: hand.points for name, hand in draft.hands.items() if hand.points is not None}
    if draft.targets:
        written["target"] = draft.targets[-1]
    if len(draft.targets) > 1:
        written["targets"] = draft.targets
    if not draft.declared and len(points) == len(draft.hands):
        return written | {"points": points}
    if draft.declared:
        written["declared"] = draft.declared
    if answers := [fact.answer for fact in facts if isinstance(fact, LayOff)]:
        written["laid_off"] = answers
    players = [_write_hand(current, name, settled, facts, loose=name in loose) for name in draft.hands]
    return written | {"players": players}


def _write_hand(
    current: OpenRound, name: str, settled: Mapping[int, Settled], facts: Sequence[Fact], *, loose: bool
) -> WrittenPlayer:
    draft = current.draft
    hand, written = draft.hand(name), WrittenPlayer(name=name)
    if draft.declared and name == draft.closer:
        return written
    if hand.points is not None:
        return written | {"points": hand.points}
    if loose:
        return written | {"loose": [settled[card.id].card for card in hand.cards]}
    if hand.cards:
        written["cards"] = [settled[card.id].card for card in hand.cards]
    if hand.photos:
        written["lying"] = [
            [settled[c.id].card for c in run] for _, run in groupby(hand.cards, draft.cluster)
        ]
    if pins := [fact.pin for fact in facts if isinstance(fact, Pinned) and fact.pin.player == name]:
        written["pins"] = current.card_game.write_pins(pins)
    return written


def photo_fields(current: OpenRound, settled: Mapping[int, Settled]) -> WrittenRound:
    """The fields that keep a round's photos with it, each card in them named as it was recorded."""
    if not (current.game and current.draft.photos):
        return {}
    kept = replace(deepcopy(current.draft).rekeyed(current.game.ids), basis={}, played_on=[], reopened=False)
    for card in (*kept.held_cards(), *kept.spare):
        if card.photo and (read := kept.seen(card)):
            final, card.named = settled[card.id], None
            named = replace(read, card=final.card, sure=final.sure, odds={} if final.sure else read.odds)
            kept.photos[card.photo].change(card.sighting, named)
    return {"photos": list(kept.photos), "extra": {_EXTRA: kept.to_json()}}


def kept_draft(row: Row) -> Draft | None:
    """The draft that a recorded round came from, if it came from photos on the page."""
    extra = row.written.get("extra")
    if not (isinstance(extra, dict) and _EXTRA in extra):
        return None
    try:
        return Draft.from_json(extra[_EXTRA]).rekeyed(row.names)
    except ValueError:
        return None


def draft_of(row: Row, draft_id: str) -> Draft:
    """A recorded round as a draft again, however it was entered. It may not say who closed."""
    draft = replace(kept_draft(row) or _typed_draft(row), id=draft_id)
    if draft.table:
        # Recording it confirmed the seats.
        draft.table = replace(draft.table, doubt=None, ask=None, contested=[])
    return draft


def _typed_draft(row: Row) -> Draft:
    written, ruling, game = row.written, row.ruling, card_game(row.ruling.game)
    draft, names = Draft("", targets=ruling.targets), [score.name for score in ruling.players]
    if declared := written.get("declared"):
        draft.decide(Ending(ruling.closer, declared))
    for answer in written.get("laid_off") or ():
        by, onto = find_player(answer["by"], names), find_player(answer["onto"], names)
        draft.decide(LayOff(game.parse_cards([answer["card"]])[0], onto, by))
    given = {player["name"]: player for player in written.get("players", ())}
    for score in ruling.players:
        hand, typed = draft.hand(score.name), given.get(score.name, WrittenPlayer())
        cards = game.parse_cards(typed.get("cards") or typed.get("loose") or [])
        if score.given == "points" or (score.given == "loose" and not cards):
            hand.points = score.points
            continue
        hand.cards, hand.loose = list(map(draft.new_card, cards)), score.given == "loose" or None
        # The referee does not read the pins of someone who showed no hand, so those may be anything.
        if game.pin_kinds and score.given == "cards":
            for pin in game.read_pins(score.name, typed.get("pins")):
                draft.decide(Pinned(pin, tuple(cards)))
    if written.get("choice"):
        draft.decide(Choice(ruling.points))
    return draft
