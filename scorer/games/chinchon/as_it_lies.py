"""A table photographed after people laid off: whose card is each one, and was it legal?"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, combinations, islice
from math import comb

from scorer.errors import Ambiguous, IllegalPlay, InvalidInput, ScorerError, about
from scorer.games.chinchon.cards import Card
from scorer.games.chinchon.closing import NO_CLOSE, Close
from scorer.games.chinchon.deal import Deal, Play
from scorer.games.chinchon.fronts import Front, Split, highest_first, splits, without
from scorer.games.chinchon.hands import lying_of, pinned_melds, seat_for
from scorer.games.chinchon.histories import Histories, History, Moved
from scorer.games.chinchon.layoffs import takes_all
from scorer.games.chinchon.melds import HAND_SIZE, NOBODY, Held, MeldRules, as_hand, plain_hand
from scorer.games.chinchon.questions import Question, next_question
from scorer.games.chinchon.rules import HouseRules
from scorer.games.chinchon.search import Search
from scorer.games.chinchon.table import final_table
from scorer.games.chinchon.why import WhyNot
from scorer.input.fields import Fields
from scorer.input.names import find_player
from scorer.input.rounds import Entry, Round
from scorer.reasons import Reason, reason

#: Past this many ways to pick a seat's extra cards, asking is quicker, and each answer leaves fewer.
#: Anyone but the closer may have given cards as well as received them, which makes each way slower to follow.
MOST_SUBSETS_OF_CLOSER, MOST_SUBSETS = 800, 400
#: How many histories are held against the pins, and how many of those are played out, to find a legal one.
MOST_HISTORIES = 300
MOST_SEARCHES = 12
EFFORT_PER_HISTORY = 250


def with_bare_seats(played: Round, shown: Iterable[list[Card]]) -> Round:
    """Those who show nothing have laid off their whole hand, if the others' cards are enough for all."""
    bare = [entry for entry in played.entries if entry.given == "nothing" and entry.name != played.closer]
    counts = [len(cards) for cards in shown if cards]
    if sum(counts) != HAND_SIZE * (len(counts) + len(bare)):
        return played
    entries = (replace(entry, cards=[]) if entry in bare else entry for entry in played.entries)
    return replace(played, entries=tuple(entries))


