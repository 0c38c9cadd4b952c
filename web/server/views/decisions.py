"""What the table has decided about a round, and the decisions that the page offers it in one tap."""

from collections.abc import Iterator

from scorer.reasons import Json, Reason, reason
from web.play.round.facts import Choice, Ending, Fact, LayOff, Pinned
from web.play.round.open_round import OpenRound
from web.play.round.verdict import Verdict
from web.server.language import words
from web.wording.writer import number


def fact_view(current: OpenRound, verdict: Verdict, fact: Fact) -> Json:
    why = verdict.impossible.get(fact.id)
    return fact.to_json() | {"text": _fact_text(current, fact), "impossible": why and words().sentence(why)}


def caution_view(verdict: Verdict, caution: Reason) -> Json:
    return {**words().annotate(caution), "offers": list(_offers(verdict, caution))}


def even_swap(verdict: Verdict) -> Json | None:
    """No count shows that a player gave as many cards as they received, so it is offered and not asked."""
    if not (verdict.ruling and verdict.ruling.swaps and verdict.closer):
        return None
    swap = verdict.ruling.swaps[0]
    name = swap.changes[0].player if swap.changes else verdict.closer
    label = reason("offer.swap", name=name, points=swap.points[name])
    return _offer(label, "switch", choice=swap.choice) | {"text": words().sentence(swap.to_json())}


def _fact_text(current: OpenRound, fact: Fact) -> str:
    game, said = current.card_game, words()
    match fact:
        case Ending(player, outcome):
            label = said.gettext(game.outcomes[outcome].label if outcome else game.labels.closed)
            return f"{player}: {label}" if player else label
        case LayOff(_card, onto, by):
            return said.sentence(reason("fact.own" if by == onto else "fact.laid_off", **fact.answer))
        case Pinned(pin):
            return said.sentence(game.about_pin(pin))
        case Choice(points):
            return said.sentence(
                reason("fact.choice", points=[f"{n} {number(p)}" for n, p in points.items()])
            )
    raise TypeError(fact)


def _offers(verdict: Verdict, caution: Reason) -> Iterator[Json]:
    match caution.code:
        case "unsure_cards" if (other := verdict.doubts.runner_up) and other.card is None:
            label = reason("offer.not_there", card=verdict.settled[other.id].card)
            yield _offer(label, "remove", id=other.id)
        case "unsure_cards" if other := verdict.doubts.runner_up:
            label = reason("offer.runner_up", card=other.card, player=other.player)
            yield _offer(label, "change", id=other.id, card=other.card)
        case "loose_card_fits":
            laid = {"card": caution["card"], "onto": caution["onto"], "by": caution["player"]}
            yield _offer(reason("offer.laid_off"), "laid-by", **laid)
        case "declared_otherwise":
            yield _offer(reason("offer.take_back"), "take-back", id=caution["fact"])
        case "pin_outdated":
            yield _offer(reason("offer.best_play"), "take-back", id=caution["fact"])
            yield _offer(reason("offer.as_laid"), "pins", player=caution["name"], pins=caution["pins"])
        case "below_zero" if len(caution["names"]) == 1:
            (name,) = caution["names"]
            yield _offer(reason("offer.closer", name=name), "closer", player=name)


def _offer(label: Reason, action: str, **body: object) -> Json:
    """The page posts `body` to the draft's `action`."""
    return {"label": words().sentence(label), "action": action, "body": body}
