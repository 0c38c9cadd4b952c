"""What to ask the table when more than one history fits the cards."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice, product
from typing import NamedTuple

from scorer.games.chinchon.cards import Card
from scorer.games.chinchon.deal import Play
from scorer.games.chinchon.fronts import Cards, Split, without
from scorer.games.chinchon.histories import Histories, History, Moved
from scorer.games.chinchon.melds import NOBODY
from scorer.games.chinchon.table import final_table, layoffs_in_order

#: How many histories are played out to see whether they agree. Past that, asking is quicker.
MOST_COMPARISONS = 8
Plays = Callable[[History], Iterator[Play]]


class Question(NamedTuple):
    """Who laid this card in front of `onto`?"""

    card: Card
    onto: int
    #: Everyone who can have, those who are short first. `onto` comes last, if it can be their own card.
    candidates: list[int]


def next_question(
    every: Histories, likely: Histories, chosen: History, unexplained: Sequence[Cards], plays: Plays
) -> Question | None:
    """`likely` is what remains of `every` given how the cards lie, and `chosen` is the simplest of those."""
    rivals = list(_rivals(likely, chosen))

    def first_of(places: Iterable[tuple[Card, int]]) -> Question | None:
        for card, onto in places:
            seats = range(len(unexplained))
            givers = [by for by in seats if by != onto and every.given(Moved(card, onto, by))]
            givers.sort(key=lambda by: every.surplus[by] >= 0)
            copies = unexplained[onto].count(card)
            own = [split for split in every.splits[onto] if split.received.count(card) < copies]
            if any((onto, split) in rivals for split in own) or every.only(onto, own):
                givers.append(onto)
            if len(givers) > 1:
                return Question(card, onto, givers)
        return None

    asked = [first_of(chain(_in_doubt(likely, chosen, rivals), _deciding_layoffs(likely, chosen, plays)))]
    while asked[-1] and (sooner := first_of(_hidden_by(asked[-1], likely))) and sooner not in asked:
        asked.append(sooner)
    return asked[-1]


def _hidden_by(question: Question, histories: Histories) -> Iterator[tuple[Card, int]]:
    """An answer that leaves everyone seven cards ends the questions, so these must come before it.

    They would then count as loose, but may be further lay-offs, built on the card that is asked about.
    """
    card, onto, candidates = question
    for after in (histories.given(Moved(card, onto, by)) for by in candidates if by != onto):
        for chosen in islice(replace(after, sizes=range(1)), not any(after.surplus)):
            for split in (split for seat, split in _rivals(after, chosen) if seat == onto):
                loose = chosen.splits[onto].loose
                yield from ((each, onto) for each in split.received if any(each in cards for cards in loose))


def _rivals(histories: Histories, chosen: History) -> Iterator[tuple[int, Split]]:
    """Each other way to read a seat's cards that would give it other points."""
    for seat, taken in enumerate(chosen.splits):
        for split in histories.splits[seat]:
            if not split.scores_as(taken) and (_all_melded(split, taken) or histories.only(seat, [split])):
                yield seat, split


def _all_melded(split: Split, taken: Split) -> bool:
    """Eight melded cards in front of the closer can be read as a close with one loose, and a lay-off.

    More likely all seven were melded and the lay-off was not allowed, so that is never assumed.
    """
    return bool(split.close and taken.close and taken.close.outcome == "closed" != split.close.outcome)


def _in_doubt(
    histories: Histories, chosen: History, rivals: list[tuple[int, Split]]
) -> Iterator[tuple[Card, int]]:
    """The cards worth a question, each with the seat that it lies at. Those that change points come first."""
    if rivals and len(chosen.moved) == 1 and not any(_rivals(histories.given(chosen.moved[0]), chosen)):
        yield chosen.moved[0][:2]  # The likeliest answer about it settles everything.
    telling: Counter[tuple[Card, int]] = Counter()
    for seat, split in rivals:
        taken = chosen.splits[seat].received
        cards = (*without(taken, split.received), *without(split.received, taken))
        telling.update((card, seat) for card in dict.fromkeys(cards))
    yield from (place for place, _ in telling.most_common())

    as_simple = replace(histories, sizes=range(len(chosen.moved) + 1))
    for card, onto, by in chosen.moved:
        others = (seat for seat in range(len(chosen.splits)) if seat not in (onto, by))
        if any(as_simple.given(Moved(card, onto, other)) for other in others):
            yield card, onto


def _deciding_layoffs(histories: Histories, chosen: History, plays: Plays) -> Iterator[tuple[Card, int]]:
    """Where lay-offs are still to be made, another history may show why they were not.

    The place may have opened only after that player's turn, a wild may hold it, or the card may be
    holding up a meld that someone else added to.
    """
    own = plays(chosen)
    first = next(own)
    layoffs = layoffs_in_order(final_table(first))
    to_make = [(meld.owner, placed.by) for meld, placed in layoffs if placed.held.lies_at == NOBODY]
    seats = set(chain(*to_make))
    if not seats:
        return
    results = {play.result for play in (first, *own)}

    def there(history: History) -> tuple[Moved, ...]:
        return tuple(sorted(moved for moved in history.moved if moved.onto in seats))

    compared = {there(chosen)}
    for other in (history for seat in sorted(seats) for history in _variations(histories, seat)):
        if there(other) not in compared:
            compared.add(there(other))
            if len(compared) > MOST_COMPARISONS or any(play.result not in results for play in plays(other)):
                one, two = Counter(there(chosen)), Counter(there(other))
                yield from (moved[:2] for moved in (one - two) + (two - one))


def _variations(histories: Histories, seat: int) -> Iterator[History]:
    """The simplest history for each way to read a seat's cards, and for each giver of each lay-off there."""
    for split in histories.splits[seat]:
        these = histories.only(seat, [split])
        yield from islice(these, 1)
        for card, by in product(split.received, range(len(histories.splits))):
            moved = Moved(card, seat, by)
            for rest in islice(these.given(moved), by != seat):
                yield History((moved, *rest.moved), rest.splits)
