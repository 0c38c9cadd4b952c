"""The routes for live frames, from a browser and from the server's own camera."""

import io
from types import SimpleNamespace

import cv2
import numpy as np
from PIL import Image

from tests.web.helpers import ANA, SIZE, Game, held, ok, refused


def test_a_frame_is_outlined_and_the_page_is_told_what_is_wanted(game, recogniser):
    url = f"/ui/drafts/{game.draft['id']}/frame?camera=a"
    live = ok(game.client.post(url, data=recogniser.picture(ANA[3:])))
    assert (len(live["cards"]), live["calling"], live["next"]) == (6, "closer", None)
    assert live["advice"][0].startswith("I see six cards")


def test_a_camera_is_tried_with_no_game(client, recogniser):
    seen = ok(client.post("/ui/camera/try?game=chinchon", data=recogniser.picture(ANA, advice=("glare",))))
    assert (len(seen["cards"]), seen["good"], len(seen["advice"])) == (7, False, 1)
    refused(client.post("/ui/camera/try"), 404, "no_camera")
    refused(client.post("/ui/camera/try", data=b"not a picture"), 400)


def test_the_servers_camera_plays_a_video(start, recogniser, monkeypatch, tmp_path):
    clock = SimpleNamespace(now=0.0, monotonic=lambda: clock.now)
    monkeypatch.setattr("vision.live.watch.time", clock)
    pixels = np.asarray(Image.open(io.BytesIO(recogniser.picture(ANA))))
    video = cv2.VideoWriter(str(tmp_path / "hand.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 25, SIZE)
    for _frame in range(3):
        video.write(pixels)
    video.release()
    game = Game(start(camera=str(tmp_path / "hand.avi")).test_client())
    assert ok(game.client.post("/ui/camera/try"))["good"]
    game.do("closer", player="Ana")
    for _frame in range(6):
        clock.now += 0.25
        assert game.do("camera")["image"].startswith("data:image/jpeg;base64,")
    assert held(game.draft) == {"Ana": ANA, "Luis": ""}


def test_a_camera_that_fails_says_so_and_leaves_uploads_working(start, recogniser, tmp_path):
    (tmp_path / "notes.avi").write_text("not a video")
    game = Game(start(camera=str(tmp_path / "notes.avi")).test_client())
    assert "upload" in refused(game.send("camera"), 503, "camera_unavailable")
    assert held(game.photo(recogniser.picture(ANA)))["Ana"] == ANA
