import { describe, expect, test } from "vitest";
import { scoreCases } from "../../bench/diagnosis/cases.ts";
import { scoreLabels } from "../../bench/diagnosis/labels.ts";
import { hasShared, sharedPath } from "../testing/shared.ts";

const atLeast = ({ count, of, wrong }, share) =>
  expect(count / of, wrong.join("\n")).toBeGreaterThanOrEqual(share);

describe.skipIf(!hasShared)("on ../shared", () => {
  test("names the dialect cases, and keeps quiet on those that are no mistake", () => {
    const { named, detailed, quiet } = scoreCases(sharedPath("dialects/cases.jsonl"));
    atLeast(named, 0.98);
    atLeast(detailed, 0.98);
    atLeast(quiet, 0.99);
  });

  test("finds the labelled mistakes and their fixes", { timeout: 120_000 }, async () => {
    const { found, quiet, right, named } = await scoreLabels(sharedPath("logs"));
    atLeast(found, 0.9);
    atLeast(quiet, 0.95);
    atLeast(right, 0.9);
    atLeast(named, 0.7);
  });
});
