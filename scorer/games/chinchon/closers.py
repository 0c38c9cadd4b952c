"""Who could have closed, going by the cards."""

from dataclasses import replace

from scorer.games.chinchon.cards import Card
from scorer.games.chinchon.closing import NO_CLOSE, Close, best_closes, close_with_loose
from scorer.games.chinchon.lying.playing import likeliest_close, with_bare_seats
from scorer.games.chinchon.lying.shown import ShownTable
from scorer.games.chinchon.melds import HAND_SIZE, MeldRules, arrangements, plain_hand
from scorer.games.chinchon.rules import HouseRules
from scorer.games.chinchon.seats import left_loose, shown_cards
from scorer.input.rounds import Round


def possible_closers(played: Round, rules: HouseRules) -> list[str]:
    # Copies are left unchecked: one misread card should not stop a closer being proposed.
    shown = dict(zip(played.names, shown_cards(played.entries, rules, packs=99), strict=True))
    played = with_bare_seats(played, shown.values())
    counts = [len(shown[entry.name]) for entry in played.entries if entry.given == "cards"]
    as_it_lies = set(counts) != {HAND_SIZE} and sum(counts) == HAND_SIZE * len(counts)
    closes = {}
    for entry in played.entries:
        if entry.given == "loose":
            closes[entry.name] = close_with_loose(plain_hand(left_loose(entry, rules)), rules, entry.total)
        elif shown[entry.name] and as_it_lies:
            closes[entry.name] = _close_as_it_lies(replace(played, closer=entry.name), shown, rules)
        elif shown[entry.name]:
            closes[entry.name] = _close(shown[entry.name], entry.total, rules)
    legal = [name for name, close in closes.items() if close.outcome != "invalid_close"]
    # Anyone may have few loose cards left once they have laid off, so a whole hand that closes says more.
    return sorted(legal, key=lambda name: (not shown[name], closes[name].merit))


def _close(cards: list[Card], total: int, rules: HouseRules) -> Close:
    if len(cards) != HAND_SIZE:
        return NO_CLOSE
    close, _ = best_closes(arrangements(plain_hand(cards), MeldRules.of(rules)), rules, total)
    return NO_CLOSE if close.outcome == "invalid_close" else close


def _close_as_it_lies(played: Round, shown: dict[str, list[Card]], rules: HouseRules) -> Close:
    entries = [replace(entry, pins=None) for entry in played.from_closer()]
    cards = [shown[entry.name] for entry in entries]
    if len(cards[0]) == HAND_SIZE and _close(cards[0], entries[0].total, rules) == NO_CLOSE:
        return NO_CLOSE
    if len(cards[0]) < HAND_SIZE and not rules.closer_lays_off:
        return NO_CLOSE
    return likeliest_close(ShownTable(entries, cards, rules))
