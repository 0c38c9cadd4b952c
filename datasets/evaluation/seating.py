"""How often a photo of the table gives a hand to the wrong player, on rendered sequences of rounds.

    python -m datasets.evaluation.seating                # outlines, through the real grouping
    python -m datasets.evaluation.seating --pixels       # pictures, through the recogniser too
    python -m datasets.evaluation.seating --change all   # with something changed half way through

The tables and the way that people lay cards on them are made up, so this is not accuracy on photos.
"""

from __future__ import annotations

import argparse
import cmath
import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from random import Random

import numpy as np

from datasets.art import own
from datasets.art.paint import Face
from datasets.art.spanish import SpanishDesign
from datasets.scenes import layouts
from datasets.scenes.canvas import Canvas
from datasets.scenes.pictures import felt, laid_hand
from vision.geometry import Array, project
from vision.layout.hands import gaps, group_hands, widths
from vision.layout.order import Outline, arrange
from vision.layout.places import Places, remember_places
from vision.layout.seats import match_seats
from vision.names import BACK, SPANISH
from vision.photo import Photo
from vision.reading import Reading, SeenCard
from vision.recogniser import Recogniser

HAND_SIZE = 7
PHOTOS = 6
CHANGES = ("leaves", "joins", "missing", "mirrored", "portrait", "quarter_turn", "other_side")
_STOCK = 3
#: The owner of the stock and of the discard.
_NOBODY = -1
#: In card widths: the length of table edge that each person takes up, about 40 to 55 cm.
_ELBOW_ROOM = (6.5, 9.0)
#: In card widths: the standard deviation of where a person lays their cards, for tidy and untidy tables.
_SCATTER = (0.2, 0.8)
_MOST_TILT = math.radians(40)
#: The recogniser's error in an outline, as standard deviations: of each corner, and of the card's size.
_CORNER_ERROR, _SIZE_ERROR = 0.02, 0.04
_LANDSCAPE = (3200, 2400)


@dataclass(frozen=True)
class Chair:
    """Where one person lays their cards, in card widths, and the angle by which those are turned."""

    place: complex
    facing: float


@dataclass(frozen=True)
class Shot:
    """One photo. The quads are in pixels, and start with the stock's."""

    size: tuple[int, int]
    quads: Array
    owners: list[int]
    #: Everyone in the game, whether or not their hand is in the picture.
    players: list[int]
    mirrored: bool = False


@dataclass
class Result:
    """Counts of photos after each sequence's first."""

    photos: int = 0
    silently_wrong: int = 0
    questions: Counter[str] = field(default_factory=Counter)
    #: With a card in the wrong group or in none, which the count of cards gives away.
    misgrouped: int = 0

    def __str__(self) -> str:
        asked = self.questions.total()
        reasons = ", ".join(f"{doubt} {count}" for doubt, count in self.questions.most_common())
        return (
            f"{self.photos} later photos: {self.silently_wrong} with a wrong seat and no question, "
            f"{asked} with a question ({asked / self.photos:.1%}: {reasons or 'none'}), "
            f"{self.misgrouped} misgrouped"
        )


def round_table(players: int, rng: Random) -> list[Chair]:
    """Clockwise. A third are evenly spaced, which is the hardest. Some of the rest have an empty chair."""
    even = rng.random() < 1 / 3
    chairs = players + (not even and players < 8 and rng.random() < 0.4)
    radius = max(4.5, chairs * rng.uniform(*_ELBOW_ROOM) / math.tau + 1)
    start = rng.uniform(0, 1)
    steps = [start + chair + (0 if even else rng.uniform(-0.15, 0.15)) for chair in range(players)]
    turns = [math.tau * step / chairs for step in steps]
    return [Chair(1j * radius * cmath.exp(1j * turn), turn) for turn in turns]


def long_table(players: int, rng: Random) -> list[Chair]:
    """Clockwise: people along both sides and perhaps at the ends, seen from a side or from an end."""
    ends = rng.randint(0, min(2, players - 2))
    near = (players - ends + rng.randrange(2)) // 2
    far = players - ends - near
    room, depth = rng.uniform(*_ELBOW_ROOM), rng.uniform(3.5, 5)
    length = max(near, far) * room / 2 + 1.5

    def side(count: int, facing: float) -> list[Chair]:
        along = [((count - 1) / 2 - k + rng.uniform(-0.08, 0.08)) * room for k in range(count)]
        return [Chair(complex(x, depth) * cmath.exp(1j * facing), facing) for x in along]

    left, right = [Chair(-length, math.pi / 2)], [Chair(length, -math.pi / 2)]
    chairs = side(near, 0) + left * (ends > 0) + side(far, math.pi) + right * (ends > 1)
    view = rng.choice((0, 0, math.pi / 2))
    return [Chair(chair.place * cmath.exp(1j * view), chair.facing + view) for chair in chairs]


