#!/usr/bin/env python3
"""Set up Tanteo in a virtual environment, then start it. Needs only Python 3.11 or newer.

    python run.py [--lan ...]     start Tanteo, with any flags of `tanteo serve`
    python run.py test [...]      run the tests, with any arguments of pytest
    python run.py COMMAND [...]   run another `tanteo` command: score, read, teach or decks

The environment is .venv beside this file, or the folder that TANTEO_VENV names. The network is needed only
for the first run, and after pyproject.toml changes.
"""

# Old Pythons must get as far as the version check, so no newer syntax is used here.
from __future__ import annotations

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
OWN_VENV = ROOT / ".venv"
NEEDED = (3, 11)


def python_of(venv: Path) -> str:
    return str(venv / "Scripts" / "python.exe" if os.name == "nt" else venv / "bin" / "python")


def succeeds(*command: str) -> bool:
    """Run a step of the set-up, keeping standard input and output free for the command that follows."""
    try:
        return subprocess.call(command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr) == 0
    except OSError:
        return False


def create(venv: Path) -> None:
    if venv != OWN_VENV and venv.exists() and any(venv.iterdir()):
        sys.exit(f"TANTEO_VENV names {venv}, which is neither empty nor a virtual environment with pip.")
    if not succeeds(sys.executable, "-m", "venv", "--clear", str(venv)):
        sys.exit(f"Could not create {venv}. On Debian and Ubuntu, first run: sudo apt install python3-venv")


def set_up(venv: Path, *, tests: bool) -> None:
    """Install what is needed, unless it was done already for this pyproject.toml in this folder."""
    python = python_of(venv)
    wanted = hashlib.sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    stamps = [venv / "tanteo-test.stamp", venv / "tanteo.stamp"][0 if tests else 1 :]
    is_alive = succeeds(python, "-c", "import importlib.util as u; raise SystemExit(not u.find_spec('pip'))")
    installed = stamps[0].read_text() if is_alive and stamps[0].exists() else None
    if installed == wanted:
        return
    print(f"Setting up Tanteo in {venv}. This takes a minute or two, once.", file=sys.stderr, flush=True)
    if not is_alive:
        create(venv)
    options = ["--quiet", "--disable-pip-version-check", "--prefer-binary"]
    if succeeds(python, "-m", "pip", "install", *options, "--editable", ".[test]" if tests else "."):
        for stamp in stamps:
            stamp.write_text(wanted)
    elif installed:
        print("Could not update, so going on with what is installed.", file=sys.stderr, flush=True)
    else:
        sys.exit("The set-up failed: see pip's message above, check the network, and run this again.")


def main(arguments: list[str]) -> int:
    if sys.version_info < NEEDED:
        sys.exit(f"Tanteo needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    if arguments in (["-h"], ["--help"]):
        print(__doc__)
        return 0
    if not arguments or arguments[0].startswith("-"):
        arguments = ["serve", *arguments]
    venv = Path(os.environ.get("TANTEO_VENV") or OWN_VENV).absolute()
    set_up(venv, tests=arguments[0] == "test")

    os.environ["PYTHONPATH"] = str(ROOT)
    if arguments[0] == "test":
        os.chdir(ROOT)
        os.environ["PYTHONUTF8"] = "1"
        command = [python_of(venv), "-m", "pytest", *arguments[1:]]
    else:
        # -P: a folder called web or vision where the user stands must not be taken for ours.
        command = [python_of(venv), "-P", "-m", "tanteo", *arguments]
    if os.name != "nt":
        os.execv(command[0], command)
    # Windows has no exec. Ctrl+C reaches the child too, so wait for it to end tidily.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