@dataclass(frozen=True)
class LyingTable:
    """The cards in front of each seat, the closer first."""

    entries: Sequence[Entry]
    shown: Sequence[list[Card]]
    rules: HouseRules
    #: The close, where the table gave it in place of the closer's cards.
    told: Close | None = None

    def resolve(self, laid_off: Sequence[object]) -> tuple[Deal, list[Reason]]:
        """The deal with every card back in its owner's hand, and notes on what was worked out."""
        answers = self._answers(laid_off)
        surplus = self._surplus(answers)
        if not any(surplus) and all(moved.by == moved.onto for moved in answers):
            return self._deal(()), []
        every = self._histories(answers)
        likely = self._as_the_cards_lie(every)
        if not any(surplus) and (as_told := replace(likely, sizes=range(1))):
            # Players may have swapped cards evenly, but no count shows it, so the answers are taken as all.
            return self._first_legal(as_told, answers)[0], []
        deal, history = self._first_legal(likely, answers)
        unexplained = [self._front(seat, answers).unexplained for seat in range(len(self.entries))]
        if question := next_question(every, likely, history, unexplained, partial(self._plays, every.told)):
            raise self._asking(question)
        return deal, self._notes(every, history)

    def likeliest_close(self) -> Close:
        """The first seat's close in the simplest history, if there is one."""
        unproven = Close("closed", self.rules.close_limit)
        try:
            closes = (split.close for split in self._splits(0, []))
            if not (own := next((close for close in closes if close and close.scores), None)):
                return NO_CLOSE
            unproven = own if own.outcome == "closed" else unproven
            history = next(iter(self._histories([])), None)
        except Ambiguous:
            return unproven
        except IllegalPlay:
            return NO_CLOSE
        return (history and history.splits[0].close) or NO_CLOSE

    def _answers(self, laid_off: Sequence[object]) -> list[Moved]:
        names = [entry.name for entry in self.entries]
        answers: list[Moved] = []
        for item in laid_off:
            answer = Fields(item, "laid_off", ("card", "onto", "by"))
            onto, by = (names.index(find_player(answer.require(who), names)) for who in ("onto", "by"))
            with about(names[onto]):
                card = Card.parse(answer.require("card"))
                if card not in without(self.shown[onto], _onto(onto, answers)):
                    raise InvalidInput("card_not_in_hand", notation=str(card))
            answers.append(Moved(card, onto, by))
        return answers

    def _own(self, seat: int, moved: Sequence[Moved]) -> list[Held]:
        """A seat's cards, if no others have moved."""
        return [*map(Held, without(self.shown[seat], _onto(seat, moved))), *_by(seat, moved)]

    def _surplus(self, answers: list[Moved]) -> tuple[int, ...]:
        """How many cards over seven each seat has. They must come to nothing in all."""
        counts = [len(self._own(seat, answers)) for seat in range(len(self.shown))]
        given = [entry.given for entry in self.entries]
        surplus = tuple(
            (count - HAND_SIZE) * (how == "cards") for count, how in zip(counts, given, strict=True)
        )
        if sum(surplus) > 0 and "loose" in given:
            # No count checks what such a player laid off, so an extra card is never taken on trust.
            onto = surplus.index(max(surplus))
            options = self._splits(onto, answers)
            card = options[0].received[0]
            raise self._who_laid(card, onto, answers, any(card not in each.received for each in options))
        # Someone who showed no cards has none to lay off.
        wrong = [seat for seat, how in enumerate(given) if how in ("points", "nothing") and counts[seat]]
        wrong += [seat for seat, extra in enumerate(surplus) if extra * sum(surplus) > 0]
        wrong += [seat for seat in range(len(counts)) if len(_by(seat, answers)) > HAND_SIZE]
        for seat in wrong:
            name = self.entries[seat].name
            raise InvalidInput("wrong_count", player=name, count=counts[seat], expected=HAND_SIZE)
        return surplus

    def _front(self, seat: int, answers: list[Moved]) -> Front:
        entry = self.entries[seat]
        return Front(
            self.rules,
            without(self.shown[seat], _onto(seat, answers)),
            as_hand(_by(seat, answers)),
            highest_first(_onto(seat, [moved for moved in answers if moved.by != seat])),
            pinned_melds(entry, self.rules) if self.shown[seat] else None,
            None if seat else entry.total,
        )

    def _histories(self, answers: list[Moved]) -> Histories:
        every = tuple(self._splits(seat, answers) for seat in range(len(self.entries)))
        told = tuple(moved for moved in answers if moved.by != moved.onto)
        return Histories(self.rules, every, self._surplus(answers), told)

    def _splits(self, seat: int, answers: list[Moved]) -> Sequence[Split]:
        if self.entries[seat].given != "cards":
            return [Split(close=None if seat else self.told)]
        front = self._front(seat, answers)
        most = MOST_SUBSETS if seat else MOST_SUBSETS_OF_CLOSER
        if comb(len(front.possible_layoffs), max(0, front.surplus)) > most:
            raise self._who_laid(front.possible_layoffs[0], seat, answers, may_be_own=True)
        if front.surplus > 0 and not splits(front):
            code = "extra_cards" if seat else "extra_cards_of_closer"
            raise IllegalPlay(code, player=self.entries[seat].name, count=len(self.shown[seat]))
        return splits(front) or [Split(close=None if seat else NO_CLOSE)]

    def _as_the_cards_lie(self, histories: Histories) -> Histories:
        """Where a player's loose cards lie apart from their melds in some histories only, keep those."""
        for seat, entry in enumerate(self.entries):
            lying = lying_of(entry)
            if len(lying) > 1 and Counter(chain(*lying)) == Counter(self.shown[seat]):
                alike = [split for split in histories.splits[seat] if split.lies_as(lying)]
                if 0 < len(alike) < len(histories.splits[seat]):
                    histories = histories.only(seat, alike) or histories
        return histories

    def _deal(self, moved: Sequence[Moved]) -> Deal:
        seats = (
            seat_for(entry, self._own(seat, moved), self.rules) for seat, entry in enumerate(self.entries)
        )
        return Deal(self.rules, tuple(seats), self.entries[0].total, self.told)

    def _first_legal(self, histories: Histories, answers: list[Moved]) -> tuple[Deal, History]:
        """The simplest history that the rules and the pins allow. If there is none, say what is wrong."""
        refusals: list[ScorerError] = []
        searches = 0
        for history in islice(histories or replace(histories, legal=False), MOST_HISTORIES):
            moved = histories.told + history.moved
            try:
                deal = self._deal(moved)
                searches += 1
                return _playable(deal, moved, history), history
            except (IllegalPlay, InvalidInput) as refusal:
                refusals.append(refusal)
            if searches == MOST_SEARCHES:
                if histories and history.moved:
                    # One that was not tried may be legal, and each answer leaves fewer.
                    raise self._who_laid(*history.moved[0][:2], answers, may_be_own=True)
                break
        raise min(refusals, key=lambda refusal: refusal.code != "illegal_layoff")

    def _plays(self, told: tuple[Moved, ...], history: History) -> Iterator[Play]:
        moved = told + history.moved
        with suppress(IllegalPlay, InvalidInput):
            yield from Search(_playable(self._deal(moved), moved, history), EFFORT_PER_HISTORY)

    def _who_laid(self, card: Card, onto: int, answers: list[Moved], may_be_own: bool) -> Ambiguous:
        """A question that offers everyone who may lay off, with no look at the histories."""
        givers = range(0 if self.rules.closer_lays_off else 1, len(self.entries))
        others = [by for by in givers if by != onto and self.entries[by].given in ("cards", "loose")]
        others.sort(key=lambda by: len(self._own(by, answers)) >= HAND_SIZE)
        return self._asking(Question(card, onto, others + [onto] * may_be_own))

    def _asking(self, question: Question) -> Ambiguous:
        card, onto = str(question.card), self.entries[question.onto].name
        candidates = [self.entries[seat].name for seat in question.candidates]
        return Ambiguous("who_laid_off", card=card, notation=card, onto=onto, candidates=candidates)

    def _notes(self, every: Histories, history: History) -> list[Reason]:
        names, size = [entry.name for entry in self.entries], len(history.moved)
        others = replace(every, sizes=range(size)) or replace(every, sizes=range(size + 1, every.sizes.stop))
        code = "counted_as_layoff" if others else "worked_out"
        counts = Counter((names[moved.by], names[moved.onto]) for moved in history.moved)
        notes = [reason(code, by=by, onto=onto, count=count) for (by, onto), count in counts.items()]
        for seat, chosen in enumerate(history.splits):
            if every.only(seat, (split for split in every.splits[seat] if not split.scores_as(chosen))):
                notes.append(reason("going_by_the_table", player=names[seat]))
        return notes


