"""Questions with no game open."""

import pytest

from tests.web.helpers import ANA, LUIS, held, ok, points, refused


@pytest.fixture
def question(client):
    def question(**fields):
        draft = ok(client.post("/ui/referee", json={"players": ["Ana", "Luis"], **fields}), 201)
        return lambda action, **more: client.post(f"/ui/drafts/{draft['id']}/{action}", json=more)

    return question


def test_a_round_is_ruled_on_under_any_rules_and_never_recorded(question, client):
    send = question(game="chinchon")
    send("cards", player="Ana", cards=ANA)
    draft = ok(send("cards", player="Luis", cards=LUIS))
    assert (points(draft), draft["can_record"]) == ({"Ana": 1, "Luis": 42}, False)
    assert all(why["text"] for card in draft["ruling"]["players"][1]["loose_cards"] for why in card["why"])
    assert points(ok(send("rules", rules="argentina")))["Luis"] == 45
    refused(send("record", number=1, version=draft["version"]), 400)
    assert ok(client.get("/ui/games"))["games"] == []


def test_hands_keep_their_seats_when_the_players_change(question):
    send = question()
    send("cards", player="Luis", cards=LUIS)
    draft = ok(send("players", players=list("ABCDE")))
    assert (held(draft)["B"], draft["packs"]) == (LUIS, 2)
    refused(send("players", players=["A", "a"]), 400)


@pytest.mark.parametrize(("cards", "may"), [(ANA, True), (f"{ANA} 12o", True), (LUIS, False)])
def test_may_i_close_with_this(question, cards, may):
    send = question()
    send("cards", player="Ana", cards=cards)
    answer = ok(send("ask", player="Ana"))["answer"]
    assert answer["ok"] is may
    assert answer["reasons"][0]["text"]


def test_does_this_make_the_target(question):
    send = question(game="chaching")
    send("cards", player="Ana", cards="25 $ 10 1 1 c c c")
    refused(send("ask", player="Ana"), 400)
    answers = [
        ok(send("target", target=n)) and ok(send("ask", player="Ana"))["answer"]["ok"] for n in (62, 63)
    ]
    assert answers == [True, False]


def test_a_game_keeps_its_own_rules_and_players(game):
    refused(game.send("rules", rules="forty"), 400, "not_referee")
