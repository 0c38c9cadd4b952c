"""Any run of actions on a round: no fact is lost unless a person drops it, and the points are those that an
independent reckoning gives for the cards and for what the table really said."""

from collections import Counter

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from scorer.errors import ScorerError
from scorer.input.fields import Fields
from scorer.tally.game import Game
from scorer.tally.setup import Setup
from tests.web.helpers import reading_of
from tests.web.play.reckoning import Reckoning
from web.play.photos import seating
from web.play.round.cautions import cautions
from web.play.round.draft import Draft
from web.play.round.facts import Choice, Ending, LayOff, Pinned
from web.play.round.judging import judge
from web.play.round.open_round import OpenRound
from web.play.round.store import open_again
from web.play.round.written import photo_fields
from web.server.routes.drafts import EDITS

KEEPING = ("taken-from", "seats-right", "target", "swap", "loose", "sum")
NAMES = ["Ana", "Luis", "Marta"]
GAME = Game.start("g", Setup.read(Fields({"players": NAMES}, "game")))
#: Equal plays; lay-offs that lie on the closer's run; a wild to lay off; a wrong close; a wild
#: beside cards that are one mend from a meld.
DEALS = [
    ("4e 5e 6e 12o 12c 12e 2c", "7e 1o 1c 1b 9o 10c 5b", "8e 3b 4b J 11o 6c 2o"),
    ("7o 7c 7b 4e 5e 6e 1c 7e 3e", "10c 2o 4c 6b 11o 12c", "1b 2b 3b 5o 12e 11c"),
    ("7o 7c 7b 4e 5e 6e 1c", "J 10e 2o 4c 6b 11o 12c", "8e 2e 1b 2b 3b 9c 5o"),
    ("7o 7c 7b 4e 5e 6e 9c", "7e 10e 2o 4c 6b 11o 12c", "1b 2b 3b 8c 5o 12e 11c"),
    ("4e 5e 6e 12o 12c 12e 2c", "7e 1o 1c 1b 9o 9c 8b", "10b 11b J 3o 3b 7b 5c"),
]
OTHER_CARDS = st.sampled_from(["9e", "3c", "10o", "7c"])
PLAYERS, PICK = st.sampled_from(NAMES), st.integers(0, 29)
RULES_FOR = set()


def tries(*actions):
    RULES_FOR.update(actions)
    return lambda method: method


def pick(items, index):
    return items[index % len(items)]


def nothing(_fact):
    return False


def kind(fact):
    return fact.to_json()["kind"]


def pin_of(player, *kinds):
    return lambda fact: isinstance(fact, Pinned) and fact.pin.player == player and fact.pin.kind in kinds


def having(find):
    return precondition(lambda self: find(self))


