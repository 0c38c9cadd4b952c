from types import SimpleNamespace

import numpy as np
import pytest

from vision.detect.sifting import without_doubles, worth_reporting
from vision.geometry import OUTLINE


def card(quad=OUTLINE, corners=4, name=0, belief=0.8):
    return SimpleNamespace(quad=quad, readings=range(corners), odds=np.eye(3)[name], belief=belief)


@pytest.mark.parametrize(
    ("other", "count"),
    [
        pytest.param(card(OUTLINE * 0.8 + 0.12), 1, id="its printed frame"),
        pytest.param(card(np.add(OUTLINE, (0.2, 0)), corners=2), 2, id="an equal card that barely shows"),
        pytest.param(card(np.add(OUTLINE, (0.4, 0))), 2, id="an equal card in a row"),
        pytest.param(card(np.add(OUTLINE, (0.2, 0)), name=1), 2, id="another card"),
    ],
)
def test_one_card_is_not_counted_twice(other, count):
    top = card(belief=1)
    kept = without_doubles([other, top])
    assert len(kept) == count
    assert kept[-1] is top


@pytest.mark.parametrize(
    ("corners", "belief", "reported"), [(1, 0.55, False), (1, 0.7, True), (2, 0.55, True)]
)
def test_a_lone_corner_needs_better_odds(corners, belief, reported):
    legible = SimpleNamespace(readings=range(corners), belief=belief, legibility=0.95)
    assert worth_reporting(legible, is_outside=None) == reported
