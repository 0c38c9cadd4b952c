"""Whose hand is whose in a photo of the table, and when a person has to be asked.

Every way of giving the hands to the players is costed, as a negative log likelihood. The numbers here were
set with `python -m datasets.evaluation.seating`.
"""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import permutations
from typing import Literal

import numpy as np

from vision.geometry import Array
from vision.layout.places import Fit, Places, has_moved, is_from_other_side, is_portrait
from vision.layout.surroundings import view_change
from vision.layout.table import Regrouped, Table, regrouped
from vision.reading import Reading

Doubt = Literal["first_photo", "extra_hand", "new_player", "other_side", "close", "moved"]

#: There are 40,320 ways to seat this many.
MAX_PLAYERS = 8
#: An assignment that costs less than this more than the best is too close to rule out: odds of 20 to 1.
_CLOSE = 3.0
#: In card widths: the least standard deviation of where one person lays their cards from round to round.
_LEAST_SCATTER = 0.7
#: The variance that the best fit shows is multiplied by this. Most tables are nearly symmetrical, and
#: otherwise a chance likeness to the next seat round would pass for evidence.
_CAUTION = 3.5
#: A turn up to this costs nothing.
_FREE_TURN = math.radians(15)
#: The standard deviation of one photo's turn. The places are a mean of photos, so it blurs them too.
_TURN_SPREAD = math.radians(11.5)
#: A phone that stays in one hand turns less than this from its usual way.
_SAME_SIDE = math.radians(35)
#: The standard deviation of a turn that was measured from the surroundings, against the hands' own.
_MEASURED_TURN_SPREAD = math.radians(11)
#: The standard deviation of the log of the ring of hands' size, from round to round.
_ZOOM_SPREAD = 0.2
#: The cost of a photo from any other side. It is over `_CLOSE`, or a symmetrical table would always ask.
_OTHER_SIDE_COST = 6.0
#: A phone that points straight down cannot tell which way is up. So when a photo is portrait and the last
#: was landscape, or the reverse, a quarter turn is likely enough to ask about.
_QUARTER_TURN_COST = 1.5
#: For a hand of someone with no place yet: about what a hand that lies poorly on its place costs.
_NEWCOMER_COST = 2.0
#: One answer fixes the turn of the table, and a second shows that nobody changed chairs.
_ANSWERS_FROM_OTHER_SIDE = 2
#: Any two hands fit any two places, so it takes a third before the places say where to look.
_HANDS_TO_FIT = 3


@dataclass(frozen=True)
class Seating:
    #: The best guess, as indexes into the reading's hands. A player whose hand is not in view is left out.
    hands: dict[str, int]
    #: Why a person should check it, if they should.
    doubt: Doubt | None = None
    #: Whose hand to have them point out.
    ask: str | None = None


def hands_for(
    places: Places | None,
    reading: Reading,
    players: Sequence[str],
    hand_size: int,
    among: Sequence[int] | None = None,
) -> Regrouped:
    """Group a photo's cards, or those `among` them, for these players and their usual places."""
    found = regrouped(reading, hand_size, len(players), among=among)
    if places is None or not all(name in places.by_player for name in players):
        return found
    seating = match_seats(places, found.reading, players, hand_size)
    if len(seating.hands) < _HANDS_TO_FIT or seating.doubt not in (None, "extra_hand", "close"):
        return found
    centres = Table.of(reading).centres_of([found.reading.hands[hand] for hand in seating.hands.values()])
    fit = Fit.of(np.array([places.by_player[name] for name in seating.hands]), centres)
    expected = [places.by_player[name] * complex(fit.factor) + complex(fit.slide) for name in players]
    return regrouped(found.reading, hand_size, len(players), expected, among)


def match_seats(
    places: Places | None,
    reading: Reading,
    players: Sequence[str],
    hand_size: int,
    answers: Mapping[str, int | None] | None = None,
) -> Seating:
    """Give a photo's hands to `players`: those still in the game, in their likely order clockwise.

    `answers` are the hands that a person has pointed out, with None for "not in this photo". Add each new
    one and call again, until there is no doubt left.
    """
    answers = {name: hand for name, hand in (answers or {}).items() if name in players}
    _check(reading, players, answers)
    hands, extra_hand = _hands_to_seat(reading, len(players), hand_size, answers)
    if not hands:
        return Seating({})
    options = _assignments(len(players), len(hands))
    for name, hand in answers.items():
        holds = options == players.index(name)
        options = options[~holds.any(axis=1) if hand is None else holds[:, hands.index(hand)]]

    questions: list[tuple[Doubt, list[int]]]
    if places is None or sum(name in places.by_player for name in players) < 2:
        # The order of the names is only a guess, and a wrong seat now would be remembered for the whole game.
        best = options[_costs_by_order(options).argmin()]
        questions = [("first_photo", list(range(len(players))))]
    else:
        centres = Table.of(reading).centres_of([reading.hands[hand] for hand in hands])
        best, questions = _match_places(places, centres, reading, players, options, len(answers))
    if len(options) == 1:
        questions = []
    if extra_hand:
        questions.append(("extra_hand", list(range(len(players)))))

    seated = {players[player]: hand for player, hand in zip(best.tolist(), hands, strict=True)}
    for doubt, about in questions:
        unanswered = [players[player] for player in sorted(about) if players[player] not in answers]
        if unanswered:
            return Seating(seated, doubt, unanswered[0])
    return Seating(seated)