def laid_round(chairs: dict[int, Chair], rng: Random, scatter: float) -> tuple[Array, list[int]]:
    """The stock, the discard and each hand, in card widths, and each card's owner. No two hands touch."""
    stock, discard = layouts.heap(_STOCK, rng, 0.02, 0.04), layouts.heap(1, rng, 0.05, 0.3)
    quads = np.concatenate([layouts.moved(stock, x=-0.7), layouts.moved(discard, x=0.7)])
    quads = layouts.moved(quads, rng.uniform(0, math.tau))
    owners = [_NOBODY] * len(quads)
    for player, chair in chairs.items():
        for _attempt in range(30):
            at = chair.place + complex(rng.gauss(0, scatter), rng.gauss(0, scatter))
            hand = laid_hand(HAND_SIZE, rng, (0.35, 0.7))
            hand = layouts.moved(hand, chair.facing + rng.gauss(0, 0.15), at.real, at.imag)
            if gaps(np.concatenate([hand, quads]))[:HAND_SIZE, HAND_SIZE:].min() > 0.6:
                break
        quads, owners = np.concatenate([quads, hand]), owners + [player] * HAND_SIZE
    return quads, owners


def photographed(quads: Array, rng: Random, turn: float, size: tuple[int, int]) -> Array:
    """The quads in pixels, through a pinhole camera that leans away from its owner and a little sideways."""
    quads = layouts.centred(layouts.moved(quads, turn))
    tilt, lean = rng.uniform(0, _MOST_TILT), rng.gauss(0, 0.3)
    distance = float(np.ptp(quads, axis=(0, 1)).max()) * rng.uniform(1, 1.8)
    view = np.array([[1, 0, 0], [0, math.cos(tilt), 0], [0, -math.sin(tilt) / distance, 1]])
    seen = project(view, layouts.moved(quads, lean)).reshape(-1, 4, 2)
    seen = layouts.centred(layouts.moved(seen, -lean))
    seen = seen * float((size / np.ptp(seen, axis=(0, 1))).min()) * rng.uniform(0.75, 0.96)
    slack = size - np.ptp(seen, axis=(0, 1))
    return np.asarray(seen - seen.min(axis=(0, 1)) + slack * (rng.uniform(0.2, 0.8), rng.uniform(0.2, 0.8)))


