"""Export and import of everything, and files in the first version of each stored format."""

import io
import shutil
import zipfile

import pytest

from scorer.ledger import Ledger
from scorer.ledger.archive import import_archive
from scorer.ledger.saved_rules import NamedRules
from scorer.tally.game_json import game_json
from tests.scorer.helpers import CLOSER, JUNK, refusal, round_of, worded
from tests.scorer.ledger.helpers import FIXTURES, exported, rewritten


def replacing(old, new):
    return lambda members: {name: content.replace(old, new) for name, content in members.items()}


@pytest.fixture
def game(table, ledger):
    players = round_of(CLOSER, f"{JUNK} 6e")["players"]
    return table().record(closer="Ana", players=players, photos=[ledger.photos.add(b"a photo")]).play((5, 6))


def test_everything_comes_across_except_what_is_local(game, ledger, other):
    ledger.saved_rules.save(NamedRules.read("Ours", None, {"over_at": 70}))
    ledger.notes.set("deck", "Old one", game.id)
    ledger.notes.set("local:secret", "hush")
    archive = exported(ledger, decks=[b"bytes"])

    imported = import_archive(other, archive)
    assert (imported.games, imported.kept, *(read() for read in imported.decks.values())) == (
        {"added": 1},
        [],
        b"bytes",
    )
    assert (other.game(game.id), other.records.of("chinchon")) == (game.game, ledger.records.of("chinchon"))
    assert other.saved_rules.all() == ledger.saved_rules.all()
    assert other.photos.path(game.game.row(1).photos[0]).read_bytes() == b"a photo"
    assert other.notes.get("deck") == "Old one"
    assert b"hush" not in zipfile.ZipFile(archive).read("tanteo.json")

    other.saved_rules.save(NamedRules.read("Ours", None, "forty"))
    again = import_archive(other, archive)
    assert (again.games, again.kept) == ({"unchanged": 1}, ["Ours"])
    assert other.saved_rules.get("Ours").rules.deck == 40


@pytest.mark.parametrize(
    "change",
    [
        lambda members: {},
        lambda members: members | {"tanteo.json": b"[]"},
        lambda members: members | {"extra/zeros": bytes(5_000_000)},
        replacing(b'"points": 39', b'"points": "39"'),
        replacing(b'"seq": 3', b'"seq": 4'),
        replacing(b'"over_at": 101', b'"over_at": "lots"'),
        replacing(b'"type": "round"', b'"type": "bet"'),
        replacing(b"Luis", b"\\u0000"),
    ],
)
def test_a_bad_archive_changes_nothing(game, ledger, other, tmp_path, change):
    archive, before = rewritten(exported(ledger), change), set(tmp_path.rglob("*"))
    assert refusal(import_archive, other, archive).reason.public_code == "bad_archive"
    assert (other.games(), set(tmp_path.rglob("*"))) == ([], before)


def test_other_files_and_newer_archives_are_refused(game, ledger, other):
    archive = exported(ledger)
    for content in (b"", b"a text file", archive.getvalue()[:-40]):
        assert refusal(import_archive, other, io.BytesIO(content)).code == "bad_archive"
    newer = rewritten(archive, replacing(b'"version": 3', b'"version": 4'))
    assert refusal(import_archive, other, newer).code == "newer_archive"


@pytest.mark.parametrize("source", ["database", "archive"])
def test_version_1_files_still_open(tmp_path, source):
    if source == "database":
        shutil.copy(FIXTURES / "ledger-v1.db", tmp_path / "tanteo.db")
    ledger = Ledger(tmp_path)
    if source == "archive":
        with (FIXTURES / "archive-v1.zip").open("rb") as archive:
            import_archive(ledger, archive)
    states = [worded(game_json(ledger.game(summary["id"]))) for summary in ledger.games()]
    assert [(state["game"], [p["total"] for p in state["players"]], state["winner"]) for state in states] == [
        ("chaching", [62, 62], "Luis"),
        ("chinchon", [11, 151, 46, 50], None),
    ]
    assert ledger.saved_rules.get("Ours").rules.over_at == 151
    played = {"key": "later", "points": {"Ana": 1, "Eva": 2}}
    assert ledger.record_round(states[1]["id"], played)[0].tally.players[0].total == 12
