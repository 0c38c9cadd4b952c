"""A half-entered round in format 1, with every field that the release's own fixture leaves empty."""

import pytest

from scorer.input.fields import Fields
from scorer.tally.setup import Setup
from tests.web.helpers import reading_of
from web.play.photos import seating
from web.play.round.draft import Draft
from web.play.round.judging import judge
from web.play.round.open_round import OpenRound
from web.play.round.seen_photo import SeenPhoto

HANDS = {"Ana": "4e 5e 6e 12o 12c 12e 2c 7e", "Luis": "1o 1c 1b 9o 10c 5b", "Marta": "8e 3b 4b J 11o 6c 2o"}


def opened(seats):
    reading = reading_of(*HANDS.values())
    shot = {
        name: value
        for name, value in SeenPhoto(reading).to_json().items()
        if name not in ("hands", "unnamed")
    }
    hands = {
        name: {
            "cards": [
                {"id": n + 1, "named": None, "photo": "p", "sighting": n} for n in reading.hands[place]
            ],
            "points": None,
            "pins": {"struck": ["8e"]} if name == "Marta" else None,
            "place": place,
        }
        for place, name in enumerate(HANDS)
    }
    stored = {
        "format": 1,
        "id": "g.0",
        "version": 7,
        "hands": hands,
        "spare": [],
        "shots": {"p": shot},
        "closer": "Ana",
        "targets": [],
        "declared": None,
        "choice": "2 19 26",
        "seats": seats,
        "laid_off": [{"card": "7e", "onto": "Ana", "by": "Luis"}],
        "last_card_id": 21,
        "retakes": 0,
        "basis": {},
    }
    return OpenRound.for_referee(
        Draft.from_json(stored), Setup.read(Fields({"players": list(HANDS)}, "game"))
    )


@pytest.mark.parametrize(("seats", "in_doubt"), [("guessed", True), ("remembered", True), ("checked", False)])
def test_it_scores_as_it_did_and_its_seats_can_be_mended(seats, in_doubt):
    current = opened(seats)
    draft, verdict = current.draft, judge(current)
    assert (verdict.ruling.points, verdict.impossible) == ({"Ana": 2, "Luis": 19, "Marta": 26}, {})
    assert [fact.to_json()["kind"] for fact in draft.facts] == ["closer", "laid_off", "struck", "choice"]
    assert bool(draft.table.doubt) == in_doubt
    assert Draft.from_json(draft.to_json()) == draft
    seating.point_out(current, "Luis", 1)
    assert " ".join(map(draft.name_of, draft.hand("Luis").cards)) == HANDS["Ana"]
