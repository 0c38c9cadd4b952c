"""Two servers on one data folder. Two apps share nothing but the folder, as two processes do."""

from concurrent.futures import ThreadPoolExecutor
from unittest.mock import Mock

from click.testing import CliRunner

from tanteo.commands.serve import serve
from tests.web.helpers import ANA, Game, held, ok, serving, totals
from web.server.running import running_at


def test_no_entry_is_lost_when_both_change_one_round(start):
    apps = [start(), start()]
    hands = {name: [f"{rank}{name[0].lower()}" for rank in range(1, 8)] for name in ("O", "C", "E", "B")}
    game = Game(apps[0].test_client(), hands)
    draft = game.draft

    def pick(app, player):
        own = Game(app.test_client(), id=game.id)
        for card in hands[player]:
            own.do("add", draft, player=player, card=card)

    with ThreadPoolExecutor(4) as phones:
        list(phones.map(pick, apps * 2, hands))
    assert {name: sorted(cards.split()) for name, cards in held(game.draft).items()} == hands


def test_the_screens_of_one_follow_the_other(game, start):
    screen = start().test_client()
    state = ok(screen.get(game.url))
    game.deal(Ana=ANA)
    state = ok(screen.get(f"{game.url}?since={state['version']}"), 200)
    assert state["draft"]["missing"] == ["Luis"]
    game.score(Ana=1, Luis=2)
    assert totals(ok(screen.get(f"{game.url}?since={state['version']}"), 200)) == {"Ana": 1, "Luis": 2}


def test_a_second_start_opens_the_running_one(tmp_path, monkeypatch):
    monkeypatch.setattr("webbrowser.open", opened := Mock())
    with serving(tmp_path) as (_process, port):
        result = CliRunner().invoke(serve, ["--data", str(tmp_path)])
    assert (result.exit_code, "already running" in result.stdout) == (0, True)
    opened.assert_called_once_with(f"http://127.0.0.1:{port}/")
    assert running_at(tmp_path) is None
