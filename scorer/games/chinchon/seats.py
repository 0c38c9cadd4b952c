"""From what each player showed to a seat: the cards checked against the packs, and the pins applied."""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress

from scorer.errors import IllegalPlay, InvalidInput, about
from scorer.games.chinchon.cards import JOKER, Card, in_order, parse_cards
from scorer.games.chinchon.deal import Lying, PinnedMeld, Seat, signature
from scorer.games.chinchon.melds import (
    HAND_SIZE,
    NOBODY,
    UNSAID,
    Held,
    Meld,
    MeldRules,
    as_hand,
    lies_as,
    plain_hand,
    readings,
)
from scorer.games.chinchon.rules import HouseRules
from scorer.input.card_words import as_text
from scorer.input.fields import Fields, as_list
from scorer.input.rounds import Entry
from scorer.input.text import quoted


def deck_cards(typed: object, rules: HouseRules) -> list[Card]:
    """Typed cards, each of which must be in the deck."""
    cards = parse_cards(typed)
    for card in cards:
        if card == JOKER and not rules.jokers:
            raise InvalidInput("no_jokers", notation=str(card))
        if card != JOKER and card.rank not in rules.ranks:
            raise InvalidInput("not_in_deck", notation=str(card))
    return cards


def shown_cards(entries: Iterable[Entry], rules: HouseRules, packs: int) -> list[list[Card]]:
    """The cards in front of each player, but for `loose` ones. None has more copies than the packs hold."""
    whole, shown = [], {}
    for entry in entries:
        with about(entry.name):
            cards = [] if entry.cards is None else deck_cards(entry.cards, rules)
            if entry.cards is not None and not cards:
                raise InvalidInput("wrong_count", count=0, expected=HAND_SIZE)
            whole.append(cards)
            shown[entry.name] = cards or left_loose(entry, rules)
    if card := too_many(shown.values(), rules, packs):
        players = [name for name, cards in shown.items() if card in cards]
        count = sum(cards.count(card) for cards in shown.values())
        facts = {"notation": str(card), "count": count, "most": rules.pack(packs)[card], "players": players}
        raise InvalidInput("too_many_copies", **facts)
    return whole


def left_loose(entry: Entry, rules: HouseRules) -> list[Card]:
    """The cards of a player who gives only their loose ones."""
    cards = [] if entry.loose is None else deck_cards(entry.loose, rules)
    if len(cards) > HAND_SIZE:
        raise InvalidInput("too_many_left", player=entry.name, count=len(cards), most=HAND_SIZE)
    return cards


def too_many(hands: Iterable[list[Card]], rules: HouseRules, packs: int) -> Card | None:
    """A card of which these hands hold more than there are."""
    copies = Counter(card for hand in hands for card in hand)
    over = [card for card, count in copies.items() if count > packs * (rules.jokers if card == JOKER else 1)]
    return min(over, key=in_order, default=None)


def seat_for(entry: Entry, cards: Iterable[Held], laid: Sequence[Held], rules: HouseRules) -> Seat:
    """The player's own cards, marked with what their pins say. `laid` were given as loose, but laid off."""
    hand = list(as_hand([*cards, *laid]))
    left = plain_hand((Counter(left_loose(entry, rules)) - Counter(held.card for held in laid)).elements())
    if not hand:
        return Seat(entry.name, left=left)
    with about(entry.name):
        pins = _pins(entry)
        stand_ins = Counter(_stand_ins(pins.get("wilds", []), rules))
        melds = pinned_melds(entry, rules)
        if "melds" in pins:
            said = [with_faces(meld, rules) for meld in pins.listed("melds")]
            own = Counter(held.card for held in hand if held.onto == NOBODY)
            if absent := Counter(card for meld in said for card, _ in meld) - own:
                raise InvalidInput("card_not_in_hand", notation=str(next(iter(absent))))
            faces = [(card, face) for meld in said for card, face in meld if face != UNSAID]
            stand_ins = _merged(stand_ins, [pair for pair in faces if rules.is_wild(pair[0])])
        for wild, face in sorted(stand_ins.elements(), key=lambda pair: pair[0] == UNSAID):
            _pin_wild(hand, wild, face, rules)
        for card in struck_cards(entry):
            _strike(hand, card)
        together = tuple(_together(meld, hand, rules) for meld in pins.listed("together"))
        return Seat(entry.name, as_hand(hand), melds, lying_of(entry), left, together)


def _together(typed: object, hand: list[Held], rules: HouseRules) -> PinnedMeld:
    """Every meld that these cards can make. Their order says nothing about a wild."""
    said = with_faces(typed, rules)
    if absent := Counter(card for card, _ in said) - Counter(held.card for held in hand):
        raise InvalidInput("card_not_in_hand", notation=str(next(iter(absent))))
    return frozenset(map(signature, _possible_melds(said, rules, HAND_SIZE)))


