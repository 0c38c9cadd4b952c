"""Photos of hands and of the whole table, with a scripted recogniser."""

import io
from concurrent.futures import ThreadPoolExecutor

from PIL import Image

from tests.web.helpers import ANA, LUIS, MARTA, PEPE, Game, card_id, held, ok, points, refused, warnings

CHA_CHING = ["25 25 10 1 1 c c c", "50 $ CC 1 1 1 c c", "5 5 5 5 5 5 5 5"]


def test_a_photo_is_kept_with_its_round_and_loses_its_exif(game, recogniser):
    exif = Image.Exif()
    exif[0x010F] = "Maker of phones"
    game.photo(recogniser.picture(ANA, exif=exif), "Ana")
    game.deal(Luis=LUIS)
    (photo,) = game.record()["game"]["rounds"][0]["photos"]
    stored = game.client.get(photo["url"]).data
    assert Image.open(io.BytesIO(stored)).size == (photo["width"], photo["height"]) == (1280, 720)
    assert b"Maker of phones" not in stored


def test_the_recogniser_is_told_which_cards_the_pack_has(client, recogniser):
    Game(client, rules="forty").photo(recogniser.picture(ANA), "Ana")
    assert (len(recogniser.calls[0]["allowed"]), "8o" in recogniser.calls[0]["allowed"]) == (40, False)


def test_everyone_sends_at_the_same_time(app, four, recogniser):
    hands = {"Ana": ANA, "Luis": LUIS, "Marta": MARTA, "Pepe": PEPE}
    pictures = {name: recogniser.picture(cards) for name, cards in hands.items()}
    with ThreadPoolExecutor(4) as phones:
        list(phones.map(lambda name: Game(app.test_client(), id=four.id).photo(pictures[name], name), hands))
    assert held(four.draft) == hands


def test_a_conflict_goes_the_likeliest_way_and_back_once_it_is_gone(game, recogniser):
    game.photo(recogniser.picture(LUIS.replace("7e", "7b?7e")), "Luis")
    draft = game.photo(recogniser.picture(ANA), "Ana")
    card = draft["hands"][1]["cards"][0]
    assert (card["card"], card["sure"], card["alternatives"]) == ("7e", False, ["7b"])
    assert "not sure" in warnings(draft)[0]
    assert held(game.do("clear", player="Ana"))["Luis"].startswith("7b")


def test_confirming_a_card_makes_it_sure(game, recogniser):
    game.deal(Luis=LUIS)
    draft = game.photo(recogniser.picture(ANA.replace("1c", "1c?2c")), "Ana")
    after = game.do("change", id=card_id(draft, "1c"), card="1c")
    assert [each["hands"][0]["cards"][-1]["sure"] for each in (draft, after)] == [False, True]


def test_six_cards_get_advice_and_no_seventh(game, recogniser):
    hand = game.photo(recogniser.picture(ANA[3:], advice=("too_dark",)), "Ana")["hands"][0]
    assert (len(hand["cards"]), hand["done"]) == (6, False)
    assert hand["advice"][0].startswith("I see six cards: spread")
    assert "too dark" in hand["advice"][1]
    assert game.do("add", player="Ana", card="7o")["hands"][0]["advice"] == []


def test_a_photo_with_no_cards_leaves_the_hand_alone(game, recogniser):
    game.deal(Ana=ANA)
    assert "blurred" in refused(
        game.send_photo(recogniser.picture(advice=("too_blurred",)), "Ana"), 422, "no_cards"
    )
    assert held(game.draft)["Ana"] == ANA


def test_an_unnamed_hand_goes_to_the_next_player_unless_it_is_a_retake(game, recogniser):
    game.photo(recogniser.picture(ANA[3:]))
    assert held(game.photo(recogniser.picture(ANA))) == {"Ana": ANA, "Luis": ""}
    draft = game.photo(recogniser.picture(LUIS))
    assert (held(draft)["Luis"], len(draft["photos"])) == (LUIS, 2)
    refused(game.send_photo(recogniser.picture(MARTA)), 409, "whose_hand")


def test_melds_laid_apart_are_one_hand_but_a_card_lying_alone_is_not_pulled_in(game, recogniser):
    draft = game.photo(recogniser.picture("7o 7c 7b", "4e 5e 6e", loose="1c"))
    assert (held(draft)["Ana"], [card["card"] for card in draft["spare"]]) == (ANA[:-3], ["1c"])
    assert draft["hands"][0]["advice"] == ["The ace of cups lies apart in the photo, and is left out."]
    draft = game.do("move", ids=draft["hands"][0]["left_out"]["ids"], player="Ana")
    assert (held(draft)["Ana"], draft["hands"][0]["advice"]) == (ANA, [])


