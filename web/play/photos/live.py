"""A live camera over a round: frames in, outlines out, and each hand captured once."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from scorer.reasons import Reason
from vision.live.watch import HandWatch, View
from vision.reading import Reading
from web.play.photos.placing import place_hand, place_table
from web.play.photos.reading import ReadPhoto, reader_for
from web.play.round import edits
from web.play.round.advice import about_count, about_picture
from web.play.round.open_round import OpenRound
from web.play.round.verdict import Verdict, called
from web.play.service import Play

if TYPE_CHECKING:
    from vision.photo import Photo
    from vision.recogniser import Recogniser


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
    #: The hand of a wrong close that is still in the draft.
    failed: list[list[str]] = field(default_factory=list)

    def follow(self, current: OpenRound, failed: list[list[str]]) -> None:
        """Tell the tracker what has become of the hands that it may still see."""
        draft, last = current.draft, current.previous
        if draft.id != self.draft_id:
            # From the ledger, so that this holds after a restart and for hands that came from phones.
            written = (each.get("cards") for each in last.written["players"]) if last else ()
            shown = [current.card_game.parse_cards(cards) for cards in written if cards]
            if last and not current.card_game.outcomes[last.ruling.outcome].ends_deal:
                self.hands.wrong_close(shown)
            else:
                self.hands.new_round(shown)
        if (draft.id, draft.retakes) != (self.draft_id, self.retakes):
            if draft.played_on:
                self.hands.wrong_close(draft.played_on)
            elif draft.id == self.draft_id:
                self.hands.reset()
        if failed and failed != self.failed:
            self.hands.wrong_close(failed)
        self.draft_id, self.retakes, self.failed = draft.id, draft.retakes, failed


def take_frame(
    play: Play, draft_id: str, camera: str, player: str | None, frame: Callable[[], Photo]
) -> Frame:
    """Watch for the hand of `player`, or else for each in turn."""
    current = play.drafts.find(draft_id)
    verdict = play.verdict(current)
    wanted = _wanted(current, verdict, player and current.player(player))
    if wanted is None:
        return Frame(next=None)
    read, waiting = reader_for(play, current), current.waiting_for()
    watch = play.watches.get(
        (current.game_id or draft_id, camera),
        None,
        lambda: Watch(HandWatch(current.hand_size, twins=not current.copies)),
    )
    hands = current.draft.hands
    whole = (hand for name, hand in hands.items() if hand.cards and name not in waiting)
    shown = [[verdict.settled[card.id].card for card in hand.cards] for hand in whole]
    failed, taken = (shown, []) if verdict.play_goes_on else ([], shown)

    def job(recogniser: Recogniser) -> tuple[View, bytes]:
        photo = frame()
        reading = read(recogniser, photo)
        watch.follow(current, failed)
        view = watch.hands.update(reading, taken, missing=sum(hand.empty for hand in hands.values()))
        return view, photo.stored_copy() if view.captured else b""

    if (seen := play.worker.run_if_free(job)) is None:
        return Frame(wanted, dropped=True)
    view, jpeg = seen
    result = Frame(
        wanted, reading=view.reading, progress=view.progress, advice=_advice(view, current.hand_size)
    )
    if view.captured:
        try:
            _capture(play, draft_id, player, ReadPhoto(view.captured, jpeg), result, table=view.table)
        except Exception:
            watch.hands.reset()
            raise
    return result


def _wanted(current: OpenRound, verdict: Verdict, player: str | None) -> str | None:
    anyone = called(current, verdict)
    if anyone is None or player in (None, anyone):
        return anyone
    return player if player in current.waiting_for() else None


def _capture(
    play: Play, draft_id: str, player: str | None, photo: ReadPhoto, result: Frame, *, table: bool
) -> None:
    with play.lock:
        # A phone may have sent the hand that was called while this frame was being read.
        current = play.drafts.find(draft_id)
        verdict = play.verdict(current)
        result.next = _wanted(current, verdict, player)
        if result.next is None:
            return
        with play.drafts.changing(draft_id) as current:
            if verdict.play_goes_on:
                # The failed hand gives way. On a table, the cards say who has closed this time.
                edits.set_cards(current, result.next, [])
                current.draft.facts = [] if table else list(current.draft.ending)
            if table:
                place_table(play, current, photo, live=True)
                result.captured = list(current.draft.seated())
            else:
                result.captured = [place_hand(play, current, photo, player)]
    result.next, result.after = _wanted(current, play.verdict(current), player), current


def _advice(view: View, hand_size: int) -> list[Reason]:
    if view.state not in ("empty", "counting"):
        return []
    advice = about_picture(code for code in view.reading.advice if code != "no_cards")
    wrong = max((hand for hand in view.reading.hands if len(hand) != hand_size), key=len, default=())
    if view.state == "counting" and wrong:
        advice.append(about_count(len(wrong), hand_size, [view.reading.cards[index] for index in wrong]))
    return advice
