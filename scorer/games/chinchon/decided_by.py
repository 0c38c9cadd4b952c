"""Which house rules decided a round: those under which another preset would have scored it otherwise."""

from dataclasses import replace
from functools import lru_cache

from scorer.games.chinchon.alternatives import EFFORT, instead
from scorer.games.chinchon.cards import ACE_OF_COINS
from scorer.games.chinchon.deal import Deal, Playout
from scorer.games.chinchon.melds import HAND_SIZE
from scorer.games.chinchon.rules import PRESETS, HouseRules
from scorer.games.chinchon.search import Search
from scorer.games.chinchon.table import final_table
from scorer.reasons import Reason, reason

_PRESETS = [HouseRules.preset(name) for name in PRESETS]
_LOWEST_CLOSE_LIMIT = min(preset.close_limit for preset in _PRESETS)


def decided_by(deal: Deal, play: Playout) -> list[Reason]:
    """Each option under which another preset's value could not have given this result."""
    rules = deal.rules
    decided = [_decided(option, rules) for option in _scoring_options(deal, play)]
    for option, worth_trying in _playing_options(deal, play).items():
        for changed in _variations(rules, option) if worth_trying else ():
            if other := _differs(replace(deal, rules=changed), play):
                otherwise = getattr(changed, option)
                decided.append(_decided(option, rules, otherwise=otherwise, **instead(deal, play, other)))
                break
    return list({note["option"]: note for note in decided}.values())


def _decided(option: str, rules: HouseRules, **facts: object) -> Reason:
    return reason("decided_by", option=option, value=getattr(rules, option), **facts)


def _scoring_options(deal: Deal, play: Playout) -> list[str]:
    """The options that set a score outright. A court card at the usual 10 is not worth a mention."""
    options = [play.close.option] if play.close.option else []
    if play.close.scores:
        rules = deal.rules
        cards = sorted({held.card for hand in play.loose for held in hand})
        unusual = [card for card in cards if rules.is_wild(card) or rules.value(card) != 10]
        options += filter(None, map(rules.value_option, unusual))
    return options


def _playing_options(deal: Deal, play: Playout) -> dict[str, bool]:
    """Whether each option could have changed what was laid. Each that could not saves a search.

    A freedom that nobody used decided nothing: without it, every move is still there and still the best.
    """
    rules, outcome, scored = deal.rules, play.close.outcome, play.close.scores
    table = final_table(play)
    held = [[held.card for held in seat.hand + seat.left] for seat in deal.seats]
    wilds = [sum(map(rules.is_wild, cards)) for cards in held]
    loose = [held.card for hand in play.loose for held in hand]
    faces = [{placed.face.rank for placed in meld.cards} for meld in table]
    most_wilds = max((sum(placed.wild for placed in meld.cards) for meld in table), default=0)
    fewest_naturals = min((sum(not placed.wild for placed in meld.as_laid) for meld in table), default=3)
    laid_off = [placed for meld in table for placed in meld.cards if placed.order]
    went_round = len(play.moves) > len({move.seat for move in play.moves} | {0})
    run_of_seven = any(len(meld.cards) == HAND_SIZE for meld in play.moves[0].melds)
    any_8_or_9 = any(card.rank in (8, 9) for cards in held for card in cards)
    kept_loose = outcome == "invalid_close" or play.points[0] > 1
    return {
        "deck": any({7, 10} <= ranks for ranks in faces) if rules.deck == 40 else not any_8_or_9,
        "wild_ace": rules.wild_ace and any(ACE_OF_COINS in cards for cards in held),
        "min_naturals": fewest_naturals < 2
        or (rules.min_naturals > 1 and max(wilds) > 3 - rules.min_naturals),
        "max_wilds": sum(wilds) > 1 if rules.max_wilds else most_wilds > 1,
        "close_with": kept_loose,
        "close_limit": outcome == "invalid_close" or play.points[0] > _LOWEST_CLOSE_LIMIT,
        "no_closing_over_limit": rules.no_closing_over_limit and outcome == "invalid_close",
        "chinchon_wins": run_of_seven,
        "wild_chinchon_one": run_of_seven,
        "wild_chinchon_more": run_of_seven,
        "wild_chinchon_stops_melds": outcome == "wild_chinchon",
        "layoffs": scored and not rules.layoffs,
        "layoffs_when_all_melded": scored and outcome != "closed",
        "closer_lays_off": outcome == "closed"
        and rules.go_round_again
        and (went_round or not rules.closer_lays_off),
        "wild_layoffs": any(p.wild for p in laid_off) if rules.wild_layoffs else scored and any(wilds[1:]),
        "go_round_again": went_round if rules.go_round_again else scored and bool(loose),
    }


@lru_cache(maxsize=512)
def _variations(rules: HouseRules, option: str) -> list[HouseRules]:
    """These rules with each other value that a preset gives to one option."""
    values = dict.fromkeys(getattr(preset, option) for preset in _PRESETS)
    return [replace(rules, **{option: value}) for value in values if value != getattr(rules, option)]


def _differs(deal: Deal, play: Playout) -> Playout | None:
    """How `deal` is played, unless one of its best plays has the result of `play`."""
    first = None
    for other in Search(deal, EFFORT):
        if other.result == play.result:
            return None
        first = first or other
    return first
