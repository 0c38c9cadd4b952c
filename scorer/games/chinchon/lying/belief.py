"""Which histories the rules allow, and which of those to believe."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from scorer.errors import IllegalPlay
from scorer.games.chinchon.closing import NO_CLOSE
from scorer.games.chinchon.lying.histories import Histories, History, Moved, out_of_turn
from scorer.games.chinchon.lying.shown import ShownTable
from scorer.games.chinchon.lying.splits import sensible
from scorer.games.chinchon.why import why_barred
from scorer.reasons import Reason, reason

#: How many histories that break a rule are looked through to name the rule.
MOST_ILLEGAL = 300


def legal_histories(table: ShownTable) -> Histories:
    """Those that fit how the cards lie, or failing that any. If there is none, say which rule was broken."""
    for by_lying in (True, False):
        histories = table.histories(by_lying=by_lying)
        if histories.first():
            for places in table.struck_elsewhere():
                narrower = (histories.requiring(moved) for moved in places)
                histories = next((each for each in narrower if each.first()), histories)
            return histories
    for history in islice(replace(histories, legal=False), MOST_ILLEGAL):
        for moved, why in _broken_rules(table, history):
            raise table.illegal(moved, [why])
    seat = max(range(len(table.entries)), key=histories.unexplained.__getitem__)
    code = "extra_cards" if seat else "extra_cards_of_closer"
    raise IllegalPlay(code, player=table.names[seat], count=len(table.cards[seat]))


def _broken_rules(table: ShownTable, history: History) -> Iterator[tuple[Moved, Reason]]:
    rules, names, close = table.rules, table.names, history.splits[0].close or NO_CLOSE
    for moved in history.moved:
        if why := why_barred(rules, close, moved.by, moved.onto, names):
            yield moved, why
        elif rules.is_wild(moved.card) and not rules.wild_layoffs:
            yield moved, reason("wild_not_laid_off", option="wild_layoffs")
        elif moved.by < moved.onto and not rules.go_round_again:
            yield moved, reason("not_on_table_yet", player=names[moved.by], option="go_round_again")
    for seat, split in enumerate(history.splits):
        pair = out_of_turn(split.ways[0], history.onto(seat)) if split.ways else None
        if pair and not rules.go_round_again:
            inner, outer = pair
            facts = {"by": names[inner.by], "card": str(inner.card), "player": names[outer.by]}
            yield outer, reason("built_later", **facts, option="go_round_again")


def likely_histories(every: Histories) -> tuple[Histories, list[int]]:
    """The histories to believe, and the seats whose loose cards are known only by their lying apart."""
    likely, by_lying = every, []
    for seat, splits in enumerate(every.splits):
        reasonable = sensible(splits)
        as_it_lies = [split for split in reasonable if split.as_it_lies]
        for kept in (as_it_lies, reasonable):
            if len(kept) == len(splits):
                break
            if likely.only(seat, kept).first():
                loose = [split.loose for split in kept]
                if likely.only(seat, [split for split in reasonable if split.loose not in loose]).possible():
                    by_lying.append(seat)
                likely = likely.only(seat, kept)
                break
    return likely, by_lying
