"""A live camera over a round: frames in, outlines out, and each hand captured once."""

from __future__ import annotations

import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from vision.layout.settle import count_advice
from vision.live.captured import nearly_equal
from vision.live.watch import HandWatch, View
from vision.reading import Reading
from web import vision_words
from web.drafts import placing, store
from web.drafts.model import Draft, fractions
from web.drafts.table import Table
from web.drafts.view import draft_view
from web.services import Json, services

if TYPE_CHECKING:
    from vision.photo import Photo
    from vision.recogniser import Recogniser

#: A hand of the last round may be captured again once it has been out of view this long.
_CLEARED_AWAY_SECONDS = 2.0


@dataclass
class Watch:
    """One camera on one game."""

    hands: HandWatch
    draft_id: str = ""
    retakes: int = 0
    #: The last round's hands that may still lie on the table, and when each was last seen.
    leftovers: list[tuple[list[str], float]] = field(default_factory=list)

    def follow(self, draft: Draft, table: Table) -> None:
        if draft.id != self.draft_id:
            self.hands.new_round()
            # From the ledger, so that this holds after a restart and for hands that came from phones.
            played = table.state["rounds"][-1:] if table.state and table.kind == "round" else []
            last = [
                player.get("cards") for recorded in played for player in recorded["round"].get("players", ())
            ]
            self.leftovers = [(cards, time.monotonic()) for cards in last if isinstance(cards, list)]
        elif draft.retakes != self.retakes:
            self.hands.reset()
        self.draft_id, self.retakes = draft.id, draft.retakes

    def update(self, reading: Reading, taken: list[list[str]]) -> View:
        now = time.monotonic()
        in_view = [_names(reading, hand) for hand in reading.hands]
        self.leftovers = [
            (cards, now if any(nearly_equal(cards, hand) for hand in in_view) else seen)
            for cards, seen in self.leftovers
        ]
        self.leftovers = [pair for pair in self.leftovers if now - pair[1] < _CLEARED_AWAY_SECONDS]
        return self.hands.update(reading, [*taken, *(cards for cards, _seen in self.leftovers)])


def look(draft_id: str, camera: str, player: str | None, frame: Callable[[], Photo]) -> Json:
    """Take in one frame, unless the recogniser is busy: by its turn the frame would be stale."""
    draft, table = store.find(draft_id)
    shown = draft_view(draft, table)
    answer = {"dropped": False, "cards": [], "progress": 0, "advice": [], "captured": None}
    answer["next"] = _called(shown, table.player(player) if player else None)
    if answer["next"] is None:
        return answer
    reader = table.reader()
    watch: Watch = services().watches.get(
        (table.game_id or draft.id, camera),
        None,
        lambda: Watch(HandWatch(table.hand_size, twins=not table.copies)),
    )
    taken = [[card["card"] for card in hand["cards"]] for hand in shown["hands"] if hand["done"]]

    def job(recogniser: Recogniser) -> tuple[View, bytes]:
        photo = frame()
        reading = reader.read(recogniser, photo)
        watch.follow(draft, table)
        view = watch.update(reading, taken)
        return view, photo.stored_copy() if view.captured else b""

    seen = services().eyes.run_if_free(job)
    if seen is None:
        return {**answer, "dropped": True}
    view, jpeg = seen
    answer |= {"cards": outlines(view.reading), "progress": view.progress, "advice": _advice(view, table)}
    if view.captured:
        try:
            answer |= _capture(draft_id, player, _to_keep(view, table, taken), jpeg)
        except Exception:
            watch.hands.reset()
            raise
    return answer


def outlines(reading: Reading) -> list[Json]:
    return [
        {
            "card": seen.card,
            "sure": bool(seen.sure),
            "alternatives": list(seen.alternatives),
            "quad": fractions(seen.quad, reading.size),
            "anchor": int(seen.anchor),
        }
        for seen in reading.cards
    ]


def _called(shown: Json, player: str | None) -> str | None:
    if player is None:
        return shown["next"] and str(shown["next"])
    return player if player in shown["missing"] else None


def _to_keep(view: View, table: Table, taken: list[list[str]]) -> Reading:
    """The captured hand, or every hand if the camera looks down on a whole table of new ones."""
    assert view.captured
    full = [hand for hand in view.reading.hands if len(hand) == table.hand_size]
    if len(full) == len(table.names) and not any(taken):
        return replace(view.reading, hands=tuple(full))
    return view.captured


def _capture(draft_id: str, player: str | None, reading: Reading, jpeg: bytes) -> Json:
    with services().drafting:
        # A phone may have sent the hand that was called while this frame was being read.
        called = _called(draft_view(*store.find(draft_id)), player)
        if called is None:
            return {"next": None}
        with store.changing(draft_id) as (draft, table):
            names = placing.place(draft, table, reading, jpeg, player)
    shown = draft_view(draft, table)
    return {"captured": names, "next": _called(shown, player), "draft": shown}


def _advice(view: View, table: Table) -> list[str]:
    if view.state not in ("empty", "counting"):
        return []
    advice = vision_words.picture_advice(code for code in view.reading.advice if code != "no_cards")
    wrong = [hand for hand in view.reading.hands if len(hand) != table.hand_size]
    if view.state == "counting" and wrong:
        count = count_advice([view.reading.cards[index] for index in max(wrong, key=len)], table.hand_size)
        advice += [vision_words.count_advice(count.seen, count.expected, count.side)] if count else []
    return advice


def _names(reading: Reading, hand: tuple[int, ...]) -> list[str]:
    return [reading.cards[index].card for index in hand]
