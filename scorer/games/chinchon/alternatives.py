"""What else the round could have been: equal choices, best play, and the way that the cards lie."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from scorer.games.chinchon.cards import Card
from scorer.games.chinchon.deal import Deal, Move, Playout, signature
from scorer.games.chinchon.melds import NOBODY, Meld, MeldRules, lies_as, readings
from scorer.games.chinchon.report import Report
from scorer.games.chinchon.search import Search
from scorer.games.chinchon.table import final_table, reading_of
from scorer.reasons import Json, Reason, reason
from scorer.ruling import Alternative, Change, Proposal

#: Each comparison is a search of its own, so each gets less effort than the ruling does.
EFFORT = 120


def changes(deal: Deal, play: Playout, other: Playout) -> tuple[Change, ...]:
    """Whose points differ between two plays that both score."""
    if not (play.close.scores and other.close.scores):
        return ()
    points = zip(deal.names, play.points, other.points, strict=True)
    return tuple(Change(name, old, new) for name, old, new in points if old != new)


def instead(deal: Deal, play: Playout, other: Playout) -> Json:
    """The facts that say how `other` would have scored differently."""
    outcome = other.close.outcome
    return {
        "changes": [change.to_json() for change in changes(deal, play, other)],
        "instead": None if outcome == play.close.outcome else outcome,
    }


def _moves_json(deal: Deal, play: Playout, other: Playout, moves: list[Move]) -> list[Json]:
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
        melds = [reading_of(meld.cards).to_json() for meld in move.melds if signature(meld) not in kept]
        if melds or layoffs:
            described.append({"player": deal.names[move.seat], "melds": melds, "layoffs": layoffs})
    return described


def as_choice(points: dict[str, int]) -> str:
    """What a round gives as its `choice` to be scored with these points."""
    return " ".join(map(str, points.values()))


def equal_choice(deal: Deal, play: Playout, other: Playout, points: dict[str, int]) -> Alternative:
    """Another play in which everyone also scores least, described by the choices that lead to it."""
    departing = {move.seat for move in (*play.moves, *other.moves) if move.departs}
    moves = _moves_json(deal, play, other, [move for move in other.moves if move.seat in departing])
    choosers = tuple(dict.fromkeys(move["player"] for move in moves))
    ruled, rival = Report(deal, play), Report(deal, other)
    hands = [
        (name, ruled.hand(seat, explained=False), rival.hand(seat, explained=False))
        for seat, name in enumerate(deal.names)
        if name in choosers
    ]
    return Alternative(
        reason("equal_choice", moves=moves),
        as_choice(points),
        points,
        changes(deal, play, other),
        choosers,
        pins=tuple(pin for name, own, theirs in hands for pin in theirs.pins_against(own, name)),
        keep=tuple(pin for name, own, theirs in hands for pin in own.pins_against(theirs, name)),
    )


def best_play(deal: Deal, play: Playout) -> tuple[Playout, Reason] | None:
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
    best = min(others, key=lambda other: len(changes(deal, play, other)))
    gains = (
        seat.pinned and new < old for seat, old, new in zip(deal.seats, play.points, best.points, strict=True)
    )
    if not search.complete and best.close == play.close and not any(gains):
        return None  # Most likely an equal choice that the search did not reach.
    moves = _moves_json(deal, play, best, [move for move in best.moves if deal.seats[move.seat].pinned])
    return best, reason("best_play", moves=moves, outcome=best.close.outcome, **instead(deal, play, best))


def proposals(deal: Deal, play: Playout, pins: dict[str, Json]) -> Iterator[Proposal]:
    """Pins for cards that lie apart as melds other than the best ones. A person must accept them."""
    if any(seat.given for seat in deal.seats):
        return  # The table has played, and is believed without asking.
    rules = MeldRules.of(deal.rules)
    for index, seat in enumerate(deal.seats):
        if seat.melds is not None or seat.together or len(seat.lying) < 2:
            continue
        own = Counter(held.card for held in seat.hand if held.onto == NOBODY)
        played = [meld for move in play.moves if move.seat == index for meld in move.melds]
        seen = [meld for cluster in seat.lying if (meld := _meld_lying_as(list(cluster), rules))]
        if not _cards(seen) <= own or all(signature(meld) in map(signature, played) for meld in seen):
            continue
        melds = seen + [meld for meld in played if _cards([*seen, meld]) <= own][: 2 - len(seen)]
        pinned = replace(seat, melds=tuple(frozenset([signature(meld)]) for meld in melds))
        other = next(iter(Search(deal.with_seat(index, pinned), EFFORT)), None)
        if other and other.close.outcome != "invalid_close" and other.points[index] > play.points[index]:
            shown = [reading_of(meld.cards) for meld in melds]
            facts = {"melds": [meld.to_json() for meld in shown], **instead(deal, play, other)}
            yield Proposal(
                reason("lies_otherwise", player=seat.name, **facts),
                seat.name,
                pins[seat.name] | {"melds": [meld.pin for meld in shown]},
                changes(deal, play, other),
            )


def _meld_lying_as(cards: list[Card], rules: MeldRules) -> Meld | None:
    return max(readings(cards, rules), key=lambda meld: (lies_as(meld, cards), not meld.is_run), default=None)


def _cards(melds: list[Meld]) -> Counter[Card]:
    return Counter(laid.held.card for meld in melds for laid in meld.cards)
