"""How often a photo of the table gives a card to the wrong player, on made-up games.

    python -m datasets.evaluation.seating                # the same table, round after round
    python -m datasets.evaluation.seating --change all   # with something changed half way through
    python -m datasets.evaluation.seating --crowded      # hands closer together than their own melds

It works on outlines, and the tables are made up (see `tables.py`), so this is not accuracy on photos.
"""

from __future__ import annotations

import argparse
import cmath
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from random import Random

import numpy as np

from datasets.evaluation import tables
from datasets.evaluation.tables import NOBODY, Habits, Home, Laid
from vision.geometry import Array, project, widths
from vision.layout.order import Outline
from vision.layout.places import Places, remember_places
from vision.layout.seats import hands_for, match_seats
from vision.layout.table import lay_out
from vision.names import HAND_SIZES
from vision.reading import Reading, SeenCard

PHOTOS = 6
CHANGES = ("leaves", "joins", "missing", "mirrored", "portrait", "quarter_turn", "next_chair", "other_side")
LANDSCAPE = (3200, 2400)
#: The recogniser's error in an outline, as standard deviations: of each corner, and of the card's size.
_CORNER_ERROR, _SIZE_ERROR = 0.02, 0.04
#: A hand-held phone turns up to this either way between two photos from one chair.
_SHAKE = math.radians(20)


@dataclass(frozen=True)
class Shot:
    """One photo, and the truth about it."""

    laid: Laid
    reading: Reading
    #: Everyone in the game, whether or not their hand is in the picture.
    players: list[int]
    hand_size: int


@dataclass
class Result:
    """Counts of photos after each game's first."""

    photos: int = 0
    #: With no question, though a hand went to the wrong player.
    wrong_seats: int = 0
    #: With a card in the wrong hand or in none.
    misgrouped: int = 0
    #: The same with no question, and the right number of cards in all.
    misgrouped_unasked: int = 0
    #: Grouped rightly, but not into the right runs of touching cards.
    wrong_runs: int = 0
    questions: Counter[str] = field(default_factory=Counter)

    def __str__(self) -> str:
        asked = self.questions.total()
        reasons = ", ".join(f"{doubt} {count}" for doubt, count in self.questions.most_common())
        return (
            f"{self.photos} later photos: {self.wrong_seats} with a wrong seat and no question, "
            f"{asked} with a question ({asked / self.photos:.1%}: {reasons or 'none'}), "
            f"{self.misgrouped} misgrouped ({self.misgrouped_unasked} unnoticed), "
            f"{self.wrong_runs} with wrong runs"
        )


def reading_of(
    faces: Array,
    backs: Array,
    size: tuple[int, int],
    game: str = "chinchon",
    mirrored: bool = False,
    picture: Array | None = None,
) -> Reading:
    """What the recogniser would give for these outlines, in pixels. The cards' names play no part."""
    if mirrored:
        faces, backs = (quads[:, [1, 0, 3, 2]] * (-1, 1) + (size[0], 0) for quads in (faces, backs))
        picture = None if picture is None else picture[:, ::-1]
    corners = [[(x, y) for x, y in quad] for quad in faces.tolist()]
    cards = tuple(SeenCard("1o", 1.0, True, (), (a, b, c, d)) for a, b, c, d in corners)
    outlines = [Outline(quad, quad[:1]) for quad in faces]
    return lay_out(size, cards, outlines, backs, game, mirrored, picture=picture)


def photographed(
    laid: Laid,
    rng: Random,
    turn: float = 0,
    size: tuple[int, int] = LANDSCAPE,
    game: str = "chinchon",
    mirrored: bool = False,
    home: Home | None = None,
) -> Reading:
    """The table through a tilted camera, with the recogniser's usual errors in the outlines."""
    quads, noise = np.concatenate([laid.faces, laid.backs]), np.random.default_rng(rng.getrandbits(32))
    matrix = tables.camera(quads, rng, turn, size)
    quads = project(matrix, quads)
    centres = quads.mean(axis=1, keepdims=True)
    quads = centres + (quads - centres) * noise.normal(1, _SIZE_ERROR, (len(quads), 1, 1))
    quads += noise.normal(0, _CORNER_ERROR, quads.shape) * widths(quads)[:, None, None]
    picture = home.picture(matrix, size, rng) if home else None
    return reading_of(quads[: len(laid.faces)], quads[len(laid.faces) :], size, game, mirrored, picture)


