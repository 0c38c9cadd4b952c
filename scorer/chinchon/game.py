"""Ruling on a round of Chinchón."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from functools import partial

from scorer.chinchon import compare
from scorer.chinchon.as_it_lies import LyingTable, no_play
from scorer.chinchon.cards import Card, parse_cards
from scorer.chinchon.closing import Close, best_closes, faults
from scorer.chinchon.deal import Deal, Play
from scorer.chinchon.hand_check import check_hand
from scorer.chinchon.hands import shown_cards
from scorer.chinchon.melds import HAND_SIZE, MeldRules, arrangements, plain_hand
from scorer.chinchon.report import NO_CARDS, Report
from scorer.chinchon.rules import HouseRules
from scorer.chinchon.search import Search
from scorer.errors import Ambiguous, IllegalPlay, InvalidInput
from scorer.fields import Json, one_of, reason
from scorer.kind import Ending
from scorer.rounds import Entry, Round
from scorer.ruling import Outcome, Ruling, Score

PLAYERS_PER_PACK = 4


class Chinchon:
    name = "chinchon"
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
        entries = played.from_closer()
        shown = shown_cards(entries, rules, packs)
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
        ruling = _ruling(played, deal, plays, notes)
        ruling.details.update(rules=rules.to_json(), packs=packs)
        return ruling

    def check_hand(self, question: Json) -> Json:
        rules = HouseRules.from_json(question.get("rules"))
        return check_hand(question, rules, _packs(question.get("packs"), rules, 2))

    def possible_closers(self, played: Round) -> list[str]:
        rules = HouseRules.from_json(played.data.get("rules"))
        # Copies are left unchecked: one misread card should not stop a closer being proposed.
        shown = dict(zip(played.names, shown_cards(played.entries, rules, packs=99), strict=True))
        counts = [len(cards) for cards in shown.values() if cards]
        as_it_lies = set(counts) != {HAND_SIZE} and sum(counts) == HAND_SIZE * len(counts)
        closes = {
            entry.name: _close_as_it_lies(replace(played, closer=entry.name), shown, rules)
            if as_it_lies
            else _close(shown[entry.name], entry.total, rules)
            for entry in played.entries
            if shown[entry.name]
        }
        return sorted((n for n, close in closes.items() if close != _NO_CLOSE), key=lambda n: closes[n].merit)


_NO_CLOSE = Close("invalid_close", 0)


def _close(cards: list[Card], total: int, rules: HouseRules) -> Close:
    if len(cards) != HAND_SIZE:
        return _NO_CLOSE
    close, _ = best_closes(arrangements(plain_hand(cards), MeldRules.of(rules)), rules, total)
    return _NO_CLOSE if close.outcome == "invalid_close" else close


def _close_as_it_lies(played: Round, shown: dict[str, list[Card]], rules: HouseRules) -> Close:
    entries = [replace(entry, pins=None) for entry in played.from_closer()]
    cards = [shown[entry.name] for entry in entries]
    table = LyingTable(entries, cards, rules, partial(Deal, rules, closer_total=entries[0].total))
    if len(cards[0]) == HAND_SIZE and _close(cards[0], entries[0].total, rules) == _NO_CLOSE:
        return _NO_CLOSE
    with suppress(IllegalPlay):
        try:
            return next(iter(Search(table.resolve([])[0]))).close
        except Ambiguous:
            return Close("closed", rules.close_limit)
    return _NO_CLOSE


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
        return Close("all_melded" if closer.points < 0 else "closed", closer.points)
    if declared == "chinchon" and rules.chinchon_wins:
        return Close("chinchon", 0, "chinchon_wins")
    if declared in ("chinchon", "all_melded"):
        return Close("all_melded", rules.all_melded_score, "all_melded_score")
    return _NO_CLOSE if declared else None


def _points(played: Round, deal: Deal, play: Play) -> dict[str, int]:
    """Everyone's points, in the order given."""
    outcome, penalty = play.close.outcome, deal.rules.wrong_close_penalty
    if outcome == "invalid_close":
        return {name: penalty * (name == played.closer) for name in played.names} if penalty else {}
    found = dict(zip(deal.names, play.points, strict=True))
    return {
        e.name: found[e.name] if e.points is None or outcome == "chinchon" else e.points
        for e in played.entries
    }


def _ruling(played: Round, deal: Deal, plays: list[Play], notes: list[Json]) -> Ruling:
    def points(play: Play) -> dict[str, int]:
        return _points(played, deal, play)

    def choice(play: Play) -> str:
        return " ".join(map(str, points(play).values()))

    play = next((play for play in plays if choice(play) == played.data.get("choice")), plays[0])
    outcome, scored, report = play.close.outcome, points(play), Report(deal, play)
    scores = tuple(
        Score(entry.name, scored.get(entry.name), entry.given, report.breakdown(deal.names.index(entry.name)))
        for entry in played.entries
    )
    best = compare.best_play(deal, play)
    pins = {entry.name: entry.pins or {} for entry in played.entries}
    details = {
        "table": report.table(),
        "layoffs": report.layoffs(),
        "alternatives": [
            compare.equal_choice(deal, play, other) | {"choice": choice(other), "points": points(other)}
            for other in plays
            if other is not play
        ],
        "proposals": [
            proposal | {"pins": {**pins[proposal["player"]], **proposal["pins"]}}
            for proposal in compare.proposals(deal, play)
        ],
        "best_play": best[1] | {"points": points(best[0])} if best else None,
        "decided_by": compare.decided_by(deal, play),
    }
    winner = played.closer if outcome == "chinchon" else None
    reasons = (*_reasons(played, deal, play), *notes)
    return Ruling(Chinchon.name, outcome, played.closer, scores, reasons, winner, details)


def _reasons(played: Round, deal: Deal, play: Play) -> list[Json]:
    close, rules = play.close, deal.rules
    if close.outcome == "invalid_close":
        reasons = [reason("invalid_close", player=played.closer)]
        if not deal.told:
            reasons += faults(play.loose[0], rules, deal.closer_total)
        penalty = rules.wrong_close_penalty
        if not penalty:
            return [*reasons, reason("play_goes_on")]
        facts = {"player": played.closer, "points": penalty, "option": "wrong_close_penalty"}
        return [*reasons, reason("wrong_close_penalty", **facts), *played.unused_points()]
    reasons = [reason(close.outcome, player=played.closer, points=close.points)]
    if close.outcome == "chinchon":
        return reasons + played.unused_points()
    typed = [seat.name for seat in deal.seats if not seat.hand]
    if typed and len(typed) < len(deal.seats):
        reasons.append(reason("points_offer_no_melds", players=typed))
    return reasons
