"""The versions that run.py installs, which are listed in requirements/.

    python .ci/pins.py            check that they are complete, and have wheels for every system and Python
    python .ci/pins.py --update   move them to the newest that pyproject.toml allows, then check

ONNX Runtime and OpenCV have left Intel Macs and macOS 13 behind, so those have a list of their own.
"""

import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
HEADING = "# The versions that run.py installs. Written by `python .ci/pins.py --update`.\n"


class System(NamedTuple):
    #: As uv names it.
    platform: str
    macos: str = ""


#: Each list is made for its first system and Python, which have the fewest wheels to choose from.
LISTS = {
    "pinned.txt": (
        [
            System("aarch64-apple-darwin", "14.0"),
            System("x86_64-pc-windows-msvc"),
            System("x86_64-manylinux_2_28"),
            System("aarch64-manylinux_2_28"),
        ],
        ["3.11", "3.12", "3.13", "3.14"],
    ),
    "pinned-older-macs.txt": (
        [System("x86_64-apple-darwin", "13.0"), System("aarch64-apple-darwin", "13.0")],
        ["3.11", "3.12", "3.13"],
    ),
}


def resolve(system: System, python: str, *options: str) -> list[str]:
    command = [sys.executable, "-m", "uv", "pip", "compile", "pyproject.toml", "--only-binary", ":all:"]
    command += ["--python-platform", system.platform, "--python-version", python]
    command += ["--quiet", "--no-header", "--no-annotate", *options]
    environment = os.environ | {"MACOSX_DEPLOYMENT_TARGET": system.macos}
    done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"No wheels for Python {python} on {' '.join(system)}:\n{done.stderr}")
    return done.stdout.split()


def main() -> None:
    for name, (systems, pythons) in LISTS.items():
        path = ROOT / "requirements" / name
        if "--update" in sys.argv:
            path.write_text(HEADING + "\n".join(resolve(systems[0], pythons[0])) + "\n", newline="\n")
        pinned = path.read_text().splitlines()
        for system in systems:
            for python in pythons:
                needed = resolve(system, python, "--constraints", f"requirements/{name}")
                if unpinned := [package for package in needed if package not in pinned]:
                    sys.exit(f"{name} lacks {unpinned}, for Python {python} on {' '.join(system)}")
        print(f"{name} suits {len(systems)} systems, with Python {pythons[0]} to {pythons[-1]}.")


if __name__ == "__main__":
    main()