def test_a_photo_with_nothing_but_a_stray_has_no_hand_in_it(game, recogniser):
    refused(game.send_photo(recogniser.picture(loose="1c"), "Ana"), 422, "no_cards")


def test_the_way_that_a_joker_lies_decides_what_it_stands_for(game, recogniser):
    game.deal(Luis="7e 11e 2o 4c 6b 11o 12c")
    assert points(game.photo(recogniser.picture("4e 5e J | 10o 10c 10b | 1c"), "Ana"))["Luis"] == 42
    assert points(game.photo(recogniser.picture("J 4e 5e | 10o 10c 10b | 1c"), "Ana"))["Luis"] == 49


def test_chinchon_goes_anticlockwise_round_a_table_photo(four, recogniser):
    draft = four.photo(recogniser.picture(ANA, PEPE, MARTA, LUIS, loose="9b"))
    assert held(draft) == {"Ana": ANA, "Luis": LUIS, "Marta": MARTA, "Pepe": PEPE}
    assert ([card["card"] for card in draft["spare"]], draft["can_record"]) == (["9b"], True)
    assert "who sits where" in warnings(draft)[0]


def test_cha_ching_goes_clockwise(client, recogniser):
    game = Game(client, ["Ana", "Luis", "Marta"], "chaching")
    assert list(held(game.photo(recogniser.picture(*CHA_CHING))).values()) == CHA_CHING


def test_a_table_with_a_hand_missing_fills_those_still_to_come(four, recogniser):
    four.do("points", player="Pepe", points=5)
    draft = four.photo(recogniser.picture(ANA, MARTA, LUIS))
    assert points(draft) == {"Ana": 1, "Luis": 42, "Marta": 41, "Pepe": 5}


def test_a_second_table_photo_leaves_nothing_of_the_first(four, recogniser):
    four.photo(recogniser.picture(ANA, PEPE, MARTA, LUIS))
    draft = four.photo(recogniser.picture(ANA, PEPE, MARTA))
    assert (draft["missing"], len(draft["photos"]), draft["seating"]["ask"]) == (["Luis"], 1, "Ana")


def test_a_card_left_out_of_a_hand_is_moved_in(game, recogniser):
    draft = game.photo(recogniser.picture(ANA, LUIS[3:], loose="7e 9b"))
    assert draft["missing"] == ["Luis"]
    assert points(game.do("move", id=card_id(draft, "7e"), player="Luis")) == {"Ana": 1, "Luis": 42}


def test_too_many_waiting_photos_are_turned_away(app, game, recogniser, monkeypatch):
    monkeypatch.setattr("web.play.photos.worker.WAITING_PHOTOS", 1)
    picture = recogniser.picture(ANA)
    recogniser.gate.clear()
    with ThreadPoolExecutor(1) as phone:
        first = phone.submit(Game(app.test_client(), id=game.id).send_photo, picture, "Ana")
        assert recogniser.entered.wait(30)
        refused(game.send_photo(picture, "Luis"), 503, "busy")
        recogniser.gate.set()
        ok(first.result())


def test_a_neighbours_hand_in_the_photo_is_pointed_out(game, recogniser):
    draft = game.photo(recogniser.picture(ANA, LUIS), "Ana")
    assert held(draft) == {"Ana": ANA, "Luis": ""}
    assert "more than one hand" in draft["hands"][0]["advice"][0]


def test_one_picture_is_never_two_players_hands(client, recogniser):
    game = Game(client, game="chaching")
    picture = recogniser.picture(CHA_CHING[0])
    game.photo(picture, "Ana")
    assert game.photo(picture, "Luis")["missing"] == ["Ana"]
    assert (
        "Ana and Luis have the same cards" in warnings(game.photo(recogniser.picture(CHA_CHING[0]), "Ana"))[0]
    )


def test_a_misplay_that_may_be_a_mix_up_of_seats_is_questioned(client, recogniser):
    game = Game(client, game="chaching")
    game.do("target", target=62)
    game.do("closer", player="Luis")
    draft = game.photo(recogniser.picture(*CHA_CHING[:2]))
    assert draft["ruling"] is None
    draft = game.do("seats-right", photo=draft["seating"]["photo"])
    assert draft["ruling"]["outcome"] == "misplay"
    assert "cards would do: Ana" in warnings(draft)[-1]


def test_a_card_too_many_and_one_too_few_are_not_taken_for_a_lay_off(game, recogniser):
    draft = game.photo(recogniser.picture(f"{ANA} 12b", LUIS[:-4]))
    draft = game.do("seats-right", photo=draft["seating"]["photo"])
    assert not draft["can_record"]
    assert [hand["advice"][0][:11] for hand in draft["hands"]] == ["I see eight", "I see six c"]
