"""Can this go here? In these photos the cards of a row touch, and an empty row leaves a gap."""

import pytest

from tests.web.helpers import ANA, MARTA, Game, card_id, ok, refused, upload


def send_photo(game, picture):
    return game.client.post(f"/ui/drafts/{game.draft['id']}/layoff/photo", data=upload(picture))


def question(seen):
    cards = {card["id"]: card["card"] for card in seen["cards"]}
    asked = cards.pop(seen["asked"], None)
    return " ".join(cards.values()), asked


def test_the_answer_has_its_reason_and_follows_the_rules_of_the_game(game):
    asked = {"meld": ["5e", "6e", "7e"], "card": "10e"}
    answer = game.do("layoff", **asked)
    assert not answer["ok"]
    assert "8 of swords" in answer["reasons"][1]["text"]
    game.act("rules", rules="forty")
    assert game.do("layoff", **asked)["ok"]


@pytest.mark.parametrize(
    ("rows", "meld", "card", "left_out"),
    [
        (["7e", "", "4e 5e 6e"], "4e 5e 6e", "7e", 0),
        (["4e", "", "5e 6e 7e"], "5e 6e 7e", "4e", 0),
        # Where it lies decides, though the others are misread or are no meld.
        (["4e 5e 7e", "", "6e"], "4e 5e 7e", "6e", 0),
        # It touches the meld, so the rules say which it is.
        (["8e 4e 5e 6e"], "4e 5e 6e", "8e", 0),
        (["1o 1c 1b", "", "", "4e 5e 6e", "", "8e"], "4e 5e 6e", "8e", 3),
        (["1o 1c 1b", "", "8e", "", "4e 5e 6e"], "1o 1c 1b 8e 4e 5e 6e", None, 0),
        # An end card would fit, and the 5 would not: a person has to say.
        (["4e 5e 6e J"], "4e 5e 6e J", None, 0),
        (["1o 5e 7b 12c"], "1o 5e 7b 12c", None, 0),
        (["4e 5e 6e"], "4e 5e 6e", None, 0),
        (["4e"], "4e", None, 0),
    ],
)
def test_which_card_of_a_photo_is_asked_about(game, recogniser, rows, meld, card, left_out):
    seen = ok(send_photo(game, recogniser.picture(*rows)))
    assert (*question(seen), seen["left_out"]) == (meld, card, left_out)


def test_a_doubt_or_a_second_copy_comes_back_unsure(game, recogniser):
    seen = ok(send_photo(game, recogniser.picture("4e 5e?5b 6e", "", "4e")))
    assert [card["sure"] for card in seen["cards"]] == [False, False, True, False]
    assert seen["cards"][1]["alternatives"] == ["5b"]


def test_it_disturbs_no_round_and_keeps_no_photo(game, recogniser, tmp_path):
    game.deal(Ana=ANA)
    before = game.state
    ok(send_photo(game, recogniser.picture("4e 5e 6e", "", "8e")))
    game.do("layoff", meld=["4e", "5e", "6e"], card="8e")
    assert game.state == before
    assert not list(tmp_path.rglob("*.jpg"))


def test_what_is_no_such_question_is_refused(client, game, recogniser):
    assert game.send("layoff", meld=["4e", "5e", "7e"], card="8e").json["code"] == "not_a_meld"
    refused(game.send("layoff", meld=["4e", "5e", "6e"], card="4e"), 400, "too_many_in_hand")
    refused(game.send("layoff", meld=[["4e"], None], card="4e"), 400)
    assert "14 cards" in refused(send_photo(game, recogniser.picture(ANA, ANA)), 422, "more_than_a_meld")
    refused(send_photo(game, recogniser.picture()), 422, "no_cards")
    refused(send_photo(Game(client, game="chaching"), recogniser.picture("5")), 400, "not_for_this_game")


def test_a_card_and_a_meld_of_the_table_are_asked_about_by_their_ids(client):
    def ask(card, owner="Ana", kind="run"):
        draft = game.draft
        meld = next(each for each in draft["melds"] if (each["owner"], each["kind"]) == (owner, kind))
        return game.send("layoff", id=card_id(draft, card), meld_id=meld["id"])

    game = Game(client, ["Ana", "Luis", "Marta"])
    game.deal(Ana="7o 7c 7b 4e J 6e 1c", Luis="3e 2e 9e 4c 6b 11o 12c")
    for whole_round in (False, True):
        assert [ok(ask(card))["ok"] for card in ("3e", "2e", "9e", "4c")] == [True, True, False, False]
        assert not ok(ask("3e", kind="group"))["ok"]
        assert bool(game.draft["ruling"]) == whole_round
        game.deal(Marta=MARTA)
    assert "7 of swords" in ok(ask("9e"))["reasons"][1]["text"]
    refused(ask("6e"), 400, "in_that_meld")
    refused(game.send("layoff", id=card_id(game.draft, "3e"), meld_id=9), 409, "no_meld")
