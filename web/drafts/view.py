"""A draft as the page shows it: the hands, the ruling, and whatever should be said before recording."""

from __future__ import annotations

from flask_babel import gettext as _

import scorer
from vision.layout.settle import Settled, count_advice
from web import language, vision_words
from web.drafts.cautions import cautions, unsure_cards
from web.drafts.model import Card, Draft, Hand
from web.drafts.strays import likeliest_move
from web.drafts.table import Table
from web.drafts.verdict import Verdict, judge, next_player, waiting_for
from web.pictures import photo_view
from web.services import Json, services, words


def version(draft: Draft, table: Table) -> int:
    """Rises whenever the ruling could change: with the hands, and with the game's players and rules."""
    return draft.version + (int(table.state["version"]) if table.state else 0)


def draft_view(draft: Draft, table: Table) -> Json:
    """Shared between requests: do not change it."""
    key = (table.kind, table.game_id, language.current())
    return services().answers.get(
        key, (draft.id, draft.version, version(draft, table)), lambda: _view(draft, table)
    )


def _view(draft: Draft, table: Table) -> Json:
    verdict = judge(draft, table)
    waiting = waiting_for(draft, table)
    complete = verdict.preview is not None
    return {
        "id": draft.id,
        "version": version(draft, table),
        "kind": table.kind,
        "game": table.game,
        "number": table.number,
        "rules": table.rules,
        "packs": table.packs,
        "hand_size": table.hand_size,
        "pack": list(table.pack),
        "declarable": list(scorer.GAMES[table.game].declarable),
        "closer": verdict.closer,
        "closer_proposed": verdict.closer != draft.closer,
        "target": draft.targets[-1] if draft.targets else None,
        "targets": draft.targets,
        "special": draft.declared,
        "hands": [_hand(draft, table, name, verdict, name not in waiting) for name in table.names],
        "spare": [_card(draft, card, verdict.settled[card.id]) for card in draft.spare],
        "photos": [photo_view(photo, shot.width, shot.height) for photo, shot in draft.shots.items()],
        "seats": draft.seats,
        "move": _move(draft, table, verdict),
        "missing": [] if complete else waiting,
        "next": None if complete else next_player(draft, table),
        "unsure": unsure_cards(draft, verdict),
        "ruling": words().annotate(verdict.ruling) if verdict.ruling else None,
        "problem": verdict.problem,
        "notes": cautions(draft, table, verdict),
        "result": _result(table, verdict),
        "can_record": complete,
    }


def _hand(draft: Draft, table: Table, name: str, verdict: Verdict, done: bool) -> Json:
    hand, settled = draft.hand(name), verdict.settled
    photos = list(dict.fromkeys(card.photo for card in hand.cards if card.photo))
    results = [settled[card.id] for card in hand.cards]
    # Six cards here and eight there add up, but only lay-offs that the referee accepts explain them.
    explained = verdict.ruling or (verdict.problem or {}).get("code") == "who_laid_off"
    counted = len(hand.cards) == table.hand_size or (done and explained)
    advice = [] if counted else _count_advice(draft, hand, table.hand_size, photos)
    if done and hand.empty and not verdict.ruling:
        # Far more often, two hands in a photo were taken for one.
        advice.append(_("No cards lie here. Unless all were laid off, photograph the hands further apart."))
    for card in dict.fromkeys(result.card for result in results if result.conflict):
        advice.append(_("The packs do not hold so many of this card: %(card)s.", card=words().card(card)))
    if not counted or not all(result.sure for result in results):
        codes = dict.fromkeys(code for photo in photos for code in draft.shots[photo].advice)
        advice += vision_words.picture_advice(codes)
    if any(draft.shots[photo].crowded for photo in photos):
        advice.append(_("The photo shows more than one hand: check that I took the right one."))
    return {
        "name": name,
        "cards": [_card(draft, card, settled[card.id]) for card in hand.cards],
        "points": hand.points,
        "done": done,
        "advice": advice,
        "photos": photos,
        "pins": hand.pins,
    }


def _move(draft: Draft, table: Table, verdict: Verdict) -> Json | None:
    """Uneven hands that the referee accepts, or can explain as lay-offs, are left as they lie."""
    if verdict.ruling or (verdict.problem or {}).get("code") in ("who_laid_off", "illegal_layoff"):
        return None
    if move := likeliest_move(draft, table.hand_size):
        cards = [verdict.settled[card.id].card for card in move.cards]
        return {"ids": [card.id for card in move.cards], "cards": cards, "player": move.player}
    return None


def _count_advice(draft: Draft, hand: Hand, size: int, photos: list[str]) -> list[str]:
    if not photos:
        return []
    side = None
    if all(card.photo == photos[0] for card in hand.cards):
        seen = draft.shots[photos[0]].reading().cards
        advice = count_advice([seen[card.sighting] for card in hand.cards], size)
        side = advice.side if advice else None
    return [vision_words.count_advice(len(hand.cards), size, side)]


def _card(draft: Draft, card: Card, settled: Settled) -> Json:
    seen = draft.sighting(card)
    others = dict.fromkeys((*settled.alternatives, *((seen.card, *seen.alternatives) if seen else ())))
    return {
        "id": card.id,
        "card": settled.card,
        "sure": settled.sure,
        "alternatives": [other for other in others if other != settled.card][:3],
        "photo": card.photo,
        "quad": seen.quad if seen else None,
        "anchor": seen.anchor if seen else 0,
    }


def _result(table: Table, verdict: Verdict) -> list[Json] | None:
    """Each player's points, and their total before any re-entry."""
    if verdict.preview is None:
        return None
    after = verdict.preview["game"]
    recorded = next(found for found in after["rounds"] if found["number"] == table.number)
    result = []
    for name, points in recorded["points"].items():
        total = table.total(name) + points if table.kind == "round" else recorded["totals"].get(name)
        over = total is not None and total >= after["limit"]
        result.append({"name": name, "points": points, "total": total, "over": over})
    return result
