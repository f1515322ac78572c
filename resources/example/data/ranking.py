"""Orders products by how well they match a search."""

from typing import Any

Product = dict[str, Any]

WEIGHTS = {"title": 3, "description": 1}


def score(product: Product, query: str) -> int:
    words = set(query.lower().split())
    return sum(weight * len(words & set(product[name].lower().split())) for name, weight in WEIGHTS.items())


def search(products: list[Product], query: str) -> list[Product]:
    matches = [product for product in products if score(product, query)]
    return sorted(matches, key=lambda product: -score(product, query))
