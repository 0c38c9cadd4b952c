"""One game on two computers: new names never part it, and other rounds do."""

import copy

import pytest

from scorer.ledger import Ledger
from scorer.ledger.archive import import_archive
from tests.scorer.ledger.helpers import exported


@pytest.fixture
def both(table, ledger, other):
    """A game for a stake after one round, here and there."""
    here = table(pot={"stake": 100}).play((10, 20))
    import_archive(other, exported(ledger))
    there = copy.copy(here)
    there.ledger = other
    return here, there


def send(source, target):
    return dict(import_archive(target, exported(source)).games)


def standings(ledger):
    return {each.name: (each.games, each.wins, each.money) for each in ledger.records.of("chinchon")}


def totals(ledger):
    return [{player["name"]: player["total"] for player in game["players"]} for game in ledger.games()]


WON, LOST = (1, 1, {"€": {"won": 100, "lost": 0}}), (1, 0, {"€": {"won": 0, "lost": 100}})


def test_a_player_renamed_on_each_computer_makes_no_second_game(table, ledger, other):
    here = table(pot={"stake": 100}).play((0, 101))
    send(ledger, other)
    there = copy.copy(here)
    there.ledger = other
    here.act("rename", name="Ana", to="Anita")
    there.act("rename", name="Luis", to="Lucho")
    assert [send(other, ledger), send(ledger, other)] == [{"updated": 1}] * 2
    assert standings(ledger) == standings(other) == {"Anita": WON, "Lucho": LOST}
    assert [send(other, ledger), send(ledger, other)] == [{"unchanged": 1}] * 2


def test_a_name_that_was_chosen_here_stays(both, ledger, other):
    here, there = both
    here.act("rename", name="Ana", to="Anita")
    there.act("rename", name="Ana", to="Ani").act("rename", name="Luis", to="Anita")
    assert (send(other, ledger), totals(ledger)) == ({"unchanged": 1}, [{"Anita": 10, "Luis": 20}])


def test_rounds_played_there_arrive_under_the_names_given_here(both, ledger, other):
    here, there = both
    here.act("rename", name="Ana", to="Anita")
    there.play((1, 2), (3, 4)).edit(2, 5, 2)
    assert (send(other, ledger), totals(ledger)) == ({"updated": 1}, [{"Anita": 18, "Luis": 26}])
    assert send(other, ledger) == {"unchanged": 1}
    there.play((1, 1))
    assert (send(other, ledger), totals(ledger)) == ({"updated": 1}, [{"Anita": 19, "Luis": 27}])
    assert (send(ledger, other), totals(other)) == ({"updated": 1}, totals(ledger))


def test_a_fork_is_named_and_counts_once_until_the_host_chooses(both, ledger, other, tmp_path):
    here, there = both
    here.play((0, 90))
    there.play((95, 0))
    (title,) = import_archive(ledger, exported(other)).forked
    assert "Ana, Luis" in title
    assert (len(ledger.games()), standings(ledger)) == (2, {"Ana": WON, "Luis": LOST})
    assert send(other, ledger) == {"unchanged": 1}

    (fork,) = ledger.forks()
    ledger.choose_version(fork)
    assert (ledger.forks(), standings(ledger)) == ({here.id: fork}, {"Ana": LOST, "Luis": WON})
    third = Ledger(tmp_path / "third")
    send(ledger, third)
    assert (third.forks(), standings(third)) == (ledger.forks(), standings(ledger))
    assert (send(ledger, other), len(other.games())) == ({"unchanged": 1, "forked": 1}, 2)

    ledger.delete_game(fork)
    assert (ledger.forks(), standings(ledger)) == ({}, {"Ana": WON, "Luis": LOST})


def test_a_fork_that_goes_on_is_extended(both, ledger, other):
    here, there = both
    here.play((1, 1))
    there.play((2, 2))
    send(other, ledger)
    there.play((3, 3))
    assert send(other, ledger) == {"updated": 1}
    assert sorted(game["Ana"] for game in totals(ledger)) == [11, 15]
