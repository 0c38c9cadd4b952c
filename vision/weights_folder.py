"""Where the trained models are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent

#: A wheel carries the models inside this package; a checkout keeps them in models/.
WEIGHTS = _PACKAGE / "weights" if (_PACKAGE / "weights").is_dir() else _PACKAGE.parent / "models"
