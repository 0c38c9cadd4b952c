"""Who may import whom."""

import ast
import re
import subprocess
import sys
from pathlib import Path

import pytest

from scorer.games import GAMES
from web.wording.extract import scripts

ROOT = Path(__file__).parents[1]
OURS = ("scorer", "vision", "web", "tanteo", "datasets", "models", "benchmarks", "tests")
BASE = ["scorer.melds", "scorer.errors", "scorer.messages", "scorer.reasons", "scorer.ruling"]
#: Each layer, and what of ours it may import besides itself.
LAYERS = {
    "scorer.input": BASE,
    "scorer.storage": BASE,
    "scorer.games": [*BASE, "scorer.input"],
    "scorer.tally": [*BASE, "scorer.input", "scorer.games", "scorer.referee"],
    "scorer": [],
    "vision": [*BASE, "scorer.input.names", "scorer.storage"],
    "web.wording": ["scorer", "vision.errors"],
    "web.play": ["scorer", "vision"],
    "web": ["scorer", "vision"],
}


def modules(package):
    for file in sorted(ROOT.joinpath(*package.split(".")).rglob("*.py")):
        yield ".".join(file.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"), file


def imports(file):
    """Wherever they stand: in a function too, or for type checking only."""
    for node in ast.walk(ast.parse(file.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def within(name, packages):
    return any(f"{name}.".startswith(f"{package}.") for package in packages)


@pytest.mark.parametrize("layer", LAYERS)
def test_a_layer_imports_only_those_below_it(layer):
    ours = [(module, name) for module, file in modules(layer) for name in imports(file) if within(name, OURS)]
    assert ours
    assert [(module, name) for module, name in ours if not within(name, [layer, *LAYERS[layer]])] == []


def test_only_the_register_and_the_public_names_import_a_particular_game():
    games = [f"scorer.games.{name}" for name in GAMES]
    importers = {
        module
        for package in ("scorer", "web")
        for module, file in modules(package)
        if not within(module, games) and any(within(name, games) for name in imports(file))
    }
    assert importers == {"scorer", "scorer.games"}


def test_no_script_names_a_game():
    assert [path.name for path in scripts() if re.search("|".join(GAMES), path.read_text("utf-8"))] == []


@pytest.mark.parametrize(
    ("packages", "left_out"),
    [
        (["scorer", "web.play", "web.wording"], {"flask", "werkzeug", "jinja2"}),
        (["scorer.games", "web.wording"], {"sqlite3", "numpy"}),
        (["vision.layout", "vision.detect", "vision.decks", "web.play"], {"cv2", "PIL", "onnxruntime"}),
    ],
    ids=["play needs no Flask", "a ruling needs no database", "only pixel work needs OpenCV"],
)
def test_what_is_loaded(packages, left_out):
    names = [module for package in packages for module, _file in modules(package)]
    script = f"import sys, {', '.join(names)}; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True, check=True
    )
    assert {*names} <= {*loaded.stdout.split()}
    assert left_out & {*loaded.stdout.split()} == set()
