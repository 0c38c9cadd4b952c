"""Ruling on a round of Chinchón."""

from __future__ import annotations

from functools import partial

from scorer.chinchon.as_it_lies import LyingTable, no_play, with_bare_seats
from scorer.chinchon.cards import parse_cards
from scorer.chinchon.closers import possible_closers
from scorer.chinchon.closing import NO_CLOSE, Close
from scorer.chinchon.deal import Deal
from scorer.chinchon.hand_check import check_hand
from scorer.chinchon.hands import shown_cards
from scorer.chinchon.melds import HAND_SIZE
from scorer.chinchon.report import NO_CARDS
from scorer.chinchon.rules import HouseRules
from scorer.chinchon.search import Search
from scorer.chinchon.verdict import NAME, ruling_on
from scorer.errors import InvalidInput
from scorer.fields import Json, one_of, reason
from scorer.kind import Ending
from scorer.rounds import Entry, Round
from scorer.ruling import Outcome, Ruling

PLAYERS_PER_PACK = 4


class Chinchon:
    name = NAME
    hand_size = HAND_SIZE
    clockwise = False
    declarable: tuple[Outcome, ...] = ("chinchon", "all_melded", "invalid_close")

    def parse_cards(self, typed: object) -> list[str]:
        return [str(card) for card in parse_cards(typed)]

    def rules(self, value: object) -> Json:
        return HouseRules.from_json(value).to_json()

    def packs(self, value: object, rules: Json, players: int) -> int:
        return _packs(value, HouseRules.from_json(rules), players)

    def pack(self, rules: Json, packs: int) -> dict[str, int | None]:
        return {str(card): copies for card, copies in HouseRules.from_json(rules).pack(packs).items()}

    def ending(self, rules: Json) -> Ending:
        return Ending(
            rules["over_at"], rules["when_over"] == "player_out", rules["reentries"], rules["wins_at"]
        )

    def score(self, played: Round) -> Ruling:
        rules = HouseRules.from_json(played.data.get("rules"))
        packs = _packs(played.data.get("packs"), rules, len(played.entries))
        for field in ("target", "targets"):
            if played.data.get(field):
                raise InvalidInput("not_for_this_game", field=field)
        if played.only_points:
            return played.typed_ruling(self.name, NO_CARDS)
        shown = shown_cards(played.from_closer(), rules, packs)
        played = with_bare_seats(played, shown)
        entries = played.from_closer()
        told = _told_close(played.declared(self.declarable), entries[0], rules)
        if not told and not shown[0]:
            played.require_hands()
        table = LyingTable(
            entries, shown, rules, partial(Deal, rules, closer_total=entries[0].total, told=told)
        )
        deal, notes = table.resolve(played.data.get("laid_off", []))

        search = Search(deal)
        plays = list(search)
        if not plays:
            raise no_play(deal, search)
        if plays[0].close.outcome not in ("chinchon", "invalid_close"):
            played.require_hands(but=played.closer)
        if not search.complete:
            notes.append(reason("more_equal_choices"))
        ruling = ruling_on(played, deal, plays, notes)
        ruling.details.update(rules=rules.to_json(), packs=packs)
        return ruling

    def check_hand(self, question: Json) -> Json:
        rules = HouseRules.from_json(question.get("rules"))
        return check_hand(question, rules, _packs(question.get("packs"), rules, 2))

    def possible_closers(self, played: Round) -> list[str]:
        return possible_closers(played)


def _packs(value: object, rules: HouseRules, players: int) -> int:
    if value is None:
        return 1 if players <= PLAYERS_PER_PACK else 2
    packs = one_of(value, "packs", (1, 2))
    if players * HAND_SIZE >= packs * (rules.deck + rules.jokers):
        raise InvalidInput("too_few_cards", count=players)
    return packs


def _told_close(declared: Outcome | None, closer: Entry, rules: HouseRules) -> Close | None:
    """The close of someone who showed no cards. A score below nothing means that they melded all seven."""
    if closer.points is not None:
        if closer.points in {rules.wild_chinchon_one, rules.wild_chinchon_more} - {rules.all_melded_score, 0}:
            return Close("wild_chinchon", closer.points)
        return Close("all_melded" if closer.points < 0 else "closed", closer.points)
    if declared == "chinchon" and rules.chinchon_wins:
        return Close("chinchon", 0, "chinchon_wins")
    if declared in ("chinchon", "all_melded"):
        return Close("all_melded", rules.all_melded_score, "all_melded_score")
    return NO_CLOSE if declared else None
