"""`tanteo score`: rule on rounds written as JSON, or on a photo of the table."""

from __future__ import annotations

import json
import mimetypes
from pathlib import Path
from typing import Any, BinaryIO

import click
from click.core import ParameterSource

from scorer import ScorerError, score_round
from scorer.errors import InvalidInput
from scorer.input.round_files import rounds_in
from scorer.input.text import quoted
from scorer.reasons import reason
from tanteo.commands.options import GAME, data_option, reported, weights_option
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


def _answer(typed: str) -> tuple[str, str]:
    """The card and the player of `5b=Eva`."""
    card, _, name = typed.partition("=")
    if not (card and name):
        raise InvalidInput("bad_laid_off_flag", text=quoted(typed))
    return card, name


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
    from tanteo import DeckError, ModelError, PhotoError, _table

    answers = list(map(_answer, laid_off))
    current = _table.open_round(players.split(","), game, rules, closer, target, data_dir)
    if current.card_game.dice and target is None:
        raise InvalidInput("no_target")
    with reported(DeckError, ModelError), reported(PhotoError, about=str(getattr(file, "name", ""))):
        reading = _table.read_table(current, file.read(), deck, data_dir, weights)
    if len(reading.hands) != len(current.players):
        raise InvalidInput("hands_in_photo", count=len(reading.hands), expected=len(current.players))

    verdict = _table.judge_with(current, answers)
    read = _table.as_read(current, verdict, reading)
    if verdict.ruling is None:
        said = [words.sentence(verdict.problem)] if verdict.problem else []
        if verdict.problem and verdict.stopped_by("who_laid_off"):
            said.append(words.sentence(reason("say_who_laid_off", text=verdict.problem.facts["card"])))
        raise click.ClickException(" ".join([*said, hands_text(read["hands"], words)]))
    if as_json:
        return json.dumps(verdict.ruling.to_json() | {"read": read})
    checks = [reading_text(read, words)]
    if read["between_hands"]:
        checks.append(words.sentence(reason("seats.contested", cards=read["between_hands"])))
    return "\n".join([*checks, "", words.ruling_text(verdict.ruling, why=why)])
