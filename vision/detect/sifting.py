"""Decides which of the joined corners are cards to report, and which are clutter or stray parts of others."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from statistics import fmean

import numpy as np

from vision.detect.detection import Detection
from vision.detect.network import Network
from vision.detect.reader import WELL_READ
from vision.geometry import ASPECT, OUTLINE, Array, homography_of, widths

#: Points of a card, in card units, whose fate is followed: one near each corner, then twelve all over it.
_PROBES = np.array(
    [
        *((x, y, 1) for x, y in 0.85 * OUTLINE + 0.15 * OUTLINE.mean(axis=0)),
        *((x, y * ASPECT, 1) for x in (0.15, 0.5, 0.85) for y in (0.1, 0.37, 0.63, 0.9)),
    ]
)
#: A card this surely present is taken to cover what lies inside its outline.
_SOLID = 0.7
#: A card is in company if others, legible or not, lie within so many widths and differ so little in log size.
_NEARBY, _SAME_SIZE = 3, 0.2
#: A card whose middle is outside the picture is reported only if it is this legible.
_LEGIBLE_AT_THE_EDGE = 0.85
#: Cloths and card backs have more corners in photos than in drawn scenes, so a card needs these odds if only
#: one of its corners shows.
_LONE_CORNER_ODDS = 1.7
#: In card widths, corner to corner. A joker's frame was found 0.22 from its edge, and rows lie 0.35 apart.
_SAME_OUTLINE = 0.28
#: Between these, a card is worth a second look.
_HOPELESS, _SETTLED = 0.2, 0.8


def strength(card: Detection) -> float:
    return float(card.presence * (card.legibility + card.marked) + 0.3 * len(card.readings))


def _log_skew(frame: Array) -> float:
    """The logarithm of how much more the frame is stretched one way than another."""
    (a, b, _), (c, d, _) = frame.tolist()
    return math.acosh(max(1, (a * a + b * b + c * c + d * d) / (2 * abs(a * d - b * c) + 1e-12)))


def _own_features(card: Detection) -> dict[str, float]:
    scores = [reading.corner.score for reading in card.readings.values()]
    reals = [reading.real for reading in card.readings.values()]
    best, name = card.best, int(card.odds.argmax())
    index_support, picture_support = card.support(name)
    votes = [reading.odds[name] for reading in card.readings.values()]
    return {
        "two_corners": len(scores) > 1,
        "three_corners": len(scores) > 2,
        "four_corners": len(scores) > 3,
        "presence": card.presence,
        "highest_score": max(scores),
        "lowest_score": min(scores),
        "highest_real": max(reals),
        "lowest_real": min(reals),
        "legibility": card.legibility,
        "log_illegibility": math.log(1.001 - card.legibility) / 4,
        "back": card.odds[-1],
        "joker_or_cha_ching": card.odds[-2],
        "marked": card.marked,
        "index_support": index_support,
        "picture_support": picture_support,
        "highest_vote": max(votes),
        "mean_vote": fmean(votes),
        "best_score": best.corner.score,
        "best_edge_doubt": best.corner.doubt,
        "best_real": best.real,
        "best_log_unreal": math.log(1.001 - best.real) / 4,
        "best_legibility": best.odds.max(),
        "best_log_skew": _log_skew(best.corner.frame),
        "reread_real": fmean(reading.real for reading in card.rereadings or (best,)),
    }


def _corner_distances(quads: Array, shows: Array) -> tuple[Array, Array]:
    """In card widths, from each card's visible corners to the nearest that each other shows, and lacks."""
    apart = np.linalg.norm(quads[:, None, :, None] - quads[None, :, None], axis=-1)
    apart = np.where(shows[:, None, :, None], apart / widths(quads)[None, :, None, None], 1).clip(0, 1)
    to_shown, to_missing = (
        np.where(which[None, :, None], apart, 1).min(axis=(2, 3)) for which in (shows, ~shows)
    )
    return to_shown, to_missing


