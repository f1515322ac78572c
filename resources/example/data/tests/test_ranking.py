import json
import unittest
from pathlib import Path

from data.ranking import search

PRODUCTS = Path(__file__).parents[2] / "web" / "fixtures" / "products.json"


class RankingTest(unittest.TestCase):
    def test_a_title_beats_a_description(self):
        found = search(json.loads(PRODUCTS.read_text(encoding="utf-8")), "tea")
        self.assertEqual([product["sku"] for product in found], ["POT-02", "TOW-03", "MUG-01"])
