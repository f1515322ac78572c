import unittest

from data.dedupe import dedupe


class DedupeTest(unittest.TestCase):
    def test_keeps_the_first_of_two(self):
        rows = [{"email": "one@example.com", "list": "offers"}, {"email": "one@example.com", "list": "news"}]
        self.assertEqual(dedupe(rows, "email"), rows[:1])
