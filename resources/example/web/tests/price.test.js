import assert from "node:assert/strict";
import test from "node:test";
import { formatPrice } from "../src/price.js";

test("pence are shown as pounds", () => {
  assert.equal(formatPrice(123450), "£1,234.50");
});
