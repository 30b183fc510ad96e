import { expect, test } from "vitest";
import { plural } from "@/lib/plural.ts";
import { formatAgo, formatBytes, formatDate, formatDuration, formatPercent, plainText } from "./format.ts";

test("a share is never rounded to none or to all", () => {
  expect([0, 0.00001, 0.034, 0.38, 0.9999, 1, 0 / 0].map(formatPercent)).toEqual([
    "0%",
    "<0.1%",
    "3.4%",
    "38%",
    ">99%",
    "100%",
    "–",
  ]);
});

test("durations and sizes change unit before they would round up to it", () => {
  expect([0, 999.6, 1500, 59_600, 3_590_000, 3 * 86_400_000].map(formatDuration)).toEqual([
    "0 ms",
    "1 s",
    "1.5 s",
    "1 min",
    "1 h",
    "3 days",
  ]);
  expect([0, 999, 1500, 2e9].map(formatBytes)).toEqual(["0 B", "999 B", "1.5 kB", "2 GB"]);
});

test("a plural agrees with the figure that is shown", () => {
  expect([0, 0.9, 1200].map((count) => plural(count, "retry", "retries"))).toEqual([
    "0 retries",
    "1 retry",
    "1,200 retries",
  ]);
});

test("times are in UTC, and relative only within a month", () => {
  const now = Date.parse("2026-03-02T23:30:00Z");
  expect(formatDate(now)).toBe("Mar 2, 2026");
  expect([0, 5, 180, 2880, 50_000, -600].map((minutes) => formatAgo(now - minutes * 60_000, now))).toEqual([
    "just now",
    "5 min ago",
    "3 h ago",
    "2 days ago",
    "Jan 27, 2026",
    "Mar 3, 2026",
  ]);
});

test("log text loses colours, hyperlinks and reordering marks, and keeps its lines", () => {
  expect(
    plainText("\u001b[1;31merror\u001b[0m:\t\u001b]8;;http://x\u0007here\u001b]8;;\u0007\r\n\u202erm"),
  ).toBe("error:\there\nrm");
});
