"""Install Tanteo as a user would, from a wheel and from a git URL, and use it away from the checkout."""

from __future__ import annotations

import json
import os
import re
import subprocess
import sys
import tempfile
import threading
import urllib.request
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SAMPLES = ROOT / "web" / "static" / "samples"
PACKAGES = {"scorer", "tanteo", "vision", "web"}
UNWANTED = ("torch", "ultralytics", "models", "datasets")
MOST_MEGABYTES = 500
ENVIRONMENT = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}


def require(condition: object, problem: str) -> None:
    if not condition:
        sys.exit(f"Install check failed: {problem}")


def run(folder: Path, *command: str | Path, given: str = "") -> str:
    done = subprocess.run(command, cwd=folder, env=ENVIRONMENT, input=given, capture_output=True, text=True)
    require(done.returncode == 0, f"{' '.join(map(str, command))}\n{done.stdout}{done.stderr}")
    return done.stdout


def build_wheel(folder: Path) -> Path:
    run(folder, sys.executable, "-m", "pip", "wheel", "--no-deps", ROOT)
    (wheel,) = folder.glob("tanteo-*.whl")
    with zipfile.ZipFile(wheel) as archive:
        names = archive.namelist()
    top = {name.split("/")[0] for name in names if ".dist-info/" not in name}
    require(top == PACKAGES, f"the wheel installs {sorted(top)}")
    shipped = {Path(name).name for name in names if name.startswith("vision/weights/")}
    models = {path.name for path in (ROOT / "models").glob("*.onnx")}
    require(models and shipped == models | {"README.md"}, f"the wheel's models are {sorted(shipped)}")
    require(not any(name.startswith("web/pocket/") for name in names), "the wheel holds the phone site")
    return wheel


def check_reading(folder: Path, tanteo: Path) -> None:
    """The sample photos must be read well enough to make a legal round."""
    sample = json.loads((SAMPLES / "samples.json").read_bytes())["chinchon"]
    lines = run(folder, tanteo, "read", "--json", *(SAMPLES / name for name in sample["hands"][:2]))
    players = [
        {"name": name, "cards": [card["card"] for card in json.loads(line)["cards"]]}
        for name, line in zip(("Ana", "Luis"), lines.splitlines(), strict=True)
    ]
    played = json.dumps({"game": "chinchon", "closer": players[sample["closer"]]["name"], "players": players})
    ruling = json.loads(run(folder, tanteo, "score", "--json", "-", given=played))
    require(ruling["outcome"] != "invalid_close", f"the sample round was read as {played}")


def fetch(url: str, language: str = "en") -> str:
    request = urllib.request.Request(url, headers={"Accept-Language": language})
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=60) as response:
        return str(response.read().decode(errors="replace"))


def check_serving(folder: Path, tanteo: Path) -> None:
    command = [str(tanteo), "serve", "--port", "0", "--no-browser", "--data", "data"]
    with subprocess.Popen(command, cwd=folder, env=ENVIRONMENT, stdout=subprocess.PIPE, text=True) as server:
        watchdog = threading.Timer(120, server.kill)
        watchdog.start()
        try:
            assert server.stdout
            addresses = re.findall(r"http://127\.0\.0\.1:\d+", server.stdout.readline())
            require(addresses, "the server printed no address")
            page = fetch(addresses[0])
            files = re.findall(r'(?:src|href)="(/static/[^"]+)"', page)
            require("Tanteo" in page and files, "the first page is not Tanteo's")
            for file in files:
                require(fetch(addresses[0] + file), f"{file} is empty")
            require("jugador" in fetch(addresses[0], "es").lower(), "the page has no Spanish")
        finally:
            watchdog.cancel()
            server.terminate()


def check_install(folder: Path, label: str, source: str) -> None:
    programs = folder / "venv" / ("Scripts" if os.name == "nt" else "bin")
    run(folder, programs / "python", "-m", "pip", "install", source)

    files = (path for path in (folder / "venv").rglob("*") if path.is_file() and not path.is_symlink())
    megabytes = sum(path.stat().st_size for path in files) / 1e6
    require(megabytes <= MOST_MEGABYTES, f"{megabytes:.0f} MB installed")
    look = f"from importlib.util import find_spec; print(*filter(find_spec, {UNWANTED}), end='')"
    unwanted = run(folder, programs / "python", "-c", look)
    require(not unwanted, f"it installs {unwanted}")

    check_reading(folder, programs / "tanteo")
    check_serving(folder, programs / "tanteo")
    print(
        f"From {label}: reads photos and serves the page; {megabytes:.0f} MB of {MOST_MEGABYTES}.", flush=True
    )
    # Its dependencies stay for the next source, which has the same ones.
    run(folder, programs / "python", "-m", "pip", "uninstall", "--yes", "tanteo")


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        run(folder, sys.executable, "-m", "venv", "venv")
        check_install(folder, "a wheel", str(build_wheel(folder)))
        check_install(folder, "a git URL", f"git+{ROOT.as_uri()}")


if __name__ == "__main__":
    main()
