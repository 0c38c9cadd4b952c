"""The names of the cards, and where each stands in the reader's output."""

from __future__ import annotations

SUITS = "oceb"
JOKER = "J"
BACK = "back"
SPANISH = (*(f"{rank}{suit}" for rank in range(1, 13) for suit in SUITS), JOKER)
MONEY = ("1", "5", "10", "25", "50", "c", "$", "CC")
NAMES = {"chinchon": SPANISH, "chaching": MONEY}
HAND_SIZES = {"chinchon": 7, "chaching": 8}
#: Games whose pack is mostly copies of the same few cards.
TWINS = {"chaching"}

#: What a card's index can say, in these games or in a deck that is taught.
SIGNS = (*map(str, range(13)), "25", "50", *"ABCDEFGHJKLMNPQRSTUVWXYZ$¢")

NOT_A_CARD, FACE_DOWN, FACE_UP = range(3)
KIND = slice(0, 3)
#: 1 to 12, then the joker.
RANK = slice(3, 16)
SUIT = slice(16, 20)
AMOUNT = slice(20, 28)
#: One logit: this corner carries the card's index.
MARKED = 28
OUTPUTS = 29