def _onto(seat: int, moved: Sequence[Moved]) -> list[Card]:
    return [card for card, onto, _ in moved if onto == seat]


def _by(seat: int, moved: Sequence[Moved]) -> list[Held]:
    return [Held(card, lies_at=NOBODY if onto == seat else onto) for card, onto, by in moved if by == seat]


def _playable(deal: Deal, moved: Sequence[Moved], history: History) -> Deal:
    """The deal, once it is known that a play leaves every card where it lies."""
    rules = MeldRules.of(deal.rules)
    for onto, split in enumerate(history.splits):
        lying = [
            (by, held) for by, seat in enumerate(deal.seats) for held in seat.hand if held.lies_at == onto
        ]
        subsets = (kept for size in range(len(lying), 0, -1) for kept in combinations(lying, size))
        fitting = (
            kept
            for kept in subsets
            if any(
                takes_all(melds, plain_hand(held.card for _, held in kept), rules) for melds in split.melds
            )
        )
        for by, held in (Counter(lying) - Counter(next(fitting, ()))).elements():
            if len(lying) == len(_onto(onto, moved)):
                facts = {"player": deal.names[by], "onto": deal.names[onto], "notation": str(held.card)}
                raise IllegalPlay("illegal_layoff", why=[], **facts)
            # It was built on a lay-off that is struck, so it goes back to its owner too.
            hand = list(deal.seats[by].hand)
            hand[hand.index(held)] = Held(held.card)
            deal = deal.with_seat(by, replace(deal.seats[by], hand=as_hand(hand)))
    # Where best play would have taken a lying card's place, it was laid first. Failing that, nobody added
    # to that player's melds.
    sealed = replace(deal, sealed=frozenset(onto for _, onto, _ in moved))
    for attempt in [replace(deal, patient=True)] * deal.rules.go_round_again + [deal, sealed]:
        search = Search(attempt, EFFORT_PER_HISTORY)
        if next(iter(search), None):
            return attempt
    raise no_play(attempt, search)


def no_play(deal: Deal, search: Search) -> IllegalPlay:
    """What the table said that cannot be so, once a search has found no play."""
    if not search.stuck:
        pinned = [seat.name for seat in deal.seats if seat.pinned]
        return IllegalPlay("pins_clash", players=pinned or deal.names)
    seat, held = next((i, h) for i, hand in enumerate(search.stuck.loose) for h in hand if h.must_be_played)
    if held.lies_at == NOBODY:
        return IllegalPlay("wild_does_not_fit", player=deal.names[seat], notation=str(held.stands_for))
    answers = WhyNot(deal, search.stuck, final_table(search.stuck), seat).answers(held)
    onto = deal.names[held.lies_at]
    why = [answer for answer in answers if answer.get("meld", {"owner": onto})["owner"] == onto]
    # A rule that forbids any lay-off there is the whole answer.
    bars = [answer for answer in why if answer.get("option") in ("layoffs", "layoffs_when_all_melded")]
    why = bars[:1] or why
    return IllegalPlay("illegal_layoff", player=deal.names[seat], onto=onto, notation=str(held.card), why=why)
