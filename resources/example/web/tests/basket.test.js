import assert from "node:assert/strict";
import test from "node:test";
import { renderBasket } from "../src/basket.js";

const lines = [{ title: "Salt & pepper set", pence: 1200, quantity: 2 }];

test("the total counts quantities", () => {
  assert.match(renderBasket(lines), /Total: £24\.00/);
});

test("titles are escaped", () => {
  assert.match(renderBasket(lines), /Salt &#38; pepper set/);
});
