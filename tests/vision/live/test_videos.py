"""Real phone videos that pan from things on a table to three cards, as the live camera shows them."""

from itertools import islice

import pytest

from vision.live.camera import Camera
from vision.live.watch import HandWatch
from vision.photo import Photo
from vision.recogniser import Recogniser


@pytest.mark.parametrize(
    ("video", "cards", "first_card_at", "steady"),
    [("remote", "5o 12o 3b", 2.2, (4.8, 8.0)), ("laptop", "5c 4c 7c", 2.7, (5.8, 9.0))],
)
def test_the_cards_are_shown_and_the_things_beside_them_never(shared, video, cards, first_card_at, steady):
    recogniser, watch, shown = Recogniser(), HandWatch(), {}
    for seconds, pixels in islice(Camera(str(shared / f"photos/rooms/{video}.mp4")).frames(), 0, None, 3):
        shown[seconds] = watch.update(recogniser.read(Photo.from_pixels(pixels)), now=seconds).reading.cards

    assert {len(seen) for seconds, seen in shown.items() if seconds < first_card_at} == {0}
    while_steady = [seen for seconds, seen in shown.items() if steady[0] <= seconds <= steady[1]]
    assert {tuple(sorted(card.card for card in seen)) for seen in while_steady} == {
        tuple(sorted(cards.split()))
    }
    assert max(map(len, shown.values())) == 3
    assert {card.card for seen in shown.values() for card in seen if card.sure} == set(cards.split())
