"""Rounds and games written as short strings."""

import itertools
import json
from pathlib import Path

import pytest

from scorer import ScorerError, score_round
from scorer.games.chinchon import rules as chinchon
from scorer.tally import actions
from scorer.tally.game_json import game_json
from web.wording import Words

NAMES = ("Ana", "Luis", "Eva", "Juan", "Sol", "Teo", "Paz", "Gil")
#: Closes with 1, and offers a run of swords from 3 to 5 and three kings.
CLOSER = "3e 4e 5e 12o 12c 12b 1c"
#: Six cards worth 39 that meld with nothing here, and another six worth 38.
JUNK = "2o 4c 6b 7o 10c 11b"
MORE_JUNK = "2c 4b 5o 7c 10b 11o"
PRESETS = {name: chinchon.HouseRules.preset(name) for name in chinchon.PRESETS}
ACTIONS = {action.type: action for action in vars(actions).values() if hasattr(action, "type")}
_keys = itertools.count()


def round_of(*hands, rules="classic", **fields):
    """Ana closes. A hand is its cards, its points, None, or the player's fields."""
    field = {str: "cards", int: "points", type(None): "cards"}
    players = [
        {"name": name, **(hand if isinstance(hand, dict) else {field[type(hand)]: hand})}
        for name, hand in zip(NAMES, hands, strict=False)
    ]
    return {"game": "chinchon", "rules": rules, "closer": "Ana", "players": players, **fields}


def worded(data):
    """With English added, once every reason in it has been seen to have words in both languages."""
    for language in ("es", "en"):
        annotated = Words(language).annotate(data)
        assert [note for note in reasons_in(annotated) if note["text"] == note["code"]] == []
    return annotated


def reasons_in(data):
    if isinstance(data, dict) and "code" in data:
        yield data
    if isinstance(data, dict | list):
        for item in data.values() if isinstance(data, dict) else data:
            yield from reasons_in(item)


def rule(*hands, **fields):
    return worded(score_round(round_of(*hands, **fields)).to_json())


def points(ruling):
    return [player.get("points") for player in ruling["players"]]


def codes(reasons):
    return [reason["code"] for reason in reasons]


def texts(reasons):
    return [reason["text"] for reason in reasons]


def refusal(call, *args, **fields):
    """The error that a call raises, with `english` set to how the page and the terminal word it."""
    with pytest.raises(ScorerError) as caught:
        call(*args, **fields)
    error = caught.value
    error.english = Words("en").error(error)
    assert str(error)
    assert Words("es").error(error) != error.english
    return error


def cases(name):
    lines = (Path(__file__).parent / "cases" / f"{name}.jsonl").read_text("utf-8").splitlines()
    return [json.loads(line) for line in lines]


class Table:
    """A game in a ledger."""

    def __init__(self, ledger, players=2, rules="classic", **setup):
        self.ledger = ledger
        self._show(*ledger.new_game({"rules": rules, "players": NAMES[:players], **setup}))

    def _show(self, game, _created):
        self.game, self.id, self.state = game, game.id, worded(game_json(game))
        return self

    def record(self, **played):
        return self._show(*self.ledger.record_round(self.id, {"key": f"k{next(_keys)}", **played}))

    def play(self, *rounds):
        """Each round is the points of those still in."""
        for scores in rounds:
            self.record(points=dict(zip(self.playing, scores, strict=True)))
        return self

    def act(self, kind, version=None, confirmed=False, **fields):
        action = ACTIONS[kind](**fields)
        return self._show(*self.ledger.act(self.id, action, version=version, confirmed=confirmed))

    def edit(self, number, *scores, **fields):
        names = self.state["rounds"][number - 1]["points"]
        return self.act(
            "edit", number=number, round={"points": dict(zip(names, scores, strict=True))}, **fields
        )

    @property
    def playing(self):
        return [player["name"] for player in self.state["players"] if player["status"] == "playing"]

    @property
    def totals(self):
        return [player["total"] for player in self.state["players"]]

    @property
    def winner(self):
        return self.state["winner"]
