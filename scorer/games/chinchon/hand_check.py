"""One hand on its own: may I close with this, and if not, what would do?"""

from collections import Counter

from scorer.errors import InvalidInput
from scorer.games.chinchon.cards import SUITS, Card, in_order
from scorer.games.chinchon.closing import Close, best_closes, faults
from scorer.games.chinchon.deal import Deal, Seat
from scorer.games.chinchon.melds import HAND_SIZE, HeldCards, MeldRules, arrangements, plain_hand
from scorer.games.chinchon.report import Report
from scorer.games.chinchon.rules import HouseRules
from scorer.games.chinchon.search import Search
from scorer.games.chinchon.seats import deck_cards, too_many
from scorer.input.fields import Fields, whole_number
from scorer.reasons import Reason, reason
from scorer.ruling import HandCheck


def check_hand(question: Fields, rules: HouseRules, packs: int) -> HandCheck:
    cards = sorted(deck_cards(question.require("cards"), rules), key=in_order)
    total = whole_number(question.get("total", 0))
    if card := too_many([cards], rules, packs):
        facts = {"notation": str(card), "count": cards.count(card), "most": rules.pack(packs)[card]}
        raise InvalidInput("too_many_in_hand", **facts)
    if len(cards) not in (HAND_SIZE, HAND_SIZE + 1):
        raise InvalidInput("hand_size", count=len(cards), expected=HAND_SIZE)
    hands: dict[Card | None, HeldCards] = {None: plain_hand(cards)}
    if len(cards) > HAND_SIZE:
        hands = {cards[i]: plain_hand(cards[:i] + cards[i + 1 :]) for i in reversed(range(len(cards)))}
    discard = min(hands, key=lambda card: _best_close(hands[card], rules, total).merit)

    deal = Deal(rules, (Seat("", hands[discard]),), total)
    play = next(iter(Search(deal)))
    close = play.close
    ok = close.outcome != "invalid_close"
    reasons = [reason(f"may_close_{close.headline}", points=close.points) if ok else reason("may_not_close")]
    if discard:
        reasons.append(reason("discard", card=str(discard)))
    if ok:
        reasons.append(reason("not_in_first_turn"))
    else:
        reasons += faults(play.loose[0], rules, total) + _missing_cards(hands[discard], rules, total)
    hand = Report(deal, play).hand(0, explained=False)
    return HandCheck(ok, close.outcome, str(discard) if discard else None, reasons, close.points, hand)


def _best_close(hand: HeldCards, rules: HouseRules, total: int) -> Close:
    return best_closes(arrangements(hand, MeldRules.of(rules)), rules, total)[0]


def _missing_cards(hand: HeldCards, rules: HouseRules, total: int) -> list[Reason]:
    """The natural cards that would let this hand close, as whole ranks where any suit would do."""
    cards = [held.card for held in hand]
    deck = (Card(rank, suit) for rank in rules.ranks for suit in SUITS)
    drawable = [card for card in deck if card not in cards and not rules.is_wild(card)]
    wanted = [card for card in drawable if _closes_after_drawing(card, cards, rules, total)]
    useless = {card.rank for card in drawable if card not in wanted}
    ranks = [
        rank for rank, count in Counter(c.rank for c in wanted).items() if count > 1 and rank not in useless
    ]
    others = [str(card) for card in wanted if card.rank not in ranks]
    return [reason("one_card_away", ranks=ranks, cards=others)] if wanted else []


def _closes_after_drawing(drawn: Card, cards: list[Card], rules: HouseRules, total: int) -> bool:
    """Lay down from all eight cards, and discard the dearest of those left."""
    for _, loose in arrangements(plain_hand([*cards, drawn]), MeldRules.of(rules)):
        kept = sorted(loose, key=lambda held: rules.value(held.card))[:-1]
        if loose and not (kept and faults(tuple(kept), rules, total)):
            return True
    return False
