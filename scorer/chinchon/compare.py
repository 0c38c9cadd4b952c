"""What else the round could have been: equal choices, best play, the cards' lie, and other house rules."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import Any

from scorer.chinchon.cards import ACE_OF_COINS, Card
from scorer.chinchon.deal import Deal, Move, Play, signature
from scorer.chinchon.melds import HAND_SIZE, NOBODY, Meld, MeldRules, lies_as, readings
from scorer.chinchon.rules import PRESETS, HouseRules
from scorer.chinchon.search import Search
from scorer.chinchon.table import final_table, laid_json
from scorer.fields import Json, reason

#: Each comparison is a search of its own, so each gets less effort than the ruling does.
EFFORT = 120
_LOWEST_CLOSE_LIMIT = min(preset.close_limit for preset in PRESETS.values())


def _changes(deal: Deal, play: Play, other: Play) -> list[Json]:
    """Whose points differ between two plays that both score."""
    if {play.close.outcome, other.close.outcome} & {"chinchon", "invalid_close"}:
        return []
    points = zip(deal.seats, play.points, other.points, strict=True)
    return [{"player": seat.name, "from": old, "to": new} for seat, old, new in points if old != new]


def _instead(deal: Deal, play: Play, other: Play) -> Json:
    outcome = other.close.outcome
    return {
        "changes": _changes(deal, play, other),
        "instead": None if outcome == play.close.outcome else outcome,
    }


def _moves_json(deal: Deal, play: Play, other: Play, moves: list[Move]) -> list[Json]:
    """What these moves of `other` put down that their players do not put down in `play`."""
    table = final_table(other)
    described = []
    for move in moves:
        own = [made for made in play.moves if made.seat == move.seat]
        kept = [signature(meld) for made in own for meld in made.melds]
        layoffs = [
            {"card": str(laid.held.card), "stands_for": str(laid.face) if laid.face.suit else None}
            | {"meld": table[addition.meld].label(deal.names)}
            for addition in move.additions
            if all(addition not in made.additions for made in own)
            for laid in addition.cards
        ]
        melds = [laid_json(meld.cards) for meld in move.melds if signature(meld) not in kept]
        if melds or layoffs:
            described.append({"player": deal.names[move.seat], "melds": melds, "layoffs": layoffs})
    return described


def equal_choice(deal: Deal, play: Play, other: Play) -> Json:
    """Another play in which everyone also scores least, described by the choices that lead to it."""
    choosers = {move.seat for move in (*play.moves, *other.moves) if move.departs}
    moves = _moves_json(deal, play, other, [move for move in other.moves if move.seat in choosers])
    return reason("equal_choice", moves=moves, changes=_changes(deal, play, other))


def best_play(deal: Deal, play: Play) -> tuple[Play, Json] | None:
    """The best play nearest to what was pinned, unless what was pinned is itself a best play."""
    if not any(seat.pinned for seat in deal.seats):
        return None
    others = []
    search = Search(replace(deal, seats=tuple(seat.unpinned() for seat in deal.seats)), 4 * EFFORT)
    for other in search:
        if other.result == play.result:
            return None
        others.append(other)
    if not others:
        return None
    best = min(others, key=lambda other: len(_changes(deal, play, other)))
    gains = (
        seat.pinned and new < old for seat, old, new in zip(deal.seats, play.points, best.points, strict=True)
    )
    if not search.complete and best.close == play.close and not any(gains):
        return None  # Most likely an equal choice that the search did not reach.
    moves = _moves_json(deal, play, best, [move for move in best.moves if deal.seats[move.seat].pinned])
    return best, reason("best_play", moves=moves, outcome=best.close.outcome, **_instead(deal, play, best))


def proposals(deal: Deal, play: Play) -> Iterator[Json]:
    """Pins for cards that lie apart as melds other than the best ones. A person must accept them."""
    rules = MeldRules.of(deal.rules)
    for index, seat in enumerate(deal.seats):
        if seat.melds is not None or len(seat.lying) < 2:
            continue
        own = Counter(held.card for held in seat.hand if held.lies_at == NOBODY)
        played = [meld for move in play.moves if move.seat == index for meld in move.melds]
        seen = [meld for cluster in seat.lying if (meld := _meld_lying_as(list(cluster), rules))]
        if not _cards(seen) <= own or all(signature(meld) in map(signature, played) for meld in seen):
            continue
        melds = seen + [meld for meld in played if _cards([*seen, meld]) <= own][: 2 - len(seen)]
        pinned = replace(seat, melds=tuple(frozenset([signature(meld)]) for meld in melds))
        other = next(iter(Search(deal.with_seat(index, pinned), EFFORT)), None)
        if other and other.close.outcome != "invalid_close" and other.points[index] > play.points[index]:
            shown = [laid_json(meld.cards) for meld in melds]
            pins = {"melds": [meld["pin"] for meld in shown]}
            yield reason(
                "lies_otherwise", player=seat.name, melds=shown, pins=pins, **_instead(deal, play, other)
            )


def _meld_lying_as(cards: list[Card], rules: MeldRules) -> Meld | None:
    return max(readings(cards, rules), key=lambda meld: (lies_as(meld, cards), not meld.is_run), default=None)


def _cards(melds: list[Meld]) -> Counter[Card]:
    return Counter(laid.held.card for meld in melds for laid in meld.cards)


def decided_by(deal: Deal, play: Play) -> list[Json]:
    """Each option under which another preset's value could not have given this result."""
    rules = deal.rules
    decided = [_decided(option, rules) for option in _scoring_options(deal, play)]
    for option, worth_trying in _playing_options(deal, play).items():
        for changed in _variations(rules, option) if worth_trying else ():
            if other := _differs(replace(deal, rules=changed), play):
                otherwise = getattr(changed, option)
                decided.append(_decided(option, rules, otherwise=otherwise, **_instead(deal, play, other)))
                break
    return list({note["option"]: note for note in decided}.values())


