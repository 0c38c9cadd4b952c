"""What would put one hand right: spreading it, more light, another photo."""

from collections.abc import Iterable, Iterator, Sequence

from scorer.reasons import Reason, reason
from vision.layout.count_advice import side_to_spread
from vision.reading import SeenCard
from web.play.round.open_round import OpenRound
from web.play.round.verdict import Verdict


def about_picture(codes: Iterable[str]) -> list[Reason]:
    return [reason(code) for code in dict.fromkeys(codes)]


def about_count(
    count: int, expected: int, in_one_photo: Sequence[SeenCard], picture: Iterable[str]
) -> list[Reason]:
    """For a photographed hand with too few cards or too many. How they lie may show where one is hidden."""
    if {"too_low", "too_far"} & set(picture):
        return []  # It is the camera that has to move, and not the cards.
    remedy = "remove_extras" if count > expected else f"spread_{side_to_spread(in_one_photo) or 'all'}"
    return [reason("cards_seen", seen=count, remedy=reason(remedy))]


def about_hand(current: OpenRound, verdict: Verdict, name: str) -> Iterator[Reason]:
    draft, hand = current.draft, current.draft.hand(name)
    photos = [draft.photos[photo] for photo in hand.photos]
    picture = [code for photo in photos for code in photo.reading.advice]
    results = [verdict.settled[card.id] for card in hand.cards]
    done = name not in current.waiting_for()
    # Six cards here and eight there add up, but only lay-offs that the referee accepts explain them.
    explained = verdict.ruling or verdict.stopped_by("who_laid_off")
    counted = len(hand.cards) == current.hand_size or (done and explained) or name in current.loose_hands()
    apart = current.left_out(hand)
    if photos and not counted and len(hand.cards) + len(apart) != current.hand_size:
        together = len({card.photo for card in hand.cards}) == 1
        seen = [photos[0].reading.cards[card.sighting] for card in hand.cards if together]
        yield from about_count(len(hand.cards), current.hand_size, seen, picture)
    if apart:
        yield reason("left_out", cards=[verdict.settled[card.id].card for card in apart])
    if done and hand.empty and not verdict.ruling:
        # Far more often than all being laid off, two hands in a photo were taken for one.
        yield reason("no_cards_here")
    for card in dict.fromkeys(result.card for result in results if result.conflict):
        yield reason("more_than_the_packs", card_name=card)
    if not counted or any(card.id in verdict.doubts.cards for card in hand.cards):
        yield from about_picture(picture)
    if any(photo.crowded for photo in photos):
        yield reason("crowded_photo")
