import json
import unittest
from pathlib import Path

from payments.payouts import payout

DAYS = Path(__file__).parent.parent / "fixtures" / "payout_days.json"


class PayoutTest(unittest.TestCase):
    def test_sample_days(self):
        for day in json.loads(DAYS.read_text(encoding="utf-8")):
            with self.subTest(day["case"]):
                self.assertEqual(payout(day["charges"], day["refunds"]), day["payout"])
