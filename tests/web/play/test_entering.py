"""Entering a round, recording it, and getting it back."""

from dataclasses import replace

import pytest

from scorer.tally.actions import ChangeRules, Join, Leave, Redo, Rename, Undo
from tests.web.helpers import ANA, LUIS, MARTA, reading_of
from tests.web.play.helpers import Players, code_of
from web.play import games
from web.play.photos.placing import add_photo
from web.play.round import advice, decisions, edits
from web.play.round.cautions import cautions
from web.play.round.draft import Draft
from web.play.round.seen_photo import SeenPhoto
from web.play.round.store import Drafts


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
    current = two.photo(recogniser.picture(ANA.replace("1c", "1c?2c"), LUIS[3:], advice=("glare",)))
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


def test_when_two_could_have_closed_it_says_so_if_that_changes_the_points(two):
    two.deal(Ana=ANA, Luis="2o 3o 4o 10c 10e 10b 2c")
    assert (two.points, two.cautions) == ({"Ana": 1, "Luis": 2}, [])
    two.deal(Luis="2o 3o 4o 10c 10e 10b 3e")
    assert (two.verdict.closer, two.verdict.rivals, two.cautions) == ("Ana", ["Luis"], ["closer_guessed"])
    two.do(decisions.set_closer, "Luis")
    assert two.cautions == []


def test_a_wrong_close_is_not_recorded(two):
    two.deal(Ana=MARTA, Luis=LUIS)
    two.do(decisions.set_closer, "Ana")
    assert (two.verdict.play_goes_on, code_of(two.record)) == (True, "invalid_close")


def test_a_half_entered_round_outlives_a_restart(two, open_play, recogniser):
    two.photo(recogniser.picture(ANA), "Ana")
    before = two.do(edits.set_points, {"Luis": 9})
    assert Players(open_play(), id=two.id).round.draft == before.draft


def test_a_round_whose_rules_changed_unseen_is_not_recorded(two):
    seen = two.deal(Ana=ANA, Luis=LUIS)
    two.act(ChangeRules("fournier"))
    assert code_of(two.record, seen) == "draft_changed"


def test_a_late_photo_never_lands_in_the_next_round(play, two, recogniser):
    old, picture = two.round.draft.id, recogniser.picture(ANA)
    games.record_written(play, two.id, {"key": "k", "points": {"Ana": 1, "Luis": 2}})
    assert code_of(add_photo, play, old, lambda: picture, "Ana") == "draft_gone.recorded"
    two.act(Undo())
    assert code_of(add_photo, play, old, lambda: picture, "Ana") == "draft_gone.recorded"


def test_points_take_the_place_of_cards(two):
    two.deal(Ana=ANA, Luis=LUIS)
    two.do(edits.set_points, {"Luis": 17})
    assert (two.held["Luis"], two.points) == ("", {"Ana": 1, "Luis": 17})


def test_cha_ching_counts_the_last_target(play):
    game = Players(play, game="chaching")
    game.deal(Ana="25 25 10 1 1 c c c", Luis="50 $ CC 1 1 1 c c")
    assert game.verdict.problem.code == "target_missing"
    game.do(edits.set_target, "36")
    assert game.verdict.problem == {"code": "closer_missing.target", "target": 36}
    assert game.do(edits.set_target, [6, 2]).draft.targets == [36, 62]
    game.record()
    game.do(decisions.declare, "Ana", "misplay")
    assert (game.missing, game.verdict.problem.code) == ([], "target_missing")
    game.record(game.do(edits.set_target, 45))
    assert game.totals == {"Ana": 45, "Luis": 153}


def test_cards_are_added_changed_moved_and_removed(two):
    two.deal(Ana="sota de espadas, 7 of cups")
    two.do(edits.add_card, "Ana", "comodín")
    two.mend("7c", "7b")
    sota, joker = two.card_id("10e"), two.card_id("J")
    assert code_of(two.do, edits.move_cards, [joker, 999], "Luis") == "no_card"
    two.do(edits.move_cards, [joker], "Luis")
    two.do(edits.remove_card, sota)
    assert two.held == {"Ana": "7b", "Luis": "J"}
    assert code_of(two.do, edits.remove_card, sota) == "no_card"
    two.do(edits.clear)
    assert two.held == {"Ana": "", "Luis": ""}


