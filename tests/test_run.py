"""The start script, with the steps that would install things recorded in place of being run."""

import importlib.util
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent


@pytest.fixture
def script(tmp_path, monkeypatch):
    for name in ("run.py", "pyproject.toml"):
        shutil.copy(ROOT / name, tmp_path)
    spec = importlib.util.spec_from_file_location("run", tmp_path / "run.py")
    script = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(script)
    script.steps, script.online = [], True

    def pretend(program, *arguments):
        if arguments[:2] == ("-m", "venv"):
            shutil.rmtree(arguments[-1], ignore_errors=True)
            python = Path(script.python_of(Path(arguments[-1])))
            python.parent.mkdir(parents=True)
            python.touch()
            script.steps.append("venv")
            return True
        if arguments[:2] == ("-m", "pip"):
            script.steps.append(arguments[-1])
            return script.online
        return Path(program).exists()

    def start(command):
        script.started = command[command.index("-m") + 1 :]
        raise SystemExit(0)

    monkeypatch.setattr(script, "succeeds", pretend)
    monkeypatch.setattr(os, "execv", lambda _, command: start(command))
    monkeypatch.setattr(subprocess, "call", start)
    monkeypatch.setattr(script.signal, "signal", lambda *_: None)
    monkeypatch.setattr(os, "environ", {})
    monkeypatch.chdir(tmp_path)
    return script


def status_of(script, *arguments):
    with pytest.raises(SystemExit) as ended:
        script.main(list(arguments))
    return ended.value.code


@pytest.mark.parametrize(
    ("arguments", "command"),
    [
        ([], ["tanteo", "serve"]),
        (["--lan", "--data", "my games"], ["tanteo", "serve", "--lan", "--data", "my games"]),
        (["read", "a.jpg"], ["tanteo", "read", "a.jpg"]),
        (["test", "-k", "melds"], ["pytest", "-k", "melds"]),
    ],
)
def test_arguments_are_passed_on(script, arguments, command):
    assert status_of(script, *arguments) == 0
    assert script.started == command


@pytest.mark.parametrize(
    ("first", "steps"), [("serve", ["venv", ".", ".[test]"]), ("test", ["venv", ".[test]"])]
)
def test_each_thing_is_installed_once(script, first, steps):
    assert [status_of(script, command) for command in (first, "serve", "test", "serve", "test")] == [0] * 5
    assert script.steps == steps


def test_a_failed_set_up_says_so_and_is_tried_again(script):
    script.online = False
    assert "check the network" in status_of(script)
    script.online = True
    assert status_of(script) == 0
    assert script.steps == ["venv", ".", "."]


def test_new_dependencies_are_fetched_but_being_offline_does_not_stop_a_game(script, tmp_path):
    status_of(script)
    (tmp_path / "pyproject.toml").write_bytes(b"changed")
    script.online = False
    assert status_of(script) == 0
    assert script.steps == ["venv", ".", "."]


def test_an_environment_whose_python_is_gone_is_made_again(script):
    status_of(script)
    Path(script.python_of(script.OWN_VENV)).unlink()
    assert status_of(script) == 0
    assert script.steps == ["venv", ".", "venv", "."]


def test_a_folder_of_other_things_is_never_cleared(script, tmp_path):
    os.environ["TANTEO_VENV"] = str(tmp_path)
    assert "neither empty nor" in status_of(script)
    assert script.steps == []


def test_an_old_python_is_told_what_is_needed(script):
    script.NEEDED = (sys.version_info.major + 1, 0)
    assert "needs Python 3.11" in status_of(script)
