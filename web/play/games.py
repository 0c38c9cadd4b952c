"""What is done to a game between its rounds. Each wakes the screens that follow it."""

import hashlib
from collections.abc import Mapping

from scorer.ledger.notes import LOCAL
from scorer.tally.actions import Action
from scorer.tally.game import Game
from scorer.tally.renaming import renamed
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
            _rename_in_notes(play, game)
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
        if (known := play.notes.rematch(game_id)) and not (game := play.game(known)).tally.winner:
            return game
        old = play.game(game_id)
        game = play.ledger.start(old.rematch())
        play.notes.set_places(game.id, play.notes.places(game_id))
        play.notes.set_learners(game.id, play.notes.learners(game_id))
        decks.choose(play, game.id, decks.in_use(play, old))
        play.notes.set_rematch(game_id, game.id)
    return game


def set_learner(play: Play, game_id: str, name: str, *, learning: bool) -> None:
    with play.lock:
        others = [other for other in play.notes.learners(game_id) if other != name]
        play.notes.set_learners(game_id, [*others, name] if learning else others)


def delete(play: Play, game_id: str) -> None:
    with play.lock:
        play.ledger.delete_game(game_id)
    play.forget_answers()
    play.changes.announce(game_id)


def recent_players(play: Play) -> list[str]:
    """From the latest games alone, which is quick however many are stored, and keeps their seat order."""
    names: dict[str, str] = {}
    for player in (
        player for game in play.ledger.games() if not game["sample"] for player in game["players"]
    ):
        names.setdefault(player["name"].casefold(), player["name"])
    return list(names.values())


def _rename_in_notes(play: Play, game: Game) -> None:
    """If the last event changed a name, the half-entered round and the seats follow it."""
    last = game.events[-1]
    if (subject := game.subject(last)).type != "rename":
        return
    old, new = subject.stored["name"], subject.stored["to"]
    if last.type == "undo":
        old, new = new, old
    notes = play.ledger.notes
    for key in notes.of_game(game.id):
        if key.startswith(LOCAL):
            notes.set(key, renamed(notes.get(key), old, new), game.id)
