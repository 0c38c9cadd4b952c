"""What is done to a game between its rounds. Each wakes the screens that follow it."""

import hashlib
from collections.abc import Mapping
from pathlib import Path

from scorer.reasons import Json
from scorer.tally.actions import Action
from scorer.tally.game import Game
from vision.layout.places import rekeyed_places
from web.play import decks
from web.play.service import Play


def act(play: Play, game_id: str, action: Action, *, version: int, confirmed: bool = False) -> Game:
    """`version` is that of the game which the person saw. The same action on it again changes nothing."""
    key = f"act:{version}:{hashlib.sha256(ascii((action.type, vars(action))).encode()).hexdigest()[:16]}"
    with play.lock:
        before = play.game(game_id).tally.rows
        with play.ledger.store.writing():
            game, created = play.ledger.act(game_id, action, key=key, version=version, confirmed=confirmed)
            if not created:
                return game
            if game.subject(game.events[-1]).type == "round":
                if action.type == "undo":
                    play.drafts.reopen(game, before[-1])
                else:
                    play.drafts.withdraw(game)
    play.changes.announce(game_id)
    return game


def record_written(play: Play, game_id: str, written: Mapping[str, object]) -> tuple[Game, bool]:
    """A round that a program sends whole, and whether it was new."""
    with play.lock:
        recorded = play.ledger.record_round(game_id, written)
    play.changes.announce(game_id)
    return recorded


def rematch(play: Play, game_id: str) -> Game:
    """However many people tap, there is one rematch, unless that has been played to its end too."""
    with play.lock:
        known = play.notes.rematch(game_id)
        if not known or (game := play.game(known)).tally.winner:
            old = play.game(game_id)
            game = play.ledger.start(old.rematch())
            places = rekeyed_places(play.notes.places(game_id), old.names)
            play.notes.set_places(game.id, rekeyed_places(places, game.ids))
            play.notes.set_learners(game.id, play.notes.learners(game_id))
            decks.choose(play, game.id, decks.in_use(play, old))
            play.notes.set_rematch(game_id, game.id)
        play.table.put(game)
    return game


def set_learner(play: Play, game_id: str, name: str, *, learning: bool) -> None:
    with play.lock:
        others = [other for other in play.notes.learners(game_id) if other != name]
        play.notes.set_learners(game_id, [*others, name] if learning else others)


def delete(play: Play, game_id: str) -> None:
    with play.lock:
        play.ledger.delete_game(game_id)
    play.forget_answers()
    play.changes.announce_all()


def listed(play: Play, limit: int, offset: int) -> list[Json]:
    """The most recently played first. `counted` is None unless a game has other versions."""
    forks = play.ledger.forks()
    counted = dict.fromkeys(forks, False) | dict.fromkeys(forks.values(), True)
    return [{**game, "counted": counted.get(game["id"])} for game in play.ledger.games(limit, offset)]


def choose_version(play: Play, game_id: str) -> None:
    play.ledger.choose_version(game_id)


def photo_file(play: Play, photo_id: str) -> Path:
    return play.ledger.photos.path(photo_id)
