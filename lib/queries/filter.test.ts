import { expect, test } from "vitest";
import { DAY_MS, parseFilter, periodOf } from "./filter.ts";

const today = Date.parse("2026-03-10") / DAY_MS;
const days = (period) => parseFilter({ period }, today * DAY_MS + 5000).days;

test("a period ends today, and names whole days", () => {
  expect(days("1d")).toEqual({ from: today, to: today });
  expect(days("7d")).toEqual({ from: today - 6, to: today });
  expect(days("2026-03-02..2026-03-08")).toEqual({ from: today - 8, to: today - 2 });
});

test("a bar's link reads back as the bar's days", () => {
  for (const [from, to] of [
    [today, today],
    [0, today],
    [-1, -1],
  ])
    expect(days(periodOf(from, to))).toEqual({ from, to });
});

test.each([
  "",
  "0d",
  "-3d",
  "99999999d",
  "yesterday",
  "2026-13-01",
  "2026-03-08..2026-03-02",
  "2026-03-02..x",
])("%j is all time", (period) => {
  expect(days(period)).toBeNull();
});

test("a repeated parameter gives its first value, without what Postgres refuses", () => {
  expect(parseFilter({ tool: ["g\0h", "git"], model: "" })).toEqual({
    tool: "gh",
    project: null,
    model: null,
    days: null,
  });
});
