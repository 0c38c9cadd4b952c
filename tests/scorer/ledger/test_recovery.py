"""Damage costs only what is damaged, and recovering from it deletes nothing."""

import io
import random
import zipfile

import pytest

from scorer.errors import InvalidInput
from scorer.ledger import Ledger, archive
from scorer.ledger.archive import export_archive, import_archive, lost_games
from scorer.ledger.saved_rules import NamedRules
from tests.scorer.helpers import codes, texts, worded
from tests.scorer.ledger.helpers import exported, rewritten, wreck

POINTS = {"Ana": 77, "Luis": 2}


@pytest.fixture
def games(table, ledger):
    """Two games, each with a photo, a note and the same house rules saved."""
    ledger.saved_rules.save(NamedRules.read("Ours", None, "forty"))
    made = [table().record(points=POINTS, photos=[ledger.photos.add(b"photo %d" % n)]) for n in (1, 2)]
    for game in made:
        ledger.notes.set(f"deck:{game.id}", "Old one", game.id)
    return made


def photo_of(game):
    return game.game.row(1).photos[0]


def test_a_new_database_never_deletes_the_old_ones_photos(games, ledger):
    path = ledger.store.path
    path.rename(path.with_suffix(".aside"))
    fresh = Ledger(path.parent)
    assert fresh.prune_photos(older_than=-5) == 0
    fresh.new_game({"players": ["Sol", "Teo"]})
    again, stray = fresh.photos.add(b"photo 1"), fresh.photos.add(b"stray")
    assert fresh.prune_photos(older_than=-5) == 1
    assert [photo in fresh.photos for photo in (again, photo_of(games[1]), stray)] == [True, True, False]


def test_a_database_that_has_lost_its_list_of_photos_deletes_none(games, ledger):
    with ledger.store.writing() as db:
        db.execute("DELETE FROM photos")
    assert ledger.prune_photos(older_than=-5) == 0


def test_a_photo_that_was_half_written_is_tidied_away(games, ledger):
    part = ledger.photos.folder / "tmpk3_x9q2m.part"
    part.touch()
    found = []
    for older_than in (60, -5):
        ledger.prune_photos(older_than)
        found.append(part.exists())
    assert found == [True, False]


def test_a_bad_photo_is_named_and_a_good_archive_repairs_it(games, ledger, other):
    good, file, out = exported(ledger), ledger.photos.path(photo_of(games[0])), io.BytesIO()
    file.write_bytes(b"photo 0")
    (said,) = texts(worded(export_archive(ledger, out)))
    assert (file.name in said, games[0].id in said) == (True, True)
    imported = import_archive(other, out)
    assert (imported.games, codes(imported.left_out)) == ({"added": 2}, ["photo_left_out"])
    assert (import_archive(ledger, good).photos_repaired, file.read_bytes()) == (1, b"photo 1")
    assert import_archive(other, good).left_out == []
    assert other.photos.read(file.stem) == b"photo 1"


