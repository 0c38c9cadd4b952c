"""What the page remembers about a game beside its score: the taught deck, the seats, the rematch."""

from __future__ import annotations

from typing import TYPE_CHECKING

from web.services import services

if TYPE_CHECKING:
    from vision.recogniser import Recogniser

#: A deck's change of name is carried into this many of the latest games. Older ones fall back to none.
_RECENT_GAMES = 200


def deck(game_id: str) -> str | None:
    name = services().ledger.notes.get(f"deck:{game_id}")
    return name if isinstance(name, str) else None


def usable_deck(game_id: str, game: str) -> str | None:
    """The game's deck, unless that has been deleted since."""
    name = deck(game_id)
    if name is None:
        return None
    from vision.decks.store import DeckError

    try:
        return services().decks.get(name, game).name
    except DeckError as error:
        if error.code in ("not_found", "wrong_game", "bad_name"):
            return None
        raise


def choose_deck(game_id: str, name: str | None) -> None:
    services().ledger.notes.set(f"deck:{game_id}", name, game=game_id)
    services().changes.announce(game_id)
    if name:
        prepare_deck(name)


def prepare_deck(name: str) -> None:
    """Get a deck ready in the background, so that the next photo does not wait for it."""
    decks = services().decks

    def prepare(recogniser: Recogniser) -> None:
        if any(found.name == name and found.lessons for found in decks.decks()):
            decks.load(name).prepare(recogniser)

    services().eyes.later(prepare)


def replace_deck(old: str, new: str | None) -> None:
    for summary in services().ledger.games(limit=_RECENT_GAMES):
        if deck(summary["id"]) == old:
            services().ledger.notes.set(f"deck:{summary['id']}", new, game=summary["id"])
            services().changes.announce(summary["id"])


def seats(game_id: str) -> list[str]:
    """The players as they sat in the last photo of the table, clockwise from its bottom edge."""
    return list(services().ledger.notes.get(f"local:seats:{game_id}", []))


def remember_seats(game_id: str, names: list[str]) -> None:
    services().ledger.notes.set(f"local:seats:{game_id}", names, game=game_id)


def rematch(game_id: str) -> str | None:
    found: str | None = services().ledger.notes.get(f"local:rematch:{game_id}")
    return found


def remember_rematch(game_id: str, new_id: str) -> None:
    services().ledger.notes.set(f"local:rematch:{game_id}", new_id, game=new_id)