def _decided(option: str, rules: HouseRules, **facts: Any) -> Json:
    return reason("decided_by", option=option, value=getattr(rules, option), **facts)


def _scoring_options(deal: Deal, play: Play) -> list[str]:
    """The options that set a score outright. A court card at the usual 10 is not worth a mention."""
    options = [play.close.option] if play.close.option else []
    if play.close.outcome not in ("chinchon", "invalid_close"):
        rules = deal.rules
        cards = sorted({held.card for hand in play.loose for held in hand})
        unusual = [card for card in cards if rules.is_wild(card) or rules.value(card) != 10]
        options += filter(None, map(rules.value_option, unusual))
    return options


def _playing_options(deal: Deal, play: Play) -> dict[str, bool]:
    """Whether each option could have changed what was laid. Each that could not saves a search.

    A freedom that nobody used decided nothing: without it, every move is still there and still the best.
    """
    rules, outcome = deal.rules, play.close.outcome
    scored = outcome not in ("chinchon", "invalid_close")
    table = final_table(play)
    held = [[held.card for held in seat.hand] for seat in deal.seats]
    wilds = [sum(map(rules.is_wild, cards)) for cards in held]
    loose = [held.card for hand in play.loose for held in hand]
    faces = [{placed.face.rank for placed in meld.cards} for meld in table]
    most_wilds = max((sum(placed.wild for placed in meld.cards) for meld in table), default=0)
    fewest_naturals = min((sum(not placed.wild for placed in meld.as_laid) for meld in table), default=3)
    laid_off = [placed for meld in table for placed in meld.cards if placed.order]
    went_round = len(play.moves) > len({move.seat for move in play.moves} | {0})
    run_of_seven = any(len(meld.cards) == HAND_SIZE for meld in play.moves[0].melds)
    any_8_or_9 = any(card.rank in (8, 9) for cards in held for card in cards)
    kept_loose = outcome == "invalid_close" or play.points[0] > 1
    return {
        "deck": any({7, 10} <= ranks for ranks in faces) if rules.deck == 40 else not any_8_or_9,
        "wild_ace": rules.wild_ace and any(ACE_OF_COINS in cards for cards in held),
        "min_naturals": fewest_naturals < 2
        or (rules.min_naturals > 1 and max(wilds) > 3 - rules.min_naturals),
        "max_wilds": sum(wilds) > 1 if rules.max_wilds else most_wilds > 1,
        "close_with": kept_loose,
        "close_limit": outcome == "invalid_close" or play.points[0] > _LOWEST_CLOSE_LIMIT,
        "no_closing_over_limit": rules.no_closing_over_limit and outcome == "invalid_close",
        "chinchon_wins": run_of_seven,
        "wild_chinchon_one": run_of_seven,
        "wild_chinchon_more": run_of_seven,
        "wild_chinchon_stops_melds": outcome == "wild_chinchon",
        "layoffs_when_all_melded": scored and outcome != "closed",
        "closer_lays_off": outcome == "closed"
        and rules.go_round_again
        and (went_round or not rules.closer_lays_off),
        "wild_layoffs": any(p.wild for p in laid_off) if rules.wild_layoffs else scored and any(wilds[1:]),
        "go_round_again": went_round if rules.go_round_again else scored and bool(loose),
    }


@lru_cache(maxsize=512)
def _variations(rules: HouseRules, option: str) -> list[HouseRules]:
    """These rules with each other value that a preset gives to one option."""
    values = dict.fromkeys(getattr(preset, option) for preset in PRESETS.values())
    return [replace(rules, **{option: value}) for value in values if value != getattr(rules, option)]


def _differs(deal: Deal, play: Play) -> Play | None:
    """How `deal` is played, unless one of its best plays has the result of `play`."""
    first = None
    for other in Search(deal, EFFORT):
        if other.result == play.result:
            return None
        first = first or other
    return first
