"""What the table can say about how a player laid down, as decisions that are kept and taken back singly."""

from collections import Counter
from collections.abc import Sequence

from scorer.errors import ScorerError
from scorer.games.base import PinKind
from scorer.games.chinchon.cards import parse_cards
from scorer.games.chinchon.melds import MeldRules, readings
from scorer.games.chinchon.rules import HouseRules
from scorer.games.chinchon.seats import meant_melds, with_faces
from scorer.games.chinchon.table import reading_of
from scorer.input.card_words import as_text
from scorer.input.fields import as_list
from scorer.reasons import Reason, reason
from scorer.ruling import Pin

PIN_KINDS = {
    "melds": PinKind(whole=True, melds=True),
    "together": PinKind(adds=True, melds=True),
    "wilds": PinKind(),
    "struck": PinKind(adds=True),
}


def pin_items(kind: str, said: object) -> list[str]:
    if kind == "together":
        return [_in_notation(meld) for meld in as_list(said, kind)]
    return _in_notation(said).split()


def _in_notation(typed: object) -> str:
    """Typed cards, any of which may say what it stands for: `4e 5e J=6e`."""
    return "=".join(" ".join(map(str, parse_cards(part))) for part in as_text(typed).split("="))


def about_pin(pin: Pin) -> Reason:
    player, kind, value = pin
    if not isinstance(value, str):
        return reason("pinned_melds", player=player)
    if kind == "together":
        cards = [card.partition("=")[0] for card in value.split()]
        return reason("pinned_together", player=player, cards=cards)
    return reason("pinned_wild" if kind == "wilds" else "pinned_strike", player=player, card=_face(value))


def _face(wild: str) -> str:
    return wild.rpartition("=")[2]


def with_wilds(
    player: str, pins: Sequence[Pin], was: list[str], now: list[str], rules: HouseRules
) -> list[Pin]:
    replaced, kept = Counter(was), []
    for pin in pins:
        if pin.kind == "wilds" and replaced[_face(str(pin.value))]:
            replaced[_face(str(pin.value))] -= 1
        elif not isinstance(pin.value, str):
            kept.append(pin._replace(value=tuple(_read_anew(meld, was, now, rules) for meld in pin.value)))
        elif pin.kind == "together" and "=" in pin.value:
            kept.append(pin._replace(value=_read_anew(pin.value, was, now, rules)))
        else:
            kept.append(pin)
    return kept + [Pin(player, "wilds", face) for face in now]


def _read_anew(meld: str, was: list[str], now: list[str], rules: HouseRules) -> str:
    """A pinned meld whose wilds stood for `was`, with them standing for `now`. Any other is unchanged."""
    try:
        said = with_faces(meld, rules)
        meant = [reading_of(each.cards) for each in meant_melds(said, rules)]
    except ScorerError:
        return meld
    if all(sorted(reading.wilds) != sorted(was) for reading in meant):
        return meld
    others = (reading_of(each.cards) for each in readings((card for card, _ in said), MeldRules.of(rules)))
    return next((other.pin for other in others if sorted(other.wilds) == sorted(now)), meld)
