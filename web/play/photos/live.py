"""A live camera over a round: frames in, outlines out, and each hand captured once."""

from __future__ import annotations

import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from scorer.reasons import Reason
from vision.live.captured import nearly_equal
from vision.live.watch import HandWatch, View
from vision.reading import Reading
from web.play.photos.placing import place
from web.play.photos.reading import ReadPhoto, reader_for
from web.play.round.advice import about_count, about_picture
from web.play.round.open_round import OpenRound
from web.play.service import Play

if TYPE_CHECKING:
    from vision.photo import Photo
    from vision.recogniser import Recogniser

#: A hand of the last round may be captured again once it has been out of view this long.
_CLEARED_AWAY_SECONDS = 2.0


@dataclass
class Frame:
    """What came of one frame."""

    #: Whose hand the camera waits for now.
    next: str | None
    #: The recogniser was busy, and by its turn the frame would have been stale.
    dropped: bool = False
    reading: Reading | None = None
    #: From 0 to 1, while a hand holds still.
    progress: float = 0
    advice: list[Reason] = field(default_factory=list)
    #: Who was given cards, and the round after that.
    captured: list[str] | None = None
    after: OpenRound | None = None


@dataclass
class Watch:
    """One camera on one game."""

    hands: HandWatch
    draft_id: str = ""
    retakes: int = 0
    #: The last round's hands that may still lie on the table, and when each was last seen.
    leftovers: list[tuple[list[str], float]] = field(default_factory=list)

    def follow(self, current: OpenRound) -> None:
        draft = current.draft
        if draft.id != self.draft_id:
            self.hands.new_round()
            # From the ledger, so that this holds after a restart and for hands that came from phones.
            last = (
                [each.get("cards") for each in current.previous.written["players"]]
                if current.previous
                else []
            )
            self.leftovers = [(cards, time.monotonic()) for cards in last if isinstance(cards, list)]
        elif draft.retakes != self.retakes:
            self.hands.reset()
        self.draft_id, self.retakes = draft.id, draft.retakes

    def update(self, reading: Reading, taken: list[list[str]]) -> View:
        now = time.monotonic()
        in_view = [[reading.cards[index].card for index in hand] for hand in reading.hands]
        self.leftovers = [
            (cards, now if any(nearly_equal(cards, hand) for hand in in_view) else seen)
            for cards, seen in self.leftovers
        ]
        self.leftovers = [pair for pair in self.leftovers if now - pair[1] < _CLEARED_AWAY_SECONDS]
        return self.hands.update(reading, [*taken, *(cards for cards, _seen in self.leftovers)])


def take_frame(
    play: Play, draft_id: str, camera: str, player: str | None, frame: Callable[[], Photo]
) -> Frame:
    """Watch for the hand of `player`, or else for each in turn."""
    current = play.drafts.find(draft_id)
    called = _called(play, current, player and current.player(player))
    if called is None:
        return Frame(next=None)
    read, settled, waiting = reader_for(play, current), play.verdict(current).settled, current.waiting_for()
    watch = play.watches.get(
        (current.game_id or draft_id, camera),
        None,
        lambda: Watch(HandWatch(current.hand_size, twins=not current.copies)),
    )
    whole = (hand for name, hand in current.draft.hands.items() if name not in waiting)
    taken = [[settled[card.id].card for card in hand.cards] for hand in whole]

    def job(recogniser: Recogniser) -> tuple[View, bytes]:
        photo = frame()
        reading = read(recogniser, photo)
        watch.follow(current)
        view = watch.update(reading, taken)
        return view, photo.stored_copy() if view.captured else b""

    if (seen := play.worker.run_if_free(job)) is None:
        return Frame(called, dropped=True)
    view, jpeg = seen
    result = Frame(
        called, reading=view.reading, progress=view.progress, advice=_advice(view, current.hand_size)
    )
    if view.captured:
        try:
            kept = view.captured if any(taken) else _whole_table(view.reading, current) or view.captured
            _capture(play, draft_id, player, ReadPhoto(kept, jpeg), result)
        except Exception:
            watch.hands.reset()
            raise
    return result


def _called(play: Play, current: OpenRound, player: str | None) -> str | None:
    if play.verdict(current).can_record:
        return None
    if player is None:
        return current.next_player()
    return player if player in current.waiting_for() else None


def _whole_table(reading: Reading, current: OpenRound) -> Reading | None:
    """Every hand, if the camera looks down on a full one for each player."""
    full = tuple(hand for hand in reading.hands if len(hand) == current.hand_size)
    return replace(reading, hands=full) if len(full) == len(current.players) else None


def _capture(play: Play, draft_id: str, player: str | None, photo: ReadPhoto, result: Frame) -> None:
    with play.lock:
        # A phone may have sent the hand that was called while this frame was being read.
        result.next = _called(play, play.drafts.find(draft_id), player)
        if result.next is None:
            return
        with play.drafts.changing(draft_id) as current:
            result.captured = place(play, current, photo, player)
    result.next, result.after = _called(play, current, player), current


def _advice(view: View, hand_size: int) -> list[Reason]:
    if view.state not in ("empty", "counting"):
        return []
    advice = about_picture(code for code in view.reading.advice if code != "no_cards")
    wrong = max((hand for hand in view.reading.hands if len(hand) != hand_size), key=len, default=())
    if view.state == "counting" and wrong:
        advice.append(about_count(len(wrong), hand_size, [view.reading.cards[index] for index in wrong]))
    return advice
