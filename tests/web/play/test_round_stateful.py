"""Any run of actions on a round: no fact is lost unless a person drops it, and the ruling obeys the rest."""

from collections import Counter
from dataclasses import replace

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from scorer.errors import ScorerError
from scorer.input.fields import Fields
from scorer.tally.game import Game
from scorer.tally.setup import Setup
from tests.web.helpers import reading_of
from web.play.photos import seating
from web.play.round.cautions import cautions
from web.play.round.draft import Draft
from web.play.round.open_round import OpenRound
from web.play.round.verdict import judge
from web.play.round.written import draft_of, photo_fields
from web.server.routes.drafts import EDITS

KEEPING = ("taken-from", "cards-right", "seats-right", "target", "swap", "loose", "sum")
NAMES = ["Ana", "Luis", "Marta"]
GAME = Game.start("g", Setup.read(Fields({"players": NAMES}, "game")))
#: Equal plays; lay-offs that lie on the closer's run; a wild to lay off; a wrong close.
DEALS = [
    ("4e 5e 6e 12o 12c 12e 2c", "7e 1o 1c 1b 9o 10c 5b", "8e 3b 4b J 11o 6c 2o"),
    ("7o 7c 7b 4e 5e 6e 1c 7e 3e", "10c 2o 4c 6b 11o 12c", "1b 2b 3b 5o 12e 11c"),
    ("7o 7c 7b 4e 5e 6e 1c", "J 10e 2o 4c 6b 11o 12c", "8e 2e 1b 2b 3b 9c 5o"),
    ("7o 7c 7b 4e 5e 6e 9c", "7e 10e 2o 4c 6b 11o 12c", "1b 2b 3b 8c 5o 12e 11c"),
]
#: No deal has these.
OTHER_CARDS = st.sampled_from(["9e", "8b", "3c", "10b"])
PLAYERS, PICK = st.sampled_from(NAMES), st.integers(0, 29)
RULES_FOR = set()


def tries(*actions):
    RULES_FOR.update(actions)
    return lambda method: method


def pick(items, index):
    return items[index % len(items)]


def nothing(_fact):
    return False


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
        assert all(fact.value == now[fact.id].value for fact in before if fact.id in now and not fact.points)
        return True

    def do(self, name, may_drop=nothing, **fields):
        return self.change(lambda current: EDITS[name](current, Fields(fields, "request")), may_drop)

    def cards(self):
        return list(self.draft.held_cards())

    def details(self, name):
        return self.verdict.ruling.details.get(name, []) if self.verdict.ruling else []

    @initialize(deal=st.sampled_from(DEALS), photographed=st.booleans())
    def begin(self, deal, photographed):
        self.json, self.deal = Draft("g.0").to_json(), deal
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

    @tries("change", "move")
    @having(cards)
    @rule(action=st.sampled_from(["change", "move"]), index=PICK, card=OTHER_CARDS, player=PLAYERS)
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
            "closer",
            lambda fact: fact.kind == "closer" or (fact.kind, player) == ("declared", None),
            player=player,
        )
        assert self.draft.closer == player

    @tries("special")
    @rule(player=PLAYERS, take_back=st.booleans())
    def declare(self, player, take_back):
        hands, ruling, declared = (
            self.draft.hands,
            self.verdict.ruling,
            [f for f in self.draft.facts if f.kind == "declared"],
        )
        assert self.do("special", lambda fact: fact.kind == "declared", player=player, special="chinchon")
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
        self.do(
            "pins", lambda f: f.player == player and f.kind in ("melds", "wilds"), player=player, pins=pins
        )

    @tries("switch")
    @having(lambda self: self.details("alternatives"))
    @rule(index=PICK)
    def switch(self, index):
        other = pick(self.details("alternatives"), index)
        choosers = {move["player"] for move in other["moves"]}

        def replaced(fact):
            return fact.kind == "choice" or (fact.player in choosers and fact.kind in ("melds", "wilds"))

        assert self.do("switch", replaced, choice=other["choice"])
        assert self.verdict.ruling.points == other["points"]

    @tries("keep")
    @having(lambda self: self.details("alternatives"))
    @rule()
    def keep(self):
        shown = self.verdict.ruling.points
        assert self.do("keep", lambda fact: fact.kind in ("choice", "melds", "wilds"))
        assert self.verdict.ruling.points == shown
        assert "alternatives" not in [caution.code for caution in cautions(self.stored(), self.verdict)]

    @tries("laid-by")
    @precondition(lambda self: self.verdict.stopped_by("who_laid_off"))
    @rule(index=PICK)
    def answer(self, index):
        card, onto, by = (self.verdict.problem[name] for name in ("card", "onto", "candidates"))
        self.do(
            "laid-by",
            lambda fact: (fact.value, fact.onto) == (card, onto),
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
        assert gone not in self.draft.facts

    @precondition(lambda self: self.verdict.can_record)
    @rule()
    def record_and_undo(self):
        current, shown = self.stored(), self.verdict.ruling
        action = current.recording(self.verdict.written | photo_fields(current.draft, self.verdict.settled))
        row = GAME.then(action.event(GAME)).row(1)
        again = judge(replace(current, draft=draft_of(row, "g.1")))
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
    def no_card_is_in_two_places(self):
        cards = [*self.cards(), *self.draft.spare]
        assert len({card.id for card in cards}) == len(cards)
        seen = [(card.photo, card.sighting) for card in cards if card.photo]
        assert len(set(seen)) == len(seen)


def obeyed(fact, ruling):
    if fact.kind in ("closer", "declared"):
        return ruling.closer == fact.player and fact.value in (None, ruling.outcome)
    if fact.kind == "choice":
        return fact.points.items() <= ruling.points.items()
    (played,) = (score.breakdown for score in ruling.players if score.name == fact.player)
    if ruling.outcome in ("chinchon", "invalid_close") or not played["cards"]:
        return True  # Nobody lays anything down.
    laid_off = [each["card"] for each in played["layoffs"]]
    if fact.kind == "melds":
        return sorted(meld["pin"] for meld in played["melds"]) == sorted(fact.value)
    if fact.kind == "struck":
        return laid_off.count(fact.value) < played["cards"].count(fact.value)
    if fact.kind == "laid_off":
        return fact.value in played["cards"]
    return played["pinned"]


def test_every_action_on_a_round_has_a_rule():
    assert set(EDITS) == RULES_FOR


TestRound = Round.TestCase
TestRound.settings = settings(
    max_examples=20, stateful_step_count=25, deadline=None, suppress_health_check=list(HealthCheck)
)
