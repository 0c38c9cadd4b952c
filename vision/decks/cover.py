"""Which parts of a card other cards lie on."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from vision.geometry import ASPECT, Array, contains, homography_of, project


def uncovered(quads: Sequence[Array], shown: Sequence[Array], size: tuple[int, int]) -> list[Array]:
    """For each card, a mask of this size that is 255 where no other card can be covering it.

    `shown` holds points of each card that are known to be visible. A card that shows inside another's
    outline lies on top of it; where nothing tells, both are taken to be covered.
    """
    count = len(quads)
    to_card = [np.linalg.inv(homography_of(quad)) for quad in quads]
    above = np.zeros((count, count), bool)
    for top in range(count):
        for under in range(count):
            points = project(to_card[under], shown[top])
            above[top, under] = ((points > 0.04) & (points < (0.96, ASPECT - 0.04))).all(axis=1).any()
    direct = above.copy()
    for middle in range(count):
        above |= above[:, middle, None] & above[middle]
    all_over, masks = (np.indices(size).T + 0.5) / size * (1, ASPECT), []
    for card in range(count):
        points = project(homography_of(quads[card]), all_over)
        covered = np.zeros(size[::-1], bool)
        for other in range(count):
            on_top = direct[card, other] or (above[card, other] and not above[other, card])
            if other != card and not on_top:
                covered |= contains(quads[other], points)
        masks.append(np.where(covered, 0, 255).astype(np.uint8))
    return masks
