"""How alike two pictures of a card are, part by part, so that cover, shadow and a poor fit matter little."""

from __future__ import annotations

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from vision.geometry import Array

_BLOCK, _COLUMNS, _ROWS = 9, 8, 12
#: Each block may slide this many pixels to find its match.
_SLACK = 3
SIZE = (_BLOCK * _COLUMNS + 2 * _SLACK, _BLOCK * _ROWS + 2 * _SLACK)
#: The energy of a block of bare paper, which says nothing about the card.
_NOISE = 1.0
_CHANNELS = np.array([[0.2, 0.5, 0.3], [0, -0.5, 0.5], [-0.5, 0.25, 0.25]], np.float32)
_SLIDE_COST = 0.006 * np.add.outer(*[np.arange(-_SLACK, _SLACK + 1) ** 2] * 2).reshape(-1, 1).astype(
    np.float32
)
_FLIPS = (np.s_[:, :], np.s_[::-1, ::-1], np.s_[:, ::-1], np.s_[::-1, :])


def _tones(image: Array, mask: Array) -> Array:
    """Brightness and two colour differences, on a scale that the light's strength and colour only shift."""
    smooth = cv2.GaussianBlur(image.astype(np.float32), (0, 0), 0.7)
    paper = np.percentile(smooth[mask > 127], 90, axis=0) + 1 if (mask > 127).any() else np.ones(3)
    return np.asarray(np.log(smooth / np.maximum(paper, 0.6 * paper.max()) + 0.25) @ _CHANNELS.T, np.float32)


def _blocks(tones: Array, slide: bool) -> tuple[Array, Array]:
    """Blocks by place, slide and pixel, each less its mean; and the means where they lie."""
    windows = sliding_window_view(tones, (_BLOCK, _BLOCK), (0, 1))
    span = 2 * _SLACK + 1
    places = sliding_window_view(windows, (span, span), (0, 1))[::_BLOCK, ::_BLOCK].transpose(
        0, 1, 5, 6, 2, 3, 4
    )
    places = places if slide else places[:, :, _SLACK, _SLACK]
    blocks = places.reshape(_ROWS * _COLUMNS, -1, 3, _BLOCK * _BLOCK)
    means = blocks.mean(axis=-1, keepdims=True)
    return (blocks - means).reshape(len(blocks), blocks.shape[1], -1), means[:, means.shape[1] // 2, :, 0]


def _clear_blocks(mask: Array) -> Array:
    inner = mask[_SLACK:-_SLACK, _SLACK:-_SLACK].reshape(_ROWS, _BLOCK, _COLUMNS, _BLOCK)
    return np.asarray(inner.min(axis=(1, 3)).ravel() > 127)


class Gallery:
    """Pictures at `SIZE`, each with the mask of its visible part, ready to be compared with."""

    def __init__(self, pictures: Sequence[tuple[Array, Array]]) -> None:
        parts = [_blocks(_tones(image, mask), slide=False) for image, mask in pictures]
        self._blocks = np.stack([blocks[:, 0] for blocks, _ in parts], axis=-1)
        self._means = np.stack([means for _, means in parts], axis=1)
        self._energy = (self._blocks**2).sum(axis=1)
        self._clear = np.stack([_clear_blocks(mask) for _, mask in pictures], axis=-1)

    def distances(self, image: Array, mask: Array) -> tuple[Array, Array]:
        """To each picture, whichever way round: from 0 (the same) to about 1; and how much there was to compare."""
        tones = _tones(image, mask)
        ways = np.array([self._one_way(tones[flip], mask[flip]) for flip in _FLIPS])
        best = ways[np.argmin(ways[:, 0], axis=0), :, np.arange(ways.shape[2])]
        return best[:, 0], best[:, 1]

    def _one_way(self, tones: Array, mask: Array) -> tuple[Array, Array]:
        blocks, means = _blocks(tones, slide=True)
        shared = self._clear & _clear_blocks(mask)[:, None]
        energy = (blocks**2).sum(axis=-1)[..., None] + self._energy[:, None]
        unexplained = (energy - 2 * blocks @ self._blocks) / (energy + _NOISE)
        detail = (energy / (energy + _NOISE))[:, len(_SLIDE_COST) // 2]
        pattern = (unexplained + _SLIDE_COST * detail[:, None]).min(axis=1).clip(0, 1)
        shift = means[:, None] - self._means
        cast = (shift * shared[..., None]).sum(axis=0) / (shared.sum(axis=0)[:, None] + 1e-6)
        colour = (((shift - 0.85 * cast) ** 2) @ np.array([4, 60, 60])).clip(0, 0.6)
        compared = (detail * shared).sum(axis=0)
        # Two blocks' worth of disagreement is assumed, so that little to compare is never a close match.
        return (((pattern + colour) * shared).sum(axis=0) + 1) / (compared + 2), compared
