"""Lint the JavaScript with Biome, and check the types of its source, which are in JSDoc, with tsc.

    python .ci/check_scripts.py

Both are installed with npm into the Python environment. The scripts in exempt-scripts.txt are left alone.
"""

import shutil
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
TOOLS = Path(sys.prefix) / "script-checkers"
TSC_OPTIONS = [
    *("--allowJs", "--checkJs", "--noEmit", "--strict", "--skipLibCheck", "--pretty", "false"),
    *("--target", "es2022", "--module", "es2022", "--moduleResolution", "bundler"),
    *("--lib", "es2022,dom,dom.iterable,webworker"),
]


def install() -> None:
    wanted, stamp = (HERE / "package.json").read_bytes(), TOOLS / "installed.json"
    if stamp.exists() and stamp.read_bytes() == wanted:
        return
    TOOLS.mkdir(exist_ok=True)
    shutil.copy(HERE / "package.json", TOOLS)
    subprocess.run(
        [shutil.which("npm") or "npm", "install", "--no-audit", "--no-fund"], cwd=TOOLS, check=True
    )
    stamp.write_bytes(wanted)


def tool(name: str) -> str:
    return shutil.which(name, path=TOOLS / "node_modules" / ".bin") or name


def scripts() -> list[str]:
    command = ["git", "ls-files", "--cached", "--others", "--exclude-standard", "*.js", "*.mjs"]
    listed = subprocess.check_output(command, cwd=ROOT, text=True).splitlines()
    return [name for name in listed if (ROOT / name).exists()]


def passes_lint(names: list[str]) -> bool:
    command = [tool("biome"), "lint", "--error-on-warnings", "--max-diagnostics=none", *names]
    return subprocess.call(command, cwd=ROOT) == 0


def passes_types(names: list[str], exempt: set[str]) -> bool:
    """tsc also reports on the exempt scripts that these import, so those reports are dropped."""
    done = subprocess.run([tool("tsc"), *TSC_OPTIONS, *names], cwd=ROOT, capture_output=True, text=True)
    problems, is_dropped = [], False
    for line in (done.stdout + done.stderr).splitlines():
        if not line.startswith(" "):  # An indented line goes on with the report above it.
            is_dropped = line.partition("(")[0] in exempt
        if not is_dropped:
            problems.append(line)
    print("\n".join(problems) or f"tsc found no fault in {len(names)} files.")
    return not problems and (done.returncode == 0 or bool(done.stdout))


def main() -> int:
    install()
    exempt = set((HERE / "exempt-scripts.txt").read_text(encoding="utf-8").splitlines())
    checked = [name for name in scripts() if name not in exempt]
    source = [name for name in checked if not name.startswith("tests/")]
    is_linted = not checked or passes_lint(checked)
    is_typed = not source or passes_types(source, exempt)
    return 0 if is_linted and is_typed else 1


if __name__ == "__main__":
    sys.exit(main())
