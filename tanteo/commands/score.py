"""`tanteo score`: rule on rounds written as JSON."""

from __future__ import annotations

import json
from typing import BinaryIO

import click

from scorer import ScorerError, score_round
from scorer.input.round_files import rounds_in
from web.wording import LANGUAGES, Words


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option("--json", "as_json", is_flag=True, help="Print each ruling as one line of JSON.")
@click.option("--why", is_flag=True, help="Say why each loose card was not laid off.")
@click.option(
    "--lang", type=click.Choice(LANGUAGES), default="en", show_default=True, help="The language to write in."
)
def score(file: BinaryIO, as_json: bool, why: bool, lang: str) -> None:
    """Score one round written as JSON, or many as JSON Lines.

    FILE may be - for standard input. If any round is refused, nothing is printed but the reason.

    \b
    {"rules": "forty", "closer": "Ana", "players": [
      {"name": "Ana", "cards": "7o 7c 7b 4e 5e 6e 1c"},
      {"name": "Luis", "cards": "7e 10e 2o 4c 6b 11o 12c"}]}
    """
    words = Words(lang)
    rulings = []
    try:
        for line, played in list(rounds_in(file.read())):
            try:
                rulings.append(score_round(played))
            except ScorerError as error:
                error.facts["line"] = line
                raise
    except ScorerError as error:
        raise click.ClickException(words.error(error)) from error
    if as_json:
        click.echo("\n".join(json.dumps(ruling.to_json()) for ruling in rulings))
    else:
        click.echo("\n\n---\n\n".join(words.ruling_text(ruling, why=why) for ruling in rulings))
