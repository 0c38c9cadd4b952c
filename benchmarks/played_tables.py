"""Rounds of Chinchón played out to their end, and what the referee makes of the table that they leave."""

import random
from collections.abc import Iterator
from typing import Any

from scorer import HouseRules, Ruling, ScorerError, pack, score_round
from scorer.errors import Ambiguous
from scorer.referee import quick_ruling

Round = dict[str, Any]
NAMES = "ABCDEFGH"


def ordinary_round(chance: random.Random, preset: str, players: int) -> Round:
    """A closes with two melds, and each of the others usually has one or part of one."""
    rules, packs = HouseRules.preset(preset), 1 if players <= 4 else 2
    stock = [card for card, copies in pack("chinchon", rules, packs).items() for _ in range(copies or 0)]
    chance.shuffle(stock)

    def meld(size: int) -> list[str]:
        start, suit = chance.randint(0, len(rules.ranks) - size), chance.choice("oceb")
        run = [f"{rank}{suit}" for rank in rules.ranks[start : start + size]]
        rank = chance.choice(rules.ranks)
        group = [f"{rank}{suit}" for suit in chance.sample("oceb", size)]
        return [stock.pop(stock.index(card)) for card in chance.choice([run, run, group]) if card in stock]

    hands = [meld(3) + meld(3)]
    hands[0].append(stock.pop(next(i for i, card in enumerate(stock) if card[:-1] in ("1", "2", "3"))))
    hands += [meld(chance.choice([2, 3, 3, 4])) for _ in range(players - 1)]
    for hand in hands:
        hand += [stock.pop() for _ in range(7 - len(hand))]
    seats = [{"name": name, "cards": hand} for name, hand in zip(NAMES, hands, strict=False)]
    return {"rules": preset, "packs": packs, "closer": "A", "players": seats}


def best_play(played: Round, chance: random.Random) -> Ruling:
    """The ruling on any one of the round's best plays."""
    return score_round(played | {"choice": chance.choice([None, *quick_ruling(played).choices])})


def table_left(played: Round, truth: Ruling, *, photographed: bool) -> Round:
    """Each player's melds, with whatever was laid on them, and apart from those their loose cards."""
    rows = {player.name: [player.breakdown["loose"]] for player in truth.players}
    for meld in truth.table:
        rows[meld.owner].insert(0, [placed.card for placed in meld.cards])
    players = [
        {"name": name, "cards": [card for row in own for card in row], "lying": own if photographed else None}
        for name, own in rows.items()
    ]
    return played | {"players": players}


def what_happens(table: Round, truth: Ruling) -> Iterator[str]:
    """What goes less than perfectly, when every question is answered truly."""
    lying = [(placed.card, meld.owner, placed.by) for meld in truth.table for placed in meld.cards]
    unasked, answers = list(lying), list[dict[str, str]]()
    while True:
        try:
            ruling = score_round(table | {"laid_off": answers})
            break
        except Ambiguous as question:
            card, onto = question.facts["card"], question.facts["onto"]
            yield "asked"
            if not _points_differ(table, answers):
                yield "asked needlessly"
            found = next((each for each in unasked if each[:2] == (card, onto)), None)
            by = unasked.pop(unasked.index(found))[2] if found else onto
            if by not in question.facts["candidates"]:
                yield "not offered"
                return
            answers.append({"card": card, "onto": onto, "by": by})
        except ScorerError:
            yield "refused"
            return
    if ruling.alternatives or ruling.proposals:
        yield "offered another play"
    if truth.points != ruling.points:
        offered = [other.points for other in (*ruling.alternatives, *ruling.swaps)]
        offered += [ruling.points | {c.player: c.new for c in each.changes} for each in ruling.proposals]
        yield "right after one tap" if truth.points in offered else "wrong"
    certain = [
        (c.card, meld.owner, c.by) for meld in ruling.table for c in meld.cards if c.order and not c.assumed
    ]
    if any(_lies_there(table, each) and each not in lying for each in certain) and not answers:
        yield "falsely certain"


def _lies_there(table: Round, layoff: tuple[str, str, str]) -> bool:
    card, onto, by = layoff
    cards = {player["name"]: player["cards"] for player in table["players"]}
    return card in cards[onto] and card not in cards[by]


def _points_differ(table: Round, answers: list[dict[str, str]]) -> bool:
    """Whether any two ways to answer the remaining questions end differently."""
    endings = _endings(table, answers)
    first = next(endings)
    return any(ending != first for ending in endings)


def _endings(table: Round, answers: list[dict[str, str]]) -> Iterator[object]:
    try:
        ruling = quick_ruling(table | {"laid_off": answers})
    except Ambiguous as question:
        asked = {"card": question.facts["card"], "onto": question.facts["onto"]}
        # One answer of each in turn, so that a difference is met early.
        each = [_endings(table, [*answers, asked | {"by": by}]) for by in question.facts["candidates"]]
        yield from (next(endings) for endings in each)
        yield from (ending for endings in each for ending in endings)
    except ScorerError as refusal:
        yield refusal.code
    else:
        yield sorted([*each.values()] for each in (ruling.points, *(o.points for o in ruling.alternatives)))
