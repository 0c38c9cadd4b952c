"""An open round as the page shows it: the hands, the ruling, and whatever should be said before recording."""

from flask import url_for

from scorer.reasons import Json
from scorer.ruling import Ruling, Score
from vision.layout.settle import Settled
from web.play.photos import seating
from web.play.photos.strays import likeliest_move
from web.play.round import advice, lesson
from web.play.round.cautions import cautions, unsure_cards
from web.play.round.draft import Card, Draft
from web.play.round.open_round import OpenRound
from web.play.round.seen_photo import outline
from web.play.round.verdict import Verdict, awaited, called
from web.server.language import words
from web.server.services import play

_ALTERNATIVES_OFFERED = 3


def draft_view(current: OpenRound) -> Json:
    draft, verdict, said = current.draft, play().verdict(current), words()
    game, rules = current.card_game, current.rules
    buttons = game.table_buttons(rules) | (game.buttons(rules) if current.game else {})
    learners = play().notes.learners(current.game_id) if current.game_id and not current.editing else []
    hidden = lesson.hidden(current, learners, verdict.scores, verdict.closer)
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
        "spare": [_card(draft, card, verdict.settled[card.id]) for card in draft.spare],
        "photos": [photo_view(photo, seen.reading.size) for photo, seen in draft.photos.items()],
        "seating": _seating(current),
        "facts": [
            {**vars(fact), "impossible": (why := verdict.impossible.get(fact.id)) and said.sentence(why)}
            for fact in draft.facts
        ],
        "move": _move(current, verdict),
        "missing": awaited(current, verdict),
        "next": called(current, verdict),
        "unsure": unsure_cards(current, verdict),
        "ruling": verdict.ruling and _ruling(verdict.ruling, hidden),
        "provisional": [_score(score, hidden) for score in verdict.provisional.values()],
        "problem": said.annotate(verdict.problem),
        "cautions": said.annotate(list(cautions(current, verdict))),
        "changes": list(map(said.sentence, verdict.changes)),
        "result": [result._asdict() for result in verdict.results] or None,
        "can_record": verdict.can_record,
        "play_goes_on": verdict.play_goes_on,
    }


def table_view(current: OpenRound) -> Json:
    """An open round that has just been given a photo, as the API gives it."""
    draft, verdict = current.draft, play().verdict(current)
    doubts = [caution.public_code for caution in cautions(current, verdict)]
    if draft.table is None or draft.table.photo != list(draft.photos)[-1]:
        doubts.append("seats")  # One hand alone went to whoever was next.
    if verdict.problem:
        doubts.append(verdict.problem.public_code)
    return {
        "players": [
            {"name": name, "cards": [verdict.settled[card.id].card for card in hand.cards]}
            for name, hand in draft.hands.items()
        ],
        "doubts": list(dict.fromkeys(doubts)),
        "ruling": verdict.ruling and verdict.ruling.to_json(),
    }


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
    view["decided_by"] = [] if hidden else view["decided_by"]
    return view | {"players": [_score(score, hidden) for score in ruling.players]}


def _score(score: Score, hidden: list[str]) -> Json:
    return {**words().annotate(score.to_json()), "hidden": score.name in hidden}


def _hand(current: OpenRound, verdict: Verdict, name: str) -> Json:
    hand = current.draft.hand(name)
    apart, room = current.left_out(hand), current.hand_size - len(hand.cards)
    return {
        "name": name,
        "cards": [_card(current.draft, card, verdict.settled[card.id]) for card in hand.cards],
        "points": hand.points,
        "loose": name in current.loose_hands(),
        "total": current.total(name) if current.purpose == "round" else None,
        "tried": hand.tried,
        "answer": hand.answer,
        "done": name not in current.waiting_for(),
        "advice": list(map(words().sentence, advice.about_hand(current, verdict, name))),
        "photos": hand.photos,
        "left_out": _offer(verdict, apart, name) if 0 < len(apart) <= room else None,
    }


def _seating(current: OpenRound) -> Json | None:
    """The photo of the table: its hands as lists of card ids, and whose to ask for."""
    draft, table = current.draft, current.draft.table
    if table is None:
        return None
    merged = current.holds_two_hands()
    # Whoever was to be asked about may have left since.
    unasked = [
        name for name in (table.ask, *current.players) if name in draft.hands and name not in table.answers
    ]
    return {
        "photo": table.photo,
        "hands": [[card.id for card in cards] for cards in seating.groups(draft).values()],
        "merged": merged,
        "ask": unasked[0] if table.doubt and unasked and not merged else None,
    }


def _move(current: OpenRound, verdict: Verdict) -> Json | None:
    move = likeliest_move(current, verdict)
    return _offer(verdict, move.cards, move.player) if move else None


def _offer(verdict: Verdict, cards: list[Card], player: str) -> Json:
    names = [verdict.settled[card.id].card for card in cards]
    return {"ids": [card.id for card in cards], "cards": names, "player": player}


def _card(draft: Draft, card: Card, settled: Settled) -> Json:
    seen = draft.seen(card)
    place = outline(seen, draft.photos[card.photo].reading.size) if seen and card.photo else {}
    others = dict.fromkeys((*settled.alternatives, *((seen.card, *seen.alternatives) if seen else ())))
    return {
        "id": card.id,
        "card": settled.card,
        "sure": settled.sure,
        "alternatives": [other for other in others if other != settled.card][:_ALTERNATIVES_OFFERED],
        "photo": card.photo,
        "quad": place.get("quad"),
        "anchor": place.get("anchor", 0),
    }
