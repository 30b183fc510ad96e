import fc from "fast-check";
import { expect, test } from "vitest";
import { PATTERN_STATUSES, REVIEWS, transition } from "./transition.ts";

const NOW = new Date(5000);
const NEW = {
  review: "new",
  snoozedUntil: null,
  snoozedToCount: null,
  status: "new",
  layer: 1,
  regressedAt: null,
  announced: null,
};
const QUIET = { count: 3, reviewed: false, afterRelease: false, share: 0, failed: false, failedAt: null };

test.each([
  [{}, { share: 0.5 }, { status: "new" }],
  [{}, { share: 0.6 }, { status: "covered" }],
  [{ review: "open", status: "covered" }, {}, { status: "open" }],
  [{}, { share: 1, failed: true, failedAt: NOW }, { status: "regressed", regressedAt: NOW }],
  [{ review: "dismissed" }, { share: 1, failed: true }, { status: "dismissed" }],
  [{ review: "snoozed", snoozedToCount: 4 }, { share: 1, failed: true }, { status: "snoozed" }],
  [{ review: "snoozed", snoozedToCount: 4 }, { share: 1 }, { status: "covered", review: "snoozed" }],
  [{ review: "snoozed", snoozedToCount: 3 }, {}, { status: "open", review: "open", snoozedToCount: null }],
  [{ review: "snoozed", snoozedUntil: NOW }, { failed: true }, { status: "regressed", snoozedUntil: null }],
  [{ status: "regressed", announced: "regressed" }, { share: 1 }, { announced: "new" }],
  [{}, { afterRelease: true }, { layer: 2 }],
  [{}, { afterRelease: true, reviewed: true }, { layer: 1 }],
])("%j, given %j, becomes %j", (before, facts, after) => {
  expect(transition({ ...NEW, ...before }, { ...QUIET, ...facts }, NOW)).toMatchObject(after);
});

test("a second transition on the same facts changes nothing", () => {
  const time = fc.option(fc.nat(10_000).map((ms) => new Date(ms)));
  const status = fc.constantFrom(...PATTERN_STATUSES);
  const standing = fc.record({
    review: fc.constantFrom(...REVIEWS),
    snoozedUntil: time,
    snoozedToCount: fc.option(fc.nat(5)),
    status,
    layer: fc.constantFrom(1, 2),
    regressedAt: time,
    announced: fc.option(status),
  });
  const facts = fc.record({
    count: fc.nat(5),
    reviewed: fc.boolean(),
    afterRelease: fc.boolean(),
    share: fc.constantFrom(0, 0.5, 1),
    failed: fc.boolean(),
    failedAt: time,
  });
  fc.assert(
    fc.property(standing, facts, (before, given) => {
      const once = transition(before, given, NOW);
      expect(transition(once, given, NOW)).toEqual(once);
    }),
  );
});
