"""The tests of the page's scripts that need no browser. Node runs them."""

import subprocess
from pathlib import Path

import pytest


@pytest.mark.parametrize(
    "script", sorted(Path(__file__).parent.glob("*.test.js")), ids=lambda path: path.name
)
def test_in_node(program, script):
    node = program("node", "nodejs.org, version 20.19 or newer")
    command = [node, "--experimental-test-module-mocks", "--test-reporter=spec", script]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120)
    assert done.returncode == 0, done.stdout + done.stderr
