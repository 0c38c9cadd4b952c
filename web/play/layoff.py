"""“Can this go here?”: one card and one meld, under a round's rules. Nothing here is stored."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from scorer.errors import IllegalPlay, InvalidInput
from scorer.input.fields import Fields
from scorer.ruling import LayOffCheck
from vision.layout.settle import Claim, Settled, settle
from vision.reading import Reading
from web.play.errors import Unusable
from web.play.photos.reading import ReadPhoto, Source, read_for_keeping, reader_for
from web.play.round.open_round import OpenRound
from web.play.service import Play

_SHORTEST_MELD = 3
#: A whole suit, and the card.
_MOST_CARDS = 13
#: In card widths. A card lies apart if its gap is so much wider than any between the others.
_APART = 0.25


class SeenQuestion(NamedTuple):
    photo: ReadPhoto
    #: Each card that is part of the question, by its index in the reading, in the order laid.
    cards: dict[int, Settled]
    #: The card beside the meld. None if a person has to point it out.
    asked: int | None


def check(current: OpenRound, meld: Sequence[object], card: object) -> LayOffCheck:
    question = Fields({"meld": list(meld), "card": card, "packs": current.packs}, "question")
    return current.card_game.check_layoff(question, current.rules)


def read(play: Play, current: OpenRound, source: Source) -> SeenQuestion:
    if not current.card_game.has_melds:
        raise InvalidInput("not_for_this_game", field="meld")
    photo = read_for_keeping(play, source, reader_for(play, current))
    reading = photo.reading
    shown, apart = _meld_and_card(reading)
    if len(shown) > _MOST_CARDS:
        raise Unusable("more_than_a_meld", count=len(shown))
    (named,) = settle([[Claim.seen(reading.cards[index]) for index in shown]], current.copies)
    cards = dict(zip(shown, named, strict=True))
    return SeenQuestion(photo, cards, _asked_by_rules(current, cards) if apart is None else apart)


def _meld_and_card(reading: Reading) -> tuple[list[int], int | None]:
    """The cards of the question, and the one that lies apart. Other melds in view are left out."""
    import numpy as np

    from vision.layout.hands import gaps, spanning_gaps, touching

    laid = list(dict.fromkeys([*sum(reading.hands, ()), *range(len(reading.cards))]))
    if len(laid) <= _SHORTEST_MELD:
        return laid, None
    gap = gaps(np.array([card.quad for card in reading.cards], float))
    next_widest = sorted(spanning_gaps(gap))[-2]
    # Cards that touch are a group. Failing that, only a gap much wider than any other parts them.
    for groups in (touching(gap), touching(gap, max(next_widest, 0) + _APART)):
        lone = [min(group) for group in groups if len(group) == 1]
        melds = [group for group in groups if len(group) >= _SHORTEST_MELD]
        if len(lone) == 1 and len(melds) == len(groups) - 1:
            meld = min(melds, key=lambda group: gap[lone[0], sorted(group)].min())
            return [index for index in laid if index in meld] + lone, lone[0]
    return laid, None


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