@pytest.mark.parametrize(
    ("member", "added", "left_out"),
    [
        ("photos/", 2, ["photo_left_out"]),
        ("games/", 1, ["game_left_out"]),
        ("tanteo.json", 2, ["rules_left_out", "notes_left_out"]),
    ],
)
def test_a_flipped_bit_in_an_archive_costs_one_member(games, ledger, other, member, added, left_out):
    good = exported(ledger)
    hit = next(each for each in zipfile.ZipFile(good).infolist() if each.filename.startswith(member))
    content = bytearray(good.getvalue())
    content[hit.header_offset + 30 + len(hit.filename) + hit.compress_size // 2] ^= 1
    imported = import_archive(other, io.BytesIO(content))
    assert (imported.games, codes(worded(imported.left_out))) == ({"added": added}, left_out)
    assert lost_games(imported.left_out) == (added == 1)


def test_a_flipped_bit_in_the_list_of_members_loses_no_game_unannounced(games, ledger, other):
    content = bytearray(exported(ledger).getvalue())
    content[content.rindex(f"games/{games[0].id}".encode())] ^= 1
    imported = import_archive(other, io.BytesIO(content))
    assert (imported.games, lost_games(imported.left_out)) == ({"added": 1}, True)
    assert "may be missing" in texts(worded(imported.left_out))[0]


@pytest.mark.parametrize(
    ("name", "left_out"),
    [
        ("notes", ["notes_left_out"]),
        ("house_rules", ["rules_left_out"]),
        ("sqlite_autoindex_notes_1", []),
        ("sqlite_autoindex_events_1", []),
        ("games", []),
        ("results", []),
    ],
)
def test_a_damaged_table_does_not_block_the_export(games, ledger, other, name, left_out):
    wreck(ledger.store.path, name)
    out = io.BytesIO()
    assert codes(worded(export_archive(ledger, out))) == left_out
    import_archive(other, out)
    assert [other.game(game.id) for game in games] == [game.game for game in games]


def test_one_bad_note_costs_only_itself(games, ledger, other):
    with ledger.store.writing() as db:
        db.execute("UPDATE notes SET value = '\"Old' WHERE game_id = ?", [games[0].id])
    import_archive(other, exported(ledger))
    assert [other.notes.get(f"deck:{game.id}") for game in games] == [None, "Old one"]


def test_a_good_archive_repairs_a_damaged_game_and_keeps_its_later_rounds(games, ledger):
    good, path = exported(ledger), ledger.store.path
    games[0].play((1, 1))
    path.write_bytes(path.read_bytes().replace(b'"points":77', b'"points":17'))
    assert import_archive(ledger, good).games == {"updated": 2}
    assert ledger.game(games[0].id) == games[0].game


@pytest.mark.parametrize("folder", ["", "tanteo-archive/", "Copia (2)\\tanteo\\"])
def test_an_archive_that_was_unpacked_and_zipped_again(games, ledger, other, folder):
    def rezipped(members):
        litter = [".DS_Store", "games/.DS_Store", "photos/Thumbs.db", "games/._a.json", "extra/.DS_Store"]
        litter += ["games/desktop.ini", "games/notes.json", "extra/decks/desktop.ini"]
        inside = members | dict.fromkeys(litter, b"\0\1") | {"games/": b""}
        forks = {f"__MACOSX/{folder}._tanteo.json": b"\0\5"}
        return forks | {folder + name: content for name, content in inside.items()}

    imported = import_archive(other, rewritten(exported(ledger), rezipped))
    assert (imported.games, imported.left_out, imported.decks) == ({"added": 2}, [], {})


@pytest.mark.parametrize("member", ["tanteo.json", "games/ffffffffffff.json"])
def test_an_archive_of_empty_objects_is_refused_without_being_parsed(
    games, ledger, other, member, monkeypatch
):
    # Padded with noise, so that it is within the limit on expansion.
    bomb = {member: b"[" + b"{}," * 2_000_000 + b"{}]", "extra/noise": random.Random(0).randbytes(50_000)}
    file = rewritten(exported(ledger), lambda members: members | bomb)
    with monkeypatch.context() as patched:
        patched.setattr("json.loads", lambda *_: pytest.fail("it was parsed"))
        with pytest.raises(InvalidInput) as refused:
            import_archive(other, file)
    assert "3 million values" in str(refused.value)
    assert other.games() == []


def test_an_import_holds_no_lock_while_it_checks_games(games, ledger, other, monkeypatch):
    check, seen = archive.checked_game, []
    reader = Ledger(other.store.path.parent, lock_timeout=0)

    def checked(*game):
        with reader.store.writing():
            seen.append(len(reader.games()))
        return check(*game)

    monkeypatch.setattr(archive, "checked_game", checked)
    monkeypatch.setattr(archive, "_BATCH_SECONDS", -1)
    import_archive(other, exported(ledger))
    assert seen == [0, 1]
