"""A round for someone with no cards at hand: pictures of the project's own art, read like any photo."""

import json
from functools import cache
from pathlib import Path

from scorer.errors import InvalidInput
from scorer.reasons import Json
from scorer.tally.game import Game
from web.play.photos.placing import place
from web.play.photos.reading import read_for_keeping, reader_for
from web.play.round import decisions
from web.play.round.open_round import OpenRound
from web.play.round.store import next_round_id
from web.play.service import Play

_PLAYERS = ["Ana", "Luis", "Marta", "Pepe"]
_FOLDER = Path(__file__).parents[2] / "static" / "samples"


@cache
def _samples() -> Json:
    return dict(json.loads((_FOLDER / "samples.json").read_bytes()))


def sample_hands(game: str) -> int:
    """For how many players a card game has a sample round."""
    return len(_samples()[game]["hands"]) if game in _samples() else 0


def start_game(play: Play, card_game: str) -> Game:
    game, _ = play.ledger.new_game({"game": card_game, "players": _PLAYERS, "sample": True})
    try:
        deal(play, next_round_id(game))
    except Exception:
        play.ledger.delete_game(game.id)
        raise
    play.table.put(game)
    return game


def deal(play: Play, draft_id: str) -> OpenRound:
    current = play.drafts.find(draft_id)
    read, game = reader_for(play, current), current.card_game.name
    if len(current.players) > sample_hands(game):
        raise InvalidInput("no_sample", count=sample_hands(game))
    sample = _samples()[game]
    files = sample["hands"][: len(current.players)]
    photos = [read_for_keeping(play, (_FOLDER / name).read_bytes, read) for name in files]
    with play.drafts.changing(draft_id) as current:
        for name, photo in zip(current.players, photos, strict=False):
            place(play, current, photo, name)
        current.draft.facts.clear()
        decisions.set_closer(current, current.players[sample["closer"]])
        current.draft.targets = [sample["target"]] if "target" in sample else []
    return current
