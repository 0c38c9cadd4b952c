"""What a card game tells of itself. The tally, the ledger and the page know nothing else about it."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, Generic, NamedTuple, TypeVar

from scorer.errors import InvalidInput
from scorer.games.rules import Rules
from scorer.input.card_words import as_text
from scorer.input.fields import Fields, as_list
from scorer.input.rounds import TYPED_POINTS, Round
from scorer.messages import N_, Sentence
from scorer.reasons import Json, Reason
from scorer.ruling import HandCheck, LayOffCheck, Pin, Ruling

R = TypeVar("R", bound=Rules)


@dataclass(frozen=True)
class Outcome:
    """One way in which a round can end."""

    label: str
    #: The closer had no right to end the round, so it is not a close in their record.
    failed: bool = False
    #: False where it is scored in the middle of a deal, which then goes on.
    ends_deal: bool = True
    #: Rare enough to be counted in a player's record.
    feat: bool = False
    #: It can be entered on a person's word, without the closer's cards.
    declarable: bool = False
    #: The label of the page's button that declares it, if there is one.
    button: str | None = None
    #: False where the round ends with nobody closing, so that the table declares it.
    has_closer: bool = True


#: Every game has this outcome.
BY_TYPED_POINTS = {TYPED_POINTS: Outcome(N_("Typed points"))}
#: Programs read these fields in the JSON of a ruling of either released game, whether or not it has melds.
IN_EVERY_RULING: Json = {
    "table": (),
    "layoffs": (),
    "alternatives": (),
    "proposals": (),
    "best_play": None,
    "decided_by": (),
}


class PinKind(NamedTuple):
    """One field of a player's `pins`, which holds a list."""

    #: The whole list is one decision. Otherwise each item is.
    whole: bool = False
    #: What is said later adds to what was said before. Otherwise it replaces it.
    adds: bool = False
    #: It says which melds were laid, so going back to the best play takes it back.
    melds: bool = False


class Labels(NamedTuple):
    """What the page says differently in each game."""

    #: Beside a player who ended the round, and beside one who may have.
    closed: str
    did_close: str
    #: The question that `check_hand` answers.
    hand_question: str
    #: How to type a hand.
    typing_example: str
    #: The heading in the records for the outcomes that are feats.
    feats: str | None = None
    who_closed: str = N_("Who closed?")
    #: Called aloud where the ruling does not name them.
    name_closed: str = N_("{name} closed.")
    #: The sheet's heading for whoever ended each round.
    closer: str = N_("Closer")


class CardGame(ABC, Generic[R]):
    """Its texts are English, marked with `N_` for the catalogue."""

    name: ClassVar[str]
    title: ClassVar[str]
    hand_size: ClassVar[int]
    #: Which way play passes, seen from above.
    clockwise: ClassVar[bool]
    #: The faces of each die that sets a round's target, the tens first. Empty in a game with no target.
    dice: ClassVar[tuple[range, ...]] = ()
    #: The numbers of packs that a table may choose from. Empty where copies are not counted.
    pack_counts: ClassVar[tuple[int, ...]] = ()
    #: Whether it has melds, and so answers `check_layoff` and takes a hand as its loose cards.
    has_melds: ClassVar[bool] = False
    #: Five cards that stand for the game on the page.
    emblem: ClassVar[tuple[str, ...]]
    outcomes: ClassVar[Mapping[str, Outcome]]
    #: What the table can say about how a player played, by its field in `pins`.
    pin_kinds: ClassVar[Mapping[str, PinKind]] = {}
    labels: ClassVar[Labels]
    #: For each reason code that only this game gives.
    sentences: ClassVar[Mapping[str, Sentence]]
    rules_type: type[R]

    @abstractmethod
    def parse_cards(self, typed: object) -> list[str]:
        """Typed cards, in notation."""

    @abstractmethod
    def pack(self, rules: R, packs: int) -> dict[str, int | None]:
        """Each card and its copies, None meaning any number."""

    @abstractmethod
    def score(self, played: Round, rules: R) -> Ruling:
        """Rule on a round."""

    @abstractmethod
    def check_hand(self, question: Fields, rules: R) -> HandCheck:
        """Whether one hand may end the round."""

    @abstractmethod
    def possible_closers(self, played: Round, rules: R) -> list[str]:
        """Who could have ended the round with the cards that they show, likeliest first."""

    def quick_score(self, played: Round, rules: R) -> Ruling:
        """A ruling that need have only its outcome, and its own and its alternatives' points."""
        return self.score(played, rules)

    def check_layoff(self, question: Fields, rules: R) -> LayOffCheck:
        """Whether one card may join one meld."""
        raise InvalidInput("not_for_this_game", field="meld")

    def read_pins(self, player: str, written: object) -> list[Pin]:
        """A player's `pins` as separate decisions. Whether they can be so is for `score` to say."""
        pins = []
        for kind, said in Fields(written or {}, "pins", self.pin_kinds).items():
            if self.pin_kinds[kind].whole:
                pins.append(Pin(player, kind, tuple(map(as_text, as_list(said, kind)))))
            else:
                pins += [Pin(player, kind, item) for item in self.pin_items(kind, said)]
        return pins

    def pin_items(self, kind: str, said: object) -> list[str]:
        """The items in one field of `pins`, which may be typed as one text."""
        return self.parse_cards(said)

    def about_pin(self, pin: Pin) -> Reason:
        """What a pin says, to be put into words."""
        raise InvalidInput("not_for_this_game", field="pins")

    def with_wilds(
        self, player: str, pins: Sequence[Pin], was: list[str], now: list[str], rules: R
    ) -> list[Pin]:
        """A player's pins once the wilds that stood for the cards `was` stand for `now`."""
        raise InvalidInput("not_for_this_game", field="wilds")

    def write_pins(self, pins: Iterable[Pin]) -> Json:
        """One player's decisions as their `pins`."""
        written: Json = {}
        for _, kind, value in pins:
            written[kind] = [*written.get(kind, ()), value] if isinstance(value, str) else list(value)
        return written

    def read_rules(self, value: object = None) -> R:
        return self.rules_type.from_json(value)

    def read_packs(self, value: object, rules: R, players: int) -> int | None:
        """How many packs so many players use: `value`, or else the usual number."""
        return None

    def read_target(self, value: object) -> int:
        raise InvalidInput("not_for_this_game", field="target")

    def most_for_closer(self, rules: R) -> int:
        """The most points that someone who rightly ends a round can score."""
        return 0

    def could_score(self, rules: R, points: int, *, closer: bool) -> bool:
        """Whether any hand scores this, in a round that someone rightly ends."""
        return True

    def best_for_closer(self, rules: R) -> int:
        """What the page offers to type for a closer who has no card left to count."""
        return 0

    @property
    def declarable(self) -> list[str]:
        return [name for name, outcome in self.outcomes.items() if outcome.declarable]

    def buttons(self, rules: R) -> dict[str, str]:
        """The outcomes that the page offers to declare for a player, with their buttons' labels."""
        return {name: each.button for name, each in self.outcomes.items() if each.button and each.has_closer}

    def table_buttons(self, rules: R) -> dict[str, str]:
        """The same for the outcomes with no closer."""
        outcomes = self.outcomes.items()
        return {name: each.button for name, each in outcomes if each.button and not each.has_closer}
