#!/usr/bin/env python3
"""Set up Tanteo in a virtual environment, then start it. Needs only Python 3.11 or newer.

    python run.py [--lan ...]     start Tanteo, with any flags of `tanteo serve`
    python run.py test [...]      run the tests, with any arguments of pytest
    python run.py pocket DIR      build the site that runs Tanteo on a phone alone (needs Node)
    python run.py COMMAND [...]   run another `tanteo` command, such as score, read, teach or decks

The environment is .venv beside this file, or the folder that TANTEO_VENV names. The network is needed only
for the first run, and after the versions in requirements/ change.
"""

# Old Pythons must get as far as the version check, so no newer syntax is used here.
from __future__ import annotations

import hashlib
import importlib.util
import os
import platform
import re
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
OWN_VENV = ROOT / ".venv"
NEEDED = (3, 11)
#: The newest Pythons that the pinned versions have wheels for. .ci/pins.py checks that they do.
NEWEST, NEWEST_ON_OLDER_MACS = (3, 14), (3, 13)
#: The newest Python for which ONNX Runtime is built everywhere, Intel Macs and macOS 13 included.
SAFEST = "3.13"
OLDEST_MACOS = 13
DOWNLOADS = "https://www.python.org/downloads/"

#: In English and Spanish.
MESSAGES = {
    "setting_up": (
        "Setting up Tanteo in {venv}. This takes a few minutes, once.",
        "Preparando Tanteo en {venv}. Tarda unos minutos, solo esta vez.",
    ),
    "fetching": ("  Fetching {package}", "  Descargando {package}"),
    "installing": ("  Installing. Nearly there.", "  Instalando. Ya falta poco."),
    "damaged": (
        "Some of the files that Tanteo installed are damaged, and will be fetched again. The games are safe.",
        "Algunos archivos que instaló Tanteo están dañados y se descargarán de nuevo. Las partidas están a "
        "salvo.",
    ),
    "separator": (
        'Python cannot work in {folder}, because of the "{separator}" in that name (the Finder shows ":" as '
        '"/"). Rename the folder, and start Tanteo again.',
        "Python no puede trabajar en {folder}, porque ese nombre lleva «{separator}» (el Finder muestra «:» "
        "como «/»). Cambia el nombre de la carpeta y vuelve a abrir Tanteo.",
    ),
    "not_a_venv": (
        "TANTEO_VENV names {venv}, which is neither empty nor a virtual environment with pip.",
        "TANTEO_VENV indica {venv}, que ni está vacía ni es un entorno virtual con pip.",
    ),
    "no_venv": (
        "Could not create {venv}. Keep Tanteo in a folder that you may write to. On Debian and Ubuntu, "
        "first run: sudo apt install python3-venv",
        "No se pudo crear {venv}. Guarda Tanteo en una carpeta en la que puedas escribir. En Debian y "
        "Ubuntu, ejecuta antes: sudo apt install python3-venv",
    ),
    "offline": (
        "The set-up could not download what it needs: check the network, and start Tanteo again.",
        "No se pudo descargar lo necesario: comprueba la conexión a internet y vuelve a abrir Tanteo.",
    ),
    "disk_full": (
        "The disk is full. Free 1 GB, and start Tanteo again.",
        "El disco está lleno. Libera 1 GB y vuelve a abrir Tanteo.",
    ),
    "old_macos": (
        "Tanteo needs {package}, which is not made for macOS {macos}. Update to macOS {oldest} or newer, "
        "or run Tanteo on another computer.",
        "Tanteo necesita {package}, que no existe para macOS {macos}. Actualiza a macOS {oldest} o "
        "posterior, o usa Tanteo en otro ordenador.",
    ),
    "no_wheel": (
        "Tanteo needs {package}, which is not made for Python {python} on this computer. Start Tanteo with "
        "{launcher}, which fetches a Python that suits, or install Python {safest} from {downloads}",
        "Tanteo necesita {package}, que no existe para Python {python} en este ordenador. Abre Tanteo con "
        "{launcher}, que descarga un Python adecuado, o instala Python {safest} desde {downloads}",
    ),
    "no_wheel_at_all": (
        "Tanteo needs {package}, which is not made for this system. Update it, or use another computer.",
        "Tanteo necesita {package}, que no existe para este sistema. Actualízalo o usa otro ordenador.",
    ),
    "failed": (
        "The set-up failed, for the reason above. Start Tanteo again to retry.",
        "La preparación falló por el motivo de arriba. Vuelve a abrir Tanteo para reintentarlo.",
    ),
    "not_updated": (
        "Could not update, so going on with what is installed.",
        "No se pudo actualizar, así que se sigue con lo que ya está instalado.",
    ),
    "close": ("Press Enter to close this window.", "Pulsa Intro para cerrar esta ventana."),
}
#: Without a network pip also ends with "No matching distribution", but says one of these first.
OFFLINE = re.compile(r"retrying|could not fetch|connect|proxy ?error|ssl ?error|timed out", re.IGNORECASE)
NO_WHEEL = re.compile(r"No matching distribution found for ([\w.-]+)")
DISK_FULL = re.compile(r"No space left|WinError 112")
#: A file's tests stay on one worker, since they share servers and browsers. A later `-n 0` overrules this.
ON_ALL_CORES = ("--numprocesses", "auto", "--dist", "loadfile")
#: Run in the environment, with the packages' names. Prints its Python's version and whether any code that
#: pip installed is missing or has changed in size. Importing them all would add a second to every start.
INSPECTION = """
import csv, os, pip, sys
from importlib.metadata import distributions

def is_intact(package):
    files = list(csv.reader((package.read_text("RECORD") or "").splitlines()))
    site = str(package.locate_file(""))
    try:
        return bool(files) and all(
            os.path.getsize(os.path.join(site, name)) == int(size)
            for name, _, size in files
            if size and name.endswith((".py", ".so", ".pyd", ".dll", ".dylib", ".dat"))
        )
    except (OSError, ValueError):
        return False

found = [next(iter(distributions(name=name)), None) for name in sys.argv[1:]]
state = "sound" if all(found) else "incomplete"
print("%d.%d" % sys.version_info[:2], state if all(map(is_intact, filter(None, found))) else "damaged")
"""
LAUNCHER = "Tanteo-Windows.bat" if os.name == "nt" else "Tanteo-Mac.command"


