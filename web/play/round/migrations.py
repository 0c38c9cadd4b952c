"""Drafts as earlier versions stored them: half entered, or kept with a recorded round."""

from collections import Counter
from copy import deepcopy

from scorer.reasons import Json
from scorer.tally.game import Game
from scorer.tally.replay import Row
from scorer.tally.roster import rekeyed


def from_format_1(stored: Json) -> Json:
    """It had a field for each sort of fact, and seats as an order round the table."""
    draft = deepcopy(stored) | {"format": 2}
    facts = _facts(draft)
    first = draft["last_card_id"] + 1
    draft["facts"] = [{"id": number, **fact} for number, fact in enumerate(facts, first)]
    draft["last_id"] = draft.pop("last_card_id") + len(facts)
    draft["table"] = _table(draft)
    return draft


def edit_began_from(basis: Json, row: Row, game: Game) -> bool:
    """In formats 1 and 2, an edit knew its round by a copy of part of it."""
    place = basis.get("number"), basis.get("at"), basis.get("photos")
    result = rekeyed(basis.get("points", {}), game.names), game.names.get(basis.get("closer") or "")
    return place == (row.number, row.at, row.photos) and result == (row.points, row.ruling.closer)


def _facts(draft: Json) -> list[Json]:
    closer, declared, choice = map(draft.pop, ("closer", "declared", "choice"))
    facts: list[Json] = [{"kind": "closer", "player": closer}] if closer else []
    if declared:
        facts.append({"kind": "declared", "player": closer, "value": declared})
    for each in draft.pop("laid_off"):
        facts.append({"kind": "laid_off", "player": each["by"], "value": each["card"], "onto": each["onto"]})
    for name, hand in draft["hands"].items():
        for kind, said in (hand.pop("pins") or {}).items():
            values = said if isinstance(said, list) and kind != "melds" else [said]
            facts += ({"kind": kind, "player": name, "value": one} for one in values if one is not None)
    if choice and all(word.lstrip("-").isdecimal() for word in str(choice).split()):
        points = dict(zip(draft["hands"], map(int, str(choice).split()), strict=False))
        facts.append({"kind": "choice", "player": None, "value": {"points": points}})
    return facts


def _table(draft: Json) -> Json | None:
    """The photo's hands are made again from the cards that people hold."""
    checked = draft.pop("seats") == "checked"
    placed = [hand for hand in draft["hands"].values() if hand["place"] is not None]
    photos = Counter(card["photo"] for hand in placed for card in hand["cards"] if card["photo"])
    if not photos:
        return None
    ((photo, _count),) = photos.most_common(1)
    groups: list[list[int]] = []
    draft["shots"][photo]["hands"] = groups
    for hand in sorted(placed, key=lambda hand: hand["place"]):
        group = [card["sighting"] for card in hand["cards"] if card["photo"] == photo]
        hand["place"] = len(groups) if group else None
        if group:
            groups.append(group)
    return {"photo": photo, "doubt": None if checked else "first_photo"}