class Round(RuleBasedStateMachine):
    def stored(self):
        return OpenRound.in_game(Draft.from_json(self.json), GAME)

    def change(self, action, may_drop=nothing):
        """As the store does it: a refusal keeps the old draft. Gives whether it was accepted."""
        current, before = self.stored(), self.stored().draft.facts
        try:
            action(current)
        except ScorerError:
            return False
        current.draft.drop_unused_photos()
        self.json, self.draft, self.verdict = current.draft.to_json(), current.draft, judge(current)
        now = {fact.id: fact for fact in self.draft.facts}
        assert [fact for fact in before if fact.id not in now and not may_drop(fact)] == []
        kept = (fact for fact in before if fact.id in now and not isinstance(fact, Choice))
        assert all(fact.to_json()["value"] == now[fact.id].to_json()["value"] for fact in kept)
        return True

    def do(self, name, may_drop=nothing, **fields):
        return self.change(lambda current: EDITS[name](current, Fields(fields, "request")), may_drop)

    def cards(self):
        return list(self.draft.held_cards())

    def details(self, name):
        """Part of the ruling as the page is given it."""
        return self.verdict.ruling.details.get(name, []) if self.verdict.ruling else []

    def wilds(self):
        """Each wild in a player's own meld: whose it is, what it stands for, and what else it might."""
        scores = self.verdict.ruling.players if self.verdict.ruling else ()
        return [
            (score.name, [face for face in meld["stands_for"] if face not in meld["cards"]], reading["wilds"])
            for score in scores
            for meld in score.breakdown["melds"]
            for reading in meld["readings"]
            if reading["wilds"]
        ]

    @initialize(deal=st.sampled_from(DEALS), photographed=st.booleans())
    def begin(self, deal, photographed):
        self.json, self.deal = Draft("g.0").to_json(), deal
        #: The ids of the facts by which a person set all of a player's melds.
        self.whole = set()
        if photographed:
            self.photograph(live=False, touching=False)
        for name in NAMES:
            self.type_cards(name)

    @rule(live=st.booleans(), touching=st.booleans())
    def photograph(self, live, touching):
        ana, luis, marta = self.deal
        reading = reading_of(ana, f"{marta} | {luis}") if touching else reading_of(ana, marta, luis)
        self.change(lambda current: seating.seat_table(current, f"{live}", reading, None, live=live))

    @tries("seat")
    @having(cards)
    @rule(player=PLAYERS, index=st.none() | PICK)
    def point_out(self, player, index):
        card = None if index is None else pick(self.cards(), index)
        if self.do("seat", player=player, id=card and card.id) and card:
            assert self.draft.find(card.id)[0] == player

    @tries(*KEEPING)
    @rule(action=st.sampled_from(KEEPING), player=PLAYERS, other=PLAYERS)
    def keep_every_card(self, action, player, other):
        before = Counter(map(self.draft.name_of, [*self.cards(), *self.draft.spare]))
        whole = len(self.draft.seated()) == len(NAMES) or not self.draft.table
        photo = self.draft.table.photo if self.draft.table else "none"
        self.do(action, player=player, other=other, target=62, loose=True, photo=photo)
        assert not whole or Counter(map(self.draft.name_of, [*self.cards(), *self.draft.spare])) == before

    @tries("cards")
    @rule(player=PLAYERS)
    def type_cards(self, player):
        assert self.do("cards", player=player, cards=self.deal[NAMES.index(player)])

    @tries("change", "move", "cards-right")
    @having(cards)
    @rule(
        action=st.sampled_from(["change", "change", "move", "cards-right"]),
        index=PICK,
        card=OTHER_CARDS,
        player=PLAYERS,
    )
    def mend(self, action, index, card, player):
        assert self.do(action, id=pick(self.cards(), index).id, card=card, player=player)

    @tries("remove", "add")
    @having(cards)
    @rule(index=PICK)
    def take_a_card_out_and_put_it_back(self, index):
        card = pick(self.cards(), index)
        player, name = self.draft.find(card.id)[0], self.verdict.settled[card.id].card
        assert self.do("remove", id=card.id)
        assert self.do("add", player=player, card=name)

    @tries("points", "clear")
    @rule(action=st.sampled_from(["points", "clear"]), player=PLAYERS, again=st.booleans())
    def give_a_hand_another_way(self, action, player, again):
        assert self.do(action, player=player, points=9)
        if again:
            self.type_cards(player)

    @tries("play-on")
    @precondition(lambda self: self.verdict.play_goes_on)
    @rule()
    def play_on(self):
        assert self.do("play-on", lambda fact: True)
        assert (self.draft.empty, self.draft.facts) == (True, [])

    @tries("closer")
    @rule(player=st.none() | PLAYERS)
    def say_who_closed(self, player):
        self.do(
            "closer", lambda fact: isinstance(fact, Ending) and not (fact.outcome and player), player=player
        )
        assert self.draft.closer == player

    @tries("special")
    @rule(player=PLAYERS, take_back=st.booleans())
    def declare(self, player, take_back):
        hands, ruling, declared = (
            self.draft.hands,
            self.verdict.ruling,
            [f for f in self.draft.facts if kind(f) == "declared"],
        )
        assert self.do("special", lambda fact: kind(fact) == "declared", player=player, special="chinchon")
        assert self.draft.hands == hands
        if take_back and not declared:
            self.take_back(-1)
            assert self.verdict.ruling == ruling

    @tries("pins")
    @having(lambda self: self.details("layoffs"))
    @rule(index=PICK)
    def strike(self, index):
        layoff = pick(
            [each for score in self.verdict.ruling.players for each in score.breakdown["layoffs"]], index
        )
        self.do("pins", player=layoff["by"], pins={"struck": layoff["strike"] or [layoff["card"]]})

    @having(lambda self: self.details("table"))
    @rule(player=PLAYERS, keep=st.none() | st.integers(0, 2))
    def pin_melds(self, player, keep):
        (score,) = (score for score in self.verdict.ruling.players if score.name == player)
        pins = None if keep is None else {"melds": [meld["pin"] for meld in score.breakdown["melds"][:keep]]}
        self.do("pins", pin_of(player, "melds", "together"), player=player, pins=pins)
        self.whole |= {fact.id for fact in self.draft.facts if pin_of(player, "melds")(fact)}

    @tries("wild")
    @having(wilds)
    @rule(index=PICK)
    def say_what_a_wild_stood_for(self, index):
        player, was, now = pick(self.wilds(), index)
        had_whole = any(map(pin_of(player, "melds"), self.draft.facts))
        if self.do("wild", pin_of(player, "wilds", "melds", "together"), player=player, was=was, now=now):
            assert (player, now, now) in self.wilds() or not self.verdict.ruling.points
        if had_whole:
            self.whole |= {fact.id for fact in self.draft.facts if pin_of(player, "melds")(fact)}

    @tries("switch")
    @having(lambda self: self.details("alternatives"))
    @rule(index=PICK)
    def switch(self, index):
        other = pick(self.details("alternatives"), index)
        assert self.do("switch", lambda fact: isinstance(fact, Choice), choice=other["choice"])
        assert self.verdict.ruling.points == other["points"]

    @tries("keep")
    @having(lambda self: self.details("alternatives"))
    @rule()
    def keep(self):
        shown = self.verdict.ruling.points
        assert self.do("keep", lambda fact: isinstance(fact, Choice))
        assert self.verdict.ruling.points == shown
        assert "alternatives" not in [caution.code for caution in cautions(self.stored(), self.verdict)]

    @tries("laid-by")
    @precondition(lambda self: self.verdict.stopped_by("who_laid_off"))
    @rule(index=PICK)
    def answer(self, index):
        card, onto, by = (self.verdict.problem[name] for name in ("card", "onto", "candidates"))
        self.do(
            "laid-by",
            lambda fact: isinstance(fact, LayOff) and (fact.card, fact.onto) == (card, onto),
            card=card,
            onto=onto,
            by=pick(by, index),
        )

    @tries("take-back")
    @having(lambda self: self.draft.facts)
    @rule(index=PICK)
    def take_back(self, index):
        gone = pick(self.draft.facts, index)
        for _tap in range(2):
            assert self.do("take-back", lambda fact: fact.id == gone.id, id=gone.id)
        assert gone.id not in [fact.id for fact in self.draft.facts]

    @precondition(lambda self: self.verdict.can_record)
    @rule()
    def record_and_undo(self):
        current, shown = self.stored(), self.verdict.ruling
        action = current.recording(self.verdict.written | photo_fields(current, self.verdict.settled))
        row = GAME.then(action.event(GAME)).row(1)
        again = judge(open_again(GAME, row, "g.1", editing=False))
        assert shown.points == row.points == again.ruling.points

    @invariant()
    def the_ruling_obeys_each_fact_or_the_page_says_that_it_cannot(self):
        draft, verdict = self.draft, self.verdict
        assert not verdict.stopped_by("internal.ruling")
        assert bool(verdict.impossible) == (
            "impossible_facts" in [c.code for c in cautions(self.stored(), verdict)]
        )
        if not verdict.ruling:
            return
        for fact in (fact for fact in draft.facts if fact.id not in verdict.impossible):
            assert obeyed(fact, verdict.ruling), fact

    @invariant()
    def the_points_are_those_of_an_independent_reckoning(self):
        """It knows of no melds pin but those that a person asked for, so a decision that says more shows."""
        draft, ruling = self.draft, self.verdict.ruling
        if not (ruling and ruling.points and ruling.closer) or draft.declared or draft.decided(LayOff):
            return
        first = NAMES.index(ruling.closer)
        turn = NAMES[first:] + NAMES[:first]
        hands = [[self.verdict.settled[card.id].card for card in draft.hand(name).cards] for name in turn]
        typed = [draft.hand(name).points for name in turn]
        if not hands[0] or any(len(hand) != 7 and n is None for hand, n in zip(hands, typed, strict=True)):
            return
        standing = (fact for fact in draft.decided(Pinned) if fact.id not in self.verdict.impossible)
        pins = [fact.pin for fact in standing if fact.pin.kind != "melds" or fact.id in self.whole]
        said = [[(pin.kind, pin.value) for pin in pins if pin.player == name] for name in turn]
        outcome, allowed = Reckoning(GAME.tally.rules.to_json(), hands, said).score(hands)
        allowed = {tuple(n if t is None else t for n, t in zip(each, typed, strict=True)) for each in allowed}
        assert ruling.outcome == outcome
        assert tuple(ruling.points[name] for name in turn) in allowed

    @invariant()
    def no_card_is_in_two_places(self):
        cards = [*self.cards(), *self.draft.spare]
        assert len({card.id for card in cards}) == len(cards)
        seen = [(card.photo, card.sighting) for card in cards if card.photo]
        assert len(set(seen)) == len(seen)


def obeyed(fact, ruling):
    if isinstance(fact, Ending):
        return ruling.closer == fact.player and fact.outcome in (None, ruling.outcome)
    if isinstance(fact, Choice):
        return fact.allows(ruling.points)
    (played,) = (score.breakdown for score in ruling.players if score.name == fact.names[0])
    if ruling.outcome in ("chinchon", "invalid_close") or not played["cards"]:
        return True  # Nobody lays anything down.
    if isinstance(fact, LayOff):
        return fact.card in played["cards"]
    value, laid_off = fact.pin.value, [each["card"] for each in played["layoffs"]]
    if fact.pin.kind == "melds":
        return len(played["melds"]) == len(value)
    if fact.pin.kind == "struck":
        return laid_off.count(value) < played["cards"].count(value)
    return played["pinned"]


def test_every_action_on_a_round_has_a_rule():
    assert set(EDITS) == RULES_FOR


TestRound = Round.TestCase
TestRound.settings = settings(
    max_examples=20, stateful_step_count=25, deadline=None, suppress_health_check=list(HealthCheck)
)
