"""What one live camera remembers from frame to frame."""

from collections.abc import Callable
from dataclasses import dataclass, field

from vision.live.watch import HandWatch
from vision.photo import Photo
from vision.plane import Plane
from vision.reading import Reading
from vision.recogniser import Recogniser
from web.play.round.open_round import OpenRound


@dataclass
class Watch:
    """One camera on one game."""

    hands: HandWatch
    draft_id: str = ""
    retakes: int = 0
    #: The hands of a wrong close that is still in the draft.
    failed: list[list[str]] = field(default_factory=list)
    #: The table as it was last seen. A camera seldom moves, and finding it again takes longer.
    plane: Plane | None = None

    def read(self, read: Callable[..., Reading], recogniser: Recogniser, frame: Photo) -> Reading:
        reading = read(recogniser, frame, self.plane)
        self.plane = reading.plane or self.plane
        return reading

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
