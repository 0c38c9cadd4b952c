"""An open round as the page shows it: the hands, the ruling, and whatever should be said before recording."""

from flask import url_for

from scorer.reasons import Json
from scorer.ruling import Ruling, Score
from web.play import questions
from web.play.photos import seating
from web.play.round import advice, lesson
from web.play.round.cautions import doubt_codes, next_question
from web.play.round.draft import Card, Draft
from web.play.round.open_round import OpenRound
from web.play.round.seen_photo import outline
from web.play.round.turns import Call, awaited, next_call
from web.play.round.verdict import Result, Verdict, is_settled
from web.server.language import words
from web.server.services import play
from web.server.views.decisions import caution_view, even_swap, fact_view

_ALTERNATIVES_OFFERED = 3


def draft_view(current: OpenRound) -> Json:
    draft, verdict, said = current.draft, play().verdict(current), words()
    game, rules = current.card_game, current.rules
    buttons = game.table_buttons(rules) | (game.buttons(rules) if current.game else {})
    learners = questions.learners(play(), current)
    hidden = lesson.hidden(current, verdict, learners)
    question = next_question(current, verdict)
    ruling = None if verdict.premature else verdict.ruling
    return {
        "id": draft.id,
        "version": current.version,
        "kind": current.purpose,
        "game": current.card_game.name,
        "number": current.number,
        "rules": current.rules.to_json(),
        "packs": current.packs,
        "hand_size": current.hand_size,
        "pack": list(current.pack),
        "copies": current.copies,
        "declarable": {outcome: said.gettext(label) for outcome, label in buttons.items()},
        "closer": verdict.closer,
        "closer_proposed": verdict.closer != draft.closer,
        "best_for_closer": game.best_for_closer(rules) if current.only_score_of_closer is None else None,
        "learners": learners,
        "target": draft.targets[-1] if draft.targets else None,
        "targets": draft.targets,
        "special": draft.declared,
        "hands": [_hand(current, verdict, name) for name in current.players],
        "spare": [_card(draft, verdict, card) for card in draft.spare],
        "photos": [photo_view(photo, seen.reading.size) for photo, seen in draft.photos.items()],
        "seating": _seating(current),
        "facts": [fact_view(current, verdict, fact) for fact in draft.facts],
        "melds": [meld.to_json() for meld in verdict.melds],
        "missing": awaited(current, verdict),
        **call_view(next_call(current, verdict)),
        "asking": question.step,
        "doubtful": verdict.doubts.cards,
        "ruling": ruling and _ruling(ruling, hidden),
        "provisional": [_score(score, hidden) for score in verdict.provisional.values()],
        "problem": said.annotate(question.problem),
        "cautions": [caution_view(verdict, each) for each in question.cautions],
        "changes": list(map(said.sentence, verdict.changes)),
        "result": [_result(result, hidden) for result in verdict.results if ruling] or None,
        "can_record": verdict.can_record and not question.more_to_come,
        "play_goes_on": verdict.play_goes_on,
    }


def table_view(current: OpenRound) -> Json:
    """An open round that has just been given a photo, as the API gives it."""
    draft, verdict = current.draft, play().verdict(current)
    return {
        "players": [
            {"name": name, "cards": [verdict.settled[card.id].card for card in hand.cards]}
            for name, hand in draft.hands.items()
        ],
        "doubts": doubt_codes(current, verdict),
        "ruling": verdict.ruling and verdict.ruling.to_json(),
    }


def call_view(call: Call | None) -> Json:
    return {"calling": call and ("hand" if call.player else "closer"), "next": call and call.player}


def photo_view(photo_id: str, size: tuple[int, int]) -> Json:
    return {
        "id": photo_id,
        "url": url_for("data.photo", photo_id=photo_id),
        "width": size[0],
        "height": size[1],
    }


def _ruling(ruling: Ruling, hidden: list[str]) -> Json:
    view: Json = words().annotate(ruling.to_json() | {"players": []})
    # The rules that decided a point are told with the totals that they gave.
    view |= {"decided_by": []} if hidden else {}
    return view | {"players": [_score(score, hidden) for score in ruling.players]}


def _score(score: Score, hidden: list[str]) -> Json:
    if score.name in hidden:
        return {"name": score.name, "given": score.given, "hidden": True}
    return {**words().annotate(score.to_json()), "hidden": False}


def _result(result: Result, hidden: list[str]) -> Json:
    return result._asdict() | (
        {"points": None, "total": None, "over": False} if result.name in hidden else {}
    )


def _hand(current: OpenRound, verdict: Verdict, name: str) -> Json:
    hand = current.draft.hand(name)
    apart, room = current.left_out(hand), current.hand_size - len(hand.cards)
    seated = not current.draft.seats_in_doubt
    return {
        "name": name,
        "settled": is_settled(current, verdict, name),
        "cards": [_card(current.draft, verdict, card) for card in hand.cards],
        "points": hand.points,
        "loose": name in current.loose_hands(),
        "total": current.total(name) if current.purpose == "round" else None,
        "tried": hand.tried,
        "answer": hand.answer,
        "offer": even_swap(verdict)
        if name == verdict.closer and is_settled(current, verdict, name)
        else None,
        "right": lesson.is_right(current, verdict, name),
        "done": name not in current.waiting_for(),
        "advice": list(map(words().sentence, advice.about_hand(current, verdict, name))) if seated else [],
        "photos": hand.photos,
        "left_out": _offer(verdict, apart, name) if 0 < len(apart) <= room else None,
    }


def _seating(current: OpenRound) -> Json | None:
    """The photo of the table: its hands as lists of card ids, and whose to ask for."""
    draft, table = current.draft, current.draft.table
    if table is None:
        return None
    # Whoever was to be asked about may have left since.
    unasked = [
        name for name in (table.ask, *current.players) if name in draft.hands and name not in table.answers
    ]
    return {
        "photo": table.photo,
        "hands": [[card.id for card in cards] for cards in seating.groups(draft).values()],
        "doubt": table.doubt,
        "from": seating.taken_from(current),
        "ask": unasked[0] if table.ask and unasked else None,
    }


def _offer(verdict: Verdict, cards: list[Card], player: str) -> Json:
    names = [verdict.settled[card.id].card for card in cards]
    return {"ids": [card.id for card in cards], "cards": names, "player": player}


def _card(draft: Draft, verdict: Verdict, card: Card) -> Json:
    seen, settled = draft.seen(card), verdict.settled[card.id]
    place = outline(seen, draft.photos[card.photo].reading.size) if seen and card.photo else {}
    others = dict.fromkeys((*settled.alternatives, *((seen.card, *seen.alternatives) if seen else ())))
    return {
        "id": card.id,
        "card": settled.card,
        "sure": card.id not in verdict.doubts.cards,
        "alternatives": [other for other in others if other != settled.card][:_ALTERNATIVES_OFFERED],
        "photo": card.photo,
        "quad": place.get("quad"),
        "anchor": place.get("anchor", 0),
    }
