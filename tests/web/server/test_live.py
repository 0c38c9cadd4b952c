"""Live frames, with a scripted recogniser and a clock that moves a quarter of a second a frame."""

import io
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import cv2
import numpy as np
import pytest
from PIL import Image

from tests.web.helpers import ANA, LUIS, MARTA, PEPE, SIZE, Game, card_id, held, ok, refused
from web.server.app import StartError


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=0.0)
    clock.monotonic = lambda: clock.now
    monkeypatch.setattr("vision.live.watch.time", clock)
    return clock


@pytest.fixture
def show(clock):
    def show(game, picture, frames=8, camera="a"):
        """Who was captured while this picture was in view."""
        url = f"/ui/drafts/{game.draft['id']}/frame?camera={camera}"
        captured = []
        for _frame in range(frames):
            clock.now += 0.25
            captured += ok(game.client.post(url, data=picture))["captured"] or []
        return captured

    return show


def test_hands_are_captured_in_turn_and_each_only_once(game, recogniser, show):
    assert show(game, recogniser.picture(ANA), frames=2) == []
    assert show(game, recogniser.picture(ANA), frames=12) == ["Ana"]
    assert show(game, recogniser.picture(LUIS)) == ["Luis"]
    draft = game.draft
    assert (held(draft), draft["closer"], len(draft["photos"])) == ({"Ana": ANA, "Luis": LUIS}, "Ana", 2)


def test_a_hand_from_a_phone_is_not_captured_again(game, recogniser, show):
    game.deal(Luis=LUIS)
    assert show(game, recogniser.picture(LUIS)) == []


def test_last_rounds_hand_is_left_alone_even_after_a_restart(game, recogniser, show, start):
    game.deal(Ana=ANA, Luis=LUIS)
    game.record()
    game = Game(start().test_client(), id=game.id)
    assert show(game, recogniser.picture(LUIS), frames=20) == []
    show(game, recogniser.picture(), frames=12)
    assert show(game, recogniser.picture(LUIS)) == ["Ana"]


def test_a_cleared_hand_is_taken_again(game, recogniser, show):
    picture = recogniser.picture(ANA)
    show(game, picture)
    game.do("clear", player="Ana")
    assert show(game, picture) == ["Ana"]


def test_a_whole_table_under_the_camera_is_seated_like_a_photo_of_it(four, recogniser, show):
    show(four, recogniser.picture(ANA, PEPE, MARTA, LUIS))
    assert held(four.draft) == {"Ana": ANA, "Luis": LUIS, "Marta": MARTA, "Pepe": PEPE}


def test_a_table_with_a_short_hand_is_never_dealt_out_to_whoever_is_called(four, recogniser, show):
    short = recogniser.picture(ANA, PEPE[3:], MARTA.replace("1o", "9o"), LUIS)
    assert sorted(show(four, short, frames=20)) == ["Ana", "Luis", "Marta", "Pepe"]
    draft = four.point_out(Luis="7o", Marta="7e", Pepe="9o")
    assert (held(draft)["Luis"], draft["seating"]["ask"], draft["next"]) == (ANA, None, "Ana")
    four.do("change", id=card_id(draft, "9o"), card="1o")
    show(four, recogniser.picture(ANA, PEPE, MARTA.replace("1o", "9o"), LUIS), frames=20)
    draft = four.draft
    assert held(draft) == {"Ana": PEPE, "Luis": ANA, "Marta": LUIS, "Pepe": MARTA}
    assert (draft["seating"]["ask"], len(draft["photos"])) == (None, 1)


def test_the_first_hand_to_be_laid_on_a_table_is_not_taken_to_be_the_first_players(game, recogniser, show):
    assert show(game, recogniser.picture(LUIS)) == ["Ana"]
    show(game, recogniser.picture(LUIS, ANA))
    assert game.draft["seating"]["ask"] == "Ana"
    assert held(game.point_out(Ana="7o")) == {"Ana": ANA, "Luis": LUIS}


@pytest.mark.parametrize("then", ["nothing is tapped", "play on", "a penalty is recorded"])
def test_after_a_wrong_close_the_real_one_is_the_same_players(client, recogniser, show, then):
    game = Game(client, rules={"wrong_close_penalty": 25} if "penalty" in then else "classic")
    failed = recogniser.picture(ANA.replace("1c", "9b"))
    game.do("closer", player="Ana")
    assert show(game, failed) == ["Ana"]
    if then == "play on":
        assert held(game.do("play-on")) == {"Ana": "", "Luis": ""}
        refused(game.send("play-on"), 409, "no_wrong_close")
    elif "penalty" in then:
        game.record()
    assert (show(game, failed, frames=12), game.draft["next"]) == ([], "Ana")
    assert show(game, recogniser.picture(ANA), frames=20) == ["Ana"]
    assert show(game, recogniser.picture(LUIS), frames=20) == ["Luis"]
    assert held(game.draft) == {"Ana": ANA, "Luis": LUIS}


def test_six_cards_are_outlined_with_advice(game, recogniser):
    live = ok(
        game.client.post(f"/ui/drafts/{game.draft['id']}/frame?camera=a", data=recogniser.picture(ANA[3:]))
    )
    assert (len(live["cards"]), live["next"]) == (6, "Ana")
    assert live["advice"][0].startswith("I see six cards")


def test_a_frame_is_dropped_while_a_photo_is_being_read(app, game, recogniser):
    picture = recogniser.picture(ANA)
    recogniser.gate.clear()
    with ThreadPoolExecutor(1) as phone:
        sent = phone.submit(Game(app.test_client(), id=game.id).photo, picture, "Ana")
        assert recogniser.entered.wait(30)
        assert ok(game.client.post(f"/ui/drafts/{game.draft['id']}/frame?camera=a", data=picture))["dropped"]
        recogniser.gate.set()
        sent.result()
    assert len(recogniser.calls) == 1


def test_the_servers_camera_plays_a_video(start, recogniser, clock, tmp_path):
    pixels = np.asarray(Image.open(io.BytesIO(recogniser.picture(ANA))))
    video = cv2.VideoWriter(str(tmp_path / "hand.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 25, SIZE)
    for _frame in range(3):
        video.write(pixels)
    video.release()
    game = Game(start(camera=str(tmp_path / "hand.avi")).test_client())
    for _frame in range(6):
        clock.now += 0.25
        assert game.do("camera")["image"].startswith("data:image/jpeg;base64,")
    assert held(game.draft) == {"Ana": ANA, "Luis": ""}


def test_a_camera_that_fails_says_so_and_leaves_uploads_working(start, recogniser, tmp_path):
    with pytest.raises(StartError, match=r"gone\.avi"):
        start(camera=str(tmp_path / "gone.avi"))
    (tmp_path / "notes.avi").write_text("not a video")
    game = Game(start(camera=str(tmp_path / "notes.avi")).test_client())
    assert "upload" in refused(game.send("camera"), 503, "camera_unavailable")
    assert held(game.photo(recogniser.picture(ANA)))["Ana"] == ANA
