import json
import shutil

import numpy as np
import pytest

from datasets.scenes.pictures import hand_picture, table_picture
from vision.weights_folder import WEIGHTS

ANA = "7o 7c 7b 4e 5e 6e 1c"
LUIS = "7e 10e 2o 4c 6b 11o 12c"
MONEY = "25 25 10 1 1 c $ CC"


def lines(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def hands(line):
    return [sorted(line["cards"][index]["card"] for index in hand) for hand in line["hands"]]


def test_json_has_a_line_for_each_photo(tanteo, save):
    save("añá.jpg", hand_picture(ANA))
    save("bare.jpg", np.full((480, 640, 3), 90, np.uint8))
    result = tanteo("read --json añá.jpg bare.jpg")
    ana, bare = lines(result)
    assert (result.exit_code, ana["photo"], hands(ana)) == (0, "añá.jpg", [sorted(ANA.split())])
    assert (bare["photo"], bare["cards"], bare["hands"]) == ("bare.jpg", [], [])
    for card in ana["cards"]:
        assert list(card) == ["card", "confidence", "sure", "alternatives", "quad"]
        x, y = np.mean(card["quad"], axis=0)
        assert (len(card["quad"]), 0 < x < 1280, 0 < y < 720) == (4, True, True)


def test_text_shows_hands_the_discard_and_advice(tanteo, save):
    save("table.jpg", table_picture([ANA, LUIS]))
    save("bare.jpg", np.full((480, 640, 3), 90, np.uint8))
    table, _, bare = tanteo("read table.jpg bare.jpg").stdout.partition("bare.jpg: 0 cards\n")
    parts = dict(line.strip().split(": ") for line in table.splitlines() if ": " in line)
    assert [sorted(parts[f"Hand {n}"].split()) for n in (1, 2)] == [sorted(ANA.split()), sorted(LUIS.split())]
    assert len(parts["In no hand"].split()) == 1
    assert "No face-up card" in bare


def test_the_other_game(tanteo, save):
    save("money.jpg", hand_picture(MONEY, game="chaching"))
    assert hands(*lines(tanteo("read --json --game chaching money.jpg"))) == [sorted(MONEY.split())]


def test_rules_keep_to_their_pack_and_doubt_what_is_not_in_it(tanteo, save):
    save("eight.jpg", hand_picture("1o 2o 3o 8c 5e 6e 7e"))
    (line,) = lines(tanteo("read --json --rules forty eight.jpg"))
    offered = {name for card in line["cards"] for name in (card["card"], *card["alternatives"])}
    assert not [name for name in offered if name[0] in "89J"]
    assert "Check " in tanteo("read --rules forty eight.jpg").stdout


def test_one_bad_photo_does_not_cost_the_others(tanteo, save, tmp_path):
    save("ana.jpg", hand_picture(ANA))
    (tmp_path / "cut.jpg").write_bytes((tmp_path / "ana.jpg").read_bytes()[:5000])
    result = tanteo("read --json cut.jpg ana.jpg")
    assert (result.exit_code, [line["photo"] for line in lines(result)]) == (1, ["ana.jpg"])
    assert result.stderr.startswith("Error: cut.jpg: The photo is cut off")


def test_a_dark_photo_is_said_to_have_no_cards_once(tanteo, save):
    save("dark.jpg", np.full((480, 640, 3), 5, np.uint8))
    assert tanteo("read dark.jpg").stdout.count("No face-up card") == 1


def test_models_come_from_the_folder_that_is_named(tanteo, save, tmp_path):
    save("ana.jpg", hand_picture(ANA))
    (tmp_path / "mine").mkdir()
    for model in WEIGHTS.glob("*.onnx"):
        shutil.copy(model, tmp_path / "mine")
    assert hands(*lines(tanteo("read --json --weights mine ana.jpg"))) == [sorted(ANA.split())]


@pytest.mark.parametrize("command", ["read", "teach Ours --game chinchon"])
def test_a_missing_model_is_not_blamed_on_the_photo(refusal, save, tmp_path, command):
    save("a.jpg", np.zeros((64, 64, 3), np.uint8))
    assert "'mine' does not exist" in refusal(f"{command} --weights mine a.jpg")
    (tmp_path / "mine").mkdir()
    message = refusal(f"{command} --weights mine a.jpg a.jpg")
    assert (".onnx is missing" in message, "a.jpg" in message) == (True, False)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("missing.jpg", "missing.jpg: No such file"),
        ("empty.jpg", "empty.jpg: The file is empty"),
        (".", "Error: .: "),
        ("--rules fourty a.jpg a.jpg", "fourty"),
        ("--game chaching --rules forty a.jpg", "forty"),
        ("--deck Abuela a.jpg a.jpg", "no deck called “Abuela”"),
        ("--game chinchon --deck Abuela a.jpg", "no deck called “Abuela”"),
    ],
)
def test_refusals(refusal, save, tmp_path, arguments, cause):
    save("a.jpg", np.zeros((8, 8, 3), np.uint8))
    (tmp_path / "empty.jpg").touch()
    assert cause in refusal(f"read {arguments}")
