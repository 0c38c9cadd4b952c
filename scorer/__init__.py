"""The rules of Chinchón and Cha-Ching, and games replayed from their events. Internal: import `tanteo`."""

from scorer.chinchon.cards import Card
from scorer.chinchon.rules import PRESETS, HouseRules
from scorer.errors import ScorerError
from scorer.fields import clean_name
from scorer.referee import GAMES, check_hand, pack, parse_cards, propose_closer, score_round
from scorer.ruling import Ruling

__all__ = [
    "GAMES",
    "PRESETS",
    "Card",
    "HouseRules",
    "Ruling",
    "ScorerError",
    "check_hand",
    "clean_name",
    "pack",
    "parse_cards",
    "propose_closer",
    "score_round",
]
