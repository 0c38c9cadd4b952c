"""What hands score before there is a ruling. None of it is recorded."""

from contextlib import suppress
from dataclasses import replace

from scorer.errors import ScorerError
from scorer.input.rounds import WrittenPlayer, WrittenRound
from scorer.referee import score_round
from scorer.ruling import Ruling, Score
from web.play.round.open_round import OpenRound


def provisional_ruling(current: OpenRound, written: WrittenRound) -> Ruling | None:
    """On the hands that are in, as if the others scored 0, once it is known how the round ended."""
    waiting, closer, given = current.waiting_for(), written.get("closer"), _given(current, written)
    names = [player["name"] for player in given]
    if waiting and (closer in names or (not closer and "declared" in written)):
        blanks = [WrittenPlayer(name=name, points=0) for name in waiting if name not in names]
        with suppress(ScorerError):
            return score_round(current.completed(written | {"players": _seated(current, given + blanks)}))
    return None


def provisional_scores(current: OpenRound, written: WrittenRound, so_far: Ruling | None) -> dict[str, Score]:
    """With the lay-offs onto what is on the table, if there is a ruling `so_far`."""
    given = _given(current, written)
    if so_far:
        return {score.name: score for score in so_far.players if any(p["name"] == score.name for p in given)}
    alone = (_score_alone(current, player) for player in given if player["name"] != written.get("closer"))
    return {score.name: score for score in alone if score}


def _score_alone(current: OpenRound, player: WrittenPlayer) -> Score | None:
    """As if someone else had closed and shown nothing. None for a hand that cannot be scored so."""
    players = [{"name": "closer", "points": 0}, {**player, "name": "other", "pins": None}]
    try:
        ruling = score_round({**current.heading, "closer": "closer", "players": players})
    except ScorerError:
        return None
    return replace(ruling.players[1], name=player["name"])


def _given(current: OpenRound, written: WrittenRound) -> list[WrittenPlayer]:
    waiting = current.waiting_for()
    return [p for p in written.get("players", ()) if p["name"] not in waiting or "points" in p]


def _seated(current: OpenRound, players: list[WrittenPlayer]) -> list[WrittenPlayer]:
    return sorted(players, key=lambda player: current.players.index(player["name"]))
