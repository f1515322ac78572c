import unittest

from payments.sdk import charge_request


class SdkTest(unittest.TestCase):
    def test_posts_to_charges(self):
        request = charge_request("https://api.internal.example", "A-1001", 850)
        self.assertEqual(request.get_method(), "POST")
        self.assertEqual(request.full_url, "https://api.internal.example/charges")