def _check(reading: Reading, players: Sequence[str], answers: Mapping[str, int | None]) -> None:
    if len(players) > MAX_PLAYERS:
        raise ValueError(f"A photo can seat at most {MAX_PLAYERS} players, not {len(players)}.")
    pointed_out = [hand for hand in answers.values() if hand is not None]
    if not all(0 <= hand < len(reading.hands) for hand in pointed_out):
        raise ValueError("An answer names a hand that is not in the photo.")
    if len(set(pointed_out)) < len(pointed_out):
        raise ValueError("Two players were given the same hand.")


def _hands_to_seat(
    reading: Reading, players: int, hand_size: int, answers: Mapping[str, int | None]
) -> tuple[list[int], bool]:
    """The hands pointed out and then the fullest, clockwise; and whether a likely one is left over."""
    counts, pointed_out = [len(hand) for hand in reading.hands], set(answers.values())
    room = players - sum(hand is None for hand in answers.values())
    likely = sorted(range(len(counts)), key=lambda hand: (hand not in pointed_out, -counts[hand]))
    return sorted(likely[:room]), any(counts[hand] > hand_size // 2 for hand in likely[room:])


@cache
def _assignments(players: int, hands: int) -> Array:
    """A row for each way to seat them, which holds the player of each hand."""
    return np.array(list(permutations(range(players), hands)), np.int8)


def _cheapest(options: Array, costs: Array) -> tuple[Array, list[int]]:
    """The best assignment, and the players whom a close one treats differently."""
    best, close = options[costs.argmin()], options[costs < costs.min() + _CLOSE]
    differs = close != best
    return best, np.union1d(close[differs], best[differs.any(axis=0)]).tolist()


def _costs_by_order(options: Array) -> Array:
    """With no places to go by, people sit in the order given or, nearly as likely, the other way round."""
    steps = np.roll(options, -1, axis=1) - options
    clockwise, anticlockwise = (steps < 0).sum(axis=1) <= 1, (steps > 0).sum(axis=1) <= 1
    return np.select([clockwise, anticlockwise], [0, _CLOSE / 2], 2 * _CLOSE)


def _match_places(
    places: Places, centres: Array, reading: Reading, players: Sequence[str], options: Array, answered: int
) -> tuple[Array, list[tuple[Doubt, list[int]]]]:
    """The best assignment, and each doubt with the players that it is about."""
    points = np.array([places.by_player.get(name, np.nan) for name in players], complex)
    change = view_change(places.surroundings, reading.surroundings)
    measured = None if change.turn is None else places.turn + change.turn
    costs = _costs_by_place(points[options], centres, places, measured, is_portrait(reading))
    best, contested = _cheapest(options, costs)
    fit = Fit.of(points[best], centres)
    looks_turned = (
        (change.unlike and not places.changeable) if measured is None else abs(measured) > _SAME_SIDE
    )
    turned = looks_turned or is_from_other_side(fit)
    return best, [
        ("new_player", np.flatnonzero(np.isnan(points)).tolist()),
        ("other_side", best.tolist() if turned and not answered else []),
        ("close", contested),
        ("moved", best[has_moved(fit, centres)].tolist()),
        ("other_side", best.tolist() if turned and answered < _ANSWERS_FROM_OTHER_SIDE else []),
    ]


def _costs_by_place(
    points: Array, centres: Array, places: Places, measured: float | None, portrait: bool
) -> Array:
    """`points` has a row for each assignment, with the place that it gives to each hand.

    `measured` is the turn from the places to this photo, if the surroundings show it.
    """
    fit, newcomers = Fit.of(points, centres), np.isnan(points).sum(axis=1)
    squared_error = (fit.errors**2).sum(axis=1)
    degrees_of_freedom = (2 * (len(centres) - newcomers) - 4).clip(1)  # the fit itself takes four
    variance = max(_LEAST_SCATTER**2, _CAUTION * float((squared_error / degrees_of_freedom).min()))

    leeway = variance / fit.extent

    def turn_cost_about(usual: float, free: float, spread: float) -> Array:
        off = np.abs(np.angle(fit.factor * np.exp(-1j * usual)))
        return np.asarray((off - free).clip(0) ** 2 / (2 * (spread**2 + leeway)))

    if measured is not None:
        turn_cost = turn_cost_about(measured, 0, _MEASURED_TURN_SPREAD)
    else:
        spread = _TURN_SPREAD / math.sqrt(places.photos)
        turn_cost = turn_cost_about(0, _FREE_TURN, spread)
        for quarter in (math.pi / 2, -math.pi / 2) if portrait != places.portrait else ():
            turn_cost = np.minimum(
                turn_cost, _QUARTER_TURN_COST + turn_cost_about(quarter, _FREE_TURN, spread)
            )
    turn_cost = np.minimum(turn_cost, _OTHER_SIDE_COST)
    zoom_cost = np.log(np.abs(fit.factor) + 1e-9) ** 2 / (2 * (_ZOOM_SPREAD**2 + leeway))
    return np.asarray(squared_error / (2 * variance) + turn_cost + zoom_cost + _NEWCOMER_COST * newcomers)
