"""The examples in docs/commands.md."""

import doctest
import re
import runpy
from itertools import product
from pathlib import Path

import cv2
import numpy as np
import pytest

from datasets.scenes.pictures import hand_picture, laid_out_picture, table_picture

ANA, LUIS = "7o 7c 7b 4e 5e 6e 1c", "7e 10e 2o 4c 6b 11o 12c"
MANUAL = (Path(__file__).resolve().parents[2] / "docs" / "commands.md").read_text(encoding="utf-8")


def blocks(language):
    return "".join(re.findall(rf"^```{language}\n(.*?)^```", MANUAL, re.DOTALL | re.MULTILINE))


@pytest.fixture(autouse=True)
def _photos(tanteo, save):
    save("ana.jpg", hand_picture(ANA))
    save("table.jpg", table_picture([ANA, LUIS]))


def test_the_commands(tanteo, save, tmp_path):
    (tmp_path / "round.json").write_text(blocks("json"), encoding="utf-8")
    save("money.jpg", laid_out_picture("25 25 10 1 1 c $ CC", game="chaching"))
    save("laid-out.jpg", laid_out_picture("1 5 10 25 50 $ c CC", game="chaching"))
    examples = re.split(r"^\$ tanteo ", blocks("console"), flags=re.MULTILINE)[1:]
    assert len(examples) > 5
    for example in examples:
        line, _, expected = example.partition("\n")
        result = tanteo(line)
        assert result.exit_code == 0, f"{line}\n{result.output}"
        assert doctest.OutputChecker().check_output(expected, result.stdout, doctest.ELLIPSIS), result.stdout


def test_the_python():
    examples = doctest.DocTestParser().get_doctest(blocks("pycon"), {}, "commands.md", None, 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert (failed, attempted > 5) == (0, True)


def test_the_webcam_program(tmp_path, monkeypatch, capsys):
    video = cv2.VideoWriter("evening.avi", cv2.VideoWriter.fourcc(*"MJPG"), 3, (1280, 720))
    # Each hand is laid three ways, and one that reads surely is enough.
    for hand, seed in product([ANA, LUIS], range(3)):
        shown = hand_picture(hand, seed=seed)
        for picture in [shown] * 5 + [np.full_like(shown, 90)] * 7:
            video.write(picture)
    video.release()
    (tmp_path / "tally.py").write_text(blocks("python"), encoding="utf-8")
    monkeypatch.setattr("sys.argv", ["tally.py", "evening.avi"])
    runpy.run_path("tally.py")
    ana, luis, totals, winner = capsys.readouterr().out.splitlines()
    assert (ana[:8], luis[:9]) == ("Ana has ", "Luis has ")
    assert (totals, winner) == ("{'Ana': 1, 'Luis': 32}", "Winner: None")
