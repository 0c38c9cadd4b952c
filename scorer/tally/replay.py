"""Totals, eliminations, the dealer and the winner, worked out from the events in order.

Points are read from the recorded rulings and never scored again. After an edit, a later event may no longer
apply (naming a winner where there is now no tie), and is passed over.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from scorer.input.rounds import WrittenRound
from scorer.reasons import Reason, reason
from scorer.ruling import Ruling
from scorer.tally.events import AboutPlayer, Joined, Played, RulesChanged
from scorer.tally.pot import Settlement
from scorer.tally.setup import Setup
from scorer.tally.story import Step


@dataclass
class Player:
    #: It outlives their name, and is never another player's in this game.
    id: str
    name: str
    total: int = 0
    status: Literal["playing", "out", "left"] = "playing"
    #: The total that they came back in at, for each re-entry.
    reentries: list[int] = field(default_factory=list)
    #: The total that they were given on arriving late.
    joined_at: int | None = None
    #: The total that took them over in the latest round, while they can still turn re-entry down.
    reentered_from: int | None = None


@dataclass
class Row:
    """One round on the score sheet."""

    step: Step
    played: Played
    number: int
    dealer: str
    points: dict[str, int]
    #: False for a round after the one that ends the game.
    counts: bool
    #: Who has points here that do not count.
    not_counted: list[str]
    #: Who was in the game but has no points here.
    absent: list[str]
    totals: dict[str, int] = field(default_factory=dict)
    happened: list[Reason] = field(default_factory=list)
    #: Who arrived just before this round, and the total that they started it with.
    joined: dict[str, int] = field(default_factory=dict)
    #: Who re-entered after it, and the total that took them over.
    reentered: dict[str, int] = field(default_factory=dict)

    @property
    def id(self) -> int:
        return self.step.event.seq

    @property
    def at(self) -> str:
        """When it was first recorded."""
        return self.step.event.at

    @property
    def revision(self) -> int:
        """It changes when the round is edited, and not when a player is renamed."""
        return self.step.revision

    @property
    def names(self) -> Mapping[str, str]:
        """Each player's name today, by their id and by the name that they have in the round's `extra`."""
        return self.step.names

    @property
    def written(self) -> WrittenRound:
        """The round as it was entered."""
        return self.played.written

    @property
    def ruling(self) -> Ruling:
        return self.played.ruling

    @property
    def photos(self) -> list[str]:
        return list(self.played.photos)

    @property
    def counted(self) -> dict[str, int]:
        """The points that are in the totals."""
        return {name: points for name, points in self.points.items() if name not in self.not_counted}


class Tally:
    def __init__(self, setup: Setup, ids: Mapping[str, str], steps: Iterable[Step]) -> None:
        self._card_game = setup.card_game
        self._stakes = setup.pot
        self._ids = ids
        self._arrivals: dict[str, int] = {}
        self._deals = 0
        #: Who left in place of re-entering.
        self._left_over_limit: set[str] = set()
        self.rules = setup.rules
        self.players = [Player(ids[name], name) for name in setup.players]
        self.dealer = setup.dealer
        self.rows: list[Row] = []
        self.winner: str | None = None
        self.tied: list[str] = []
        #: Why the game is over, or tied.
        self.ending: Reason | None = None
        for step in steps:
            match step.data:
                case Played() as played:
                    self._round(step, played)
                case _ if self.winner:
                    pass
                case Joined() as joined:
                    self._join(joined)
                case AboutPlayer(name=name):
                    if (player := self.player(name)) and player.status == "playing":
                        _APPLY[step.event.type](self, player)
                case RulesChanged() as changed:
                    self._rules(changed)
                case _:
                    self._end()

    @property
    def playing(self) -> list[Player]:
        return [player for player in self.players if player.status == "playing"]

    @property
    def names(self) -> list[str]:
        """Who is still in, in order of play."""
        return [player.name for player in self.playing]

    @property
    def next_round(self) -> int:
        return len(self.rows) + 1

    @property
    def status(self) -> Literal["playing", "tied", "finished"]:
        return "finished" if self.winner else "tied" if self.tied else "playing"

    @property
    def rounds_left(self) -> int | None:
        """In a game of so many rounds that is still on. A penalty that does not end the deal is no round."""
        most = self.rules.ending.max_rounds
        return max(1, most - self._deals) if most and self.status == "playing" else None

    @property
    def pot(self) -> Settlement | None:
        reentries = {player.name: len(player.reentries) for player in self.players}
        return self._stakes.settle(reentries, self.winner) if self._stakes else None

    def player(self, name: str) -> Player | None:
        return next((player for player in self.players if player.name == name), None)

    def _round(self, step: Step, played: Played) -> None:
        ruling, points = played.ruling, played.ruling.points
        scoring = [] if self.winner else self.names
        not_counted = [name for name in points if name not in scoring]
        absent = [name for name in scoring if name not in points]
        dealer = step.dealer or self.dealer
        row = Row(step, played, self.next_round, dealer, points, not self.winner, not_counted, absent)
        self.rows.append(row)
        if row.counts:
            row.joined, self._arrivals = self._arrivals, {}
            self.dealer = dealer if self.player(dealer) else self.dealer
            for player in self.playing:
                player.total += points.get(player.name, 0)
                player.reentered_from = None
            deal_is_over = self._card_game.outcomes[ruling.outcome].ends_deal
            self._deals += deal_is_over
            if ruling.winner and ruling.winner in scoring:
                self._finish(ruling.winner, f"won_by_{ruling.outcome}")
            elif not self.tied:
                self._apply_limits(row, deal_is_over)
            elif deal_is_over:
                self._lowest_wins("won_tie_break")
            self._find_dealer(move_on=deal_is_over)
            row.happened += [self.ending] if self.ending else []
        row.totals = {player.name: player.total for player in self.players}

    def _is_at_an_end(self) -> bool:
        """Whether the rules in force end the game at these totals."""
        ending, totals = self.rules.ending, [player.total for player in self.playing]
        over = (min(totals) if ending.knockout else max(totals)) >= ending.over_at
        low = ending.wins_at is not None and min(totals) <= ending.wins_at
        return over or low or (ending.max_rounds is not None and self._deals >= ending.max_rounds)

    def _apply_limits(self, row: Row, deal_is_over: bool) -> None:
        ending = self.rules.ending
        last = deal_is_over and ending.max_rounds is not None and self._deals >= ending.max_rounds
        over = [player for player in self.playing if player.total >= ending.over_at]
        under = [player.total for player in self.playing if player.total < ending.over_at]
        if ending.wins_at is not None and min(under, default=0) <= ending.wins_at:
            self._lowest_wins("won_low")
        elif over and not (ending.knockout and under):
            row.happened += [reason("went_over", player=player.name, total=player.total) for player in over]
            self._lowest_wins("won_lowest")
        elif over:
            for player in over:
                if len(under) > 1 and len(player.reentries) < ending.reentries and not last:
                    row.happened.append(
                        reason("reentered", player=player.name, over=player.total, total=max(under))
                    )
                    player.reentries.append(max(under))
                    row.reentered[player.name] = player.total
                    player.reentered_from, player.total = player.total, max(under)
                else:
                    row.happened.append(reason("put_out", player=player.name, total=player.total))
                    player.status = "out"
            self._last_one_wins()
        if last and self.status == "playing":
            self._lowest_wins("won_last_round")

    def _lowest_wins(self, code: str) -> None:
        lowest = min(player.total for player in self.playing)
        first = [player.name for player in self.playing if player.total == lowest]
        if len(first) == 1:
            self._finish(first[0], code)
        else:
            self.tied, self.ending = first, reason("tied", players=first, total=lowest)

    def _last_one_wins(self) -> None:
        if len(self.playing) == 1:
            self._finish(self.names[0], "won_last_in")

    def _finish(self, winner: str, code: str) -> None:
        total = next(player.total for player in self.players if player.name == winner)
        self.winner, self.tied, self.ending = winner, [], reason(code, player=winner, total=total)

    def _find_dealer(self, *, move_on: bool = False) -> None:
        first = [player.name for player in self.players].index(self.dealer) + move_on
        in_turn = self.players[first:] + self.players[:first]
        self.dealer = next(player.name for player in in_turn if player.status == "playing")

    def _join(self, joined: Joined) -> None:
        player = self.player(joined.name)
        if not player:
            player = Player(self._ids[joined.name], joined.name)
            after = self.player(joined.after) if joined.after else None
            self.players.insert(self.players.index(after) + 1 if after else len(self.players), player)
        elif player.status != "left":
            return
        others = [other.total for other in self.playing if other is not player]
        start = max(others) if joined.total is None else joined.total
        if player.id in self._left_over_limit:
            self._left_over_limit.remove(player.id)
            player.reentries.append(start)
        if start != player.total:
            player.joined_at = self._arrivals[player.name] = start
        player.status, player.total = "playing", start

    def _leave(self, player: Player) -> None:
        if self._decline_reentry(player):
            self._left_over_limit.add(player.id)
        player.status = "left"
        self._without_someone()

    def _stay_out(self, player: Player) -> None:
        if self._decline_reentry(player):
            self._without_someone()

    def _decline_reentry(self, player: Player) -> bool:
        """Put a player out after all, if they have neither agreed to re-enter nor played on."""
        if player.reentered_from is None:
            return False
        player.status, player.total, player.reentered_from = "out", player.reentered_from, None
        row = self.rows[-1]
        row.totals[player.name] = row.reentered.pop(player.name)
        player.reentries.pop()
        row.happened = [note for note in row.happened if note.get("player") != player.name]
        row.happened.append(reason("put_out", player=player.name, total=player.total))
        return True

    def _reenter(self, player: Player) -> None:
        player.reentered_from = None

    def _without_someone(self) -> None:
        self._find_dealer()
        self._last_one_wins()
        if self.tied:
            self._lowest_wins("won_lowest")

    def _winner(self, player: Player) -> None:
        if player.name in self.tied:
            self._finish(player.name, "won_named")

    def _dealer(self, player: Player) -> None:
        self.dealer = player.name

    def _end(self) -> None:
        if any(player.reentered_from is None for player in self.playing):
            for player in self.playing:
                self._decline_reentry(player)
            self._find_dealer()
        self._lowest_wins("won_lowest")

    def _rules(self, changed: RulesChanged) -> None:
        self.rules = self._card_game.read_rules(changed.rules)
        if changed.reopens and self.tied and not self._is_at_an_end():
            self.tied, self.ending = [], None


#: What each event about one player does, while they are playing.
_APPLY = {
    "leave": Tally._leave,
    "stay_out": Tally._stay_out,
    "reenter": Tally._reenter,
    "winner": Tally._winner,
    "dealer": Tally._dealer,
}
