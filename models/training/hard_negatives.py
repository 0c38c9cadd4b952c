"""Hard negatives: the places where the locator sees corners, and there are none."""

from __future__ import annotations

from dataclasses import replace

import numpy as np
import torch
from torch import nn

from datasets.scenes.generator import Scene
from models.training.locator import as_input
from vision.detect.corners import decode
from vision.geometry import card_width, corner_frames

#: Well under what the recogniser keeps, so that near misses are learnt from too.
_FAINTEST = 0.18
_MOST_IN_A_SCENE = 12
#: In card widths: a corner this near a true one, covered or not, is no mistake.
_NEAR = 0.17


@torch.no_grad()
def with_false_corners(locator: nn.Module, scene: Scene) -> Scene:
    cells = locator(as_input(torch.from_numpy(scene.pixels(halved=True))[None]))[0][0].numpy()
    true = [frame for card in scene.cards for frame in corner_frames(card.quad)]
    points, widths = np.array([f[:, 2] for f in true]).reshape(-1, 2), np.array(list(map(card_width, true)))
    found = (2 * corner.frame for corner in decode(cells, _FAINTEST))
    false = [frame for frame in found if (np.hypot(*(points - frame[:, 2]).T) > _NEAR * widths).all()]
    return replace(scene, false_corners=tuple(false[:_MOST_IN_A_SCENE]))
