"""What the table decides about a round. Each becomes a fact in its draft, or is refused."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from scorer.errors import Conflict, IllegalPlay, InvalidInput
from scorer.input.fields import one_of
from scorer.ruling import Pin, Ruling
from web.play.round.facts import Choice, Ending, LayOff, Pinned
from web.play.round.open_round import OpenRound
from web.play.round.verdict import judge_as_read, open_plays

_LONGEST_PINS = 1000


def take_back(current: OpenRound, fact_id: int) -> None:
    """A second tap, or one from another screen, finds it gone and does nothing."""
    current.draft.forget(fact for fact in current.draft.facts if fact.id == fact_id)


def set_closer(current: OpenRound, player: str | None) -> None:
    """With no player, the cards propose the closer again."""
    draft = current.draft
    if player is None:
        draft.forget(draft.decided(Ending))
    else:
        draft.forget(fact for fact in draft.decided(Ending) if not fact.outcome)
        draft.decide(Ending(current.player(player)))


def declare(current: OpenRound, player: str | None, outcome: str) -> None:
    """An outcome such as a chinchón or a misplay, on a person's word. Their cards are kept, but not used."""
    draft, outcome = current.draft, one_of(outcome, "declared", current.card_game.declarable)
    draft.forget(fact for fact in draft.decided(Ending) if fact.outcome)
    has_closer = current.card_game.outcomes[outcome].has_closer
    draft.decide(Ending(current.player(player) if player and has_closer else None, outcome))


def pin(current: OpenRound, player: str, pins: object) -> None:
    """`pins` are as in a round's JSON. None takes back the player's melds, which leaves their best ones."""
    draft, kinds = current.draft, current.card_game.pin_kinds
    own = _pinned(current, current.player(player))
    if pins is None:
        draft.forget(fact for fact in own if kinds[fact.pin.kind].melds)
        return
    if not isinstance(pins, dict) or len(json.dumps(pins)) > _LONGEST_PINS:
        raise InvalidInput("bad_pins")
    said = current.card_game.read_pins(player, pins)
    replaced = {kind for kind in pins if not kinds[kind].adds}
    if any(kinds[kind].whole for kind in pins):
        replaced |= {name for name, kind in kinds.items() if kind.melds}
    with _if_possible(current):
        draft.forget(fact for fact in own if fact.pin.kind in replaced)
        _add_pins(current, said)


def set_wilds(current: OpenRound, player: str, was: object, now: object) -> None:
    """What the wilds of one meld or lay-off stood for. It says nothing of the player's other cards."""
    own = _pinned(current, current.player(player))
    faces = current.parse_cards(was, player), current.parse_cards(now, player)
    pins = current.card_game.with_wilds(player, [fact.pin for fact in own], *faces, current.rules)
    with _if_possible(current):
        _add_pins(current, pins)
        current.draft.forget(fact for fact in own if fact.pin not in pins)


def say_who_laid_off(current: OpenRound, typed: str, onto: str, by: str) -> None:
    """Of a card that lies with another player's melds, or that was given among its owner's loose cards."""
    with _if_possible(current):
        _lay_off(current, LayOff(current.parse_card(typed, onto), current.player(onto), current.player(by)))


def switch_play(current: OpenRound, choice: str) -> None:
    """To one of the ruling's alternatives or swaps. Only what tells it from the play on show is decided."""
    draft, ruling = current.draft, _ruling(current)
    wanted = next((other for other in (*ruling.alternatives, *ruling.swaps) if other.choice == choice), None)
    if wanted is None:
        raise Conflict("no_alternative")
    draft.forget(draft.decided(Choice))
    for answer in wanted.laid_off:
        if LayOff(**answer) not in draft.facts:
            _lay_off(current, LayOff(**answer))
    _add_pins(current, wanted.pins)
    # Pins do not say which of two melds took a card.
    if (now := judge_as_read(current).ruling) and now.points != wanted.points:
        draft.decide(Choice(_differing(wanted.points, [now.points])))


def keep_play(current: OpenRound) -> None:
    """The play on show is the one that was made, which settles all its alternatives."""
    draft, ruling = current.draft, _ruling(current)
    for other in ruling.alternatives:
        _add_pins(current, other.keep)
    verdict = judge_as_read(current)
    if verdict.ruling and (plays := open_plays(current, verdict)):
        earlier = [fact for fact in draft.decided(Choice) if fact.allows(ruling.points)]
        points = _differing(ruling.points, [verdict.ruling.points, *plays])
        draft.forget(draft.decided(Choice))
        draft.decide(Choice({name: n for fact in earlier for name, n in fact.points.items()} | points))


def _ruling(current: OpenRound) -> Ruling:
    if (ruling := judge_as_read(current).ruling) is None:
        raise Conflict("no_alternative")
    return ruling


def _differing(points: dict[str, int], others: list[dict[str, int]]) -> dict[str, int]:
    return {name: n for name, n in points.items() if any(other.get(name) != n for other in others)}


def _pinned(current: OpenRound, player: str) -> list[Pinned]:
    return [fact for fact in current.draft.decided(Pinned) if fact.pin.player == player]


def _add_pins(current: OpenRound, pins: Iterable[Pin]) -> None:
    """Those that are not decided already."""
    draft, settled = current.draft, current.settled()
    for new in (Counter(pins) - Counter(fact.pin for fact in draft.decided(Pinned))).elements():
        hand = tuple(settled[card.id].card for card in draft.hand(new.player).cards)
        for old in _pinned(current, new.player):
            if old.pin.kind == new.kind and current.card_game.pin_kinds[new.kind].whole:
                draft.forget([old])
                hand = old.hand
        draft.decide(Pinned(new, hand))


def _lay_off(current: OpenRound, new: LayOff) -> None:
    draft, settled = current.draft, current.settled()
    holders = {new.onto, new.by} if new.by in current.loose_hands() else {new.onto}
    copies = sum(settled[held.id].card == new.card for name in holders for held in draft.hand(name).cards)
    if not copies:
        raise Conflict("no_card")
    # A double tap, or a change of mind, replaces the oldest answer about this card.
    same = [fact for fact in draft.decided(LayOff) if (fact.card, fact.onto) == (new.card, new.onto)]
    if len(same) >= copies:
        draft.forget(same[:1])
    draft.decide(new)


@contextmanager
def _if_possible(current: OpenRound) -> Iterator[None]:
    """Refuse what is decided inside, in the referee's words, if it cannot be so."""
    before = current.draft.last_id
    yield
    for fact_id, why in judge_as_read(current).impossible.items():
        if fact_id > before:
            raise IllegalPlay(why.code, **why.facts)
