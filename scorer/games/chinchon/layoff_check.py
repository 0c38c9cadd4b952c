"""One card and one meld, with no round: can this go here?"""

from scorer.errors import InvalidInput
from scorer.games.chinchon.cards import Card
from scorer.games.chinchon.closing import Close
from scorer.games.chinchon.deal import Deal, Playout, Seat
from scorer.games.chinchon.layoffs import LayOffs, Spread
from scorer.games.chinchon.melds import Held, Meld, MeldRules, readings
from scorer.games.chinchon.rules import HouseRules
from scorer.games.chinchon.seats import deck_cards, meant_melds, too_many, with_faces
from scorer.games.chinchon.table import Placed, TableMeld, definite_faces, reading_of
from scorer.games.chinchon.why import WhyNot
from scorer.input.fields import Fields
from scorer.input.text import quoted
from scorer.reasons import Reason, reason
from scorer.ruling import LayOffCheck


def check_layoff(question: Fields, rules: HouseRules, packs: int) -> LayOffCheck:
    """The order of the meld's cards places its wilds, as in a pin. Failing that, any place will do."""
    said, typed = with_faces(question.require("meld"), rules), question.require("card")
    cards, extra = [card for card, _ in said], deck_cards(typed, rules)
    if len(extra) != 1:
        raise InvalidInput("bad_card", text=quoted(typed))
    if over := too_many([cards, extra], rules, packs):
        facts = {"notation": str(over), "count": (cards + extra).count(over), "most": rules.pack(packs)[over]}
        raise InvalidInput("too_many_in_hand", **facts)

    card, longest = extra[0], len(rules.ranks)
    meld = max(meant_melds(said, rules, longest), key=lambda meld: _fits(card, meld, rules))
    ok = _fits(card, meld, rules)
    reasons = [reason("may_lay_off" if ok else "may_not_lay_off", card=str(card))]
    if not ok:
        reasons.append(_why_not(card, meld, rules))
    for other in readings(cards, MeldRules.of(rules), longest):
        if _fits(card, other, rules) != ok:
            melds = [reading_of(other.cards).to_json()]
            reasons.append(reason("would_not_fit" if ok else "would_fit", melds=melds))
            break
    if ok and rules.layoffs_when_all_melded != "all":
        code = "unless_all_melded" if rules.layoffs_when_all_melded == "none" else "unless_on_all_melded"
        reasons.append(reason(code, option="layoffs_when_all_melded"))
    return LayOffCheck(ok, reasons)


def _fits(card: Card, meld: Meld, rules: HouseRules) -> bool:
    meld_rules, hand = MeldRules.of(rules), (Held(card),)
    targets = [(0, Spread.of(meld, 0, meld_rules))]
    layoffs = LayOffs(targets, hand, meld_rules, len, lambda laid, _: rules.wild_layoffs or not laid.wild)
    return rules.layoffs and layoffs.least(hand) == 0


def _why_not(card: Card, meld: Meld, rules: HouseRules) -> Reason:
    """As for the second player of a round in which the closer laid this meld."""
    if not rules.layoffs:
        return reason("no_layoffs", option="layoffs")
    faces = definite_faces(meld.cards)
    placed = [Placed(laid.held, face, 0, None) for laid, face in zip(meld.cards, faces, strict=True)]
    on_table = TableMeld(0, 0, meld.is_run, placed)
    deal, play = Deal(rules, (Seat(""), Seat(""))), Playout(Close("closed", 0), (), ((), ()), (0, 0))
    if answer := WhyNot(deal, play, [on_table], 1).about(Held(card), on_table):
        return answer
    if rules.is_wild(card):
        return reason("wild_not_laid_off", option="wild_layoffs")
    if not meld.is_run:
        return reason("other_rank")
    return reason("far_from_run" if card.suit == faces[0].suit else "other_suit")
