"""The start script, with the steps that would install things recorded in place of being run."""

import importlib.util
import os
import platform
import shutil
import string
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

ROOT = Path(__file__).resolve().parent.parent
THIS_PYTHON = f"{sys.version_info.major}.{sys.version_info.minor}"
NO_WHEEL = "ERROR: No matching distribution found for onnxruntime>=1.20"
OFFLINE = f"WARNING: Retrying (Retry(total=4)) after connection broken by 'NewConnectionError'\n{NO_WHEEL}"


@pytest.fixture
def unpatched(tmp_path, monkeypatch):
    for name in ("run.py", "pyproject.toml"):
        shutil.copy(ROOT / name, tmp_path)
    spec = importlib.util.spec_from_file_location("run", tmp_path / "run.py")
    script = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(script)
    monkeypatch.setattr(os, "environ", {"LANGUAGE": "en"})
    monkeypatch.setattr(platform, "mac_ver", lambda: ("", (), ""))
    return script


@pytest.fixture
def script(unpatched, tmp_path, monkeypatch):
    """pip fails with `script.failure`, and has no wheels for Python 3.99. A Python holds its version."""
    script = unpatched
    script.steps, script.failure = [], None

    def pretend(program, *arguments):
        if arguments[:2] == ("-m", "venv"):
            shutil.rmtree(arguments[-1], ignore_errors=True)
            python = Path(script.python_of(Path(arguments[-1])))
            python.parent.mkdir(parents=True)
            python.write_text(THIS_PYTHON)
            script.steps.append("venv")
            return True, ""
        if not Path(program).exists():
            return False, "No such file"
        version = Path(program).read_text()
        if arguments[:2] == ("-m", "pip"):
            script.pip_arguments = arguments
            script.steps.append("tests" if "hypothesis" in arguments else "game")
            failure = script.failure or (NO_WHEEL if version == "3.99" else "")
            return not failure, failure
        return True, version

    def start(command):
        script.started = command[command.index("-m") + 1 :]
        return 0

    monkeypatch.setattr(script, "run", pretend)
    monkeypatch.setattr(os, "execv", lambda _, command: start(command))
    monkeypatch.setattr(subprocess, "call", start)
    monkeypatch.setattr(script.signal, "signal", lambda *_: None)
    monkeypatch.chdir(tmp_path)
    return script


def status_of(script, *arguments):
    try:
        return script.main(list(arguments))
    except SystemExit as ended:
        return ended.code


@pytest.mark.parametrize(
    ("arguments", "command"),
    [
        ([], ["tanteo", "serve"]),
        (["--lan", "--data", "my games"], ["tanteo", "serve", "--lan", "--data", "my games"]),
        (["read", "a.jpg"], ["tanteo", "read", "a.jpg"]),
        (["test", "-k", "melds"], ["pytest", "--numprocesses", "auto", "--dist", "loadfile", "-k", "melds"]),
    ],
)
def test_arguments_are_passed_on(script, arguments, command):
    assert status_of(script, *arguments) == 0
    assert script.started == command


@pytest.mark.parametrize(
    ("first", "steps"), [("serve", ["venv", "game", "tests"]), ("test", ["venv", "tests"])]
)
def test_each_thing_is_installed_once(script, first, steps):
    assert [status_of(script, command) for command in (first, "serve", "test", "serve", "test")] == [0] * 5
    assert script.steps == steps


def test_the_checkout_is_found_by_the_environment_and_never_through_a_pth_file(script, tmp_path):
    status_of(script)
    assert not {"--editable", "-e", "."} & set(script.pip_arguments)
    assert os.environ["PYTHONPATH"] == str(tmp_path.resolve())