def sequence(
    seed: int, most_turn: float = 20, first_turn: float = 0, change: str | None = None
) -> Iterator[Shot]:
    """One game's photos. The first is turned up to `first_turn` degrees either way, and the rest `most_turn`.

    With a `change`, the sequence ends on the photo that shows it.
    """
    rng, count = Random(f"game {seed}"), 2 + seed % 7
    if change in ("leaves", "joins", "missing"):
        count = max(3, count)
    chairs = dict(enumerate((round_table, long_table)[seed // 7 % 2](count, rng)))
    scatter, someone = rng.uniform(*_SCATTER), rng.randrange(count)
    size = _LANDSCAPE[:: rng.choice((1, -1))]
    last = PHOTOS // 2 if change else PHOTOS - 1
    for number in range(last + 1):
        now = change if number == last else None
        is_out = now == "leaves" or (change == "joins" and not now)
        players = [player for player in chairs if not (is_out and player == someone)]
        shown = [player for player in players if not (now == "missing" and player == someone)]
        quads, owners = laid_round({player: chairs[player] for player in shown}, rng, scatter)
        turn = math.radians(rng.uniform(-1, 1) * (most_turn if number else first_turn))
        if now == "other_side":
            turn += rng.uniform(math.pi / 3, 5 * math.pi / 3)
        elif now == "quarter_turn":
            turn += rng.choice((-1, 1)) * math.pi / 2
        shape = (size[1], size[0]) if now in ("portrait", "quarter_turn") else (size[0], size[1])
        yield Shot(shape, photographed(quads, rng, turn, shape), owners, players, now == "mirrored")


def _as_shown(shot: Shot) -> Array:
    return shot.quads[:, [1, 0, 3, 2]] * (-1, 1) + (shot.size[0], 0) if shot.mirrored else shot.quads


def reading_of(faces: Array, backs: Array, size: tuple[int, int], mirrored: bool = False) -> Reading:
    """What the recogniser would give for these outlines. The cards' names play no part."""
    groups = group_hands(faces, backs, HAND_SIZE)
    hands, clusters = arrange([Outline(quad, quad[:1]) for quad in faces], groups, mirrored)
    corners = [[(x, y) for x, y in quad] for quad in faces.tolist()]
    cards = tuple(SeenCard("1o", 1.0, True, (), (a, b, c, d)) for a, b, c, d in corners)
    return Reading(size, cards, hands, clusters, mirrored)


def read_outlines(shot: Shot, rng: Random) -> Reading:
    noise, quads = np.random.default_rng(rng.getrandbits(32)), _as_shown(shot)
    centres = quads.mean(axis=1, keepdims=True)
    quads = centres + (quads - centres) * noise.normal(1, _SIZE_ERROR, (len(quads), 1, 1))
    quads += noise.normal(0, _CORNER_ERROR, quads.shape) * widths(quads)[:, None, None]
    return reading_of(quads[_STOCK:], quads[:_STOCK], shot.size, shot.mirrored)


def read_pixels(recogniser: Recogniser, shot: Shot, rng: Random) -> Reading:
    design, canvas = SpanishDesign.house(rng), Canvas(felt(rng, shot.size), rng, clear_edges=True)
    back = Face(BACK, own.back(rng))
    for quad in shot.quads[:_STOCK]:
        canvas.lay(back, quad)
    for name, quad in zip(rng.sample(SPANISH * 2, len(shot.quads)), shot.quads[_STOCK:], strict=False):
        canvas.lay(design.face(name), quad)
    image = np.ascontiguousarray(canvas.image[:, ::-1]) if shot.mirrored else canvas.image
    return recogniser.read(Photo.from_pixels(image))


def owners_of(shot: Shot, reading: Reading) -> list[int]:
    """For each card that was read, the owner of the nearest real one."""
    real = _as_shown(shot).mean(axis=1)
    nearest = (np.hypot(*(real - np.mean(card.quad, axis=0)).T).argmin() for card in reading.cards)
    return [shot.owners[card] for card in nearest]


def measure(
    seeds: Sequence[int],
    read: Callable[[Shot, Random], Reading] = read_outlines,
    shots: Callable[[int], Iterator[Shot]] = sequence,
    only_last: bool = False,
) -> Result:
    """Each photo is remembered with its true seats, as it would be once a person had answered."""
    result = Result()
    for seed in seeds:
        rng, places, photos = Random(seed), None, list(shots(seed))
        for number, shot in enumerate(photos):
            reading = read(shot, rng)
            owners = owners_of(shot, reading)
            if number == len(photos) - 1 or (number and not only_last):
                _count(result, places, shot, reading, owners)
            held = {
                str(player): [k for k, owner in enumerate(owners) if owner == player]
                for player in shot.players
            }
            remembered = remember_places(places, reading, held)
            places = Places.from_json(remembered and remembered.to_json())
    return result


def _count(result: Result, places: Places | None, shot: Shot, reading: Reading, owners: list[int]) -> None:
    seating = match_seats(places, reading, [str(player) for player in shot.players], HAND_SIZE)
    shares = [Counter(owners[index] for index in hand) for hand in reading.hands]
    result.photos += 1
    result.misgrouped += any(len(share) > 1 or share.total() != HAND_SIZE for share in shares)
    if seating.doubt:
        result.questions[seating.doubt] += 1
    else:
        given = {name: str(shares[hand].most_common(1)[0][0]) for name, hand in seating.hands.items()}
        result.silently_wrong += any(name != owner for name, owner in given.items())


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--sequences", type=int, default=200, help="how many games (default: 200)")
    parser.add_argument("--seed", type=int, default=0, help="the first game's seed (default: 0)")
    parser.add_argument("--turn", type=float, default=20, help="the most degrees either way (default: 20)")
    parser.add_argument(
        "--first-turn", type=float, default=0, help="the same for the first photo (default: 0)"
    )
    parser.add_argument("--pixels", action="store_true", help="render and recognise every photo")
    parser.add_argument("--change", choices=(*CHANGES, "all"), help="count only the photo after this change")
    options = parser.parse_args(arguments)
    if options.sequences < 1:
        parser.error("--sequences must be at least 1")
    read = partial(read_pixels, Recogniser()) if options.pixels else read_outlines
    seeds = range(options.seed, options.seed + options.sequences)
    for change in CHANGES if options.change == "all" else [options.change]:
        shots = partial(sequence, most_turn=options.turn, first_turn=options.first_turn, change=change)
        print(f"{change or 'same table'}: {measure(seeds, read, shots, only_last=bool(change))}", flush=True)


if __name__ == "__main__":
    main()
