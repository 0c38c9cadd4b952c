"""The other histories that could score otherwise, and the question that tells them from the simplest."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from scorer.games.chinchon.cards import Card
from scorer.games.chinchon.layoffs import chains
from scorer.games.chinchon.lying.histories import Histories, History, Moved
from scorer.games.chinchon.lying.splits import Split, without
from scorer.games.chinchon.rules import HouseRules


class Question(NamedTuple):
    """Who laid this card in front of `onto`?"""

    card: Card
    onto: int
    #: Everyone who can have, those who are short first. `onto` comes last, if it can be their own card.
    candidates: list[int]


def rivals(histories: Histories, chosen: History, seat: int, deciding: set[Card]) -> Iterator[History]:
    """The simplest history for each other split at a seat, and then for other givers of a deciding card."""
    seen = {_what_matters(chosen, seat, deciding)}
    splits = [split for split in histories.splits[seat] if deciding.intersection(split.received)]

    def variations() -> Iterator[History | None]:
        for split in histories.splits[seat]:
            if split in splits or (split.effect, ()) not in seen:
                yield histories.only(seat, [split]).first()
        for split in splits:
            yield from _first_and_last_givers(histories.only(seat, [split]), seat, deciding)

    for history in filter(None, variations()):
        if (matters := _what_matters(history, seat, deciding)) not in seen:
            seen.add(matters)
            yield history


def _first_and_last_givers(histories: Histories, seat: int, deciding: set[Card]) -> Iterator[History | None]:
    """If the earliest and the latest player who can have laid a card score alike, so do those between."""
    (split,) = histories.splits[seat]
    told = [moved.card for moved in histories.required if moved.onto == seat]
    others = [by for by in range(len(histories.splits)) if by != seat]
    for card in sorted(deciding.intersection(without(split.received, told))) if histories.first() else ():
        for givers in (others[::-1], others):
            found = (histories.requiring(Moved(card, seat, by)).first(quickly=True) for by in givers)
            yield next(filter(None, found), None)


def _what_matters(history: History, seat: int, deciding: set[Card]) -> tuple[object, tuple[Moved, ...]]:
    return history.splits[seat].effect, tuple(sorted(m for m in history.onto(seat) if m.card in deciding))


def struck_together(histories: Histories, seat: int, struck: Collection[Card]) -> set[Card]:
    """The cards at a seat that may go back to whoever laid them: a struck one, and those built on it."""
    received = {card for split in histories.splits[seat] for card in split.received}
    return received if received.intersection(struck) else set()


def in_the_way(histories: Histories, seat: int) -> set[Card]:
    """With one turn each, the cards at a seat that a loose card can follow only if they were laid in time."""
    if histories.rules.go_round_again:
        return set()
    loose = {card for later in histories.splits[seat + 1 : -1] for split in later for card in split.loose}
    return {card for split in histories.splits[seat] for card in _built_on(split, loose, histories.rules)}


def kept_off(history: History, seat: int, rules: HouseRules) -> int:
    """With one turn each, how many players' loose cards came too early to follow a lay-off at this seat."""
    return sum(
        moved.card in set(_built_on(history.splits[seat], history.splits[earlier].loose, rules))
        for moved in history.onto(seat)
        for earlier in range(seat + 1, moved.by)
    )


def _built_on(split: Split, loose: set[Card], rules: HouseRules) -> Iterator[Card]:
    """The received cards at an end of a run that one of these loose cards could follow."""
    any_wild = any(map(rules.is_wild, loose))
    for way in split.ways:
        for index, cards, result in way.received:
            if result.suit:
                for chain, free in zip(
                    chains(way.melds[index], cards), result.ends(rules.ranks), strict=True
                ):
                    if chain and free and (any_wild or Card(free[0], result.suit) in loose):
                        yield chain[-1].held.card


def question_for(
    seat: int,
    differing: Sequence[History],
    chosen: History,
    likely: Histories,
    every: Histories,
    unanswered: Sequence[Sequence[Card]],
) -> Question | None:
    """What to ask about histories that differ at `seat`. `likely` is the part of `every` that is believed."""

    def about(card: Card, onto: int) -> Question | None:
        if card not in unanswered[onto]:
            return None
        seats = (by for by in range(len(unanswered)) if by != onto)
        givers = [by for by in seats if every.requiring(Moved(card, onto, by)).possible()]
        givers.sort(key=lambda by: every.unexplained[by] >= 0)
        copies = unanswered[onto].count(card) + sum(moved[:2] == (card, onto) for moved in every.required)
        own = [split for split in every.splits[onto] if split.received.count(card) < copies]
        if every.only(onto, own).possible() or any(h.splits[onto] in own for h in differing):
            givers.append(onto)
        return Question(card, onto, givers) if len(givers) > 1 else None

    places = Counter(place for other in differing for place in _differences(chosen, other, seat))
    question = next(filter(None, (about(*place) for place, _ in places.most_common())), None)
    asked = [question]
    while question:
        sooner = (about(card, question.onto) for card in _hidden_by(question, likely))
        if question := next((each for each in sooner if each and each not in asked), None):
            asked.append(question)
    return asked[-1]


def _differences(chosen: History, other: History, seat: int) -> list[tuple[Card, int]]:
    """The cards, each with its seat, about which the two histories differ in the way that matters."""
    by_closer = [[moved for moved in history.moved if moved.by == 0] for history in (other, chosen)]
    if seat == 0 and bool(by_closer[0]) != bool(by_closer[1]):
        return [moved[:2] for moved in by_closer[0] + by_closer[1]]
    one, two = chosen.splits[seat].received, other.splits[seat].received
    cards = [*without(two, one), *without(one, two)]
    cards = cards or [moved.card for moved in other.onto(seat) if moved not in chosen.moved]
    return [(card, seat) for card in dict.fromkeys(cards)]


def _hidden_by(question: Question, histories: Histories) -> Iterator[Card]:
    """Cards that would count as loose after an answer that leaves everyone seven, but may be built on it."""
    card, onto, candidates = question
    for after in (histories.requiring(Moved(card, onto, by)) for by in candidates if by != onto):
        if not any(after.unexplained) and (simplest := after.first()):
            for split in after.splits[onto]:
                hidden = simplest.splits[onto].loose.intersection(split.received)
                if hidden and after.only(onto, [split]).possible():
                    yield from sorted(hidden)
