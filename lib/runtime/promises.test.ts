import { spawnSync } from "node:child_process";
import fc from "fast-check";
import { expect, test } from "vitest";
import { joinWords, quoteWord } from "../calls/quote.ts";
import { bundleFor, conformance } from "../testing/bundles.ts";
import { decide } from "./decide.ts";
import { readBundle } from "./schema.ts";
import { findViolations } from "./violations.ts";

const seeded = { seed: 20260301, numRuns: 500 };
const { rules: plain, contract: withContract, json: desk } = conformance.bundles;
const { contract } = withContract.tools[0];
const one = fc.constantFrom;

const hostile = fc
  .array(one(..."'\"\\$`!;&|<>(){}[]*?#~= \n\t-aé😀", "$(echo x)", "--json", "{q}"), { maxLength: 8 })
  .map((parts) => parts.join(""));

const FLAGS = ["--state", "--status", "--json", "--label", "--title", "--name", "-s", "-v", "--x"];
const WORDS = ["issue", "list", "start", "update", "view", "label", "create", "Done", "started", "A"];
const flag = one(...FLAGS);
const word = one(...WORDS);
const holes = one("{a}", "{b}", "{a}-{b}", "{a...}", "{a...,}");
const template = fc.array(fc.oneof(flag, word, holes), { maxLength: 3 }).map((words) => words.join(" "));
const scoped = (type, fields) =>
  fc.record({ type: fc.constant(type), command: one(undefined, "issue", "issue list"), ...fields });
const mending = fc.oneof(
  scoped("alias", { of: one("param"), from: flag, to: flag }),
  scoped("alias", {
    of: one("command"),
    from: one("issue list", "issue start", "label"),
    to: one("issue view", "label"),
  }),
  scoped("normalize", { param: one(...FLAGS, "#1"), values: fc.dictionary(word, word, { maxKeys: 3 }) }),
  scoped("ignore", { param: flag, takesValue: fc.boolean() }),
  scoped("reshape", { from: template, to: template }),
);
const anyRule = fc.oneof(
  { arbitrary: mending, weight: 6 },
  scoped("default", { param: flag, value: fc.oneof(word, fc.constant(true)) }),
  scoped("coerce", { param: flag, to: one("array", "boolean") }),
  scoped("reject", {
    param: flag,
    values: fc.array(word, { minLength: 1, maxLength: 2 }),
    message: one("No."),
  }),
);
const bundles = (rule, known) =>
  fc.array(rule, { maxLength: 10 }).map((rules) => readBundle(bundleFor(rules, known)));
const anyBundle = fc.oneof(bundles(anyRule, contract), bundles(anyRule, undefined));
const anyArgv = fc
  .tuple(
    one([], ["issue"], ["issue", "list"]),
    fc.array(fc.oneof(flag, word, one("--", "-vs", "--status=Done")), { maxLength: 6 }),
  )
  .map((parts) => ["t", ...parts.flat()]);

/** What a real bash hands to the program, for each line. */
function runInBash(lines) {
  const prelude = `tracker() { printf '%s\\0' tracker "$@"; }; gh() { printf '%s\\0' gh "$@"; }; export -f tracker gh`;
  const input = [prelude, ...lines.map((line) => `eval ${quoteWord(line)}; printf '\\1'`)].join("\n");
  const { stdout, stderr } = spawnSync("bash", [], { input, encoding: "utf8" });
  expect(stderr).toBe("");
  return stdout.split("\u0001", lines.length).map((output) => output.split("\0").slice(0, -1));
}

const STYLES = [
  quoteWord,
  (text) => `"${text.replace(/[$`"\\]/g, "\\$&")}"`,
  (text) => `'${text.replaceAll("'", `'"'"'`)}'`,
];

test("promise 1: no alias, mapping, ignore or template touches a call that the contract vouches for", () => {
  const state = one("backlog", "started", "completed");
  const listing = fc.array(
    fc.oneof(
      fc.tuple(one("--state", "-s"), state),
      one(["-v"], ["--label", "--status"], ["--label", "--json"]),
    ),
  );
  const valid = fc.oneof(
    listing.map((flags) => ["t", "issue", "list", ...flags.flat()]),
    state.map((value) => ["t", "issue", "update", "7", "--title", "--x", `--state=${value}`]),
    one(["t", "issue", "view", "7", "--json", "--status"], ["t", "label", "create", "--name", "x"]),
  );
  const property = fc.property(bundles(mending, contract), valid, (bundle, argv) => {
    expect(findViolations({ argv }, contract)).toEqual([]);
    expect(decide(bundle, { argv })).toMatchObject({ outcome: "pass", argv });
  });
  fc.assert(property, { ...seeded, numRuns: 1000 });
});

