"""A table photographed after people laid off: whose card is each extra one, and was it legal?"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, islice, product
from math import comb
from typing import Any, Literal, NamedTuple

from scorer.errors import Ambiguous, IllegalPlay, InvalidInput, ScorerError, about
from scorer.games.chinchon.cards import Card, in_order
from scorer.games.chinchon.closing import judge, loose_points
from scorer.games.chinchon.deal import Deal, Play
from scorer.games.chinchon.hands import seat_for
from scorer.games.chinchon.layoffs import takes_all
from scorer.games.chinchon.melds import HAND_SIZE, NOBODY, Held, MeldRules, arrangements, as_hand, plain_hand
from scorer.games.chinchon.rules import HouseRules
from scorer.games.chinchon.search import Search
from scorer.games.chinchon.table import final_table
from scorer.games.chinchon.why import WhyNot
from scorer.input.fields import Fields
from scorer.input.names import find_player
from scorer.input.rounds import Entry, Round
from scorer.reasons import Reason, reason

#: Past these, asking the table is quicker than trying every story, and each answer leaves fewer.
MOST_SUBSETS = 800
MOST_STORIES = 60
EFFORT_PER_STORY = 250


class Moved(NamedTuple):
    """A card that lies in front of one seat and came from another."""

    card: Card
    onto: int
    by: int


Story = tuple[Moved, ...]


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
    #: Makes a deal from the seats, with whatever else the round says.
    deal: Callable[..., Deal]

    def resolve(self, laid_off: Sequence[object]) -> tuple[Deal, list[Reason]]:
        """The deal with every card back in its owner's hand, and notes on what was worked out."""
        answers = self._answers(laid_off)
        told = tuple(moved for moved in answers if moved.by != moved.onto)
        surplus = self._surplus(told)
        if not told and not any(surplus):
            return self._deal(()), []
        givers = [seat for seat, extra in enumerate(surplus) for _ in range(-extra)]
        subsets = {
            seat: self._extra_cards(seat, extra, answers, givers)
            for seat, extra in enumerate(surplus)
            if extra > 0
        }
        stories = list(islice(_stories(subsets, givers), MOST_STORIES + 1))
        if len(stories) > MOST_STORIES:
            everyone = [Moved(card, onto, by) for card, onto, _ in stories[0] for by in givers]
            raise self._question([(moved,) for moved in everyone], answers)

        legal, refused = self._tried(told, stories)
        # Eight melded cards in front of the closer can be read as a close with one loose, and a lay-off.
        # More likely all seven were melded and the lay-off was not allowed, so that is never assumed.
        barred = [story for story, refusal in refused.items() if _after_all_melded(refusal)]
        if barred and any(play.close.outcome == "closed" for _, play in legal.values()):
            raise self._question([*barred, *legal], answers)
        sources = {(moved.onto, moved.by) for story in legal for moved in story}
        one_source_each = len(sources) == len(subsets)
        if len(legal) > 1 and not (one_source_each and len({play.points for _, play in legal.values()}) == 1):
            raise self._question(list(legal), answers)
        story, (deal, _) = next(iter(legal.items()))
        counts = Counter((deal.names[moved.by], deal.names[moved.onto]) for moved in story)
        return deal, [
            reason("worked_out", by=by, onto=onto, count=count) for (by, onto), count in counts.items()
        ]

    def _answers(self, laid_off: Sequence[object]) -> list[Moved]:
        names = [entry.name for entry in self.entries]
        answers: list[Moved] = []
        for item in laid_off:
            answer = Fields(item, "laid_off", ("card", "onto", "by"))
            onto, by = (names.index(find_player(answer.require(who), names)) for who in ("onto", "by"))
            with about(names[onto]):
                card = Card.parse(answer.require("card"))
                if card not in self._unexplained(onto, answers):
                    raise InvalidInput("card_not_in_hand", notation=str(card))
            answers.append(Moved(card, onto, by))
        return answers

    def _unexplained(self, seat: int, moved: Sequence[Moved]) -> list[Card]:
        """The cards in front of a seat that `moved` says nothing about, highest first."""
        left = Counter(self.shown[seat]) - Counter(card for card, onto, _ in moved if onto == seat)
        return sorted(left.elements(), key=lambda card: (card.rank, in_order(card)), reverse=True)

    def _own(self, seat: int, moved: Story) -> list[Held]:
        laid = [Held(card, lies_at=onto) for card, onto, by in moved if by == seat]
        return [*map(Held, self._unexplained(seat, moved)), *laid]

    def _surplus(self, told: Story) -> list[int]:
        """How many cards over seven each seat has. They must come to nothing in all."""
        counts = [len(self._own(seat, told)) for seat in range(len(self.shown))]
        surplus = [
            count - HAND_SIZE * (entry.given == "cards")
            for count, entry in zip(counts, self.entries, strict=True)
        ]
        if total := sum(surplus):
            seat = next(seat for seat, extra in enumerate(surplus) if extra * total > 0)
            raise InvalidInput(
                "wrong_count", player=self.entries[seat].name, count=counts[seat], expected=HAND_SIZE
            )
        return surplus

    def _extra_cards(
        self, seat: int, extra: int, answers: list[Moved], givers: list[int]
    ) -> list[tuple[Card, ...]]:
        """Each set of cards in front of a seat that could be lay-offs onto the rest."""
        told = tuple(moved for moved in answers if moved.by != moved.onto)
        cards = self._unexplained(seat, answers)
        if comb(len(cards), extra) > MOST_SUBSETS:
            raise self._question([(), *((Moved(cards[0], seat, by),) for by in givers)], answers)
        rating = {
            subset: self._reception(seat, (*told, *(Moved(card, seat, NOBODY) for card in subset)))
            for subset in dict.fromkeys(combinations(cards, extra))
        }
        # Any end of a long run could be called a loose card, but nobody gives points away like that.
        best = [subset for subset, found in rating.items() if found == "best"]
        possible = [subset for subset, found in rating.items() if found]
        subsets = possible if self.entries[seat].pins or (seat and not best) else best
        if not subsets:
            code = "extra_cards" if seat else "extra_cards_of_closer"
            raise IllegalPlay(code, player=self.entries[seat].name, count=len(self.shown[seat]))
        return subsets

    def _reception(self, seat: int, moved: Story) -> Literal["best", "possible"] | None:
        """Whether a seat's own cards can be laid so as to take those moved onto them, and at no cost."""
        rules, total = MeldRules.of(self.rules), self.entries[seat].total
        received = plain_hand(card for card, onto, _ in moved if onto == seat)
        ways = arrangements(as_hand(self._own(seat, moved)), rules)
        if seat:
            costs: list[Any] = [loose_points(loose, self.rules) for _, loose in ways]
        else:
            closes = [(judge(*way, self.rules, total), way) for way in ways]
            ways = tuple(way for close, way in closes if close.outcome != "invalid_close")
            costs = [close.merit for close, _ in closes if close.outcome != "invalid_close"]
        for cost, (melds, _) in sorted(zip(costs, ways, strict=True), key=lambda pair: pair[0]):
            if melds and takes_all(melds, received, rules):
                return "best" if cost == min(costs) else "possible"
        return None

    def _deal(self, moved: Story) -> Deal:
        seats = (
            seat_for(entry, self._own(seat, moved), self.rules) for seat, entry in enumerate(self.entries)
        )
        return self.deal(tuple(seats))

    def _tried(
        self, told: Story, stories: list[Story]
    ) -> tuple[dict[Story, tuple[Deal, Play]], dict[Story, ScorerError]]:
        """The stories that the rules allow, and the rest. If they allow none, say what is wrong with one."""
        legal = {}
        refused: dict[Story, ScorerError] = {}
        for story in stories:
            try:
                legal[story] = self._played(told + story)
            except (IllegalPlay, InvalidInput) as refusal:
                refused[story] = refusal
        if not legal:
            raise min(refused.values(), key=lambda refusal: refusal.code != "illegal_layoff")
        return legal, refused

    def _played(self, moved: Story) -> tuple[Deal, Play]:
        """Where best play would have taken a lying card's place, nobody added to that player's melds."""
        free = self._deal(moved)
        for card, onto, by in moved:
            if not self._reception(onto, moved):
                facts = {"player": free.names[by], "onto": free.names[onto], "notation": str(card)}
                raise IllegalPlay("illegal_layoff", why=[], **facts)
        for deal in (free, replace(free, sealed=frozenset(onto for _, onto, _ in moved))):
            search = Search(deal, EFFORT_PER_STORY)
            if play := next(iter(search), None):
                return deal, play
        raise no_play(deal, search)

    def _question(self, stories: list[Story], answers: list[Moved]) -> Ambiguous:
        """Ask about the card that is most often an extra one, among those that the stories differ on."""
        names = [entry.name for entry in self.entries]

        def sources(card: Card, onto: int) -> set[int]:
            copies = self._unexplained(onto, answers).count(card)
            each = [[moved.by for moved in story if moved[:2] == (card, onto)] for story in stories]
            return {by for found in each for by in found + [onto] * (copies - len(found))}

        extras = Counter((moved.card, moved.onto) for story in stories for moved in story)
        card, onto = next(extra for extra, _ in extras.most_common() if len(sources(*extra)) > 1)
        candidates = [
            names[seat] for seat in sorted(sources(card, onto), key=lambda seat: (seat == onto, seat))
        ]
        return Ambiguous(
            "who_laid_off", card=str(card), notation=str(card), onto=names[onto], candidates=candidates
        )


def _after_all_melded(refusal: ScorerError) -> bool:
    return any(why.get("option") == "layoffs_when_all_melded" for why in refusal.facts.get("why", []))


def _stories(subsets: dict[int, list[tuple[Card, ...]]], givers: list[int]) -> Iterator[Story]:
    for chosen in product(*subsets.values()):
        extras = [(card, onto) for onto, cards in zip(subsets, chosen, strict=True) for card in cards]
        yield from _shared_out(extras, givers)


def _shared_out(extras: list[tuple[Card, int]], givers: list[int], after: int = 0) -> Iterator[Story]:
    """Each way to give every extra card to someone who is one short. Two copies of a card are alike."""
    if not extras:
        yield ()
    for by in dict.fromkeys(giver for giver in givers if giver >= after):
        others = givers.copy()
        others.remove(by)
        for story in _shared_out(extras[1:], others, by if extras[1:2] == extras[:1] else 0):
            yield Moved(*extras[0], by), *story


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
    why = [answer for answer in why if answer.get("option") == "layoffs_when_all_melded"][:1] or why
    return IllegalPlay("illegal_layoff", player=deal.names[seat], onto=onto, notation=str(held.card), why=why)
