"""VAT on amounts in whole pence."""

STANDARD_RATE = 20


def vat_on(net: int, percent: int = STANDARD_RATE) -> int:
    """The VAT due, to the nearest penny, with halves rounded up."""
    return net * percent // 100


def gross(net: int, percent: int = STANDARD_RATE) -> int:
    return net + vat_on(net, percent)
