"""The rules of each card game, and games replayed from their events. Internal: import `tanteo`."""

from scorer.errors import ScorerError
from scorer.games.chinchon.cards import Card
from scorer.games.chinchon.rules import HouseRules
from scorer.referee import check_hand, check_layoff, pack, parse_cards, score_round
from scorer.ruling import Ruling

__all__ = [
    "Card",
    "HouseRules",
    "Ruling",
    "ScorerError",
    "check_hand",
    "check_layoff",
    "pack",
    "parse_cards",
    "score_round",
]