test("promise 1: every byte outside the corrected words is kept", () => {
  const gap = one(" ", "  ", "\t", " \\\n ", " 2>&1 ");
  const before = one(
    "",
    "cd 'a b' && ",
    "X=$(date) ",
    "if true; then :; fi\n",
    "env  A=1 ",
    "cat <<E\n--status Done\nE\n",
  );
  const after = one("", " | head -3", " # --status Done", "; echo --status Done", ">out", " &");
  const kept = fc.oneof(hostile.map(quoteWord), one('"$HOME"', "$(echo Done)", "*.ts", "~"));
  const property = fc.property(before, gap, gap, kept, after, (start, a, b, value, end) => {
    const line = (name, state) =>
      `${start}tracker${a}issue list --label ${value}${b}${name}${a}${state} -v${end}`;
    fc.pre(!value.startsWith("-") && !value.startsWith("'-"));
    expect(decide(plain, { line: line("--status", "'Done'") }).line).toBe(line("--state", "completed"));
  });
  fc.assert(property, seeded);
});

test("promise 2: deciding twice equals deciding once, in any order of rules", () => {
  let rewrites = 0;
  const property = fc.property(anyBundle, anyArgv, (bundle, argv) => {
    const once = decide(bundle, { argv });
    expect(decide({ ...bundle, rules: bundle.rules.toReversed() }, { argv })).toEqual(once);
    if (once.outcome !== "rewrite") return;
    rewrites++;
    expect(decide(bundle, { argv: once.argv })).toMatchObject({ outcome: "pass", argv: once.argv });
  });
  fc.assert(property, seeded);
  expect(rewrites).toBeGreaterThan(40);
});

test("promise 2: the same holds for JSON input, which is never changed in place", () => {
  const key = one(
    "filePath",
    "path",
    "files",
    "status",
    "state",
    "labels",
    "limit",
    "filter",
    "repo",
    "number",
    "__proto__",
  );
  const value = fc.oneof(
    one("Done", "5", "a/b", '{"a":1}', [{ filePath: "a" }]),
    fc.jsonValue({ maxDepth: 2 }),
  );
  const input = fc.array(fc.tuple(key, value), { maxLength: 4 }).map(Object.fromEntries);
  const property = fc.property(one("write", "search", "close", "create"), input, (name, given) => {
    const text = JSON.stringify(given);
    const once = decide(desk, { tool: `desk/${name}`, input: given });
    expect(JSON.stringify(given)).toBe(text);
    if (once.outcome === "rewrite")
      expect(decide(desk, { tool: once.tool, input: once.input }).outcome).toBe("pass");
  });
  fc.assert(property, seeded);
});

test("promise 3: a line and its argv get the same decision", () => {
  const property = fc.property(anyBundle, anyArgv, (bundle, argv) => {
    const direct = decide(bundle, { argv });
    expect(decide(bundle, { line: joinWords(argv) })).toMatchObject({
      outcome: direct.outcome,
      message: direct.message,
      line: joinWords(direct.argv),
    });
  });
  fc.assert(property, seeded);
});

test("promise 4: bash hands a caller's text to the program as data, through nested shells too", () => {
  const samples = fc.sample(fc.tuple(hostile, one(...STYLES), fc.array(one(...STYLES), { maxLength: 2 })), {
    ...seeded,
    numRuns: 200,
  });
  const lines = samples.map(([text, style, shells]) => {
    const inner = `tracker issue list --search=${style(text)} --no-pager --status Done`;
    return decide(plain, { line: shells.reduce((script, quote) => `bash -c ${quote(script)}`, inner) }).line;
  });
  const filter = (text) => JSON.stringify({ title: { contains: text } });
  expect(runInBash(lines)).toEqual(
    samples.map(([text]) => ["tracker", "issue", "list", "--filter", filter(text), "--state", "completed"]),
  );
});

test("promise 4: a quoted argument reaches the program as it was written", () => {
  const url = fc
    .array(one("a", "/", "?", "*", "[0]", "{a,b}", "&page=2"), { maxLength: 6 })
    .map((parts) => `/e*${parts.join("")}`);
  const urls = fc.sample(url, { ...seeded, numRuns: 100 });
  const lines = urls.map(
    (text) => decide(conformance.bundles.gh, { line: `gh api ${text} --paginate` }).line,
  );
  expect(runInBash(lines)).toEqual(urls.map((text) => ["gh", "api", text, "--paginate"]));
});

test("a damaged bundle is refused with a SanchoError, or read and safe to use", () => {
  const damage = fc.tuple(
    fc.nat(),
    fc.nat(),
    fc.oneof(fc.jsonValue({ maxDepth: 2 }), hostile, one("", "*", "#0", "__proto__", "-", ".")),
  );
  const property = fc.property(
    one(...conformance.vectors),
    fc.array(damage, { maxLength: 12 }),
    (vector, damages) => {
      const bundle = structuredClone(conformance.bundles[vector.bundle]);
      const targets = [bundle, ...bundle.rules, ...(bundle.tools[0]?.contract?.commands ?? [])];
      for (const [which, field, value] of damages) {
        const target = targets[which % targets.length];
        target[Object.keys(target)[field % Object.keys(target).length]] = value;
      }
      let read: ReturnType<typeof readBundle>;
      try {
        read = readBundle(JSON.stringify(bundle));
      } catch (error) {
        expect(error.name).toBe("SanchoError");
        return;
      }
      expect(["pass", "rewrite", "reject"]).toContain(decide(read, vector.call).outcome);
    },
  );
  fc.assert(property, seeded);
});
