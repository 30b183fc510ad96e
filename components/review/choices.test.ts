import { expect, test } from "vitest";
import { assigneeOffers, reasonOffers, snoozeOffers } from "./choices.ts";

const NOW = Date.parse("2026-03-02T10:00:00Z");

test.each([
  ["", { until: "2026-03-09T10:00:00.000Z" }],
  ["3", { until: "2026-03-05T10:00:00.000Z" }],
  ["2w", { until: "2026-03-16T10:00:00.000Z" }],
  ["20 times", { count: 20 }],
  ["again", { count: 1 }],
  ["2026-05-01", { until: "2026-05-01T00:00:00.000Z" }],
  ["2026-01-01", undefined],
  ["2026-13-45", undefined],
])("Enter after typing %j snoozes with %j", (text, answer) => {
  expect(snoozeOffers(text, NOW)[0]?.answer).toEqual(answer);
});

test("any reason can be typed, and any name outside a team", () => {
  expect(reasonOffers("our own script").map(({ answer }) => answer)).toEqual(["our own script"]);
  expect(assigneeOffers("an", ["Owner", "Ana"]).map(({ answer }) => answer)).toEqual(["Ana", "an"]);
  expect(assigneeOffers("an", ["Bo", "Ana"]).map(({ answer }) => answer)).toEqual(["Ana"]);
  expect(assigneeOffers("Bo", ["Owner"]).map(({ answer }) => answer)).toEqual(["Bo"]);
  const team = ["Deborah", "Ana Bos", "Boris", "Bo"];
  expect(assigneeOffers("bo", team).map(({ answer }) => answer)).toEqual(["Bo", "Boris", "Ana Bos"]);
  expect(assigneeOffers("nobody", ["Bo"]).map(({ answer }) => answer)).toEqual([null]);
});
