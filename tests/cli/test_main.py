import re
import subprocess
import sys
from pathlib import Path

import click
import pytest

from tanteo.cli import COMMANDS, main
from tanteo.data_folder import default_data_dir

ROOT = Path(__file__).resolve().parents[2]


def commands(command=main, name="tanteo"):
    yield name, command
    if isinstance(command, click.Group):
        context = click.Context(command)
        for child in command.list_commands(context):
            yield from commands(command.get_command(context, child), f"{name} {child}")


EVERY_COMMAND = dict(commands())


@pytest.mark.parametrize("name", EVERY_COMMAND)
def test_every_command_and_flag_has_help_and_docs(name):
    command = EVERY_COMMAND[name]
    sections = (ROOT / "docs" / "commands.md").read_text(encoding="utf-8").split("\n#")
    (section,) = [text for text in sections if text.partition("\n")[0].lstrip("# ") == f"`{name}`"]
    assert command.help
    for option in command.params:
        if isinstance(option, click.Option):
            assert option.help, f"{option.opts} has no help"
            assert f"| `{option.opts[-1]}" in section, f"{option.opts} is not in docs/commands.md"


def test_help_lists_the_commands(tanteo):
    listed = tanteo("--help").stdout.partition("Commands:")[2]
    assert [line.split()[0] for line in listed.strip().splitlines()] == list(COMMANDS)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("deal", "No such command 'deal'"),
        ("--deal", "--deal"),
        ("read", "Missing argument 'PHOTO...'"),
        ("read --game poker a.jpg", "'chinchon', 'chaching'"),
        ("teach Abuela a.jpg", "Missing option '--game'"),
        ("decks import missing.zip", "missing.zip: No such file"),
    ],
)
def test_a_slip_gets_one_line(refusal, line, cause):
    assert cause in refusal(line)


def test_the_version(tanteo):
    assert re.fullmatch(r"tanteo, version \d+\.\d+\.\d+\n", tanteo("--version").stdout)


def test_the_data_folder(monkeypatch, tmp_path):
    monkeypatch.setenv("TANTEO_DATA", str(tmp_path))
    assert default_data_dir() == tmp_path
    monkeypatch.delenv("TANTEO_DATA")
    assert default_data_dir().name == "tanteo"
    assert default_data_dir().is_absolute()


@pytest.mark.parametrize(
    "code",
    [
        "import tanteo; tanteo.check_hand({'cards': '7o 7c 7b 4e 5e 6e 1c'})",
        "from tanteo.cli import main; main(['--help'], standalone_mode=False)",
    ],
)
def test_nothing_heavy_is_loaded_until_it_is_needed(code):
    heavy = "{'cv2', 'flask', 'numpy', 'onnxruntime', 'PIL', 'torch'}"
    check = f"{code}; import sys; sys.exit(' '.join({heavy} & set(sys.modules)) or 0)"
    done = subprocess.run([sys.executable, "-c", check], cwd=ROOT, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
