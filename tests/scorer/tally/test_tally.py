"""Totals, the limit, re-entry, the dealer, ties, and players who come and go."""

import pytest

from scorer import score_round
from tests.scorer.helpers import CLOSER, JUNK, codes, refusal, round_of, texts


@pytest.mark.parametrize(
    ("rules", "last", "winner"),
    [("classic", 10, None), ("classic", 11, "Luis"), ("forty", 9, None), ("forty", 10, "Luis")],
)
def test_the_game_ends_exactly_at_the_limit(table, rules, last, winner):
    game = table(rules=rules).play((90, 20), (last, 0))
    assert (game.totals, game.winner) == ([90 + last, 20], winner)


def test_two_who_go_over_together_both_reenter_at_the_highest_total_still_in(table):
    game = table(4, "fournier").play((105, 110, 80, 60))
    assert (game.totals, len(game.playing)) == ([80, 80, 80, 60], 4)
    assert texts(game.state["rounds"][0]["happened"])[0] == "Ana goes over with 105, and re-enters at 80."
    game.play((30, 0, 30, 0))
    assert (game.totals, game.playing) == ([110, 80, 80, 60], ["Luis", "Eva", "Juan"])


def test_nobody_reenters_against_one_player(table):
    game = table(3, "fournier").play((105, 110, 80))
    assert (game.winner, game.state["ending"]["code"]) == ("Eva", "won_last_in")


def test_when_all_go_over_at_once_the_lowest_wins(table):
    game = table(3, "argentina").play((102, 50, 50), (70, 60))
    assert (game.totals, game.winner) == ([102, 120, 110], "Eva")


def test_reentry_can_be_turned_down_until_the_next_round(table):
    game = table(4, "ludoteka").play((105, 110, 80, 60)).act("stay_out", name="Ana")
    assert (game.totals, game.playing) == ([105, 80, 80, 60], ["Luis", "Eva", "Juan"])
    assert refusal(game.play((1, 1, 1)).act, "stay_out", name="Luis").code == "not_reentered"


def test_a_player_who_is_out_takes_no_part_and_the_packs_stay(table):
    game = table(5, "argentina").play((0, 0, 101, 101, 101))
    assert refusal(game.record, points={"Ana": 1, "Luis": 2, "Eva": 3}).code == "unknown_player"
    game.record(closer="Ana", players=round_of(CLOSER, f"{JUNK} 3e")["players"])
    assert (game.state["packs"], game.totals[:2]) == (2, [1, 43])


def test_turns_follow_the_seats_whatever_order_the_hands_come_in(table):
    hands = round_of(CLOSER, f"{JUNK} 6e", f"{JUNK} 6e")["players"]
    assert table(3, packs=2).record(closer="Ana", players=hands[::-1]).totals == [1, 39, 45]


def test_the_deal_moves_on_past_those_who_are_out(table):
    game = table(4, "argentina", dealer="Juan").play((0, 0, 0, 0), (0, 101, 0, 0), (0, 0, 0))
    assert [row["dealer"] for row in game.state["rounds"]] == ["Juan", "Ana", "Eva"]
    assert game.act("leave", name="Juan").state["dealer"] == "Ana"
    assert game.act("dealer", name="Eva").state["dealer"] == "Eva"


def test_a_penalty_for_a_wrong_close_does_not_end_the_deal(table):
    game = table(rules={"wrong_close_penalty": 25}).record(closer="Luis", declared="invalid_close")
    assert (game.totals, game.state["dealer"]) == ([0, 25], "Ana")


def test_a_penalty_does_not_cut_the_round_after_a_tie_short(table):
    game = table(3, {"wrong_close_penalty": 25}).play((101, 40, 40))
    assert game.record(closer="Luis", declared="invalid_close").winner is None
    assert game.play((0, 0, 30)).winner == "Luis"


def test_a_wrong_close_without_a_penalty_records_nothing(table, ledger):
    game = table()
    error = refusal(game.record, closer="Ana", players=[{"name": "Ana", "cards": f"{JUNK} 1b"}])
    assert error.facts["ruling"]["outcome"] == "invalid_close"
    assert ledger.game(game.id).tally.rows == []


