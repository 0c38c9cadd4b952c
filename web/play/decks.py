"""Which taught deck a game's photos are read with."""

from scorer import pack
from scorer.games import card_game
from scorer.tally.game import Game
from vision.decks.store import Deck, DeckError, DeckStore
from vision.recogniser import Recogniser
from web.play.service import Play

#: A deck's change of name is carried into this many of the latest games. Older ones fall back to none.
_RECENT_GAMES = 200


def in_use(play: Play, game: Game) -> str | None:
    """The game's deck, unless that has been deleted since."""
    if (name := play.notes.deck(game.id)) is None:
        return None
    try:
        return play.decks.get(name, game.card_game.name).name
    except DeckError as error:
        if error.code in ("not_found", "wrong_game", "bad_name"):
            return None
        raise


def choose(play: Play, game_id: str, name: str | None) -> None:
    play.notes.set_deck(game_id, name)
    if name:
        prepare(play, name)


def prepare(play: Play, name: str) -> None:
    """Get a deck ready in the background, so that the next photo does not wait for it."""
    decks = play.decks

    def job(recogniser: Recogniser) -> None:
        if any(found.name == name and found.lessons for found in decks.decks()):
            recogniser.warm_up(decks.load(name))

    play.worker.later(job)


def has_lessons(store: DeckStore, name: str, game: str) -> bool:
    """A name that this game's cards could not be taught under is refused."""
    try:
        return bool(store.get(name, game).lessons)
    except DeckError as error:
        if error.code != "not_found":
            raise
        return False


def not_taught(deck: Deck) -> list[str]:
    """What the deck lacks of the smallest pack that has all its cards: one of 40 has no eights to teach."""
    taught = {lesson.card for lesson in deck.lessons}
    packs = [pack(deck.game, preset) for preset in card_game(deck.game).rules_type.presets()]
    smallest = min((each for each in packs if taught <= each.keys()), key=len, default=pack(deck.game))
    return [card for card in smallest if card not in taught]


def rename(play: Play, name: str, to: str) -> None:
    old = play.decks.get(name).name
    _replace(play, old, play.decks.rename(old, to).name)


def delete(play: Play, name: str) -> None:
    old = play.decks.get(name).name
    play.decks.delete(old)
    _replace(play, old, None)


def _replace(play: Play, old: str, new: str | None) -> None:
    for summary in play.ledger.games(limit=_RECENT_GAMES):
        if play.notes.deck(summary["id"]) == old:
            play.notes.set_deck(summary["id"], new)
