"""From the cards that the table shows to the play that is scored, or to the question that must be asked."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from scorer.errors import Ambiguous, IllegalPlay, InvalidInput, ScorerError
from scorer.games.chinchon.cards import Card
from scorer.games.chinchon.closing import NO_CLOSE, Close
from scorer.games.chinchon.deal import Deal, Playout
from scorer.games.chinchon.lying.belief import legal_histories, likely_histories
from scorer.games.chinchon.lying.histories import AS_HELD, Histories, History, Moved
from scorer.games.chinchon.lying.questions import in_the_way, kept_off, question_for, rivals, struck_together
from scorer.games.chinchon.lying.shown import ShownTable
from scorer.games.chinchon.lying.splits import melds_lie_so
from scorer.games.chinchon.melds import HAND_SIZE
from scorer.games.chinchon.search import EFFORT, Search
from scorer.games.chinchon.seats import struck_cards
from scorer.games.chinchon.why import no_play
from scorer.input.rounds import Round
from scorer.reasons import Reason, reason

#: How many histories are held against the pins to find one that fits them.
MOST_HISTORIES = 300
#: How many even swaps are looked at to offer the likeliest.
MOST_SWAPS = 30
#: The search's effort for a history that is only compared with another.
EFFORT_PER_RIVAL = 250
#: How many histories with other points are looked at in choosing a question.
MOST_RIVALS = 4


class PlayedTable(NamedTuple):
    deal: Deal
    #: The plays that score differently, the likeliest first.
    plays: list[Playout]
    #: What the ruling says about how they were found.
    notes: list[Reason]
    history: History

    @property
    def seen_lying(self) -> bool:
        """Whether lay-offs were made, and it is known at every seat which cards lie apart."""
        splits = self.history.splits
        return bool(splits) and all(split.as_it_lies or not split.ways for split in splits)

    @property
    def just_as_it_lies(self) -> bool:
        """Whether everyone scores exactly the cards that lie apart."""
        return self.seen_lying and not self.plays[0].new_layoffs


def with_bare_seats(played: Round, shown: Iterable[list[Card]]) -> Round:
    """Those who show nothing have laid off their whole hand, if the others' cards are enough for all."""
    bare = [entry for entry in played.entries if entry.given == "nothing" and entry.name != played.closer]
    counts = [len(cards) for cards in shown if cards]
    if sum(counts) != HAND_SIZE * (len(counts) + len(bare)):
        return played
    entries = (replace(entry, cards=[]) if entry in bare else entry for entry in played.entries)
    return replace(played, entries=tuple(entries))


def play_out(table: ShownTable) -> PlayedTable:
    """The table played to its end. It raises `Ambiguous` where the points depend on who laid a card."""
    if not any(table.surplus) and not table.told:
        return _played(table, AS_HELD)
    every = legal_histories(table)
    if (simplest := every.first()) and len(simplest.moved) == len(table.told):
        # Players may have swapped cards evenly too, but no count shows it, so the answers are taken as all.
        with suppress(IllegalPlay, InvalidInput):
            return _played(table, simplest)
    likely, by_lying = likely_histories(every)
    chosen = _first_playable(table, likely)
    chosen = _fully_played(table, likely, chosen) or chosen
    _ask_if_points_differ(table, every, likely, chosen)
    deal = replace(chosen.deal, assumed=frozenset(_assumed(every, chosen.history)))
    return chosen._replace(deal=deal, notes=[*_notes(table, every, chosen.history, by_lying), *chosen.notes])


def likeliest_close(table: ShownTable) -> Close:
    """The first seat's close in the simplest history, if there is one."""
    try:
        if not any(split.close and split.close.scores for split in table.splits(0, by_lying=True)):
            return NO_CLOSE
        history = likely_histories(legal_histories(table))[0].first()
    except Ambiguous:
        return Close("closed", table.rules.close_limit)
    except IllegalPlay:
        return NO_CLOSE
    return (history and history.splits[0].close) or NO_CLOSE


def even_swap(table: ShownTable, played: PlayedTable) -> PlayedTable | None:
    """How a table of seven cards each would score if players had given as many cards as they received.

    It is looked for only on a sign of it: a closer who may lay off shows all seven melded, or the best
    melds are not those that lie on the table.
    """
    play, seats, rules = played.plays[0], played.deal.seats, table.rules
    if played.history.moved or not play.close.scores or play.close.outcome == "stock_out":
        return None
    closer_may_have = rules.closer_lays_off and play.close.outcome != "closed" and bool(seats[0].hand)
    laid_down = (move for move in play.moves if move.melds and len(seats[move.seat].lying) > 1)
    lies_otherwise = not all(melds_lie_so(move.melds, seats[move.seat].lying) for move in laid_down)
    if not (closer_may_have or lies_otherwise):
        return None
    with suppress(ScorerError):
        every = table.histories(by_lying=True)
        if closer_may_have:
            every = every.only(0, [split for split in every.splits[0] if split.received])
        swaps = sorted(islice(likely_histories(every)[0], MOST_SWAPS), key=_how_far_fetched)
        if swaps and swaps[0].moved:
            swapped = _first_playable(table, swaps)
            if swapped.plays[0].result != play.result and (closer_may_have or swapped.just_as_it_lies):
                return swapped
    return None


def _how_far_fetched(history: History) -> tuple[int, int]:
    """A closer keeps low cards."""
    return len(history.moved), sum(card.rank for card, _, by in history.moved if by == 0)


