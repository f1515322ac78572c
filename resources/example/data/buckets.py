"""Groups sales by trading week, which runs from Monday to Sunday."""

from collections import Counter
from datetime import date, timedelta


def week_of(day: date) -> date:
    """The Monday that starts the day's week."""
    return day - timedelta(days=day.isoweekday() % 7 - 1)


def weekly_totals(sales: list[tuple[date, int]]) -> dict[date, int]:
    totals: Counter[date] = Counter()
    for day, pence in sales:
        totals[week_of(day)] += pence
    return dict(totals)
