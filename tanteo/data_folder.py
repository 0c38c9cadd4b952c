"""Where games, photos and taught decks are kept."""

import os
from pathlib import Path

import platformdirs


def default_data_dir() -> Path:
    """The folder that TANTEO_DATA names, or the system's usual place. It may not exist yet."""
    chosen = os.environ.get("TANTEO_DATA")
    return Path(chosen).expanduser() if chosen else platformdirs.user_data_path("tanteo", appauthor=False)
