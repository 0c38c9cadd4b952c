"""Random rounds under random house rules, against an independent search and against invariants."""

from collections import Counter
from itertools import accumulate, product

from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

from scorer import HouseRules, check_hand, check_layoff, pack, score_round
from scorer.errors import Ambiguous, IllegalPlay
from tests.scorer.games.brute_force import BruteForce
from tests.scorer.helpers import NAMES, PRESETS, codes, points, round_of, rule, worded

SEEDED = settings(derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck))
CHANGES = {
    "deck": [40, 48],
    "jokers": [0, 1, 2],
    "wild_ace": [True, False],
    "rey_value": [10, 12],
    "loose_wild": [0, 2, 25],
    "min_naturals": [1, 2, 3],
    "max_wilds": [None, 1, 2],
    "close_with": ["one_card", "sum"],
    "close_limit": [0, 5, 12],
    "chinchon_wins": [True, False],
    "wild_chinchon_one": [None, -5, -10, -50],
    "wild_chinchon_more": [None, -25],
    "wild_chinchon_stops_melds": [True, False],
    "layoffs_when_all_melded": ["none", "not_onto_closer", "all"],
    "go_round_again": [True, False],
    "closer_lays_off": [True, False],
    "wild_layoffs": [True, False],
    "chinchon_score": [None, -30],
    "layoffs": [True, True, False],
}
PLAYING_OPTIONS = [
    *("min_naturals", "max_wilds", "close_with", "close_limit"),
    *("layoffs_when_all_melded", "go_round_again", "closer_lays_off", "wild_layoffs", "layoffs"),
]


@st.composite
def deals(draw):
    """Rules, packs and hands. The cards come from a few ranks, so that melds and lay-offs are many."""
    chance = draw(st.randoms(use_true_random=True))
    changes = {option: chance.choice(values) for option, values in CHANGES.items() if chance.random() < 0.3}
    rules = HouseRules.preset(chance.choice(list(PRESETS)), **changes)
    packs, players = chance.choice([1, 1, 2]), chance.randint(2, 4)
    low = chance.choice([0, 0, 1, 2])
    ranks = rules.ranks[low : low + 8]
    stock = [
        card
        for card, copies in pack("chinchon", rules, packs).items()
        for _ in range(min(copies, 3))
        if card == "J" or int(card[:-1]) in ranks
    ]
    chance.shuffle(stock)

    wanted = []
    for size in chance.choice([(3, 3), (3, 3), (3, 3), (6,), (3, 4), (7,), (5,)]):
        start, suit = chance.randint(0, 8 - size), chance.choice("oceb")
        group = [f"{ranks[start]}{suit}" for suit in chance.sample("oceb", min(size, 4))]
        wanted += chance.choice([group, *[[f"{rank}{suit}" for rank in ranks[start : start + size]]] * 2])
    wanted = [chance.choice(["J", "1o"]) if chance.random() < 0.1 else card for card in wanted]
    closer = []
    for card in wanted + sorted(stock, key=lambda card: int(card[:-1] or 99)):
        if card in stock and len(closer) < 7:
            closer.append(stock.pop(stock.index(card)))
    return rules.to_json(), packs, [closer] + [stock[7 * seat : 7 * seat + 7] for seat in range(players - 1)]


def ruled(deal, players=None, **fields):
    rules, packs, hands = deal
    return rule(*(players or map(" ".join, hands)), rules=rules, packs=packs, **fields)


def allowed_points(ruling):
    return {tuple(points(ruling)), *(tuple(other["points"].values()) for other in ruling["alternatives"])}


@settings(SEEDED, max_examples=250)
@given(deals())
def test_the_ruling_and_its_alternatives_are_exactly_what_brute_force_allows(deal):
    outcome, allowed = BruteForce(deal[0]).score(deal[2])
    ruling = ruled(deal)
    assert ruling["outcome"] == outcome
    if "more_equal_choices" in codes(ruling["reasons"]):
        assert allowed_points(ruling) <= allowed
    elif allowed:
        assert allowed_points(ruling) == allowed


@settings(SEEDED, max_examples=60)
@given(deals(), st.randoms())
def test_the_order_of_the_cards_changes_nothing(deal, chance):
    assert ruled(deal, [" ".join(chance.sample(hand, 7)) for hand in deal[2]]) == ruled(deal)


