"""The refusals that play adds to the scorer's. Their sentences are in `web.wording.sentences.play`."""

from scorer.errors import Conflict, ScorerError


class Unusable(ScorerError):
    """It is well formed, but nothing can be made of it: a photo with no cards, a round with no ruling."""


class DraftChanged(Conflict):
    """The round is no longer as it was when a person confirmed it."""


class Busy(ScorerError):
    """Too many photos are waiting."""
