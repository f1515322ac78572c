"""Refunds against a charge, in whole pence."""

from dataclasses import dataclass, field


@dataclass
class Charge:
    amount: int
    refunds: list[int] = field(default_factory=list)

    def refundable(self) -> int:
        return self.amount - sum(self.refunds)

    def refund(self, amount: int) -> None:
        if not 0 < amount <= self.refundable():
            raise ValueError(f"cannot refund {amount} of {self.refundable()}")
        self.refunds.append(amount)
