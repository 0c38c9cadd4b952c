"""Matching the hands in a photo of the whole table to the people round it."""

from scorer.errors import Conflict
from web.play.round.draft import Draft
from web.play.round.open_round import OpenRound


def clockwise(current: OpenRound, last_seats: list[str]) -> tuple[list[str], bool]:
    """The players clockwise from the bottom of the photo, and whether a person has seen them so."""
    draft, players = current.draft, current.players
    if len(seated := draft.seated()) == len(players):
        return seated, draft.seats != "guessed"
    known = [name for name in last_seats if name in players]
    if len(known) == len(players):
        # Once someone has gone, another hand may be the nearest to the bottom.
        return known, known[0] == last_seats[0]
    order = players if current.card_game.clockwise else players[::-1]
    first = order.index(known[0] if known else players[0])
    return order[first:] + order[:first], False


def swap(current: OpenRound, one: str, other: str) -> None:
    _pass_hands(current.draft, {current.player(one): other, current.player(other): one})


def rotate(current: OpenRound, by: int) -> None:
    names = _seated(current.draft)
    _pass_hands(current.draft, {name: names[(place + by) % len(names)] for place, name in enumerate(names)})


def reverse(current: OpenRound) -> None:
    """The nearest hand stays with its owner, and the rest go round the other way."""
    names = _seated(current.draft)
    _pass_hands(current.draft, {name: names[-place] for place, name in enumerate(names)})


def _pass_hands(draft: Draft, new_owners: dict[str, str]) -> None:
    draft.hands.update({new: draft.hand(old) for old, new in new_owners.items()})
    draft.laid_off = []
    if draft.closer in new_owners:
        draft.declared = None
    if draft.seats:
        draft.seats = "checked"


def _seated(draft: Draft) -> list[str]:
    if names := draft.seated():
        return names
    raise Conflict("no_table_photo")
