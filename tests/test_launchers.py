"""The files to double-click. The Mac's is run among pretended Pythons; the batch file is only read."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
MAC, WINDOWS = ROOT / "Tanteo-Mac.command", ROOT / "Tanteo-Windows.bat"


@pytest.fixture
def double_click(tmp_path):
    """Takes each Python on the machine with the exit statuses of its version check and of run.py."""
    if os.name == "nt":
        pytest.skip("needs a POSIX shell")
    folder, programs = tmp_path / "Álvaro y yo", tmp_path / "bin"
    folder.mkdir()
    programs.mkdir()
    shutil.copy(MAC, folder)
    for tool in ("dirname", "uname"):
        (programs / tool).symlink_to(shutil.which(tool))

    def run(pythons):
        for name in ("python3", *(f"python3.{minor}" for minor in range(11, 16))):
            check, status = pythons.get(name, (1, 1))
            script = f'#!/bin/sh\n[ "$1" = -c ] && exit {check}\necho "{name} $1 in $PWD"\nexit {status}\n'
            (programs / name).write_text(script)
            (programs / name).chmod(0o755)
        done = subprocess.run(
            [folder / MAC.name],
            env={"PATH": str(programs)},
            input="\n",
            capture_output=True,
            encoding="utf-8",
        )
        return done.returncode, done.stdout.replace(str(folder), "its folder")

    return run


def test_the_python_that_suits_best_is_chosen(double_click):
    pythons = dict.fromkeys(["python3", "python3.14", "python3.12"], (0, 0))
    assert double_click(pythons) == (0, "python3.12 run.py in its folder\n")


def test_without_python_it_says_where_to_get_one_in_both_languages(double_click):
    status, printed = double_click({})
    assert status == 1
    assert all(words in printed for words in ("needs Python", "necesita Python", "python.org", "Press Enter"))


def test_an_error_stays_on_the_screen(double_click):
    status, printed = double_click({"python3": (0, 1)})
    assert (status, printed.startswith("python3 run.py"), "Press Enter" in printed) == (1, True, True)


def test_the_batch_file_is_one_that_cmd_reads_in_any_code_page():
    text = WINDOWS.read_bytes().decode("ascii")
    assert text.count("\n") == text.count("\r\n")
    assert set(re.findall(r"(?:goto |call :)(\w+)", text)) == set(re.findall(r"^:(\w+)", text, re.MULTILINE))


def test_both_try_the_same_pythons_with_a_check_that_this_one_passes():
    mac, windows = (path.read_text(encoding="utf-8") for path in (MAC, WINDOWS))
    assert re.findall(r"python(3\.\d+)", mac) == re.findall(r"py -(3\.\d+)", windows) != []
    for check in (re.search(r"suits='(.*)'", mac)[1], re.search(r'-c "(.*?)"', windows)[1]):
        assert subprocess.call([sys.executable, "-c", check]) == 0
        assert (
            subprocess.call([sys.executable, "-c", f"import sys; sys.version_info = (3, 10); {check}"]) == 1
        )