def struck_cards(entry: Entry) -> list[Card]:
    with about(entry.name):
        return parse_cards(_pins(entry).get("struck", []))


def _pins(entry: Entry) -> Fields:
    return Fields(entry.pins or {}, "pins", ("melds", "together", "wilds", "struck"))


def pinned_melds(entry: Entry, rules: HouseRules) -> tuple[PinnedMeld, ...] | None:
    with about(entry.name):
        if "melds" not in (pins := _pins(entry)):
            return None
        said = (with_faces(meld, rules) for meld in pins.listed("melds"))
        return tuple(frozenset(map(signature, meant_melds(meld, rules))) for meld in said)


def with_faces(typed: object, rules: HouseRules) -> list[tuple[Card, Card]]:
    """Each card of `4e 5e J=6e`, with what it is said to stand for."""
    first, *others = (deck_cards(part, rules) for part in as_text(typed).split("="))
    cards = [(card, UNSAID) for card in first]
    for part in others:
        if not cards or not part or part[0] == JOKER:
            raise InvalidInput("bad_card", text=quoted(as_text(typed)))
        cards[-1] = cards[-1][0], part[0]
        cards += [(card, UNSAID) for card in part[1:]]
    return cards


def _stand_ins(typed: object, rules: HouseRules) -> list[tuple[Card, Card]]:
    """Each wild and its face. `J=6e` names both; `6e` leaves the wild unsaid."""
    return [(UNSAID, card) if face == UNSAID else (card, face) for card, face in with_faces(typed, rules)]


def _merged(
    said: Counter[tuple[Card, Card]], in_melds: list[tuple[Card, Card]]
) -> Counter[tuple[Card, Card]]:
    """A stand-in given both in a meld and on its own is one wild, not two."""
    return (said - Counter((UNSAID, face) for _, face in in_melds)) | Counter(in_melds)


def _possible_melds(said: list[tuple[Card, Card]], rules: HouseRules, longest: int) -> list[Meld]:
    cards = [card for card, _ in said]
    possible = [meld for meld in readings(cards, MeldRules.of(rules), longest) if _has_faces(meld, said)]
    if not possible:
        text = " ".join(str(card) if face == UNSAID else f"{card}={face}" for card, face in said)
        raise IllegalPlay("not_a_meld", text=quoted(text))
    return possible


def meant_melds(said: list[tuple[Card, Card]], rules: HouseRules, longest: int = HAND_SIZE) -> list[Meld]:
    """The melds that the pin can mean. Where the order of its cards shows a wild's place, that decides."""
    cards, possible = [card for card, _ in said], _possible_melds(said, rules, longest)
    in_this_order = [meld for meld in possible if lies_as(meld, cards)]
    rising = [
        meld for meld in in_this_order if [laid.held.card for laid in meld.cards] == cards or not meld.is_run
    ]
    return rising or in_this_order or possible


def _has_faces(meld: Meld, said: list[tuple[Card, Card]]) -> bool:
    def place(face: Card) -> Card:
        return face if meld.is_run else Card(face.rank, "")

    wanted = Counter((card, place(face)) for card, face in said if face != UNSAID)
    return wanted <= Counter((laid.held.card, place(laid.face)) for laid in meld.cards)


def _pin_wild(hand: list[Held], wild: Card, face: Card, rules: HouseRules) -> None:
    """Where the pin does not say which wild, it is a joker before it is the ace."""
    for card in (JOKER, *MeldRules.of(rules).wilds) if wild == UNSAID else (wild,):
        for index, held in enumerate(hand):
            if held.card == card and rules.is_wild(card) and held.stands_for == UNSAID and face != JOKER:
                hand[index] = held._replace(stands_for=face)
                return
    raise IllegalPlay("no_such_wild", notation=str(face))


def _strike(hand: list[Held], card: Card) -> None:
    """A struck card comes back from any meld that it lies on, and a wild no longer stands for anything."""
    copies = [i for i, held in enumerate(hand) if held.card == card and not held.struck]
    if not copies:
        raise InvalidInput("card_not_in_hand", notation=str(card))
    hand[min(copies, key=lambda i: (hand[i].onto, hand[i].stands_for))] = Held(card, struck=True)


def lying_of(entry: Entry) -> Lying:
    """How the cards lie is only a hint, so a run of cards that cannot be read is passed over."""
    clusters = []
    for cluster in as_list(entry.lying or [], "lying")[:20]:
        with suppress(InvalidInput):
            clusters.append(tuple(parse_cards(cluster)))
    return tuple(clusters)
