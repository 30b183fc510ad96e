import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { joinWords } from "../calls/quote.ts";
import { parseShell } from "../calls/shell.ts";
import { packagePath } from "../package-root.ts";
import { throughHook, throughLibrary, throughProxy, throughWrapper } from "../testing/adapters.ts";
import { sancho } from "../testing/cli.ts";
import { bundleFile, bundleOf } from "../testing/enforce.ts";

const { bundles, vectors } = JSON.parse(readFileSync(packagePath("public/conformance.json"), "utf8"));

function expected({ call, expect: { outcome, call: mended = call, rules } }) {
  return { outcome, call: outcome === "reject" ? null : mended, rules: rules.toSorted() };
}

async function hookOnArgv(bundle, { argv }, project) {
  const seen = await throughHook(bundle, { line: joinWords(argv) }, project);
  return {
    ...seen,
    call: seen.call && { argv: parseShell(seen.call.line).commands[0].map(({ value }) => value) },
  };
}

describe("the conformance vectors", () => {
  // An adapter finds the operating system for itself, so only the library can be told another.
  const portable = vectors.filter(({ environment }) => !environment?.os);

  test("through the library", () => {
    for (const vector of vectors) {
      expect(throughLibrary(bundles[vector.bundle], vector.call, vector.environment), vector.name).toEqual(
        expected(vector),
      );
    }
  });

  test("through the hook", async () => {
    for (const vector of portable) {
      const through = vector.call.argv ? hookOnArgv : throughHook;
      expect(
        await through(bundles[vector.bundle], vector.call, vector.environment?.project),
        vector.name,
      ).toEqual(expected(vector));
    }
  });

  test("through the proxy", async () => {
    const keyOf = ({ bundle, call }) => `${bundle} ${call.tool?.split("/")[0]}`;
    for (const key of new Set(portable.filter(({ call }) => call.tool).map(keyOf))) {
      const group = portable.filter((vector) => keyOf(vector) === key);
      expect(
        await throughProxy(
          bundles[group[0].bundle],
          group.map(({ call }) => call),
        ),
      ).toEqual(group.map(expected));
    }
  });

  // A program named by its path would really run.
  const runnable = portable
    .filter(({ call }) => call.argv && !call.argv[0].includes("/"))
    // Each takes three processes.
    .filter((_, at) => process.env.SANCHO_TEST_SLOW || at % 3 === 0);
  test.concurrent.for(runnable)("through the wrapper: $name", async (vector, { expect }) => {
    const programs = [vector.call, vector.expect.call ?? vector.call].map(({ argv }) => argv[0]);
    expect(
      await throughWrapper(bundles[vector.bundle], vector.call, programs, vector.environment?.project),
    ).toEqual(expected(vector));
  });
});

describe("every adapter gives the same decision", () => {
  const rulesFor = (dash) =>
    fc.subarray(
      [
        { type: "alias", of: "param", from: `${dash}status`, to: `${dash}state` },
        { type: "alias", of: "command", from: "ls", to: "list" },
        { type: "normalize", param: `${dash}state`, values: { done: "it's done" } },
        { type: "ignore", param: `${dash}pager`, takesValue: true, silent: true },
        { type: "default", command: "list", param: `${dash}limit`, value: "9" },
        { type: "reject", param: `${dash}sort`, values: ["done"], message: "No." },
        { type: "reject", param: `${dash}state`, message: "Not yet.", observe: true },
      ].map((rule) => ({ tool: "todo", ...rule })),
      { minLength: 3 },
    );
  const text = fc.oneof(
    fc.constantFrom("Done", "done", "$(x) `y`", "a\nb"),
    fc.string({ unit: "grapheme", maxLength: 6 }).filter((value) => !value.includes("\0")),
  );
  const pairs = fc.uniqueArray(fc.tuple(fc.constantFrom("status", "state", "pager", "sort"), text), {
    maxLength: 3,
    selector: ([name]) => name,
  });
  const use = fc.tuple(fc.constantFrom("ls", "list", "add"), pairs);

  test("for command lines: library, check, wrapper and hook", async () => {
    const outcomes = new Set();
    const property = fc.asyncProperty(rulesFor("--"), use, async (rules, [command, flags]) => {
      const bundle = bundleOf(rules);
      const call = { argv: ["todo", command, ...flags.flatMap(([name, value]) => [`--${name}`, value])] };
      const decided = throughLibrary(bundle, call);
      outcomes.add(decided.outcome);
      const [wrapped, hooked, checked] = await Promise.all([
        throughWrapper(bundle, call, ["todo"]),
        hookOnArgv(bundle, call),
        sancho(["check", "--json", "--bundle", bundleFile(bundle), "--", ...call.argv]),
      ]);
      expect([wrapped, hooked]).toEqual([decided, decided]);
      expect(JSON.parse(checked.stdout)).toMatchObject({ outcome: decided.outcome, ...decided.call });
      expect(checked.code).toBe(decided.outcome === "reject" ? 1 : 0);
    });
    await fc.assert(property, { seed: 5, numRuns: 14 });
    expect(outcomes.size).toBe(3);
  });

  test("for JSON input: library, proxy and hook", async () => {
    const outcomes = new Set();
    const property = fc.asyncProperty(
      rulesFor(""),
      fc.array(use, { minLength: 30, maxLength: 30 }),
      async (rules, uses) => {
        const bundle = bundleOf(rules);
        const calls = uses.map(([name, fields]) => ({
          tool: `todo/${name}`,
          input: Object.fromEntries(fields),
        }));
        const decided = calls.map((call) => throughLibrary(bundle, call));
        for (const { outcome } of decided) outcomes.add(outcome);
        expect(await throughProxy(bundle, calls)).toEqual(decided);
        expect(await Promise.all(calls.map((call) => throughHook(bundle, call)))).toEqual(decided);
      },
    );
    await fc.assert(property, { seed: 5, numRuns: 4, endOnFailure: true });
    expect(outcomes.size).toBe(3);
  });
});
