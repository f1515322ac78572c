import unittest

from payments.vat import gross, vat_on


class VatTest(unittest.TestCase):
    def test_adds_the_standard_rate(self):
        self.assertEqual(gross(1000), 1200)

    def test_rounds_to_the_nearest_penny(self):
        self.assertEqual([vat_on(net) for net in (697, 699)], [139, 140])
