"""The house rules of Chinchón: every option, and the five presets."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any, Literal, TypeVar

from scorer.chinchon.cards import ACE_OF_COINS, JOKER, SUITS, Card
from scorer.errors import InvalidInput
from scorer.fields import Json, folded, one_of, quoted, whole_number

T = TypeVar("T")


@dataclass(frozen=True)
class Allowed:
    """The values that an option takes: one of `choices`, or else a number from `low` to `high`."""

    choices: tuple[Any, ...] = ()
    low: int = 0
    high: int = 0
    #: For a number that may be None, meaning off: a usual value when it is on.
    suggested: int | None = None

    def read(self, option: str, value: object) -> Any:
        if value is None and self.suggested is not None:
            return None
        if self.choices:
            return one_of(value, option, self.choices)
        try:
            number = whole_number(value)
        except InvalidInput:
            number = None
        if number is None or not self.low <= number <= self.high:
            raise InvalidInput("out_of_range", field=option, low=self.low, high=self.high, text=quoted(value))
        return number


def _choice(default: T, *others: T) -> T:
    return field(default=default, metadata={"allowed": Allowed((default, *others))})


def _switch(default: bool) -> bool:
    return _choice(default, not default)


def _number(default: int, low: int, high: int) -> int:
    return field(default=default, metadata={"allowed": Allowed(low=low, high=high)})


def _off(low: int, high: int, suggested: int) -> int | None:
    return field(default=None, metadata={"allowed": Allowed(low=low, high=high, suggested=suggested)})


@dataclass(frozen=True, kw_only=True)
class HouseRules:
    """How a table plays Chinchón. The defaults are the `classic` preset.

    >>> HouseRules.preset("forty", over_at=151).deck
    40
    """

    #: Cards in a pack, without jokers. The 40-card deck has no 8s or 9s, so the sota follows the 7.
    deck: Literal[48, 40] = _choice(48, 40)
    #: Jokers in each pack.
    jokers: int = _number(2, 0, 2)
    #: The ace of coins is wild. It may still be played as itself.
    wild_ace: bool = _switch(False)

    #: What a loose sota, caballo and rey cost.
    sota_value: int = _number(10, 1, 100)
    caballo_value: int = _number(10, 1, 100)
    rey_value: int = _number(10, 1, 100)
    #: What a loose wild costs.
    loose_wild: int = _number(10, 0, 100)

    #: A meld needs this many cards that are not wild.
    min_naturals: int = _number(1, 1, 3)
    #: A meld may hold this many wilds, lay-offs included.
    max_wilds: int | None = _off(1, 3, suggested=1)

    #: The closer may keep one loose card, or any number whose sum is within the limit.
    close_with: Literal["one_card", "sum"] = _choice("one_card", "sum")
    #: The most that the closer's loose cards may be worth.
    close_limit: int = _number(3, 0, 30)
    #: What the closer scores for melding all seven.
    all_melded_score: int = _number(-10, -100, 0)
    #: A run of seven with no wild wins the game.
    chinchon_wins: bool = _switch(True)
    #: What a run of seven scores with one wild, and with more. Off, it is seven melded cards like any other.
    wild_chinchon_one: int | None = _off(-200, 0, suggested=-25)
    wild_chinchon_more: int | None = _off(-200, 0, suggested=-25)
    #: After a scoring run of seven with wilds, the others count all their cards.
    wild_chinchon_stops_melds: bool = _switch(False)
    #: What a wrong close costs. Off, nothing is scored and play goes on.
    wrong_close_penalty: int | None = _off(1, 200, suggested=25)
    #: Nobody may close with loose cards that take them over the limit.
    no_closing_over_limit: bool = _switch(False)

    #: Which lay-offs are allowed once the closer has melded all seven.
    layoffs_when_all_melded: Literal["none", "not_onto_closer", "all"] = _choice(
        "none", "not_onto_closer", "all"
    )
    #: After everyone has laid down, play goes round until nobody can lay off.
    go_round_again: bool = _switch(True)
    #: When play goes round again, the closer takes part.
    closer_lays_off: bool = _switch(False)
    #: A wild may be laid off.
    wild_layoffs: bool = _switch(True)

    #: The lowest total that is over the limit.
    over_at: int = _number(101, 10, 10_000)
    #: What going over does.
    when_over: Literal["game_ends", "player_out"] = _choice("game_ends", "player_out")
    #: How many times a player who is put out may come back.
    reentries: int = _number(0, 0, 99)
    #: A total this low, or lower, wins.
    wins_at: int | None = _off(-1000, -1, suggested=-100)

    def __post_init__(self) -> None:
        for option, allowed in OPTIONS.items():
            object.__setattr__(self, option, allowed.read(option, getattr(self, option)))

    @classmethod
    def preset(cls, name: str, /, **changes: Any) -> HouseRules:
        """A preset, with any options changed."""
        if folded(name) not in PRESETS:
            raise InvalidInput("unknown_rules", text=quoted(name), choices=list(PRESETS))
        for option in changes:
            if option not in OPTIONS:
                raise InvalidInput("unknown_option", text=quoted(option), choices=list(OPTIONS))
        rules = PRESETS[folded(name)]
        return replace(rules, **changes) if changes else rules

    @classmethod
    def from_json(cls, value: object) -> HouseRules:
        """From a preset's name, or from options with the `preset` that they change."""
        if isinstance(value, HouseRules):
            return value
        if isinstance(value, Mapping):
            changes = {str(option): item for option, item in value.items()}
            return cls.preset(str(changes.pop("preset", None) or "classic"), **changes)
        return cls.preset("classic" if value is None else str(value))

    def to_json(self) -> Json:
        """Every option, and the preset that is closest."""
        values = {option: getattr(self, option) for option in OPTIONS}
        closest = min(
            PRESETS, key=lambda name: sum(getattr(PRESETS[name], o) != v for o, v in values.items())
        )
        return {"preset": closest, **values}

    @cached_property
    def ranks(self) -> tuple[int, ...]:
        """The ranks of a suit, in the order of a run."""
        return tuple(rank for rank in range(1, 13) if self.deck == 48 or rank not in (8, 9))

    def pack(self, packs: int) -> dict[Card, int]:
        """Each card, and how many of it so many packs hold."""
        cards = {Card(rank, suit): packs for suit in SUITS for rank in self.ranks}
        return cards | ({JOKER: self.jokers * packs} if self.jokers else {})

    def is_wild(self, card: Card) -> bool:
        return card == JOKER or (self.wild_ace and card == ACE_OF_COINS)

    def value_option(self, card: Card) -> str | None:
        """The option that says what this card costs when loose; None for a plain number."""
        return "loose_wild" if self.is_wild(card) else _COURT_OPTIONS.get(card.rank)

    def value(self, card: Card) -> int:
        """What this card costs when loose."""
        option = self.value_option(card)
        return int(getattr(self, option)) if option else card.rank


