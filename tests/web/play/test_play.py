"""Play as a library: no app, no request and no words."""

from dataclasses import replace

import pytest

from scorer.tally.actions import Undo
from tests.web.helpers import ANA, LUIS, MARTA, reading_of
from tests.web.play.helpers import code_of
from web.play.round import advice, edits
from web.play.round.cautions import cautions
from web.play.round.draft import Draft
from web.play.round.seen_photo import SeenPhoto


def test_a_round_is_judged_recorded_once_and_put_back_by_an_undo(two):
    current = two.deal(Ana=ANA, Luis=LUIS)
    verdict = two.verdict
    assert (verdict.closer, verdict.ruling.outcome, verdict.obstacle) == ("Ana", "closed", None)
    assert two.points == {"Ana": 1, "Luis": 42}
    assert [two.record(current).already for _tap in range(2)] == [False, True]
    assert (two.game.row(1).ruling, two.totals) == (verdict.ruling, {"Ana": 1, "Luis": 42})

    two.act(Undo())
    assert (two.round.number, two.verdict.results) == (1, verdict.results)


def test_what_stands_in_the_way_is_a_reason(two):
    waiting = two.deal(Ana=MARTA)
    assert two.verdict.obstacle == {"code": "hand_missing.to_come", "names": ["Luis"]}
    two.deal(Luis=LUIS)
    assert code_of(two.record, waiting) == "draft_changed"
    assert code_of(two.record) == "closer_missing"
    assert two.game.tally.rows == []


def test_a_refused_edit_stores_nothing(two):
    def deal_to_a_stranger(current):
        edits.set_cards(current, "Ana", MARTA)
        edits.set_cards(current, "Eva", LUIS)

    two.deal(Ana=ANA)
    assert code_of(two.do, deal_to_a_stranger) == "unknown_player.round"
    assert two.held["Ana"] == ANA


def test_a_photo_gives_advice_and_cautions_as_reasons(two, recogniser):
    current = two.photo(recogniser.picture(ANA.replace("1c", "1c?1o"), LUIS[3:], advice=("glare",)))
    assert [each.code for each in cautions(current, two.verdict)] == ["unsure_cards", "seats"]
    assert [each.code for each in advice.about_hand(current, two.verdict, "Luis")] == ["cards_seen", "glare"]
    assert Draft.from_json(current.draft.to_json()) == current.draft


def test_a_reading_is_kept_and_fits_a_copy_of_any_size():
    reading = reading_of("7o 7c?7b | 4e", advice=("glare",))
    kept = SeenPhoto.of(reading)
    assert replace(kept.reading, cards=()) == replace(reading, cards=())
    for now, then in zip(kept.resized((640, 360)).cards, reading.cards, strict=True):
        assert (replace(now, quad=then.quad), now.odds) == (then, then.odds)
        assert [2 * x for corner in now.quad for x in corner] == pytest.approx(sum(then.quad, ()), abs=0.02)
