import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { decide } from "../runtime/decide.ts";
import { hintsFor } from "../runtime/hints.ts";
import { shippedPacks } from "./packs.ts";

const rules = shippedPacks().flatMap((pack) => pack.rules);
// All together, so that one pack cannot spoil another's cases.
const bundle = { format: 1, catalog: "packs", release: 1, tools: [], rules };

test("every rule has an id of its own", () => {
  expect(new Set(rules.map(({ id }) => id).filter(Boolean)).size).toBe(rules.length);
});

describe.each(shippedPacks())("$name", (pack) => {
  const { cases } = parse(pack.text);
  const hintsOf = ({ line, output = "", os, shell }) =>
    hintsFor(bundle, { line }, output, { os, shell }).map(({ rule }) => rule);

  test.each(cases)("$line", (each) => {
    const { line, becomes, hint, os, shell } = each;
    const expected = { outcome: becomes ? "rewrite" : "pass", line: becomes ?? line };
    expect(decide(bundle, { line }, { os, shell })).toMatchObject(expected);
    expect(hintsOf(each)).toEqual(hint ? [hint] : []);
  });

  test("every rule acts in some case", () => {
    const acted = cases.flatMap((each) => [
      ...decide(bundle, { line: each.line }, each).steps.map(({ rule }) => rule),
      ...hintsOf(each),
    ]);
    expect(pack.rules.map(({ id }) => id).filter((id) => !acted.includes(id))).toEqual([]);
  });
});
