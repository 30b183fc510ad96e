import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { packagePath } from "../package-root.ts";
import { checkRules } from "../rules/check.ts";
import { decide } from "../runtime/decide.ts";
import { hintsFor } from "../runtime/hints.ts";
import { shippedPacks } from "./packs.ts";
import { bundleOf } from "./savings.ts";

const rules = shippedPacks().flatMap((pack) => pack.rules);
// All together, so that one pack cannot spoil another's cases.
const bundle = bundleOf(rules);

test("every rule has an id of its own, and all can be released together", () => {
  expect(new Set(rules.map(({ id }) => id).filter(Boolean)).size).toBe(rules.length);
  expect(checkRules(rules, () => undefined)).toEqual([]);
});

describe.each(shippedPacks())("$name", (pack) => {
  const { cases } = parse(readFileSync(packagePath("packs", `${pack.name}.yaml`), "utf8"));
  const callOf = ({ line, tool, input }) => (line ? { line } : { tool, input });
  const hintsOf = (each) => hintsFor(bundle, callOf(each), each.output ?? "", each).map(({ rule }) => rule);

  test("each case is rewritten or hinted at as it says", () => {
    for (const each of cases) {
      const { becomes, refused, hint } = each;
      const expected = becomes
        ? { outcome: "rewrite", line: becomes }
        : { outcome: refused ? "reject" : "pass" };
      expect.soft(decide(bundle, callOf(each), each), each.line).toMatchObject(expected);
      expect.soft(hintsOf(each), each.line ?? each.tool).toEqual(hint ? [hint] : []);
    }
  });

  test("every rule acts in some case", () => {
    const acted = cases.flatMap((each) => [
      ...decide(bundle, callOf(each), each).steps.map(({ rule }) => rule),
      ...hintsOf(each),
    ]);
    expect(pack.rules.map(({ id }) => id).filter((id) => !acted.includes(id))).toEqual([]);
  });
});
