"""The plane, from outlines that a pinhole camera of the test's own makes."""

import math

import numpy as np
import pytest

from vision.geometry import OUTLINE, widths
from vision.plane import Plane, fit_plane, outline_lengths

SIZE = (4000, 3000)


def cards_round_a_table(count=24):
    angles = np.linspace(0, 2 * math.pi, count, endpoint=False)
    corners = (OUTLINE @ (1, 1j) + 4j) * np.exp(1j * angles)[:, None]
    return np.stack([corners.real, corners.imag], axis=-1)


def photographed(quads, tilt, roll=0, field_of_view=69, distance=13):
    tilt, roll = math.radians(tilt), math.radians(roll)
    depth = distance - quads[..., 1] * math.sin(tilt)
    seen = (quads[..., 0] + 1j * quads[..., 1] * math.cos(tilt)) / depth * np.exp(1j * roll)
    seen *= SIZE[0] / 2 / math.tan(math.radians(field_of_view / 2))
    return np.stack([seen.real, seen.imag], axis=-1) + np.divide(SIZE, 2)


def distances(quads):
    centres = quads.mean(axis=1)
    return np.linalg.norm(centres[:, None] - centres, axis=-1)


@pytest.mark.parametrize("tilt", [0, 25, 50, 65])
@pytest.mark.parametrize(("roll", "field_of_view"), [(0, 69), (8, 50), (90, 69), (180, 85)])
def test_distances_on_the_table_come_out_true(tilt, roll, field_of_view):
    table = cards_round_a_table()
    quads = photographed(table, tilt, roll, field_of_view)
    plane = fit_plane(outline_lengths(quads + np.random.default_rng(tilt).normal(0, 1, quads.shape)), SIZE)
    assert np.abs(distances(plane.to_table(quads)) - distances(table)).max() < 0.5
    assert plane.tilt == pytest.approx(tilt, abs=10)


def test_one_hand_says_how_large_the_far_cards_are():
    quads = photographed(cards_round_a_table(), 50)
    plane = fit_plane(outline_lengths(quads[[-3, -2, -1, 0, 1, 2]]), SIZE)
    assert widths(plane.to_table(quads)) == pytest.approx(1, abs=0.15)


def test_things_that_are_no_cards_do_not_bend_it():
    quads = photographed(cards_round_a_table(), 45)
    clutter = np.array([OUTLINE * 900 + 100, OUTLINE * (60, 20) + 2500, OUTLINE * 700 + (2800, 0)])
    plane = fit_plane(outline_lengths(np.concatenate([quads, clutter])), SIZE)
    assert widths(plane.to_table(quads)) == pytest.approx(1, abs=0.05)


def test_a_card_width_in_pixels_is_what_a_card_there_measures():
    plane = Plane.facing(200, SIZE, 50)
    assert plane.card_widths(np.divide(SIZE, 2)) == pytest.approx(200)
    card = plane.to_photo(OUTLINE + plane.to_table(np.array([900, 800])))
    assert plane.card_widths(card.mean(axis=0)) == pytest.approx(widths(card), rel=0.02)


def test_what_lies_beyond_the_horizon_is_far_ahead_and_has_no_size():
    plane, sky = Plane.facing(200, SIZE, 80), np.array([2000, 0])
    assert plane.card_widths(sky) == 0
    assert plane.to_table(sky)[1] < plane.to_table(np.divide(SIZE, 2))[1] - 50
