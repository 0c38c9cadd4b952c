"""The start script, with the steps that would install things recorded in place of being run."""

import importlib.util
import os
import platform
import re
import shutil
import string
import subprocess
import sys
import venv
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
    shutil.copytree(ROOT / "requirements", tmp_path / "requirements")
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
    script.steps, script.failure, script.state = [], None, "sound"

    def pretend(program, *arguments):
        if arguments[:2] == ("-m", "venv"):
            shutil.rmtree(arguments[-1], ignore_errors=True)
            python = Path(script.python_of(Path(arguments[-1])))
            python.parent.mkdir(parents=True)
            python.write_text(THIS_PYTHON)
            script.steps.append("venv")
            script.state = "sound"
            return True, ""
        if not Path(program).exists():
            return False, "No such file"
        version = Path(program).read_text()
        if arguments[:2] == ("-m", "pip"):
            script.pip_arguments = arguments
            script.steps.append("tests" if "hypothesis" in arguments else "game")
            failure = script.failure or (NO_WHEEL if version == "3.99" else "")
            return not failure, failure
        return True, f"{version} {script.state}"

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
        (NO_WHEEL, "", "en", "onnxruntime, which is not made for this system"),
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
    pinned = tmp_path / "requirements" / "pinned.txt"
    pinned.write_bytes(pinned.read_bytes() + b"another==1.0\n")
    script.failure, script.state = OFFLINE, "incomplete"
    assert status_of(script) == 0
    assert script.steps == ["venv", "game", "game"]


def test_an_environment_whose_python_is_gone_is_made_again(script):
    status_of(script)
    Path(script.python_of(script.OWN_VENV)).unlink()
    assert status_of(script) == 0
    assert script.steps == ["venv", "game", "venv", "game"]


@pytest.mark.parametrize("state", ["damaged", "incomplete"])
def test_a_damaged_environment_is_made_again(script, capsys, state):
    status_of(script)
    script.state = state
    assert status_of(script) == 0
    assert script.steps == ["venv", "game", "venv", "game"]
    assert "damaged" in capsys.readouterr().err


def test_a_damaged_environment_that_the_user_named_is_mended_and_never_started_as_it_is(script, tmp_path):
    os.environ["TANTEO_VENV"] = str(tmp_path / "mine")
    status_of(script)
    script.state, script.failure = "damaged", OFFLINE
    assert "check the network" in status_of(script)
    assert script.steps == ["venv", "game", "game"]
    assert "--ignore-installed" in script.pip_arguments


@pytest.mark.parametrize(
    ("harm", "state"),
    [
        (lambda site: None, "sound"),
        (lambda site: (site / "cards" / "deck.py").unlink(), "damaged"),
        (lambda site: (site / "cards" / "deck.py").write_bytes(b""), "damaged"),
        (lambda site: (site / "cards-1.dist-info" / "RECORD").unlink(), "damaged"),
        (lambda site: shutil.rmtree(site / "cards-1.dist-info"), "incomplete"),
        (lambda site: (site / "pip.py").unlink(), "dead"),
    ],
)
def test_real_damage_is_noticed(unpatched, tmp_path, harm, state):
    venv.create(tmp_path / ".venv")
    (site,) = (tmp_path / ".venv").glob("[Ll]ib/**/site-packages")
    files = {
        "pip.py": "",
        "cards/deck.py": "size = 40",
        "cards-1.dist-info/METADATA": "Name: cards",
        "cards-1.dist-info/RECORD": "cards/deck.py,sha256=x,9\ncards-1.dist-info/RECORD,,",
    }
    for name, text in files.items():
        (site / name).parent.mkdir(exist_ok=True)
        (site / name).write_text(text)
    unpatched.requirements = lambda tests: ["cards==1"]
    harm(site)
    assert unpatched.inspect(tmp_path / ".venv") == (THIS_PYTHON, state)


@pytest.mark.parametrize(
    ("macos", "machine", "listed", "newest"),
    [
        ("", "x86_64", "pinned.txt", 14),
        ("14.2", "arm64", "pinned.txt", 14),
        ("13.6", "arm64", "pinned-older-macs.txt", 13),
        ("15.1", "x86_64", "pinned-older-macs.txt", 13),
    ],
)
def test_each_system_gets_its_pinned_versions_and_takes_only_pythons_that_have_them(
    script, monkeypatch, macos, machine, listed, newest
):
    monkeypatch.setattr(platform, "mac_ver", lambda: (macos, (), ""))
    monkeypatch.setattr(platform, "machine", lambda: machine)
    status_of(script)
    pins = (ROOT / "requirements" / listed).read_text().splitlines()[1:]
    assert list(script.pip_arguments[-len(pins) :]) == pins
    assert all(re.fullmatch(r"[\w-]+==[\w.]+", pin) for pin in pins)

    taken = []
    for minor in range(9, 17):
        script.sys = SimpleNamespace(**vars(sys) | {"version_info": (3, minor, 0)})
        if status_of(script, "--check-python") == 0:
            taken.append(minor)
    assert taken == list(range(11, newest + 1))


def test_a_python_that_is_too_new_is_sent_to_the_launcher(script):
    script.failure, script.NEWEST = NO_WHEEL, (3, 10)
    assert f"Python {THIS_PYTHON} on this computer. Start Tanteo with Tanteo-" in status_of(script)


def test_a_separator_in_the_folders_name_is_named_as_the_cause(script, tmp_path):
    script.ROOT = tmp_path / f"Juegos 24{os.pathsep}12"
    assert f'"{os.pathsep}" in that name' in status_of(script)
    assert script.steps == []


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