def card_features(
    cards: Sequence[Detection], is_outside: Callable[[Array], Array], twins: bool
) -> dict[str, Array]:
    """The sifter's inputs, in order: each card's own evidence, and how it lies among the stronger ones."""
    count, own = len(cards), [_own_features(card) for card in cards]
    quads, odds = np.stack([card.quad for card in cards]), np.stack([card.odds for card in cards])
    power, log_width = np.array([strength(card) for card in cards]), np.log(widths(quads))
    views = np.stack([homography_of(quad) for quad in quads])
    probes = np.einsum("aij,pj->api", views, _PROBES)
    in_others = probes[:, None] @ np.linalg.inv(views + 1e-9 * np.eye(3)).transpose(0, 2, 1)
    in_others = in_others[..., :2] / (in_others[..., 2:] + 1e-12)
    inside = ((in_others > 0) & (in_others < (1, ASPECT))).all(axis=-1) & ~np.eye(count, dtype=bool)[
        ..., None
    ]
    outside = is_outside(probes[..., :2] / (probes[..., 2:] + 1e-12))
    shows = np.zeros((count, 4), bool)
    for k, card in enumerate(cards):
        shows[k, [card.quad_corner(reading) for reading in card.readings.values()]] = True
    covered = (inside & np.array([card.presence > _SOLID for card in cards])[:, None]).any(axis=1)
    relative_size = 2 * (log_width - np.average(log_width, weights=power**4))
    apart = np.linalg.norm(quads.mean(axis=1)[:, None] - quads.mean(axis=1), axis=-1) / np.exp(log_width)
    others_well_read = np.array([card.well_read and card.marked > 0.5 for card in cards]) & (apart > 0)
    plain = np.array(
        [len(card.readings) > 1 and min(card.presence, card.best.real) > WELL_READ for card in cards]
    )
    company = plain & (apart > 0) & (apart < _NEARBY) & (np.abs(log_width[:, None] - log_width) < _SAME_SIZE)
    features = {name: np.array([each[name] for each in own]) for name in own[0]} | {
        "twins": np.full(count, twins),
        "corners_unexplained": (~shows & ~covered[:, :4] & ~outside[:, :4]).sum(axis=1) / 2,
        "share_outside": outside.mean(axis=1),
        "share_covered": covered[:, 4:].mean(axis=1),
        "relative_size": relative_size,
        "size_gap": np.abs(relative_size),
        "behind_strongest": power.max() - power,
        "any_well_read": others_well_read.any(axis=1),
        "log_company": np.log1p(company.sum(axis=1)) / 2,
    }
    shared, alike = inside[..., 4:].mean(axis=-1) * (power[:, None] < power), odds @ odds.T
    to_shown, to_missing = _corner_distances(quads, shows)
    # The stronger card that this may be a part of: one that reads alike, and one that has a corner nearby.
    suspects = {"alike": shared * (0.1 + alike), "near": shared * (1.05 - np.minimum(to_shown, to_missing))}
    for kind, suspicion in suspects.items():
        other = suspicion.argmax(axis=1)
        pair = (np.arange(count), other)
        facts = {
            "shared_area": shared[pair],
            "same_name": alike[pair],
            "to_shown_corner": to_shown[pair],
            "to_missing_corner": to_missing[pair],
            "corners_shown": shows[other].mean(axis=1),
            "stronger_by": power[other] - power,
            "larger_by": log_width[other] - log_width,
        }
        features |= {f"{kind}_{name}": fact * (suspicion[pair] > 0) for name, fact in facts.items()}
    return features


def as_rows(features: dict[str, Array]) -> Array:
    return np.column_stack(list(features.values())).astype(np.float32)


def weigh(sifter: Network, cards: Sequence[Detection], features: dict[str, Array]) -> list[Detection]:
    """Each card with its `belief`."""
    logits = sifter(features=as_rows(features))[:, 0].clip(-30, 30)
    return [
        card.believed(belief)
        for card, belief in zip(cards, (1 / (1 + np.exp(-logits))).tolist(), strict=True)
    ]


def doubtful(card: Detection) -> bool:
    hopeful = card.belief * (0.5 + card.legibility) > _HOPELESS
    return hopeful and card.belief * card.legibility < _SETTLED and not card.face_down


def worth_reporting(card: Detection, is_outside: Callable[[Array], Array]) -> bool:
    """The less legible a card, the surer it must be that there is one, most of all at the picture's edge."""
    if card.legibility < _LEGIBLE_AT_THE_EDGE and is_outside(card.quad.mean(axis=0)):
        return False
    least_odds = _LONE_CORNER_ODDS if len(card.readings) == 1 else 1
    return card.belief * (0.1 + card.legibility) > least_odds * (1 - card.belief)


def without_doubles(cards: Sequence[Detection]) -> list[Detection]:
    """A frame that is printed on a card has corners too, which can make a second card on top of it.

    Of two real cards that lay so close, the lower could not show nearly all its corners.
    """
    kept: list[Detection] = []
    for card in sorted(cards, key=lambda card: -card.belief):
        if not any(_is_double(card, other) for other in kept):
            kept.append(card)
    return [card for card in cards if any(card is other for other in kept)]


def _is_double(card: Detection, other: Detection) -> bool:
    if len(card.readings) + len(other.readings) < 7 or card.odds.argmax() != other.odds.argmax():
        return False
    apart = np.linalg.norm(card.quad[:, None] - other.quad, axis=-1).min(axis=1).mean()
    return bool(apart < _SAME_OUTLINE * widths(other.quad))
