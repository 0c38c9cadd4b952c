"""A live camera: frames in, outlines and advice out, and over a round each hand captured once."""

from collections.abc import Callable
from dataclasses import dataclass, field

from scorer.games import card_game
from scorer.reasons import Reason
from vision.live.watch import HandWatch, View
from vision.photo import Photo
from vision.reading import Reading
from vision.recogniser import Recogniser
from web.play.photos import seating
from web.play.photos.placing import place_hand, place_table
from web.play.photos.reading import ReadPhoto, reader, reader_for
from web.play.photos.watch import Watch
from web.play.round import edits
from web.play.round.advice import about_count, about_picture
from web.play.round.open_round import OpenRound
from web.play.round.turns import Call, next_call
from web.play.round.verdict import Verdict
from web.play.service import Play


@dataclass
class Frame:
    """What came of one frame."""

    #: What the camera waits for now.
    call: Call | None = None
    #: The recogniser was busy, and by its turn the frame would have been stale.
    dropped: bool = False
    reading: Reading | None = None
    #: Whether the camera sees well enough from where it is. None with no cards in view to tell by.
    good: bool | None = None
    advice: list[Reason] = field(default_factory=list)
    whole_table: bool = False
    #: From 0 to 1, while a hand holds still.
    progress: float = 0
    #: Who was given cards, and the round after that.
    captured: list[str] | None = None
    after: OpenRound | None = None


def try_frame(play: Play, game: str | None, camera: str, frame: Callable[[], Photo]) -> Frame:
    """Say what the camera sees, with no round. Nothing is captured."""
    found = card_game(game)
    read = reader(play, found.name)
    watch = play.watches.get((found.name, camera), None, lambda: Watch(HandWatch(found.hand_size)))
    view = play.worker.run_if_free(
        lambda recogniser: watch.hands.update(watch.read(read, recogniser, frame()))
    )
    return _seen(view) if view else Frame(dropped=True)


def take_frame(
    play: Play, draft_id: str, camera: str, player: str | None, frame: Callable[[], Photo]
) -> Frame:
    """Watch for the hand of `player`, or else for each in turn, or for the whole table."""
    current = play.drafts.find(draft_id)
    verdict = play.verdict(current)
    call = _call(current, verdict, player and current.player(player))
    if call is None:
        return Frame()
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
    missing = sum(hand.empty or verdict.play_goes_on for hand in hands.values())

    def job(recogniser: Recogniser) -> tuple[View, bytes]:
        photo = frame()
        reading = watch.read(read, recogniser, photo)
        watch.follow(current, failed)
        view = watch.hands.update(reading, taken, missing=missing)
        return view, photo.stored_copy() if view.captured else b""

    if (seen := play.worker.run_if_free(job)) is None:
        return Frame(call, dropped=True)
    view, jpeg = seen
    result = _seen(view)
    result.call, result.progress = call, view.progress if call.player or view.table else 0
    result.advice += _about_count(view, current.hand_size)
    if view.captured:
        try:
            _capture(play, draft_id, player, ReadPhoto(view.captured, jpeg), result)
        finally:
            if result.after is None:
                watch.hands.reset()  # It is captured again once it is known whose it is.
            else:
                watch.retakes = result.after.draft.retakes
    return result


def _seen(view: View) -> Frame:
    advice = about_picture(code for code in view.reading.advice if code != "no_cards")
    good = not advice if view.reading.cards else None
    return Frame(reading=view.reading, good=good, advice=advice, whole_table=view.table)


def _about_count(view: View, hand_size: int) -> list[Reason]:
    """On a table, hands are rightly uneven once cards have been laid off."""
    hands = view.reading.hands
    wrong = max((hand for hand in hands if len(hand) != hand_size), key=len, default=())
    if view.state != "counting" or not wrong or sum(map(len, hands)) == hand_size * len(hands):
        return []
    return about_count(
        len(wrong), hand_size, [view.reading.cards[index] for index in wrong], view.reading.advice
    )


def _call(current: OpenRound, verdict: Verdict, player: str | None) -> Call | None:
    call = next_call(current, verdict)
    if call is None or player is None:
        return call
    return Call(player) if verdict.play_goes_on or player in current.waiting_for() else None


def _capture(play: Play, draft_id: str, player: str | None, photo: ReadPhoto, result: Frame) -> None:
    """A single hand is taken only when it is known whose it is."""
    with play.lock:
        # A phone may have sent the hand that was called while this frame was being read.
        current = play.drafts.find(draft_id)
        verdict = play.verdict(current)
        result.call = _call(current, verdict, player)
        if result.call is None:
            return
        owner = None
        if not result.whole_table:
            known = current.copies and seating.owner_of(current, photo.reading, photo.reading.hands[0])
            if not (owner := player or known or result.call.player):
                return
        with play.drafts.changing(draft_id) as current:
            if verdict.play_goes_on:
                edits.play_on(current, owner)
            if result.whole_table:
                place_table(play, current, photo, live=True)
                result.captured = list(current.draft.seated())
            else:
                result.captured = [place_hand(play, current, photo, owner)]
                # Whoever was called is only a guess, which a later sight of the whole table may put right.
                list(current.draft.photos.values())[-1].unnamed = player is None
    result.call, result.after = _call(current, play.verdict(current), player), current
