"""What needs no browser."""

import numpy as np
import pytest
from click.testing import CliRunner

from vision import pixels
from web.pocket import build, png

PICTURE = np.random.default_rng(0).integers(0, 256, (12, 9, 4), np.uint8)


def test_the_download_is_at_most_25_megabytes(site):
    downloaded = [path for path in site.rglob("*") if path.is_file() and path.name != "source.zip"]
    assert sum(path.stat().st_size for path in downloaded) <= 25e6


def test_a_folder_of_other_things_is_left_alone(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    result = CliRunner().invoke(build.main, [str(tmp_path)])
    assert (result.exit_code, "holds other files" in result.output) == (1, True)
    assert (tmp_path / "index.html").read_text() == "mine"


@pytest.mark.parametrize("channels", [3, 4])
def test_a_laptop_reads_a_phones_lesson_exactly(channels):
    assert np.array_equal(pixels.decode_png(png.encode(PICTURE[..., :channels])), PICTURE[..., :channels])


def test_a_damaged_lesson_is_refused():
    whole = png.encode(PICTURE)
    grey = pixels.encode_png(PICTURE[..., 0])
    for data in (b"", whole[:40], whole[:-12], whole[:60] + b"?" + whole[61:], grey):
        assert png.decode(data, pytest.fail) is None