@settings(SEEDED, max_examples=60)
@given(deals())
def test_pinning_the_melds_of_a_ruling_keeps_them_and_its_points(deal):
    ruling = ruled(deal)
    players = [
        {"cards": player["cards"], "pins": {"melds": [meld["pin"] for meld in player["melds"]]}}
        for player in ruling["players"]
    ]
    pinned = ruled(deal, players)
    assert tuple(points(ruling)) in allowed_points(pinned)
    for before, after in zip(ruling["players"], pinned["players"], strict=True):
        assert sorted(sorted(m["cards"]) for m in after["melds"]) == sorted(
            sorted(m["cards"]) for m in before["melds"]
        )


@settings(SEEDED, max_examples=60)
@given(deals())
def test_every_alternative_is_one_tap_away_and_leads_back(deal):
    ruling = ruled(deal)
    for other in ruling["alternatives"][:3]:
        switched = ruled(deal, choice=other["choice"])
        assert points(switched) == list(other["points"].values())
        assert allowed_points(switched) == allowed_points(ruling)
        assert other["moves"]
        assert other["changes"]


@settings(SEEDED, max_examples=150)
@given(deals())
def test_no_card_that_could_be_laid_off_is_left_without_a_rule_against_it(deal):
    for player in ruled(deal)["players"]:
        for loose in player["loose_cards"]:
            assert loose["why"]
            assert not {"as_the_table_lies", "struck"} & set(codes(loose["why"]))


@settings(SEEDED, max_examples=60)
@given(deals(), st.randoms())
def test_how_cards_lie_only_ever_picks_among_best_plays(deal, chance):
    players = []
    for hand in deal[2]:
        cards = chance.choice([hand, chance.sample(hand, 7)])
        players.append({"cards": hand, "lying": [cards[:3], cards[3:6], cards[6:]]})
    ruling = ruled(deal)
    assume("more_equal_choices" not in codes(ruling["reasons"]))
    assert allowed_points(ruled(deal, players)) == allowed_points(ruling)


@settings(SEEDED, max_examples=60)
@given(deals())
def test_a_table_on_which_the_layoffs_were_made_is_accepted(deal):
    ruling = ruled(deal)
    assume(ruling["layoffs"])
    fronts = {name: list(hand) for name, hand in zip(NAMES, deal[2], strict=False)}
    for layoff in ruling["layoffs"]:
        fronts[layoff["by"]].remove(layoff["card"])
        fronts[layoff["onto"]].append(layoff["card"])
    assume(all(fronts.values()))
    told = [{part: layoff[part] for part in ("card", "onto", "by")} for layoff in ruling["layoffs"]]
    lying = ruled(deal, list(map(" ".join, fronts.values())), laid_off=told)
    assert tuple(points(ruling)) in allowed_points(lying)


@settings(SEEDED, max_examples=30)
@given(deals(), st.randoms())
def test_any_answers_to_who_laid_off_lead_to_seven_cards_each_or_to_the_rule(deal, chance):
    ruling = ruled(deal)
    onto_closer = [layoff for layoff in ruling["layoffs"] if layoff["onto"] == "Ana"]
    assume(onto_closer and len(onto_closer) == len(ruling["layoffs"]) <= 4)
    fronts = {name: list(hand) for name, hand in zip(NAMES, deal[2], strict=False)}
    for layoff in onto_closer:
        fronts["Ana"].append(fronts[layoff["by"]].pop(fronts[layoff["by"]].index(layoff["card"])))
    answers, causes = [], None
    for _ in range(12):
        try:
            lying = ruled(deal, list(map(" ".join, fronts.values())), laid_off=answers)
            break
        except IllegalPlay as refusal:
            # Answers that are each on offer can together break a rule, which the refusal must name.
            causes = {why.get("option") for why in refusal.facts["why"]}
            break
        except Ambiguous as question:
            facts = question.facts
            answers.append(
                {"card": facts["card"], "onto": facts["onto"], "by": chance.choice(facts["candidates"])}
            )
    if causes is not None:
        assert causes in ({"layoffs_when_all_melded"}, {"go_round_again"})
        return
    assert [len(player["cards"]) for player in lying["players"]] == [7] * len(fronts)
    assert Counter(c for p in lying["players"] for c in p["cards"]) == Counter(c for h in deal[2] for c in h)


