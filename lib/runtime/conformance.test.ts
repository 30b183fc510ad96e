import { expect, test } from "vitest";
import { conformance } from "../testing/bundles.ts";
import { decide } from "./decide.ts";
import { readBundle } from "./schema.ts";

const { bundles, vectors } = conformance;

test("every rule of the conformance bundles is understood", () => {
  for (const bundle of Object.values(bundles)) expect(readBundle(bundle)).toEqual(bundle);
});

test.each(vectors)("$name", ({ bundle, call, environment, expect: expected }) => {
  const { outcome, steps, notes, message, release, ...decided } = decide(
    readBundle(bundles[bundle]),
    call,
    environment,
  );
  const rules = [
    ...new Set(steps.flatMap((step) => (step.rule && !step.observed ? [step.rule] : []))),
  ].sort();
  expect({ outcome, call: decided, rules }).toEqual({ call, ...expected });
  if (outcome === "rewrite") expect(decide(bundles[bundle], decided, environment).outcome).toBe("pass");
});
