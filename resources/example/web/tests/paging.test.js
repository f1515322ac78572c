import assert from "node:assert/strict";
import test from "node:test";
import { pageCount, pageOf } from "../src/paging.js";

test("full pages are counted", () => {
  assert.equal(pageCount(40, 20), 2);
});

test("a part-filled last page is counted", () => {
  assert.equal(pageCount(41, 20), 3);
});

test("the second page follows the first", () => {
  assert.deepEqual(pageOf(["a", "b", "c"], 2, 2), ["c"]);
});
