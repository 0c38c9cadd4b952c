"""From a photo of the whole table to a ruling, for the Python API and for `tanteo score PHOTO`."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from scorer import HouseRules, Ruling
from scorer.errors import InvalidInput
from scorer.input.fields import Fields
from scorer.input.names import find_player
from scorer.ledger import Ledger
from scorer.ledger.database import FILE_NAME
from scorer.reasons import Json
from scorer.tally.setup import Setup
from tanteo._reading import AnyPath, AnyPhoto, game_of, photo_reader, read_with
from tanteo.data_folder import default_data_dir
from vision.reading import Reading
from web.play.photos import seating
from web.play.round import decisions, edits
from web.play.round.cautions import doubt_codes
from web.play.round.draft import Draft
from web.play.round.judging import judge
from web.play.round.open_round import OpenRound
from web.play.round.verdict import Verdict, judge_as_read

#: The round's one photo is not stored, so it needs no id of its own.
_PHOTO = "table"


@dataclass(frozen=True)
class ScoredPhoto:
    """What a photo of the table scores, and what a person should check before believing it."""

    #: None while something is missing. `doubts` then says what.
    ruling: Ruling | None
    #: Codes, as `POST /api/games/<id>/table` gives them for a game's first photo.
    doubts: list[str]
    #: Its `hands` are grouped for these players.
    reading: Reading
    #: Each player's cards, as they were scored.
    hands: dict[str, list[str]]


def score_photo(
    photo: AnyPhoto,
    players: Sequence[str],
    *,
    rules: str | HouseRules | None = None,
    closer: str | None = None,
    laid_off: Iterable[tuple[str, str]] = (),
    game: str | None = None,
    target: int | None = None,
    deck: str | None = None,
    data_dir: AnyPath | None = None,
    weights: AnyPath | None = None,
) -> ScoredPhoto:
    """Score a photo of the whole table. `players` are in order of play, from the hand nearest the bottom.

    `closer` is by default whoever can have closed. `laid_off` answers the doubt `who_laid_off`, with pairs of
    a card and the player who laid it. `target` is for Cha-Ching. The other arguments, and the errors, are
    those of `read_photo`, and `rules` may also name house rules that were saved on the page.
    """
    current = open_round(players, game_of(game, deck, data_dir), rules, closer, target, data_dir)
    reading = read_table(current, photo, deck, data_dir, weights)
    if not reading.cards:
        return ScoredPhoto(None, ["no_cards"], reading, {name: [] for name in current.players})
    if len(reading.hands) > len(current.players):
        # Which hands are the players' is anyone's guess.
        return ScoredPhoto(None, ["seats", "hands_in_photo"], reading, {name: [] for name in current.players})
    verdict = judge_with(current, laid_off)
    hands = {
        name: [verdict.settled[c.id].card for c in hand.cards] for name, hand in current.draft.hands.items()
    }
    return ScoredPhoto(verdict.ruling, doubt_codes(current, verdict), reading, hands)


def open_round(
    players: Sequence[str],
    game: str | None,
    rules: str | HouseRules | None,
    closer: str | None,
    target: int | None,
    data_dir: AnyPath | None,
) -> OpenRound:
    """A round with all that no photo shows. No data folder is made to look for saved rules in."""
    folder = Path(data_dir or default_data_dir())
    saved = Ledger(folder).saved_rules.resolve(rules) if rules and (folder / FILE_NAME).exists() else rules
    names = players if isinstance(players, str) else list(players)
    setup = Setup.read(Fields({"game": game, "rules": saved, "players": names}, "round"))
    current = OpenRound.for_referee(Draft("photo"), setup)
    if closer is not None:
        decisions.set_closer(current, find_player(closer, current.players))
    if target is not None:
        edits.set_target(current, target)
    return current


def read_table(
    current: OpenRound, photo: AnyPhoto, deck: str | None, data_dir: AnyPath | None, weights: AnyPath | None
) -> Reading:
    """Give the photo's hands to the round's players."""
    reading = read_with(photo_reader(current.card_game.name, current.rules, deck, data_dir, weights), photo)
    if not reading.cards:
        return reading
    seating.seat_table(current, _PHOTO, reading, None, live=False)
    seated = current.draft.photos[_PHOTO].reading
    return reading.with_hands(seated.hands, seated.clusters)


def judge_with(current: OpenRound, laid_off: Iterable[tuple[str, str]]) -> Verdict:
    """The verdict once the table has said who laid these cards."""
    answers = [
        (current.parse_card(card, None), find_player(name, current.players)) for card, name in laid_off
    ]
    while answers:
        verdict = judge_as_read(current)
        asked = verdict.problem.facts if verdict.problem and verdict.stopped_by("who_laid_off") else {}
        # The question tells which copy of a card is meant, so an answer waits for it while others are asked.
        card, by = next((answer for answer in answers if answer[0] == asked.get("card")), answers[0])
        answers.remove((card, by))
        holders = [
            name
            for name, hand in current.draft.hands.items()
            if any(verdict.settled[held.id].card == card for held in hand.cards)
        ]
        if not holders:
            raise InvalidInput("not_asked_about", notation=card)
        onto = str(asked["onto"]) if card == asked.get("card") else max(holders, key=lambda name: name != by)
        decisions.say_who_laid_off(current, card, onto, by)
    return judge(current)


def as_read(current: OpenRound, verdict: Verdict, reading: Reading) -> Json:
    """Each player's cards, how they lie, and what to check."""
    draft, hands = current.draft, []
    for player in verdict.written["players"]:
        cards = [verdict.settled[card.id] for card in draft.hand(player["name"]).cards]
        unsure = [{"card": c.card, "alternatives": list(c.alternatives)} for c in cards if not c.sure]
        lying = player.get("lying", [])
        hands.append(
            {"name": player["name"], "cards": [c.card for c in cards], "lying": lying, "unsure": unsure}
        )
    contested = draft.table.contested if draft.table else []
    return {
        "hands": hands,
        "in_no_hand": [verdict.settled[card.id].card for card in draft.spare],
        "between_hands": [reading.cards[index].card for index in contested],
        "advice": list(reading.advice),
        "other_closers": [] if draft.closer else verdict.rivals,
        "doubts": doubt_codes(current, verdict),
    }
