"""`tanteo score`: rule on rounds written as JSON, or on a photo of the table."""

from __future__ import annotations

import json
import mimetypes
from pathlib import Path
from typing import Any, BinaryIO

import click
from click.core import ParameterSource

from scorer import Ruling, ScorerError, score_round
from scorer.errors import Ambiguous, InvalidInput
from scorer.games import card_game
from scorer.games.base import CardGame
from scorer.input.names import find_player, player_names
from scorer.input.round_files import rounds_in
from scorer.input.text import quoted
from scorer.reasons import Json, reason
from scorer.referee import possible_closers
from tanteo.commands.options import GAME, data_option, reported
from tanteo.commands.weights import weights_option
from web.wording import LANGUAGES, Words
from web.wording.plain_text import hands_text, reading_text


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option("--players", metavar="NAMES", help="For a photo: Ana,Luis in order of play, from the bottom.")
@click.option("--closer", metavar="NAME", help="For a photo: who closed. Default: whoever can have.")
@click.option(
    "--laid-off", metavar="CARD=NAME", multiple=True, help="For a photo: who laid a card that is asked about."
)
@click.option("--rules", metavar="PRESET", help="For a photo: a preset, or saved house rules.")
@click.option("--game", type=GAME, help="For a photo: the game. Default: chinchon.")
@click.option("--target", metavar="N", type=int, help="For a photo: the target in Cha-Ching.")
@click.option("--deck", metavar="NAME", help="For a photo: a deck taught with `tanteo teach`.")
@data_option
@weights_option
@click.option("--json", "as_json", is_flag=True, help="Print each ruling as one line of JSON.")
@click.option("--why", is_flag=True, help="Say why each loose card was not laid off.")
@click.option(
    "--lang", type=click.Choice(LANGUAGES), default="en", show_default=True, help="The language to write in."
)
def score(file: BinaryIO, as_json: bool, why: bool, lang: str, **for_photo: Any) -> None:
    """Score a photo of the table, one round written as JSON, or many as JSON Lines.

    FILE may be - for standard input. If any round is refused, nothing is printed but the reason.

    \b
    {"rules": "forty", "closer": "Ana", "players": [
      {"name": "Ana", "cards": "7o 7c 7b 4e 5e 6e 1c"},
      {"name": "Luis", "cards": "7e 10e 2o 4c 6b 11o 12c"}]}
    """
    words, source = Words(lang), click.get_current_context().get_parameter_source
    try:
        if for_photo["players"] is not None:
            click.echo(_score_photo(file, words, as_json, why, **for_photo))
        elif _is_picture(file) or any(source(name) is ParameterSource.COMMANDLINE for name in for_photo):
            raise InvalidInput("photo_needs_players")
        else:
            click.echo(_score_rounds(file, words, as_json, why))
    except ScorerError as error:
        raise click.ClickException(words.error(error)) from error


def _is_picture(file: BinaryIO) -> bool:
    kind, _ = mimetypes.guess_type(str(getattr(file, "name", "")), strict=False)
    return bool(kind and kind.startswith("image/"))


def _score_rounds(file: BinaryIO, words: Words, as_json: bool, why: bool) -> str:
    rulings = []
    for line, played in list(rounds_in(file.read())):
        try:
            rulings.append(score_round(played))
        except ScorerError as error:
            error.facts["line"] = line
            raise
    if as_json:
        return "\n".join(json.dumps(ruling.to_json()) for ruling in rulings)
    return "\n\n---\n\n".join(words.ruling_text(ruling, why=why) for ruling in rulings)


def _saved(rules: str | None, data_dir: Path) -> object:
    """The house rules of this name, if there are any. No data folder is made to find out."""
    from scorer.ledger import Ledger
    from scorer.ledger.database import FILE_NAME

    return Ledger(data_dir).saved_rules.resolve(rules) if rules and (data_dir / FILE_NAME).exists() else rules


def _answer(typed: str, game: CardGame[Any], players: list[str]) -> tuple[str, str]:
    """The card and the player of `5b=Eva`."""
    card, _, name = typed.partition("=")
    if not name or len(cards := game.parse_cards(card)) != 1:
        raise InvalidInput("bad_laid_off_flag", text=quoted(typed))
    return cards[0], find_player(name, players)


def _answering(played: Json, answers: list[tuple[str, str]]) -> Ruling:
    """The ruling, with each answer given when its card is asked about, as that tells where the card lies."""
    laid_off: list[Json] = []
    unused = list(answers)
    while True:
        try:
            ruling = score_round(played | {"laid_off": laid_off})
        except Ambiguous as question:
            card, onto = question.facts["card"], question.facts["onto"]
            if not (answer := next((answer for answer in unused if answer[0] == card), None)):
                raise
            unused.remove(answer)
            laid_off.append({"card": card, "onto": onto, "by": answer[1]})
        else:
            if unused:
                raise InvalidInput("not_asked_about", notation=unused[0][0])
            return ruling


def _score_photo(
    file: BinaryIO,
    words: Words,
    as_json: bool,
    why: bool,
    *,
    players: str,
    closer: str | None,
    laid_off: tuple[str, ...],
    rules: str | None,
    game: str | None,
    target: int | None,
    deck: str | None,
    data_dir: Path,
    weights: Path,
) -> str:
    from tanteo import DeckError, ModelError, PhotoError, read_photo
    from tanteo._table import table_read

    names, chosen = player_names(players.split(",")), card_game(game)
    closer = None if closer is None else find_player(closer, names)
    answers = [_answer(typed, chosen, names) for typed in laid_off]
    house_rules = chosen.read_rules(_saved(rules, data_dir))
    if target is not None:
        chosen.read_target(target)
    elif chosen.dice:
        raise InvalidInput("no_target")
    with reported(DeckError, ModelError), reported(PhotoError, about=str(getattr(file, "name", ""))):
        reading = read_photo(
            file.read(), chosen.name, rules=house_rules, deck=deck, data_dir=data_dir, weights=weights
        )
    pack = chosen.pack(house_rules, chosen.read_packs(None, house_rules, len(names)) or 1)
    read = table_read(reading, names, chosen, pack)

    shown = [{field: hand[field] for field in ("name", "cards", "lying")} for hand in read["hands"]]
    played = {"game": chosen.name, "rules": house_rules, "target": target, "players": shown}
    try:
        closers = [closer] if closer else possible_closers(played)
        ruling = _answering(played | {"closer": next(iter(closers), None)}, answers)
    except ScorerError as error:
        said = [words.error(error), hands_text(read["hands"], words)]
        if isinstance(error, Ambiguous):
            said.insert(1, words.sentence(reason("say_who_laid_off", text=error.facts["card"])))
        raise click.ClickException(" ".join(said)) from error
    read["other_closers"] = closers[1:]
    if as_json:
        return json.dumps(ruling.to_json() | {"read": read})
    return f"{reading_text(read, words)}\n\n{words.ruling_text(ruling, why=why)}"
