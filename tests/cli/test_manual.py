"""The examples in docs/commands.md."""

import doctest
import re
from pathlib import Path

import pytest

from datasets.scenes.pictures import hand_picture, laid_out_picture

MANUAL = (Path(__file__).resolve().parents[2] / "docs" / "commands.md").read_text(encoding="utf-8")


def blocks(language):
    return "".join(re.findall(rf"^```{language}\n(.*?)^```", MANUAL, re.DOTALL | re.MULTILINE))


@pytest.fixture(autouse=True)
def files(tanteo, save, tmp_path):
    (tmp_path / "round.json").write_text(blocks("json"), encoding="utf-8")
    save("ana.jpg", hand_picture("7o 7c 7b 4e 5e 6e 1c"))
    save("money.jpg", hand_picture("25 25 10 1 1 c $ CC", game="chaching"))
    save("laid-out.jpg", laid_out_picture("1 5 10 25 50 $ c CC", game="chaching"))


def test_the_commands(tanteo):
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
