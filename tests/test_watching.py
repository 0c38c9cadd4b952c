import cv2
import numpy as np
import pytest

import tanteo
from datasets.scenes.pictures import hand_picture
from tanteo._watching import NewCards

ANA = "7o 7c 7b 4e 5e 6e 1c"
LUIS = "7e 10e 2o 4c 6b 11o 12c"


def names(reading):
    return " ".join(seen.card for seen in reading.cards)


def frame(cards, shift=0):
    def seen(place, name):
        x = 150 * place + shift
        return tanteo.SeenCard(name, 0.99, True, (), ((x, 0), (x + 100, 0), (x + 100, 155), (x, 155)))

    seen_cards = tuple(seen(place, name) for place, name in enumerate(cards.split()))
    return tanteo.Reading((1280, 720), seen_cards, (tuple(range(len(seen_cards))),) if cards else ())


def still(cards, tenths=15, shift=0):
    return [frame(cards, shift)] * tenths


@pytest.mark.parametrize(
    ("frames", "given"),
    [
        pytest.param(still("1o 2o", 50), ["1o 2o"], id="held"),
        pytest.param(still("1o 2o", 4) + still(""), [], id="glimpsed"),
        pytest.param([frame("1o 2o", 15 * k) for k in range(30)], [], id="moving"),
        pytest.param(still("1o 2o") + still("1o 2o", shift=40), ["1o 2o"], id="nudged"),
        pytest.param(still("1o 2o") + still("5e 6e"), ["1o 2o", "5e 6e"], id="swapped"),
        pytest.param(still("1o 2o") + still("1o 2o 3o"), ["1o 2o", "1o 2o 3o"], id="added"),
        pytest.param(still("1o 2o 3o") + still("1o 2o"), ["1o 2o 3o", "1o 2o"], id="taken away"),
        pytest.param(still("1o 2o") + still("") + still("1o 2o"), ["1o 2o"] * 2, id="shown again"),
        pytest.param((still("1o 2o 3o") + still("1o 2o", 4)) * 2, ["1o 2o 3o"], id="one blinks"),
        pytest.param((still("1o 2o") + still("", 3)) * 2, ["1o 2o"], id="all blink"),
        pytest.param((still("1o 2o", 3) + still("1o 2o 3o", 1)) * 9, ["1o 2o"], id="a ghost flickers"),
    ],
)
def test_cards_are_given_once_when_they_are_new_and_still(frames, given):
    new_cards = NewCards()
    readings = [new_cards.update(each, number / 10) for number, each in enumerate(frames)]
    assert [names(reading) for reading in readings if reading] == given


def test_a_video_file_is_watched_to_its_end(tmp_path):
    writer = cv2.VideoWriter(str(tmp_path / "table.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 4, (1280, 720))
    for picture in (hand_picture(ANA), hand_picture(LUIS, seed=1)):
        for _ in range(8):
            writer.write(picture)
    writer.release()
    readings = list(tanteo.watch(tmp_path / "table.avi"))
    hands = [sorted(reading.cards[index].card for index in reading.hands[0]) for reading in readings]
    assert hands == [sorted(ANA.split()), sorted(LUIS.split())]
    assert np.quantile(np.abs(readings[1].plot().astype(int) - picture), 0.8) < 15


def test_bad_arguments_are_refused_before_the_loop(tmp_path):
    with pytest.raises(tanteo.CameraError, match="no such file"):
        tanteo.watch(tmp_path / "missing.mp4")
    (tmp_path / "notes.mp4").write_bytes(b"not a video")
    with pytest.raises(tanteo.ScorerError, match="poker"):
        tanteo.watch(tmp_path / "notes.mp4", "poker")
    with pytest.raises(tanteo.CameraError, match="not video"):
        next(tanteo.watch(tmp_path / "notes.mp4"))
