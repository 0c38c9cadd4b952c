"""The house rules of Chinchón: every option, and the five presets."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, Literal

from scorer.games.chinchon.cards import ACE_OF_COINS, JOKER, SUITS, Card
from scorer.games.rules import Answer, Ending, Option, Preset, Question, Rules
from scorer.messages import N_, NC_

_CARDS, _VALUES, _MELDS = N_("The cards"), N_("Loose cards"), N_("Melds")
_CLOSING, _LAYOFFS, _END = N_("Closing"), N_("Lay-offs"), N_("The end")
_COURT_OPTIONS = {10: "sota_value", 11: "caballo_value", 12: "rey_value"}


@dataclass(frozen=True, kw_only=True)
class HouseRules(Rules):
    """How a table plays Chinchón. The defaults are the `classic` preset.

    >>> HouseRules.preset("forty", over_at=151).deck
    40
    """

    main_options: ClassVar[Mapping[str, tuple[str, ...]]] = {
        N_("Deck and wilds"): ("deck", "jokers", "wild_ace"),
        _CLOSING: ("close_with", "close_limit"),
        N_("The limit"): ("over_at", "when_over"),
        N_("Re-entries"): ("reentries",),
    }

    deck: Literal[48, 40] = Option(
        _CARDS, N_("Deck"), N_("The 40-card deck has no 8s or 9s, so the jack follows the 7.")
    ).choice({48: N_("48 cards"), 40: N_("40 cards")})
    jokers: int = Option(_CARDS, N_("Jokers in each pack"), N_("A joker stands for any one card.")).number(
        2, low=0, high=2
    )
    wild_ace: bool = Option(
        _CARDS, N_("The ace of coins is wild"), N_("It may still be played as itself.")
    ).switch(False)

    sota_value: int = Option(_VALUES, N_("A loose jack costs"), N_("The sota, printed 10.")).number(
        10, low=1, high=100
    )
    caballo_value: int = Option(_VALUES, N_("A loose knight costs"), N_("The caballo, printed 11.")).number(
        10, low=1, high=100
    )
    rey_value: int = Option(_VALUES, N_("A loose king costs"), N_("The rey, printed 12.")).number(
        10, low=1, high=100
    )
    loose_wild: int = Option(
        _VALUES, N_("A loose wild costs"), N_("For a wild that is neither melded nor laid off.")
    ).number(10, low=0, high=100)

    min_naturals: int = Option(
        _MELDS, N_("Natural cards that a meld needs"), N_("The fewest cards in a meld that are not wild.")
    ).number(1, low=1, high=3)
    max_wilds: int | None = Option(
        _MELDS, N_("Most wilds in a meld"), N_("Wilds that are laid off count too.")
    ).optional_number(low=1, high=3, suggested=1, off=N_("no limit"))

    close_with: Literal["one_card", "sum"] = Option(
        _CLOSING, N_("The closer may keep"), N_("How many cards may stay loose on closing.")
    ).choice({"one_card": N_("one loose card"), "sum": N_("any loose cards within the limit")})
    close_limit: int = Option(
        _CLOSING, N_("Most points to close with"), N_("The most that the closer’s loose cards may be worth.")
    ).number(3, low=0, high=30)
    all_melded_score: int = Option(
        _CLOSING, N_("Closing with all seven scores"), N_("Only the closer earns this bonus.")
    ).number(-10, low=-100, high=0)
    chinchon_wins: bool = Option(
        _CLOSING,
        N_("A chinchón wins the game"),
        N_("A run of seven with no wild."),
    ).switch(True)
    chinchon_score: int | None = Option(
        _CLOSING,
        N_("A chinchón that does not win scores"),
        N_("When off, it scores as any seven melded cards."),
    ).optional_number(low=-200, high=0, suggested=-25)
    wild_chinchon_one: int | None = Option(
        _CLOSING,
        N_("A run of seven with one wild scores"),
        N_("When off, it scores as any seven melded cards."),
    ).optional_number(low=-200, high=0, suggested=-25)
    wild_chinchon_more: int | None = Option(
        _CLOSING,
        N_("A run of seven with more wilds scores"),
        N_("When off, it scores as any seven melded cards."),
    ).optional_number(low=-200, high=0, suggested=-25)
    wild_chinchon_stops_melds: bool = Option(
        _CLOSING,
        N_("A run of seven with wilds stops all melding"),
        N_("Where it has its own score, the others count all seven of their cards."),
    ).switch(False)
    wrong_close_penalty: int | None = Option(
        _CLOSING, N_("Penalty for a wrong close"), N_("When off, nothing is scored and play goes on.")
    ).optional_number(low=1, high=200, suggested=25)
    no_closing_over_limit: bool = Option(
        _CLOSING,
        N_("No closing over the limit"),
        N_("Nobody may close with loose cards that take them over the limit."),
    ).switch(False)

    layoffs: bool = Option(
        _LAYOFFS, N_("Cards may be laid off"), N_("Otherwise each player melds only their own cards.")
    ).switch(True)
    layoffs_when_all_melded: Literal["none", "not_onto_closer", "all"] = Option(
        _LAYOFFS,
        N_("Lay-offs when the closer melds all seven"),
        N_("The others still lay down their own melds."),
    ).choice({"none": N_("none"), "not_onto_closer": N_("not onto the closer"), "all": N_("all allowed")})
    go_round_again: bool = Option(
        _LAYOFFS,
        N_("Go round again"),
        N_("Once everyone has laid down, play goes round until nobody can lay off."),
    ).switch(True)
    closer_lays_off: bool = Option(
        _LAYOFFS, N_("The closer lays off"), N_("Only when play goes round again.")
    ).switch(False)
    wild_layoffs: bool = Option(
        _LAYOFFS, N_("A wild may be laid off"), N_("Otherwise it is melded or stays loose.")
    ).switch(True)

    over_at: int = Option(_END, N_("Over the limit at"), N_("With 101, a total of 100 is still in.")).number(
        101, low=10, high=10000
    )
    when_over: Literal["game_ends", "player_out"] = Option(
        _END, N_("When someone goes over"), N_("The lowest total wins, or else the last one left.")
    ).choice({"game_ends": N_("the game ends"), "player_out": N_("that player is out")})
    reentries: int = Option(
        _END,
        N_("Re-entries each"),
        N_("Only where going over puts a player out. They come back at the highest total still in."),
    ).number(0, low=0, high=99)
    wins_at: int | None = Option(
        _END, N_("A low total wins at"), N_("Reaching this total, or less, wins the game.")
    ).optional_number(low=-1000, high=-1, suggested=-100)
    max_rounds: int | None = Option(
        _END, N_("A fixed number of rounds"), N_("After the last, the lowest total still in wins.")
    ).optional_number(low=1, high=999, suggested=7)

    @classmethod
    def presets(cls) -> Mapping[str, Preset]:
        return PRESETS

    @classmethod
    def questions(cls) -> tuple[Question, ...]:
        forty = PRESETS["forty"].changes
        forty_eight = {name: getattr(cls(), name) for name in forty}
        deck = (
            Answer(N_("48 cards"), N_("With 2 jokers. The limit is 101."), forty_eight),
            Answer(N_("40 cards"), N_("The ace of coins is wild. The limit is 100."), forty),
        )
        reentry = (
            Answer(
                NC_("answer", "No"),
                N_("The game ends when someone goes over."),
                {"reentries": 0, "when_over": "game_ends"},
            ),
            Answer(
                N_("Yes, once"),
                N_("Whoever goes over again is out, and the last one left wins."),
                {"reentries": 1, "when_over": "player_out"},
            ),
        )
        closing = (
            Answer("3", N_("One loose card, a 3 or lower."), {"close_limit": 3, "close_with": "one_card"}),
            Answer("4", N_("One loose card, a 4 or lower."), {"close_limit": 4, "close_with": "one_card"}),
            Answer("5", N_("Loose cards that add up to 5 or less."), {"close_limit": 5, "close_with": "sum"}),
        )
        return (
            Question(N_("40 or 48 cards?"), deck),
            Question(N_("Can you re-enter?"), reentry),
            Question(N_("How many points can you close with?"), closing),
        )

    @property
    def ending(self) -> Ending:
        knockout = self.when_over == "player_out"
        return Ending(self.over_at, knockout, self.reentries, self.wins_at, self.max_rounds)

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


PRESETS = {
    "classic": Preset(
        N_("Classic"),
        N_("48 cards, jokers, ends at 101"),
        {},
    ),
    "forty": Preset(
        N_("Forty cards"),
        N_("40 cards, wild ace, ends at 100"),
        {
            "deck": 40,
            "jokers": 0,
            "wild_ace": True,
            "loose_wild": 25,
            "wild_chinchon_one": -25,
            "wild_chinchon_more": -25,
            "wild_chinchon_stops_melds": True,
            "go_round_again": False,
            "over_at": 100,
        },
    ),
    "fournier": Preset(
        N_("Fournier"),
        N_("40 cards, no wilds, out at 101"),
        {
            "deck": 40,
            "jokers": 0,
            "sota_value": 8,
            "caballo_value": 9,
            "close_with": "sum",
            "close_limit": 5,
            "chinchon_wins": False,
            "layoffs_when_all_melded": "not_onto_closer",
            "closer_lays_off": True,
            "when_over": "player_out",
            "reentries": 1,
        },
    ),
    "ludoteka": Preset(
        N_("Ludoteka"),
        N_("48 cards, jokers, out at 101"),
        {
            "loose_wild": 25,
            "min_naturals": 2,
            "close_limit": 4,
            "wild_chinchon_one": -50,
            "wild_chinchon_more": -25,
            "go_round_again": False,
            "when_over": "player_out",
            "reentries": 1,
        },
    ),
    "argentina": Preset(
        N_("Argentina"),
        N_("48 cards, one joker a meld, out at 101"),
        {
            "caballo_value": 11,
            "rey_value": 12,
            "loose_wild": 20,
            "max_wilds": 1,
            "close_with": "sum",
            "close_limit": 5,
            "layoffs_when_all_melded": "all",
            "wild_layoffs": False,
            "when_over": "player_out",
        },
    ),
}
