import unittest

from payments.refunds import Charge


class RefundTest(unittest.TestCase):
    def test_a_full_refund_leaves_nothing(self):
        charge = Charge(2400)
        charge.refund(2400)
        self.assertEqual(charge.refundable(), 0)

    def test_refuses_more_than_was_paid(self):
        with self.assertRaises(ValueError):
            Charge(850).refund(851)
