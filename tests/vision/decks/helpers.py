"""Plain pictures for lessons, and what a refusal's code is."""

from pathlib import Path

import numpy as np
import pytest

from vision.decks.store import DeckError

FIXTURES = Path(__file__).parent / "fixtures"


def image(level, channels=3):
    return np.full((248, 160, channels), level, np.uint8)


def cards(deck):
    return [lesson.card for lesson in deck.lessons]


def fault(action, *arguments):
    with pytest.raises(DeckError) as caught:
        action(*arguments)
    return caught.value.code
