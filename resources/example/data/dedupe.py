"""Drops repeated rows."""

Row = dict[str, str]


def dedupe(rows: list[Row], column: str) -> list[Row]:
    """Keeps the first row for each value of the column."""
    first: dict[str, Row] = {}
    for row in rows:
        first.setdefault(row[column], row)
    return list(first.values())
