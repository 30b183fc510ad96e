import { expect, test } from "vitest";
import { changeBetween, proportion } from "./proportion.ts";

test.each([
  [81, 263, 0.2553, 0.3662],
  [0, 20, 0, 0.1611],
  [1, 29, 0.0061, 0.1718],
])("%i of %i has the interval that Newcombe (1998) gives", (part, whole, low, high) => {
  expect(proportion(part, whole)).toMatchObject({
    low: expect.closeTo(low, 4),
    high: expect.closeTo(high, 4),
  });
});

test.each([
  [[56, 70], [48, 80], "fell"],
  [[48, 80], [56, 70], "rose"],
  [[12, 40], [8, 40], "unclear"],
  [[90, 100], [0, 29], "too little data"],
])("from %j to %j: %s", (before, after, change) => {
  expect(changeBetween(proportion(...before), proportion(...after))).toBe(change);
});