_COURT_OPTIONS = {10: "sota_value", 11: "caballo_value", 12: "rey_value"}

OPTIONS: dict[str, Allowed] = {option.name: option.metadata["allowed"] for option in fields(HouseRules)}

PRESETS = {
    "classic": HouseRules(),
    "forty": HouseRules(
        deck=40,
        jokers=0,
        wild_ace=True,
        loose_wild=25,
        wild_chinchon_one=-25,
        wild_chinchon_more=-25,
        wild_chinchon_stops_melds=True,
        go_round_again=False,
        over_at=100,
    ),
    "fournier": HouseRules(
        deck=40,
        jokers=0,
        sota_value=8,
        caballo_value=9,
        close_with="sum",
        close_limit=5,
        chinchon_wins=False,
        layoffs_when_all_melded="not_onto_closer",
        closer_lays_off=True,
        when_over="player_out",
        reentries=1,
    ),
    "ludoteka": HouseRules(
        loose_wild=25,
        min_naturals=2,
        close_limit=4,
        wild_chinchon_one=-50,
        wild_chinchon_more=-25,
        go_round_again=False,
        when_over="player_out",
        reentries=1,
    ),
    "argentina": HouseRules(
        caballo_value=11,
        rey_value=12,
        loose_wild=20,
        max_wilds=1,
        close_with="sum",
        close_limit=5,
        layoffs_when_all_melded="all",
        wild_layoffs=False,
        when_over="player_out",
    ),
}
