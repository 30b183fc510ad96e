import { expect, test } from "vitest";
import { rulesFor } from "./relevance.ts";

const rule = (name, type, shares, recommended = false) => ({
  name,
  body: { type },
  recommended,
  assessment: { risks: [] },
  patterns: Object.entries(shares).map(([id, share]) => ({ id, share })),
});
const offered = (pattern, rules) => rulesFor(pattern, rules).map(({ name }) => name);

test("a rule is not offered for another mistake that happened to be in the same call", () => {
  const rules = [
    rule("state", "normalize", { state: 1, sort: 0.3 }, true),
    rule("sort", "normalize", { sort: 1 }, true),
  ];
  expect(offered("sort", rules)).toEqual(["sort"]);
  expect(offered("state", rules)).toEqual(["state"]);
});

test("advice comes before a rewrite that is not recommended, and after one that is", () => {
  const rules = [
    rule("risky", "alias", { p: 1 }),
    rule("advice", "reject", { p: 1 }),
    rule("safe", "alias", { p: 0.5 }, true),
  ];
  expect(offered("p", rules)).toEqual(["safe", "advice", "risky"]);
});
