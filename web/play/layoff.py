"""“Can this go here?”: one card and one meld, under a round's rules. Nothing here is stored."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from scorer.errors import Conflict, IllegalPlay, InvalidInput
from scorer.input.fields import Fields
from scorer.reasons import reason
from scorer.ruling import LayOffCheck
from vision.layout.contents import card_beside_meld
from vision.layout.settle import Claim, Settled, settle
from web.play.errors import Unusable
from web.play.photos.reading import ReadPhoto, Source, read_for_keeping, reader_for
from web.play.round.open_round import OpenRound
from web.play.round.verdict import Verdict
from web.play.service import Play

#: A whole suit, and the card.
_MOST_CARDS = 13


class SeenQuestion(NamedTuple):
    photo: ReadPhoto
    #: Each card that is part of the question, by its index in the reading, in the order laid.
    cards: dict[int, Settled]
    #: The card beside the meld. None if a person has to point it out.
    asked: int | None


def check(current: OpenRound, meld: Sequence[object], card: object) -> LayOffCheck:
    question = Fields({"meld": list(meld), "card": card, "packs": current.packs}, "question")
    return current.card_game.check_layoff(question, current.rules)


def check_on_table(current: OpenRound, verdict: Verdict, card_id: int, meld_id: int) -> LayOffCheck:
    """For a card and a meld of the round itself. The ruling's reasons come first: they know the turn."""
    holder, _card = current.draft.find(card_id)
    card = verdict.settled[card_id].card
    meld = next((meld for meld in verdict.melds if meld.id == meld_id), None)
    if meld is None:
        raise Conflict("no_meld")
    hand = next((score.hand for score in verdict.scores if score.name == holder), None)
    if hand and (why := hand.why_not(card, meld_id)):
        return LayOffCheck(False, [reason("may_not_lay_off", card=card), *why])
    there = [each for each in meld.cards if each.card == card and holder in (each.by, meld.owner)]
    if there and there[-1].order is None:
        raise InvalidInput("in_that_meld")
    # A card that the ruling lays off there is held against the meld as it was before.
    before = (each for each in meld.cards if not there or (each.order or 0) < (there[-1].order or 0))
    return check(current, replace(meld, cards=tuple(before)).pin.split(), card)


def read(play: Play, current: OpenRound, source: Source) -> SeenQuestion:
    if not current.card_game.has_melds:
        raise InvalidInput("not_for_this_game", field="meld")
    photo = read_for_keeping(play, source, reader_for(play, current))
    reading = photo.reading
    shown = list(dict.fromkeys([*sum(reading.hands, ()), *range(len(reading.cards))]))
    if apart := card_beside_meld(reading):
        shown = [*(index for index in shown if index in apart.meld), apart.card]
    if len(shown) > _MOST_CARDS:
        raise Unusable("more_than_a_meld", count=len(shown))
    (named,) = settle([[Claim.seen(reading.cards[index]) for index in shown]], current.copies)
    cards = dict(zip(shown, named, strict=True))
    return SeenQuestion(photo, cards, apart.card if apart else _asked_by_rules(current, cards))


def _asked_by_rules(current: OpenRound, cards: dict[int, Settled]) -> int | None:
    """A card without which the others are a meld, provided that any such card would get the same answer."""
    answers = {}
    for index, asked in cards.items():
        try:
            meld = [each.card for other, each in cards.items() if other != index]
            answers[index] = check(current, meld, asked.card).ok
        except (IllegalPlay, InvalidInput):
            continue
    return list(answers)[-1] if len(set(answers.values())) == 1 else None
