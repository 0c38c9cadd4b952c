"""Whatever was accepted comes back: any games, exported and imported, are the same games."""

import io
import tempfile
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from scorer import ScorerError
from scorer.ledger import Ledger, archive_file, rows
from scorer.ledger.archive import export_archive, import_archive
from scorer.tally import actions
from scorer.tally.game_json import game_json
from tests.scorer.helpers import CLOSER, JUNK, NAMES, refusal
from tests.scorer.ledger.helpers import exported, rewritten

TEXT = st.text(st.characters(), max_size=12)
ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | TEXT,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXT, inner, max_size=3),
    max_leaves=6,
)
NAME = st.sampled_from(NAMES) | TEXT
POINTS = st.sampled_from([-10, 0, 7, 60, 101]) | st.integers(-(10**15), 10**15)
POT = st.none() | st.fixed_dictionaries({"stake": st.integers(0, 10**9), "reentry": st.integers(0, 500)})
SETUP = st.fixed_dictionaries(
    {
        "players": st.lists(NAME, min_size=2, max_size=4, unique=True),
        "rules": st.sampled_from(["classic", "fournier", {"max_rounds": 2}]),
        "pot": POT,
    }
)
FREE_FIELDS = st.fixed_dictionaries(
    {},
    optional={
        "extra": ANY_JSON | st.sampled_from([[0] * 80_000, "x" * 300_000]),
        "photos": st.lists(TEXT | ANY_JSON, max_size=2),
        "key": TEXT | st.integers(),
        "laid_off": ANY_JSON,
        "choice": ANY_JSON,
    },
)
KINDS = "round round round cards edit remove undo redo join leave rename reenter stay_out rules pot end"
STEP = st.tuples(
    st.sampled_from(KINDS.split()), st.lists(POINTS, min_size=8, max_size=8), FREE_FIELDS, NAME, POT
)


def take(ledger, game, step):
    kind, scores, fields, name, pot = step
    first, *others = game.tally.names
    points = {"points": dict(zip(game.tally.names, scores, strict=False))}
    hands = [{"name": first, "cards": CLOSER}, *({"name": n, "cards": f"{JUNK} 6e"} for n in others[:1])]
    cards = {"closer": first, "players": hands, "points": dict.fromkeys(others[1:], 9)}
    if kind in ("round", "cards"):
        written = {"key": game.version, **(cards if kind == "cards" else points), **fields}
        return ledger.record_round(game.id, written)[0]
    someone = game.tally.names[scores[0] % len(game.tally.names)]
    action = {
        "edit": actions.EditRound(1, points | fields),
        "remove": actions.RemoveRound(2),
        "undo": actions.Undo(),
        "redo": actions.Redo(),
        "join": actions.Join(name, scores[0]),
        "leave": actions.Leave(someone),
        "rename": actions.Rename(someone, name),
        "reenter": actions.Reenter(someone),
        "stay_out": actions.StayOut(someone),
        "rules": actions.ChangeRules({"max_rounds": 9}),
        "pot": actions.ChangePot(pot),
        "end": actions.EndGame(),
    }[kind]
    return ledger.act(game.id, action, confirmed=True)[0]


def contents(ledger):
    games = {summary["id"]: ledger.game(summary["id"]) for summary in ledger.games()}
    return games, {key: game_json(game) for key, game in games.items()}, ledger.records.of("chinchon")


def typed_round(**fields):
    return "round", [0] * 8, fields, "", None


TWO = {"players": ["Ana", "Luis"]}


@settings(max_examples=60, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.lists(st.tuples(SETUP, st.lists(STEP, min_size=3, max_size=10)), min_size=1, max_size=2))
@example([(TWO, [typed_round(photos=["9.30\u202fPM.jpg"])])])
@example([(TWO, [typed_round(extra=[0] * 80_000)] * 3)])
@example([(TWO, [typed_round(extra="x" * 3_000_000)] * 2)])
@example([(TWO, []), (TWO, [])])
def test_any_games_that_were_accepted_come_back_the_same(games):
    with tempfile.TemporaryDirectory() as folder:
        here, there, out = Ledger(Path(folder, "here")), Ledger(Path(folder, "there")), io.BytesIO()
        for setup, steps in games:
            with suppress(ScorerError):
                game, _ = here.new_game(setup)
                for step in steps:
                    with suppress(ScorerError):
                        game = take(here, game, step)
        assert export_archive(here, out) == []
        assert import_archive(there, out).left_out == []
        assert contents(there) == contents(here)
        assert set(import_archive(here, exported(there)).games) <= {"unchanged"}


def test_a_tightly_packed_archive_of_a_small_game_is_no_danger(table, ledger, other):
    game = table()
    for _ in range(3):
        game.record(points={"Ana": 1, "Luis": 2}, extra=[0] * 80_000)
    import_archive(other, rewritten(exported(ledger), dict))
    assert other.game(game.id) == game.game


@pytest.mark.parametrize("extra", [[0] * 6_000, "," * 6_000])
def test_a_round_that_an_archive_could_not_carry_is_refused(table, ledger, other, monkeypatch, extra):
    for module in (archive_file, rows):
        monkeypatch.setattr(module, "MAX_VALUES", 10_000)
    played = {"points": {"Ana": 1, "Luis": 2}, "extra": extra}
    game = table().record(**played)
    assert "too large" in refusal(game.record, **played).english
    import_archive(other, exported(game.play((3, 4)).ledger))
    assert other.game(game.id) == game.game