def worded(name: str, **details: object) -> str:
    from tanteo.terminal import system_language

    return MESSAGES[name][system_language() == "es"].format(**details)


def say(name: str, **details: object) -> None:
    print(worded(name, **details), file=sys.stderr, flush=True)


def python_of(venv: Path) -> str:
    return str(venv / "Scripts" / "python.exe" if os.name == "nt" else venv / "bin" / "python")


def run(*command: str) -> tuple[bool, str]:
    """Run a step of the set-up and show pip's progress. Gives whether it worked, and all that it printed."""
    lines = []
    try:
        with subprocess.Popen(
            command,
            cwd=ROOT,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            errors="replace",
        ) as step:
            for line in step.stdout or ():
                lines.append(line)
                fetched = re.match(r"Collecting ([\w.-]+)", line)
                if fetched:
                    say("fetching", package=fetched[1])
                elif line.startswith("Installing collected"):
                    say("installing")
    except OSError as error:
        return False, str(error)
    return step.returncode == 0, "".join(lines)


def macos_version() -> int:
    """The major version, or 0 on another system."""
    return int(platform.mac_ver()[0].split(".")[0] or 0)


def is_older_mac() -> bool:
    """ONNX Runtime and OpenCV are no longer built for these."""
    return bool(macos_version()) and (macos_version() < 14 or platform.machine() != "arm64")


def has_wheels() -> bool:
    """Whether the pinned versions have wheels for this Python. None has for one without the GIL."""
    newest = NEWEST_ON_OLDER_MACS if is_older_mac() else NEWEST
    is_usual_build = sys.maxsize > 2**32 and "t" not in getattr(sys, "abiflags", "")
    return NEEDED <= sys.version_info[:2] <= newest and is_usual_build


def requirements(*, tests: bool) -> list[str]:
    import tomllib

    listed = ROOT / "requirements" / ("pinned-older-macs.txt" if is_older_mac() else "pinned.txt")
    pinned = re.findall(r"^[\w.-]+==\S+", listed.read_text(encoding="utf-8"), re.MULTILINE)
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    return [*pinned, *(project["optional-dependencies"]["test"] if tests else ())]


def inspect(venv: Path) -> tuple[str, str]:
    """The version of the environment's Python, and its state: sound, incomplete, damaged or dead."""
    names = [pin.split("==")[0] for pin in requirements(tests=False)]
    is_alive, printed = run(python_of(venv), "-I", "-c", INSPECTION, *names)
    if not is_alive:
        return this_python(), "dead"
    version, state = printed.split()[-2:]
    return version, state


def this_python() -> str:
    return f"{sys.version_info[0]}.{sys.version_info[1]}"


def create(venv: Path) -> None:
    if venv != OWN_VENV and venv.exists() and any(venv.iterdir()):
        sys.exit(worded("not_a_venv", venv=venv))
    made, printed = run(sys.executable, "-m", "venv", "--clear", str(venv))
    if not made:
        sys.exit(printed + "\n" + worded("no_venv", venv=venv))


def install(venv: Path, needed: list[str]) -> tuple[bool, str]:
    # Only what Tanteo needs, and not Tanteo itself. An editable install writes this folder's path to a .pth
    # file, and on Windows an Á there stops Python 3.12.3 and older from starting. Only wheels, since a
    # family's laptop has no compiler.
    options = ["--disable-pip-version-check", "--only-binary", ":all:", "--progress-bar", "off"]
    return run(python_of(venv), "-m", "pip", "install", *options, *needed)


