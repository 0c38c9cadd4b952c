"""What `import tanteo` offers must keep working: a change here is a promise made or broken."""

import inspect
from pathlib import Path

import pytest

import tanteo
from datasets.scenes.pictures import hand_picture
from vision.pixels import encode_jpeg

CLASSES = [
    "CameraError",
    "Card",
    "DeckError",
    "Game",
    "HouseRules",
    "ModelError",
    "PhotoError",
    "Reading",
    "Ruling",
    "ScoredPhoto",
    "ScorerError",
    "SeenCard",
]
FUNCTIONS = {
    "check_hand": ["question"],
    "check_layoff": ["question"],
    "parse_cards": ["game", "typed"],
    "read_photo": ["photo", "game", "rules", "deck", "data_dir", "weights"],
    "score_photo": [
        *("photo", "players", "rules", "closer", "laid_off", "game", "target", "deck", "data_dir", "weights")
    ],
    "score_round": ["played"],
    "watch": ["source", "game", "rules", "deck", "data_dir", "weights"],
}


def test_the_public_names():
    assert tanteo.__all__ == [*CLASSES, *FUNCTIONS]
    assert [name for name in dir(tanteo) if not name.startswith("_")] == tanteo.__all__
    assert all(inspect.isclass(getattr(tanteo, name)) for name in CLASSES)
    assert {
        name: list(inspect.signature(getattr(tanteo, name)).parameters) for name in FUNCTIONS
    } == FUNCTIONS
    assert not hasattr(tanteo, "pack")


@pytest.mark.parametrize("name", tanteo.__all__)
def test_each_is_documented(name):
    manual = (Path(__file__).parent.parent / "docs" / "commands.md").read_text(encoding="utf-8")
    assert getattr(tanteo, name).__doc__
    assert f"| `{name}" in manual


def test_from_a_photo_to_a_ruling(tmp_path):
    data = encode_jpeg(hand_picture("7o 7c 7b 4e 5e 6e 1c"))
    (tmp_path / "ana.jpg").write_bytes(data)
    reading = tanteo.read_photo(data, "Chinchón", rules=tanteo.HouseRules.preset("forty"))
    cards = [seen.card for seen in reading.cards]
    assert sorted(seen.card for seen in tanteo.read_photo(tmp_path / "ana.jpg").cards) == sorted(cards)
    players = [{"name": "Ana", "cards": cards}, {"name": "Luis", "cards": "7e 10e 2o 4c 6b 11o 12c"}]
    ruling = tanteo.score_round({"rules": "forty", "closer": "Ana", "players": players})
    assert ruling.points == {"Ana": 1, "Luis": 32}


def test_errors_are_the_public_ones():
    with pytest.raises(tanteo.PhotoError, match="empty"):
        tanteo.read_photo(b"")
    with pytest.raises(tanteo.ScorerError, match="poker"):
        tanteo.read_photo(b"", "poker")
    with pytest.raises(tanteo.DeckError, match="Abuela"):
        tanteo.read_photo(b"", deck="Abuela")