@pytest.mark.parametrize(
    ("failure", "macos", "language", "told"),
    [
        (OFFLINE, "", "en", "check the network"),
        (OFFLINE, "12.7", "es", "comprueba la conexión"),
        (NO_WHEEL, "", "en", f"onnxruntime, which is not made for Python {THIS_PYTHON} on this computer"),
        (NO_WHEEL, "15.1", "es", "Instala Python 3.13"),
        (NO_WHEEL, "12.7", "en", "not made for macOS 12.7. Update to macOS 13"),
        ("OSError: [Errno 28] No space left on device", "", "en", "The disk is full"),
        ("ERROR: something new", "", "en", "ERROR: something new\nThe set-up failed"),
    ],
)
def test_a_failed_set_up_names_its_cure_and_is_tried_again(
    script, monkeypatch, failure, macos, language, told
):
    script.failure, os.environ["LANGUAGE"] = failure, language
    monkeypatch.setattr(platform, "mac_ver", lambda: (macos, (), ""))
    assert told in status_of(script)
    script.failure = None
    assert status_of(script) == 0
    assert script.steps == ["venv", "game", "game"]


def test_real_pip_is_understood(unpatched, tmp_path):
    pip = (sys.executable, "-m", "pip", "--isolated", "install", "--disable-pip-version-check", "--no-index")
    worked, printed = unpatched.run(*pip, "--dry-run", "--ignore-installed", "onnxruntime>=1.20")
    assert not worked
    assert "needs onnxruntime, which is not made for Python 3.99" in unpatched.diagnosis(printed, "3.99")


def test_progress_is_shown_in_the_users_language_and_not_on_standard_output(unpatched, capfd):
    os.environ["LANGUAGE"] = "es"
    pip = r"print('Collecting numpy>=2.0\n  Downloading numpy.whl\nInstalling collected packages: numpy')"
    assert unpatched.run(sys.executable, "-c", pip)[0]
    assert tuple(capfd.readouterr()) == ("", "  Descargando numpy\n  Instalando. Ya falta poco.\n")


def test_both_languages_take_the_same_details(unpatched):
    for texts in unpatched.MESSAGES.values():
        english, spanish = ({part[1] for part in string.Formatter().parse(text)} - {None} for text in texts)
        assert english == spanish


def test_what_an_unsuitable_python_left_is_replaced_once_a_good_one_is_used(script):
    script.failure = NO_WHEEL
    status_of(script)
    Path(script.python_of(script.OWN_VENV)).write_text("3.99")
    script.failure = None
    assert status_of(script) == 0
    assert script.steps == ["venv", "game", "game", "venv", "game"]


def test_new_dependencies_are_fetched_but_being_offline_does_not_stop_a_game(script, tmp_path):
    status_of(script)
    project = tmp_path / "pyproject.toml"
    project.write_bytes(project.read_bytes().replace(b'"numpy>=', b'"numpy>=1,>='))
    script.failure = OFFLINE
    assert status_of(script) == 0
    assert script.steps == ["venv", "game", "game"]


def test_an_environment_whose_python_is_gone_is_made_again(script):
    status_of(script)
    Path(script.python_of(script.OWN_VENV)).unlink()
    assert status_of(script) == 0
    assert script.steps == ["venv", "game", "venv", "game"]


def test_a_folder_of_other_things_is_never_cleared(script, tmp_path):
    os.environ["TANTEO_VENV"] = str(tmp_path)
    assert "neither empty nor" in status_of(script)
    assert script.steps == []


def test_an_old_python_is_told_what_is_needed(script):
    script.NEEDED = (sys.version_info.major + 1, 0)
    assert "needs Python 3.11" in status_of(script)


@pytest.mark.parametrize(
    ("system", "failure", "environment", "waits"),
    [
        ("win32", OFFLINE, {}, True),
        ("win32", None, {}, False),
        ("win32", OFFLINE, {"PROMPT": "$P$G"}, False),
        ("linux", OFFLINE, {}, False),
    ],
)
def test_a_window_that_would_vanish_stays_open_on_an_error(
    script, capsys, system, failure, environment, waits
):
    asked = []
    script.failure, script.input = failure, asked.append
    script.sys = SimpleNamespace(
        **vars(sys) | {"platform": system, "stdin": SimpleNamespace(isatty=lambda: True)}
    )
    os.environ.update(environment)
    assert (script.start([]), bool(asked)) == (int(bool(failure)), waits)
    assert ("check the network" in capsys.readouterr().err) == bool(failure)