def diagnosis(printed: str, python: str) -> str:
    """Why pip failed with that version of Python, and the cure."""
    if DISK_FULL.search(printed):
        return worded("disk_full")
    if OFFLINE.search(printed):
        return worded("offline")
    lacking = NO_WHEEL.search(printed)
    if not lacking:
        return "\n".join([*printed.splitlines()[-20:], worded("failed")])
    if 0 < macos_version() < OLDEST_MACOS:
        return worded("old_macos", package=lacking[1], macos=platform.mac_ver()[0], oldest=OLDEST_MACOS)
    if python == this_python() and has_wheels():
        return worded("no_wheel_at_all", package=lacking[1])
    cure = {"launcher": LAUNCHER, "safest": SAFEST, "downloads": DOWNLOADS}
    return worded("no_wheel", package=lacking[1], python=python, **cure)


def fingerprint(needed: list[str]) -> bytes:
    return hashlib.sha256("\n".join(needed).encode()).hexdigest().encode()


def set_up(venv: Path, *, tests: bool) -> None:
    """Install what is needed, unless these requirements were installed there already and are intact."""
    needed, stamp = requirements(tests=tests), venv / ("tanteo-test.stamp" if tests else "tanteo.stamp")
    its_python, state = inspect(venv)
    installed = stamp.read_bytes() if stamp.exists() else None
    if installed == fingerprint(needed) and state == "sound":
        return
    is_damaged = state == "damaged" or (installed == fingerprint(needed) and state == "incomplete")
    if is_damaged:
        say("damaged")
    say("setting_up", venv=venv)
    if state == "dead" or (is_damaged and venv == OWN_VENV):
        create(venv)
        its_python = this_python()
    # An environment that the user named may hold other things too, so it is mended and not cleared.
    mend = ["--ignore-installed"] if is_damaged and venv != OWN_VENV else []
    worked, printed = install(venv, [*mend, *needed])

    # The user was told to get another Python, and has: what the old one left behind is of no use.
    was_wrong_python = (
        NO_WHEEL.search(printed) and not OFFLINE.search(printed) and its_python != this_python()
    )
    if was_wrong_python and venv == OWN_VENV and not (venv / "tanteo.stamp").exists():
        create(venv)
        its_python = this_python()
        worked, printed = install(venv, needed)

    if worked:
        stamp.write_bytes(fingerprint(needed))
        (venv / "tanteo.stamp").write_bytes(fingerprint(requirements(tests=False)))
    elif installed and state != "dead" and not is_damaged:
        print(diagnosis(printed, its_python), file=sys.stderr)
        say("not_updated")
    else:
        sys.exit(diagnosis(printed, its_python))


def main(arguments: list[str]) -> int:
    if arguments == ["--check-python"]:  # The launchers ask this of each Python that they find.
        # Debian's has no ensurepip, and so makes no environment, until python3-venv is installed.
        return 0 if has_wheels() and importlib.util.find_spec("ensurepip") else 1
    if sys.version_info < NEEDED:
        # In both languages, since the module that knows the user's needs a newer Python.
        version = platform.python_version()
        sys.exit(
            f"Tanteo needs Python 3.11 or newer, and this is {version}. {LAUNCHER} can fetch one.\n"
            f"Tanteo necesita Python 3.11 o posterior, y este es el {version}. {LAUNCHER} puede descargarlo."
        )
    if arguments in (["-h"], ["--help"]):
        print(__doc__)
        return 0
    if not arguments or arguments[0].startswith("-"):
        arguments = ["serve", *arguments]
    venv = Path(os.environ.get("TANTEO_VENV") or OWN_VENV).absolute()
    for folder in (ROOT, venv):
        if os.pathsep in str(folder):
            sys.exit(worded("separator", folder=folder, separator=os.pathsep))
    set_up(venv, tests=arguments[0] == "test")

    os.environ["PYTHONPATH"] = str(ROOT)
    if arguments[0] == "test":
        os.chdir(ROOT)
        os.environ["PYTHONUTF8"] = "1"
        command = [python_of(venv), "-m", "pytest", *ON_ALL_CORES, *arguments[1:]]
    elif arguments[0] == "pocket":
        command = [python_of(venv), "-P", "-m", "web.pocket.build", *arguments[1:]]
    else:
        # -P: a folder called web or vision where the user stands must not be taken for ours.
        command = [python_of(venv), "-P", "-m", "tanteo", *arguments]
    if sys.platform != "win32":
        os.execv(command[0], command)
    # Windows has no exec. Ctrl+C reaches the child too, so wait for it to end tidily.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


def was_double_clicked(arguments: list[str]) -> bool:
    """Windows then closes the window at once. A command prompt, or a batch file, sets PROMPT."""
    is_watched = sys.stdin is not None and sys.stdin.isatty()
    return sys.platform == "win32" and is_watched and not arguments and "PROMPT" not in os.environ


def start(arguments: list[str]) -> int:
    try:
        status = main(arguments)
    except KeyboardInterrupt:
        return 130
    except SystemExit as ended:
        print(ended.code, file=sys.stderr)
        status = 1
    if status and was_double_clicked(arguments):
        input(" ".join(MESSAGES["close"]))
    return status


if __name__ == "__main__":
    sys.exit(start(sys.argv[1:]))
