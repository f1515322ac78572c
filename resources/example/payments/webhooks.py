"""When to try a webhook again."""

LONGEST_DELAY_S = 3600


def delay_before(attempt: int) -> int:
    """Seconds to wait. The first attempt is 0."""
    return 0 if attempt == 0 else min(LONGEST_DELAY_S, 15 * 2**attempt)


def should_retry(status: int) -> bool:
    return status == 429 or status >= 500