@settings(SEEDED, max_examples=60)
@given(deals())
def test_may_i_close_agrees_with_brute_force_on_every_discard(deal):
    rules, packs, hands = deal
    eight, search = [*hands[0], hands[1][0]], BruteForce(rules)
    ways = (way for i in range(8) for way in search.lay_downs(tuple(sorted(eight[:i] + eight[i + 1 :]))))
    closes = [close for way in ways if (close := search.close(*way))]
    answer = check_hand({"rules": rules, "packs": packs, "cards": eight})
    assert answer["ok"] == bool(closes)
    if closes and answer["outcome"] != "chinchon":
        assert answer["hand"]["points"] == min(points for _, points in closes)


@settings(SEEDED, max_examples=40)
@given(deals())
def test_the_options_named_are_those_without_which_the_result_could_not_stand(deal):
    rules, packs, hands = deal
    ruling = ruled(deal)
    named = {note["option"] for note in ruling["decided_by"]}
    for option in PLAYING_OPTIONS:
        for value in {getattr(preset, option) for preset in PRESETS.values()} - {rules[option]}:
            other = score_round(round_of(*map(" ".join, hands), rules=rules | {option: value}, packs=packs))
            if other.outcome != ruling["outcome"] or tuple(points(ruling)) not in allowed_points(
                other.to_json()
            ):
                assert option in named
                break
        else:
            assert option not in named


@settings(SEEDED, max_examples=40)
@given(deals())
def test_when_the_stock_runs_out_each_hand_scores_its_least_alone(deal):
    search = BruteForce(deal[0])
    least = [min(search.cost(loose)[0] for _, loose in search.lay_downs(tuple(hand))) for hand in deal[2]]
    ruling = ruled(deal, closer=None, declared="stock_out")
    assert (ruling["outcome"], points(ruling)) == ("stock_out", least)
    assert ruling["layoffs"] == ruling["alternatives"] == []


@settings(SEEDED, max_examples=30)
@given(deals())
def test_can_this_go_here_agrees_with_brute_force_on_every_card(deal):
    rules, search = deal[0], BruteForce(deal[0])
    melds = [meld for player in ruled(deal)["players"] for meld in player["melds"]]
    for meld in melds[:2]:
        faces = meld["stands_for"]
        suit = faces[0][-1] if meld["kind"] == "run" else ""
        same = (lambda card: card) if suit else (lambda card: card[:-1])
        wilds = sum(same(card) != same(face) for card, face in zip(meld["cards"], faces, strict=True))
        laid = (0, suit, tuple(int(face[:-1]) for face in faces), wilds)
        for card, copies in pack("chinchon", rules, 2).items():
            if meld["cards"].count(card) < copies:
                answer = worded(check_layoff({"rules": rules, "meld": meld["pin"], "card": card}))
                assert answer["ok"] == (rules["layoffs"] and any(search.grown(laid, card))), (meld, card)
                assert answer["ok"] or answer["reasons"][1]["code"] != "as_the_table_lies"


MONEY = st.lists(st.sampled_from(["1", "5", "10", "25", "50", "c", "$", "CC"]), min_size=8, max_size=8)


@settings(SEEDED, max_examples=200)
@given(MONEY.filter(lambda hand: hand.count("$") < 6), MONEY, st.integers(10, 99))
def test_chaching_against_every_value_of_every_dollar(closer, other, target):
    worth = {"$": (1, 5, 10, 25, 50), "c": (0,), "CC": (0,)}
    made = set(map(sum, product(*(worth.get(card) or (int(card),) for card in closer))))
    makes = target in made
    numbers = [int(card) for card in other if card.isdigit()]
    penalty = sum(numbers) + 50 * other.count("CC") + max(numbers, default=0) * other.count("$")
    ruling = score_round(
        round_of({"cards": closer}, {"cards": other}, game="chaching", rules=None, target=target)
    )
    assert list(ruling.points.values()) == ([0, penalty] if makes else [target, 0])
    counted = ruling.players[makes].breakdown["working"]
    values = [card["value"] for card in counted]
    assert sorted(card["card"] for card in counted) == sorted(other if makes else closer)
    assert values == sorted(values, reverse=True)
    assert [card["running"] for card in counted] == list(accumulate(values))
    if makes:
        assert sum(values) == penalty
    else:
        assert abs(sum(values) - target) == ruling.reasons[-1]["off"] == min(abs(t - target) for t in made)
