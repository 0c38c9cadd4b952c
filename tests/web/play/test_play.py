"""Play as a library: no app, no request and no words."""

from dataclasses import replace

import pytest

from scorer.errors import ScorerError
from scorer.ledger import Ledger
from scorer.tally.actions import Undo
from tests.web.helpers import ANA, LUIS, MARTA, reading_of
from web.play import games
from web.play.photos.placing import add_photo
from web.play.recording import record
from web.play.round import advice, edits
from web.play.round.cautions import cautions
from web.play.round.draft import Draft
from web.play.round.seen_photo import SeenPhoto
from web.play.round.verdict import Result
from web.play.service import Play


@pytest.fixture
def play(tmp_path, recogniser):
    made = Play(
        Ledger(tmp_path), decks=lambda: pytest.fail("no deck is in use"), recogniser=lambda: recogniser
    )
    yield made
    made.close()


@pytest.fixture
def draft_id(play):
    game, _ = play.ledger.new_game({"players": ["Ana", "Luis"]})
    return play.drafts.next_round(game).draft.id


def dealt(play, draft_id, **hands):
    with play.drafts.changing(draft_id) as current:
        for name, cards in hands.items():
            edits.set_cards(current, name, cards)
    return current


def recorded(play, current):
    return record(play, current.draft.id, current.number, current.version, str)


def code_of(call, *args):
    with pytest.raises(ScorerError) as caught:
        call(*args)
    return caught.value.code


def test_a_round_is_judged_recorded_once_and_put_back_by_an_undo(play, draft_id):
    current = dealt(play, draft_id, Ana=ANA, Luis=LUIS)
    verdict = play.verdict(current)
    assert (verdict.closer, verdict.ruling.outcome, verdict.obstacle) == ("Ana", "closed", None)
    assert verdict.results == [Result("Ana", 1, 1, over=False), Result("Luis", 42, 42, over=False)]
    assert [recorded(play, current).already for _tap in range(2)] == [False, True]
    game = play.game(current.game_id)
    assert game.row(1).ruling == verdict.ruling

    again = play.drafts.next_round(games.act(play, game.id, Undo(), version=game.version))
    assert (again.number, play.verdict(again).results) == (1, verdict.results)


def test_what_stands_in_the_way_is_a_reason(play, draft_id):
    waiting = dealt(play, draft_id, Ana=MARTA)
    assert play.verdict(waiting).obstacle == {"code": "hand_missing.to_come", "names": ["Luis"]}
    current = dealt(play, draft_id, Luis=LUIS)
    assert code_of(recorded, play, waiting) == "draft_changed"
    assert code_of(recorded, play, current) == "closer_missing"
    assert play.game(current.game_id).tally.rows == []


def test_a_refused_edit_stores_nothing(play, draft_id):
    before = dealt(play, draft_id, Ana=ANA).draft
    assert code_of(lambda: dealt(play, draft_id, Ana=MARTA, Eva=LUIS)) == "unknown_player.round"
    assert play.drafts.find(draft_id).draft == before


def test_a_photo_gives_advice_and_cautions_as_reasons(play, draft_id, recogniser):
    picture = recogniser.picture(ANA.replace("1c", "1c?1o"), LUIS[3:], advice=("glare",))
    current = add_photo(play, draft_id, lambda: picture, None)
    verdict = play.verdict(current)
    assert [each.code for each in cautions(current, verdict)] == ["unsure_cards", "seats"]
    assert [each.code for each in advice.about_hand(current, verdict, "Luis")] == ["cards_seen", "glare"]
    assert Draft.from_json(current.draft.to_json()) == current.draft


def test_a_reading_is_kept_and_fits_a_copy_of_any_size():
    reading = reading_of("7o 7c?7b | 4e", advice=("glare",))
    kept = SeenPhoto.of(reading)
    assert replace(kept.reading, cards=()) == replace(reading, cards=())
    for now, then in zip(kept.resized((640, 360)).cards, reading.cards, strict=True):
        assert (replace(now, quad=then.quad), now.odds) == (then, then.odds)
        assert [2 * x for corner in now.quad for x in corner] == pytest.approx(sum(then.quad, ()), abs=0.02)
