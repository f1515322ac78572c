import unittest
from datetime import date

from data.buckets import week_of, weekly_totals

MONDAY = date(2026, 3, 2)


class BucketTest(unittest.TestCase):
    def test_adds_up_a_week(self):
        self.assertEqual(weekly_totals([(MONDAY, 850), (date(2026, 3, 7), 699)]), {MONDAY: 1549})

    def test_sunday_ends_the_week(self):
        self.assertEqual(week_of(date(2026, 3, 8)), MONDAY)
