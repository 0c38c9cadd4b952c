"""A draft with what it is for: a game's next round, an edit of an old one, or a question to the referee."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from scorer.errors import InvalidInput, about
from scorer.games.base import CardGame
from scorer.games.rules import Rules
from scorer.input.rounds import WrittenRound
from scorer.reasons import Json
from scorer.tally.actions import Action, EditRound, RecordRound
from scorer.tally.game import Game
from scorer.tally.replay import Row
from scorer.tally.round_in_game import in_game, rules_of
from scorer.tally.setup import Setup
from vision.layout.settle import Claim, Settled, settle
from web.play.round.draft import Card, Draft, Hand

_SMALLEST_MELD = 3


@dataclass(frozen=True)
class OpenRound:
    draft: Draft
    card_game: CardGame[Any]
    rules: Rules
    packs: int | None
    #: Who plays this round, in order of play.
    players: list[str]
    #: The referee has none.
    game: Game | None = None
    editing: Row | None = None

    def __post_init__(self) -> None:
        """Players may have joined, left or gone out since the draft was stored."""
        draft = self.draft
        draft.hands = {name: draft.hand(name) for name in self.players}

    @classmethod
    def in_game(cls, draft: Draft, game: Game, editing: Row | None = None) -> OpenRound:
        """An old round keeps the players and the rules that it was played with."""
        playing = [*editing.points, *editing.absent] if editing else game.tally.names
        players = [player.name for player in game.tally.players if player.name in playing]
        return cls(draft, game.card_game, rules_of(game, editing), game.setup.packs, players, game, editing)

    @classmethod
    def for_referee(cls, draft: Draft, setup: Setup) -> OpenRound:
        return cls(draft, setup.card_game, setup.rules, setup.packs, setup.players)

    @property
    def purpose(self) -> Literal["round", "edit", "referee"]:
        return "edit" if self.editing else "round" if self.game else "referee"

    @property
    def game_id(self) -> str | None:
        return self.game.id if self.game else None

    @property
    def number(self) -> int | None:
        return self.editing.number if self.editing else self.game.tally.next_round if self.game else None

    @property
    def previous(self) -> Row | None:
        """The round before a game's next one."""
        rows = self.game.tally.rows if self.game and not self.editing else []
        return rows[-1] if rows else None

    @property
    def version(self) -> int:
        """Rises whenever the ruling could change: with the hands, and with the game's players and rules."""
        return self.draft.version + (self.game.version if self.game else 0)

    @property
    def hand_size(self) -> int:
        return self.card_game.hand_size

    @cached_property
    def pack(self) -> dict[str, int | None]:
        return self.card_game.pack(self.rules, self.packs or 1)

    @cached_property
    def copies(self) -> dict[str, int] | None:
        """How many of each card there are, or None in a game that sets no limit."""
        counted = {card: count for card, count in self.pack.items() if count is not None}
        return counted if len(counted) == len(self.pack) else None

    def player(self, name: str) -> str:
        if name not in self.players:
            raise InvalidInput("unknown_player.round", name=name)
        return name

    def parse_cards(self, typed: object, player: str | None) -> list[str]:
        with about(player):
            names = self.card_game.parse_cards(typed)
            if absent := [name for name in names if name not in self.pack]:
                raise InvalidInput("not_in_deck.in_play", card_name=absent[0])
        return names

    def parse_card(self, typed: str, player: str | None) -> str:
        names = self.parse_cards(typed, player)
        if len(names) != 1:
            raise InvalidInput("not_one_card")
        return names[0]

    def total(self, name: str) -> int:
        """A player's total before the next round. An edit and the referee take it as 0."""
        player = self.game.tally.player(name) if self.game and not self.editing else None
        return player.total if player else 0

    def settled(self) -> dict[int, Settled]:
        """Each card by id, as it is taken to be once all the hands share the packs' copies."""
        held = list(self.draft.held_cards())
        (results,) = settle([list(map(self._claim, held))], self.copies)
        spare = {card.id: settle([[self._claim(card)]], None)[0][0] for card in self.draft.spare}
        return {card.id: result for card, result in zip(held, results, strict=True)} | spare

    def _claim(self, card: Card) -> Claim:
        seen = self.draft.seen(card)
        return Claim.seen(seen) if seen and not card.named else Claim.by_person(self.draft.name_of(card))

    def waiting_for(self) -> list[str]:
        """Who has given no whole hand yet, nor their loose cards, nor points."""
        loose = self.loose_hands()
        counts = {name: count for name, count in self._counts().items() if name not in loose}
        return [] if self._add_up(counts) else [name for name, n in counts.items() if n != self.hand_size]

    def loose_hands(self) -> list[str]:
        """Who shows only the cards that they have left after laying down."""
        hands, counts = self.draft.hands, self._counts()
        if not self.card_game.has_melds or self._add_up(counts):
            return []
        short = {name: hands[name] for name, count in counts.items() if 0 < count < self.hand_size}
        return [name for name, h in short.items() if (self._looks_loose(h) if h.loose is None else h.loose)]

    def left_out(self, hand: Hand) -> list[Card]:
        """The cards that lie apart in a photo of this hand alone, while it may still lack them."""
        if hand.place is not None or hand.loose or len(hand.cards) >= self.hand_size:
            return []
        return [card for card in self.draft.spare if card.photo in hand.photos]

    def _counts(self) -> dict[str, int]:
        return {name: len(hand.cards) for name, hand in self.draft.hands.items() if hand.points is None}

    def _add_up(self, counts: dict[str, int]) -> bool:
        """Cards that were laid off before the photo may lie with someone else."""
        return bool(self.copies) and sum(counts.values()) == self.hand_size * len(counts)

    def _looks_loose(self, hand: Hand) -> bool:
        """A clear photo of nothing but a few cards. If only one or two are missing, they may be hidden."""
        return (
            len(hand.cards) <= self.hand_size - _SMALLEST_MELD
            and hand.place is None
            and all(card.photo and not self.draft.photos[card.photo].reading.advice for card in hand.cards)
            and not self.left_out(hand)
            and max(self._counts().values()) <= self.hand_size
        )

    @property
    def only_score_of_closer(self) -> int | None:
        """Where the rules leave a closer just one, it need not be typed."""
        best = self.card_game.best_for_closer(self.rules)
        return best if best == self.card_game.most_for_closer(self.rules) else None

    def next_player(self, closer: str | None = None) -> str | None:
        """Whom the camera calls: in turn from the closer, and those with no cards before any second try."""
        closer = closer or self.draft.closer
        first = self.players.index(closer) if closer else 0
        waiting = self.waiting_for()
        turn = [name for name in self.players[first:] + self.players[:first] if name in waiting]
        return min(turn, key=lambda name: not self.draft.hand(name).empty, default=None)

    @property
    def heading(self) -> Json:
        """The fields that tell the referee what is being played."""
        return {"game": self.card_game.name, "rules": self.rules, "packs": self.packs}

    def completed(self, written: WrittenRound) -> Json:
        """The round with all that the referee needs: the rules, the packs, and in a game the totals."""
        return in_game(self.game, written, self.editing) if self.game else {**self.heading, **written}

    def recording(self, written: WrittenRound) -> Action:
        return EditRound(self.editing.number, written) if self.editing else RecordRound(written)