def game_of(
    seed: int, change: str | None = None, crowded: bool = False, cloth: str | None = None
) -> Iterator[Shot]:
    """One game's photos. With a `change`, it ends on the photo that shows it."""
    rng, count = Random(f"game {seed}"), 2 + seed % 7
    if change in ("leaves", "joins", "missing"):
        count = max(3, count)
    game = "chaching" if seed % 5 == 0 else "chinchon"
    chairs = dict(enumerate((tables.round_table, tables.long_table)[seed // 7 % 2](count, rng)))
    habits, someone, size = Habits.made_up(rng), rng.randrange(count), LANDSCAPE
    if crowded:
        habits = replace(habits, room=rng.uniform(0.1, 0.8), gap=(0.25, rng.uniform(0.6, 1.6)))
    places = np.array([chair.place for chair in chairs.values()])
    reach = complex(max(4, np.abs(places.real).max()) + 3.5, max(4, np.abs(places.imag).max()) + 3.5)
    home = Home(seed, cloth or rng.choice(tables.CLOTHS), rng.randint(0, 2 * count), reach)
    last = PHOTOS // 2 if change else PHOTOS - 1
    for number in range(last + 1):
        now = change if number == last else None
        is_out = now == "leaves" or (change == "joins" and not now)
        players = [player for player in chairs if not (is_out and player == someone)]
        shown = [player for player in players if not (now == "missing" and player == someone)]
        sizes = tables.dealt(len(shown), HAND_SIZES[game], rng, game == "chinchon" and rng.random() < 0.5)
        laid = tables.laid_round(
            {k: chairs[k] for k in shown}, dict(zip(shown, sizes, strict=True)), habits, rng
        )
        turn = rng.uniform(-_SHAKE, _SHAKE) if number else 0
        if now == "next_chair":
            turn = turn / 2 + cmath.phase(chairs[0].place / chairs[rng.choice((1, count - 1))].place)
        elif now == "other_side":
            turn += rng.uniform(math.pi / 3, 5 * math.pi / 3)
        elif now == "quarter_turn":
            turn += rng.choice((-1, 1)) * math.pi / 2
        shape = (size[1], size[0]) if now in ("portrait", "quarter_turn") else size
        reading = photographed(laid, rng, turn, shape, game, now == "mirrored", home)
        yield Shot(laid, reading, players, HAND_SIZES[game])


def measure(
    seeds: Sequence[int], change: str | None = None, crowded: bool = False, cloth: str | None = None
) -> Result:
    """Each photo is remembered with its true seats, as it would be once a person had answered."""
    result = Result()
    for seed in seeds:
        places, shots = None, list(game_of(seed, change, crowded, cloth))
        for number, shot in enumerate(shots):
            if number == len(shots) - 1 or (number and not change):
                _count(result, places, shot)
            held = {str(owner): sorted(cards) for owner, cards in _by_label(shot.laid.owners).items()}
            remembered = remember_places(places, shot.reading, held)
            places = Places.from_json(remembered and remembered.to_json())
    return result


def _by_label(labels: list[int]) -> dict[int, frozenset[int]]:
    return {
        label: frozenset(np.flatnonzero(np.equal(labels, label)).tolist()) for label in set(labels) - {NOBODY}
    }


def _count(result: Result, places: Places | None, shot: Shot) -> None:
    names, owners = [str(player) for player in shot.players], shot.laid.owners
    reading, contested = hands_for(places, shot.reading, names, shot.hand_size)
    seating = match_seats(places, reading, names, shot.hand_size)
    doubt = seating.doubt or ("contested" if contested else None)
    result.photos += 1
    if set(map(frozenset, reading.hands)) != set(_by_label(owners).values()):
        result.misgrouped += 1
        result.misgrouped_unasked += not doubt and sum(map(len, reading.hands)) == shot.hand_size * len(names)
    elif set(map(frozenset, reading.clusters)) != set(_by_label(shot.laid.runs).values()):
        result.wrong_runs += 1
    if doubt:
        result.questions[doubt] += 1
    else:
        shares = {
            name: Counter(owners[k] for k in reading.hands[hand]) for name, hand in seating.hands.items()
        }
        result.wrong_seats += any(name != str(share.most_common(1)[0][0]) for name, share in shares.items())


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--sequences", type=int, default=200, help="how many games (default: 200)")
    parser.add_argument("--seed", type=int, default=0, help="the first game's seed (default: 0)")
    parser.add_argument("--change", choices=(*CHANGES, "all"), help="count only the photo after this change")
    parser.add_argument("--crowded", action="store_true", help="hands lie close, and their melds far apart")
    parser.add_argument("--cloth", choices=tables.CLOTHS, help="on every table (default: each in turn)")
    options = parser.parse_args(arguments)
    if options.sequences < 1:
        parser.error("--sequences must be at least 1")
    seeds = range(options.seed, options.seed + options.sequences)
    for change in CHANGES if options.change == "all" else [options.change]:
        print(
            f"{change or 'same table'}: {measure(seeds, change, options.crowded, options.cloth)}", flush=True
        )


if __name__ == "__main__":
    main()