def test_the_game_supplies_the_total_for_no_closing_over_the_limit(table):
    game = table(rules={"no_closing_over_limit": True}).play((100, 0))
    assert refusal(game.record, closer="Ana", players=round_of(CLOSER, 0)["players"]).code == "wrong_close"


def test_a_chinchon_wins_whatever_the_totals(table):
    game = table().play((90, 0)).record(closer="Ana", declared="chinchon")
    assert (game.totals, game.winner) == ([90, 0], "Ana")
    assert refusal(game.play, (1, 1)).code == "game_over"


def test_a_low_total_wins_only_by_option(table):
    assert table().play((-100, 0)).winner is None
    game = table(rules={"wins_at": -100}).play((-99, 0))
    assert (game.winner, game.play((-1, 0)).winner) == (None, "Ana")


def test_a_tie_is_settled_by_one_more_round_or_by_the_table(table):
    game = table(3).play((101, 40, 40))
    assert (game.state["status"], game.state["tied"], game.winner) == ("tied", ["Luis", "Eva"], None)
    assert game.play((-10, 5, 5)).state["status"] == "tied"
    assert refusal(game.act, "winner", name="Ana").code == "not_tied"
    assert game.act("winner", name="Luis").winner == "Luis"
    assert game.act("undo").play((0, 5, 4)).winner == "Eva"


def test_someone_who_joins_late_starts_at_the_highest_total_in_play(table):
    game = table(3, "argentina").play((30, 120, 50)).act("join", name="Sol", after="Ana")
    assert (game.playing, game.totals) == (["Ana", "Sol", "Eva"], [30, 50, 120, 50])
    assert game.act("join", name="Teo", total=-5).totals[-1] == -5
    assert refusal(game.act, "join", name="SOL").code == "already_playing"
    assert refusal(table(8).act, "join", name="Nine").code == "player_count"
    assert refusal(table(5, "forty", packs=1).act, "join", name="Six").code == "too_few_cards"


def test_someone_who_leaves_cannot_win_unless_they_come_back(table):
    game = table(3).play((0, 50, 60)).act("leave", name="Ana")
    assert game.play((0, 50)).winner == "Luis"
    assert game.act("undo").act("join", name="ana").totals == [60, 50, 60]
    assert table().act("leave", name="Ana").winner == "Luis"
    assert table(3).play((101, 4, 4)).act("leave", name="Eva").winner == "Luis"


def test_a_game_can_be_ended_early(table):
    assert table().play((30, 20)).act("end").winner == "Luis"


def test_chaching_ends_at_a_thousand(table):
    game = table(game="chaching", rules=None).play((901, 20))
    assert game.record(closer="Ana", declared="misplay", target=[9, 8]).winner is None
    assert (game.play((1, 0)).totals, game.winner) == ([1000, 20], "Luis")


def test_a_round_cannot_bring_rules_of_its_own(table):
    game = table()
    for other in ({"rules": "forty"}, {"game": "chaching"}, {"packs": 2}):
        assert refusal(game.record, points={"Ana": 1, "Luis": 2}, **other).code == "other_rules"
    assert refusal(game.record, points={"Ana": 1}).facts["players"] == ["Luis"]


def test_changed_rules_apply_from_the_next_round_only(table):
    played = {"closer": "Ana", "players": round_of(CLOSER, f"{JUNK} 1b")["players"]}
    game = table(rules="ludoteka").record(**played).act("rules", rules={"caballo_value": 11, "over_at": 50})
    assert (game.totals, game.state["rules"]["close_limit"]) == ([1, 40], 4)
    assert codes(game.state["history"])[-1] == "did_rules"
    assert game.act("edit", number=1, round=game.game.row(1).written).totals == [1, 40]
    assert (game.record(**played).totals, game.winner) == ([2, 81], "Ana")


def test_recorded_points_are_never_scored_again(table, ledger, monkeypatch):
    game = table().record(closer="Ana", players=round_of(CLOSER, f"{JUNK} 1b")["players"])
    monkeypatch.setattr("scorer.games.chinchon.rules.HouseRules.value", lambda rules, card: 0)
    assert score_round(game.game.row(1).written).points == {"Ana": 0, "Luis": 0}
    assert [player.total for player in ledger.game(game.id).tally.players] == [1, 40]
