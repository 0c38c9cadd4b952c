import shlex

import pytest
from click.testing import CliRunner

from tanteo.cli import main


@pytest.fixture
def tanteo(tmp_path, monkeypatch):
    """Run a command line in an empty folder, with `data` there as the data folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TANTEO_DATA", str(tmp_path / "data"))

    def run(line, typed=None):
        return CliRunner().invoke(main, shlex.split(line), input=typed, catch_exceptions=False)

    return run


@pytest.fixture
def refusal(tanteo, tmp_path):
    """Run a command that must fail with one line on standard error and change no file. Gives that line."""

    def files():
        return {path: path.is_file() and path.read_bytes() for path in tmp_path.rglob("*")}

    def run(line):
        before = files()
        result = tanteo(line)
        assert result.exit_code != 0
        assert result.stdout == ""
        assert files() == before
        (message,) = result.stderr.splitlines()
        return message

    return run


@pytest.fixture
def save(tmp_path):
    """Write a rendered picture as a JPEG in the command's folder."""
    from vision.pixels import encode_jpeg

    return lambda name, pixels: (tmp_path / name).write_bytes(encode_jpeg(pixels, quality=92))
