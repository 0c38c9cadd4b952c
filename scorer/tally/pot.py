"""Playing for money. Amounts are whole hundredths."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypedDict

from scorer.errors import InvalidInput
from scorer.input.fields import Fields, one_of

#: Signs and not codes, as a table's pesos and dollars are both `$`.
CURRENCIES = ("€", "$", "£")
MAX_AMOUNT = 10**9

Payment = TypedDict("Payment", {"from": str, "to": str, "amount": int})


@dataclass(frozen=True)
class Pot:
    stake: int
    #: The price of each re-entry.
    reentry: int
    currency: str

    @classmethod
    def read(cls, value: object) -> Pot | None:
        if value is None:
            return None
        fields = Fields(value, "pot", ("stake", "reentry", "currency"))
        amounts = {"stake": fields.number("stake"), "reentry": fields.optional_number("reentry") or 0}
        for name, amount in amounts.items():
            if not 0 <= amount <= MAX_AMOUNT:
                raise InvalidInput("out_of_range", field=name, low=0, high=MAX_AMOUNT, text=str(amount))
        return cls(**amounts, currency=one_of(fields.get("currency", CURRENCIES[0]), "currency", CURRENCIES))

    def settle(self, reentries: Mapping[str, int], winner: str | None) -> Settlement:
        """`reentries` has everyone who ever sat down. The winner takes it all."""
        paid = {name: self.stake + count * self.reentry for name, count in reentries.items()}
        total = sum(paid.values())
        balances = {name: (total if name == winner else 0) - amount for name, amount in paid.items()}
        payments: list[Payment] = [
            {"from": name, "to": winner, "amount": amount}
            for name, amount in paid.items()
            if winner and name != winner and amount
        ]
        return Settlement(total, paid, balances, payments)


@dataclass(frozen=True)
class Settlement:
    total: int
    paid: dict[str, int]
    #: What each has gained or lost so far. They sum to 0 once there is a winner.
    balances: dict[str, int]
    payments: list[Payment]
