"""Builds requests for the shop's payments API."""

import json
from urllib.request import Request

VERSION = "1.8.2"


def charge_request(base_url: str, order: str, pence: int) -> Request:
    """Sending the same order twice charges it once."""
    return Request(
        f"{base_url}/charges",
        data=json.dumps({"order": order, "amount": pence}).encode(),
        headers={"Content-Type": "application/json", "Idempotency-Key": order, "User-Agent": f"storefront/{VERSION}"},
    )