def _played(table: ShownTable, history: History, effort: int = EFFORT) -> PlayedTable:
    deal = table.deal(history)
    search = Search(deal, effort)
    plays = list(search)
    if not plays:
        raise no_play(deal, search.stuck)
    if history.moved:
        # The table has played, so a wild most likely stands where it leaves nothing more to lay off.
        plays.sort(key=lambda play: play.new_layoffs > 0)
    played = PlayedTable(deal, plays, [], history)
    if played.just_as_it_lies:
        return played._replace(plays=[play for play in plays if not play.new_layoffs])
    return played if search.complete else played._replace(notes=[reason("more_equal_choices")])


def _first_playable(table: ShownTable, histories: Iterable[History]) -> PlayedTable:
    """The first of these histories that the pins allow. Failing that, say what is wrong with the first."""
    refusals: list[ScorerError] = []
    for history in islice(histories, MOST_HISTORIES):
        try:
            return _played(table, history)
        except (IllegalPlay, InvalidInput) as refusal:
            refusals.append(refusal)
    raise refusals[0]


def _played_rivals(
    table: ShownTable, likely: Histories, chosen: History, seat: int, deciding: set[Card]
) -> Iterator[PlayedTable]:
    for history in rivals(likely, chosen, seat, deciding):
        with suppress(IllegalPlay, InvalidInput):
            yield _played(table, history, EFFORT_PER_RIVAL)


def _fully_played(table: ShownTable, likely: Histories, chosen: PlayedTable) -> PlayedTable | None:
    """A history in which no card that lies apart could have been laid off, found one seat at a time."""
    for seat in range(len(table.entries)):
        if not chosen.seen_lying or chosen.just_as_it_lies:
            break
        deciding, best = in_the_way(likely, seat), chosen
        for other in _played_rivals(table, likely, chosen.history, seat, deciding):
            if other.seen_lying and _unexplained(other, seat) < _unexplained(best, seat):
                best = other
            if best.just_as_it_lies:
                break
        chosen = best
        if deciding:
            likely = likely.only(seat, [chosen.history.splits[seat]])
            for moved in Counter(chosen.history.onto(seat)) - Counter(likely.required):
                likely = likely.requiring(moved) if moved.card in deciding else likely
    return chosen if chosen.just_as_it_lies else None


def _unexplained(played: PlayedTable, seat: int) -> tuple[int, int]:
    """A sort key. A card that fits at two seats stays loose only once it is kept off both, one at a time."""
    return played.plays[0].new_layoffs, -kept_off(played.history, seat, played.deal.rules)


def _ask_if_points_differ(
    table: ShownTable, every: Histories, likely: Histories, chosen: PlayedTable
) -> None:
    results = {play.result for play in chosen.plays}
    struck = {card for entry in table.entries for card in struck_cards(entry)}
    unanswered = [table.unanswered(seat) for seat in range(len(table.entries))]
    # An answer that leaves everyone seven cards ends the questions, so seats with no extra card come first.
    for seat in sorted(range(len(table.entries)), key=lambda seat: likely.unexplained[seat] > 0):
        deciding = struck_together(likely, seat, struck)
        if not chosen.just_as_it_lies:
            deciding |= in_the_way(likely, seat)
        others = _played_rivals(table, likely, chosen.history, seat, deciding)
        believable = (other for other in others if other.just_as_it_lies or not chosen.just_as_it_lies)
        scoring_otherwise = (each for each in believable if any(p.result not in results for p in each.plays))
        differing = [other.history for other in islice(scoring_otherwise, MOST_RIVALS)]
        if seat == 0:
            differing += _all_melded_instead(every, chosen.history)
        if question := question_for(seat, differing, chosen.history, likely, every, unanswered):
            raise table.question(*question)


def _all_melded_instead(every: Histories, chosen: History) -> list[History]:
    """Eight melded cards in front of the closer can be read as a close with one loose, and a lay-off.

    More likely all seven were melded and the lay-off was not allowed, so that is never assumed.
    """
    closer = chosen.splits[0]
    if closer.as_it_lies or not closer.loose or every.rules.closer_lays_off:
        return []
    melded = [split for split in every.splits[0] if split.close and split.close.outcome != "closed"]
    history = replace(every, legal=False).only(0, melded).first()
    return [history] if history else []


def _assumed(every: Histories, chosen: History) -> list[Moved]:
    """The lay-offs that were not told, and that some other history does without."""
    untold = Counter(chosen.moved) - Counter(every.required)
    return [moved for moved in untold if replace(every, excluded=moved).possible()]


def _notes(table: ShownTable, every: Histories, chosen: History, by_lying: list[int]) -> Iterator[Reason]:
    untold = list((Counter(chosen.moved) - Counter(table.told)).elements())
    counts = Counter((table.names[moved.by], table.names[moved.onto]) for moved in untold)
    other_counts = (
        every.only(seat, [split for split in every.splits[seat] if len(split.received) != len(own.received)])
        for seat, own in enumerate(chosen.splits)
    )
    one_giver = len({moved.by for moved in untold}) == 1 and len(every.uncounted) < 2
    proved = one_giver and not any(others.possible() for others in other_counts)
    for (by, onto), count in counts.items():
        yield reason("worked_out" if proved else "counted_as_layoff", by=by, onto=onto, count=count)
    for seat in by_lying:
        yield reason("going_by_the_table", player=table.names[seat])
