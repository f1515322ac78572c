"""What the payment provider pays out for a day's trading, in whole pence."""

FEE_PER_CHARGE = 20


def payout(charges: list[int], refunds: list[int]) -> int:
    """The provider keeps its fee even when a charge is refunded."""
    return sum(charges) - sum(refunds) - FEE_PER_CHARGE * len(charges)
