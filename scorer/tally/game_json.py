"""A game as it is listed, and as it is sent to a screen or a program."""

from dataclasses import asdict
from typing import TypedDict

from scorer.reasons import Json
from scorer.tally.events import Event, undone
from scorer.tally.game import Game
from scorer.tally.replay import Player, Row, Tally

_PUBLIC_GAME = ("id", "game", "rules", "packs", "status", "winner", "dealer", "next_round", "pot")
_PUBLIC_PLAYER = ("name", "total", "status")
_PUBLIC_ROW = ("number", "outcome", "closer", "points", "totals", "joined", "reentered", "counts", "ruling")


class Standing(TypedDict):
    name: str
    total: int
    status: str


class Summary(TypedDict):
    id: str
    game: str
    preset: str | None
    sample: bool
    created: str
    updated: str
    status: str
    winner: str | None
    players: list[Standing]
    rounds: int


def summary(game: Game) -> Summary:
    tally = game.tally
    return Summary(
        id=game.id,
        game=game.card_game.name,
        preset=tally.rules.closest_preset,
        sample=game.setup.sample,
        created=game.events[0].at,
        updated=game.updated,
        status=tally.status,
        winner=tally.winner,
        players=[Standing(name=p.name, total=p.total, status=p.status) for p in tally.players],
        rounds=len(tally.rows),
    )


def game_json(game: Game) -> Json:
    return heading_json(game) | {"rounds": list(map(row_json, game.tally.rows))}


def heading_json(game: Game) -> Json:
    """All but the rounds, of which it has only the count."""
    tally, gone = game.tally, undone(game.events)
    stakes, pot = game.setup.pot, tally.pot
    return {
        **summary(game),
        "rules": tally.rules.to_json(),
        "packs": game.setup.packs,
        "limit": tally.rules.ending.over_at,
        "version": game.version,
        "stamp": game.stamp,
        "tied": tally.tied,
        "ending": tally.ending,
        "dealer": tally.dealer,
        "next_round": tally.next_round,
        "rounds_left": tally.rounds_left,
        "pot": asdict(stakes) | asdict(pot) if stakes and pot else None,
        "undo": _step_json(game, game.last_done),
        "redo": _step_json(game, game.last_undone),
        "players": [_player_json(player, tally) for player in tally.players],
        "history": [
            game.describe(event)
            | {"seq": event.seq, "at": event.at, "type": event.type, "undone": event.seq in gone}
            | {"changes": event.changes}
            for event in game.events
        ],
    }


def public_json(game: Game) -> Json:
    """The part that programs may rely on. It is in docs/api.md."""
    whole = heading_json(game)
    return {
        **_only(_PUBLIC_GAME, whole),
        "players": [_only(_PUBLIC_PLAYER, player) for player in whole["players"]],
        "rounds": list(map(public_row_json, game.tally.rows)),
    }


def public_row_json(row: Row) -> Json:
    return _only(_PUBLIC_ROW, row_json(row))


def _only(names: tuple[str, ...], values: Json) -> Json:
    return {name: values[name] for name in names}


def _step_json(game: Game, event: Event | None) -> Json | None:
    return game.describe(event) | {"seq": event.seq} if event else None


def _player_json(player: Player, tally: Tally) -> Json:
    ending = tally.rules.ending
    return {
        "id": player.id,
        "name": player.name,
        "total": player.total,
        "status": player.status,
        "to_limit": max(0, ending.over_at - player.total),
        "joined_at": player.joined_at,
        "reentries": player.reentries,
        "reentries_left": max(0, ending.reentries - len(player.reentries)) if ending.knockout else 0,
        "can_stay_out": player.reentered_from is not None and not tally.winner,
    }


def row_json(row: Row) -> Json:
    return {
        "id": row.id,
        "number": row.number,
        "at": row.at,
        "outcome": row.ruling.outcome,
        "closer": row.ruling.closer,
        "dealer": row.dealer,
        "points": row.points,
        "totals": row.totals,
        "joined": row.joined,
        "reentered": row.reentered,
        "counts": row.counts,
        "not_counted": row.not_counted,
        "absent": row.absent,
        "edited": row.revision != row.id,
        "happened": row.happened,
        "ruling": row.ruling.to_json(),
        "photos": row.photos,
    }
