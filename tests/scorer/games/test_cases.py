"""Rounds that were scored by exhaustive search, each with every list of points that the rules allow."""

import pytest

from scorer import score_round
from tests.scorer.helpers import cases, points, worded

WORKED, DEALT = cases("worked"), cases("dealt")


def check(case):
    ruling = score_round(case["round"]).to_json()
    assert ruling["outcome"] == case["outcome"], case
    if not case["points"]:
        assert all("points" not in player for player in ruling["players"])
        return ruling
    found = [points(ruling), *(list(other["points"].values()) for other in ruling["alternatives"])]
    assert sorted(found) == sorted(case["points"]), case
    if case["round"]["game"] == "chinchon":
        for player, dealt in zip(ruling["players"], case["round"]["players"], strict=True):
            melded = [card for meld in player["melds"] for card in meld["cards"]]
            laid_off = [layoff["card"] for layoff in player["layoffs"]]
            assert sorted(melded + laid_off + player["loose"]) == sorted(dealt["cards"].split())
    return ruling


@pytest.mark.parametrize("case", WORKED, ids=lambda case: case["shows"])
def test_worked_round(case):
    worded(check(case))


@pytest.mark.parametrize("start", range(0, 1500, 250))
def test_dealt_rounds(start):
    assert len(DEALT) == 1500
    for number, case in enumerate(DEALT[start : start + 250]):
        ruling = check(case)
        if number % 5 == 0:
            worded(ruling)