def test_a_second_pick_of_a_card_takes_it_out_unless_the_packs_hold_another(play):
    def picked(table, card):
        return [table.do(edits.add_card, "Ana", card) and table.held["Ana"] for _tap in range(3)]

    assert picked(Players(play), "7o") == ["7o", "", "7o"]
    assert picked(Players(play, packs=2), "7o") == ["7o", "7o 7o", ""]
    assert picked(Players(play, game="chaching"), "5") == ["5", "5 5", "5 5 5"]


def test_the_table_is_accepted_as_it_lies(two):
    two.deal(Ana=f"{ANA} 7e", Luis=LUIS.removeprefix("7e "))
    assert (two.missing, two.points, two.cautions) == ([], {"Ana": 1, "Luis": 42}, [])


def test_someone_who_joins_is_waited_for_and_someone_who_leaves_is_not(two):
    two.deal(Ana=ANA, Luis=LUIS)
    two.act(Join("Marta"))
    assert two.missing == ["Marta"]
    two.deal(Marta=MARTA)
    two.act(Leave("Luis"))
    assert two.points == {"Ana": 1, "Marta": 41}


def test_an_open_edit_and_its_facts_outlive_a_swap_of_names(play, two, recogniser):
    two.photo(recogniser.picture(ANA, LUIS))
    two.record(two.do(decisions.pin, "Luis", {"struck": ["7e"]}))
    edit = two.edit(1)
    for old, new in (("Ana", "Eva"), ("Luis", "Ana"), ("Eva", "Luis")):
        two.act(Rename(old, new), confirmed=True)
    two.record(two.do(edits.set_cards, "Ana", LUIS.replace("2o", "3o"), current=edit))
    assert two.totals == {"Luis": 1, "Ana": 50}
    assert play.verdict(two.edit(1)).ruling.points == two.totals


def test_an_edit_of_a_round_that_has_been_edited_since_is_refused(play, two):
    two.score(Ana=1, Luis=2)
    edit = two.edit(1)
    two.act(Undo())
    two.score(Ana=1, Luis=2)
    assert code_of(play.drafts.find, edit.draft.id) == "draft_gone.changed"


def test_an_old_typed_round_is_edited_with_the_deck_that_it_was_played_with(two):
    two.score(Ana=1, Luis=2)
    two.act(ChangeRules("forty"))
    edit = two.edit(1)
    assert ("8o" in edit.pack, "8o" in two.round.pack) == (True, False)
    two.do(edits.set_cards, "Ana", ANA, current=edit)
    two.record(two.do(edits.set_cards, "Luis", LUIS.replace("2o", "8o"), current=edit))
    assert two.totals["Luis"] == 48


def test_undoing_twice_leaves_the_earlier_round_in_the_form(two):
    for first in (1, 3, 5):
        two.score(Ana=first, Luis=first + 1)
    two.act(Undo())
    assert two.typed == (3, [5, 6])
    two.act(Undo())
    assert two.typed == (2, [3, 4])
    two.record()
    assert two.typed == (3, [None, None])


@pytest.mark.parametrize("undos", [1, 2])
@pytest.mark.parametrize("back_by", ["recording", "redo"])
def test_a_half_typed_round_waits_for_its_own_number(two, undos, back_by):
    two.score(Ana=1, Luis=2)
    two.score(Ana=3, Luis=4)
    two.do(edits.set_points, {"Ana": 55})
    for form in [(2, [3, 4]), (1, [1, 2])][:undos]:
        two.act(Undo())
        assert two.typed == form
    for _round in range(undos):
        assert 55 not in two.typed[1]
        two.act(Redo()) if back_by == "redo" else two.score(Ana=7, Luis=8)
    assert two.typed == (3, [55, None])
    two.score(Luis=6)
    assert two.typed == (4, [None, None])


def test_what_was_typed_for_an_undone_round_does_not_pass_to_the_next_on_a_redo(two):
    two.score(Ana=1, Luis=2)
    two.act(Undo())
    two.do(edits.clear)
    two.do(edits.set_points, {"Ana": 9})
    two.act(Redo())
    assert two.typed == (2, [None, None])


def test_a_redo_that_is_cut_short_leaves_the_round_in_one_place(two, open_play, monkeypatch):
    def killed(*_arguments):
        raise KeyboardInterrupt

    two.score(Ana=1, Luis=2)
    two.act(Undo())
    monkeypatch.setattr(Drafts, "withdraw", killed)
    with pytest.raises(KeyboardInterrupt):
        two.act(Redo())
    again = Players(open_play(), id=two.id)
    assert (again.game.tally.rows, again.typed) == ([], (1, [1, 2]))
