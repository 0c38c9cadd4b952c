"""The decks' errors as reasons."""

from scorer.reasons import Reason, reason
from vision.decks.lessons import MAX_LESSONS, MAX_NAME, DeckError


def vision_fault(error: Exception) -> Reason | None:
    if isinstance(error, DeckError):
        limit = MAX_NAME if error.code == "bad_name" else MAX_LESSONS
        return reason(f"deck_{error.code}", limit=limit, detail=str(error))
    return getattr(error, "reason", None) if type(error).__module__ == "vision.errors" else None
