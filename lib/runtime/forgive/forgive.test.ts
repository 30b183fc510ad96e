import fc from "fast-check";
import { expect, test } from "vitest";
import { conformance } from "../../testing/bundles.ts";
import { decide } from "../decide.ts";
import { mayFollowUp } from "../execute.ts";
import { hintsFor } from "../hints.ts";
import { findViolations } from "../violations.ts";

// The conformance vectors hold the single cases.

const mixed = conformance.bundles.forgive;
const [kiln, inn] = mixed.tools.map(({ contract }) => contract);
const bundle = {
  ...mixed,
  tools: mixed.tools.map(({ accepted, ...tool }) => tool),
  rules: mixed.rules.filter(({ type }) => type === "forgive"),
};
const seeded = { seed: 20261226, numRuns: 1500 };
const one = fc.constantFrom;

const garbled = (name) =>
  one(name, name, name, name.toUpperCase(), `${name}s`, name.slice(0, -2), name.replace(/(?<=\w)[-_]/, ""));
const textFor = ({ values, type }, mark) =>
  values
    ? one(...values.map(String)).chain(garbled)
    : one(type === "integer" ? `90${mark}` : `text${mark}`, "");
const leaves = ({ commands }) => commands.filter(({ path, params }) => path !== "" && params?.length > 0);

const argvCall = one(...leaves(kiln)).chain(({ path, params }) => {
  const parts = params.map((param, at) =>
    fc
      .tuple(garbled(param.name), textFor(param, at), one(0, 0, 0, 0, 1), fc.nat(param.required ? 0 : 2))
      .map(([name, value, misplaced, absent]) => {
        if (absent) return [];
        if (param.type === "switch") return [name];
        return (param.position === undefined) === !misplaced ? [name.replace(/^-*/, "--"), value] : [value];
      }),
  );
  return fc
    .tuple(...path.split(" ").map(garbled), ...parts)
    .map((words) => ({ argv: ["kiln", ...words.flat()] }));
});

const jsonValue = (shape, mark) => {
  if (shape.fields) return jsonObject(shape.fields, mark * 10);
  if (shape.items)
    return fc.oneof(jsonValue(shape.items, mark), fc.array(jsonValue(shape.items, mark), { maxLength: 2 }));
  return shape.values ? textFor(shape) : one(900 + mark, `${900 + mark}`, `text${mark}`, null, "");
};
const jsonObject = (fields, mark = 0) =>
  fc
    .tuple(
      ...fields.map((field, at) =>
        fc.tuple(garbled(field.name), jsonValue(field, mark + at + 1), fc.nat(field.required ? 0 : 2)),
      ),
    )
    .map((entries) => Object.fromEntries(entries.filter(([, , absent]) => !absent)));
const jsonCall = one(...leaves(inn)).chain(({ path, params }) =>
  fc
    .tuple(garbled(path), jsonObject(params), one(0, 0, 0, 1))
    .map(([name, input, wrapped]) => ({ tool: `inn/${name}`, input: wrapped ? { args: input } : input })),
);
const anyCall = fc.oneof(argvCall, jsonCall);

const callOf = ({ argv, tool, input }) => (argv ? { argv } : { tool, input });
const violations = ({ argv, tool, input }) =>
  argv ? findViolations({ argv }, kiln) : findViolations({ name: tool.slice(4), input }, inn);
const samples = fc.sample(anyCall, seeded).map((call) => ({ call, decision: decide(bundle, call) }));
const mended = samples.filter(({ decision }) => decision.outcome === "rewrite");

test("forgiving never changes a valid call, and gives only valid ones", () => {
  const valid = samples.filter(
    ({ call }) => violations(call).length === 0 && !JSON.stringify(call).includes("null"),
  );
  expect(valid.length).toBeGreaterThan(50);
  expect(valid.filter(({ decision }) => decision.outcome !== "pass")).toEqual([]);
  expect(mended.length).toBeGreaterThan(200);
  expect(mended.filter(({ decision }) => violations(decision).length > 0)).toEqual([]);
});

test("forgiving is idempotent, beside other rules too", () => {
  fc.assert(
    fc.property(anyCall, one(bundle, mixed), (call, rules) => {
      const once = callOf(decide(rules, call));
      expect(callOf(decide(rules, once))).toEqual(once);
    }),
    seeded,
  );
});

test("forgiving keeps every value but an empty", () => {
  const free = (call) => (JSON.stringify(callOf(call)).match(/text\d+|9\d{2,}/g) ?? []).sort();
  const count = ({ argv, input }) => {
    const scalars = (value) =>
      typeof value === "object" ? Object.values(value ?? {}).flatMap(scalars) : [value];
    return scalars(argv?.filter((word) => !word.startsWith("--")) ?? input).filter((value) => value !== "")
      .length;
  };
  for (const { call, decision } of mended) {
    expect(free(decision)).toEqual(free(call));
    expect(count(decision), JSON.stringify(call)).toBe(count(call));
  }
});

test("a long list is mended whole, and said once", () => {
  const extras = Array.from({ length: 300 }, (_, count) => ({ Item: "cot", count: `${count}` }));
  const { input, notes } = decide(bundle, {
    tool: "inn/book_room",
    input: { room_id: "7", guest: { name: "a" }, extras },
  });
  expect(input.extras.at(-1)).toEqual({ item: "cot", count: 299 });
  expect(notes).toEqual(["extras.*.Item → item", "extras.*.count → number"]);
});

test("a shell line keeps its other bytes, and an expansion is not read", () => {
  const line = `cd x && kiln  batch fire 7 --temp "$T" --unit celsius  | head`;
  expect(decide(bundle, { line }).line).toBe(
    `cd x && kiln  batch fire 7 --temperature "$T" --unit cel  | head`,
  );
  expect(decide(bundle, { line: "kiln comment 7 $TEXT" }).outcome).toBe("pass");
});

const answerTo = (call, rules = bundle) => hintsFor(rules, call, "error").map(({ advice }) => advice);

test("a call that still fails is told every fault, under the nearest command, with its usage", () => {
  expect(answerTo({ argv: ["kiln", "batch", "updaet", "--status", "warm", "--colour"] })).toEqual([
    "By the tool's contract: updaet is not a command (did you mean update?). " +
      "--status is not a flag (did you mean --state?). " +
      "--state cannot be warm (choose from cold, firing, cooled). --colour is not a flag. id is required. " +
      "Usage: kiln batch update <id> [--state <cold|firing|cooled>] [--note <text>] [--body <text>]",
  ]);
  expect(answerTo({ tool: "inn/edit_stay", input: { nigths: "two" } })).toEqual([
    "By the tool's contract: edit_stay is not a tool (did you mean update_stay?). " +
      "nigths is not a parameter (did you mean nights?). nights takes an integer, not the text two. " +
      "id is required. Usage: update_stay {id: string, nights?: integer, floor?: integer, wing?: string}",
  ]);
});

test("a valid call that fails gets no answer, and its output need not be watched", () => {
  const call = { argv: ["kiln", "batch", "fire", "7", "--glazed", "yes"] };
  expect(answerTo(call, mixed)).toEqual([]);
  expect(mayFollowUp(mixed, call).hint).toBe(false);
  expect(mayFollowUp(bundle, call).hint).toBe(true);
});

test("a strict tool forgives first, and refuses the rest with the complete answer", () => {
  const strict = {
    id: "strict",
    revision: 1,
    tool: "kiln",
    type: "reject",
    strict: true,
    message: "Not run.",
  };
  const rules = { ...bundle, rules: [...bundle.rules, strict] };
  expect(decide(rules, { argv: ["kiln", "add-shelf", "top"] }).outcome).toBe("rewrite");
  expect(decide(rules, { argv: ["kiln", "add-shelf", "--size", "2"] }).message).toBe(
    "Not run. By the tool's contract: --size is not a flag. --name is required. Usage: kiln add-shelf --name <text>",
  );
});

test("a call that an alias sends to another tool is refused if that would drop some of its keys", () => {
  const alias = {
    id: "find",
    revision: 1,
    tool: "inn",
    type: "alias",
    of: "command",
    from: "find_rooms",
    to: "list_rooms",
  };
  const rules = { ...bundle, rules: [...bundle.rules, alias] };
  expect(decide(rules, { tool: "inn/find_rooms", input: { floor: "2" } }).input).toEqual({ floor: 2 });
  expect(decide(rules, { tool: "inn/find_rooms", input: { beds: 2 } }).message).toMatch(
    /^Call list_rooms instead. By the tool's contract: beds is not a parameter. Usage: list_rooms \{/,
  );
});

test("a lone empty filter may ask for what is unassigned, and is not dropped", () => {
  const params = ["assignee", "state", "cursor"].map((name) => ({ name, type: "string" }));
  const contract = { form: "json", commands: [{ path: "list_tasks", complete: true, params }] };
  const todo = { ...bundle, tools: [{ name: "inn", contract }] };
  const outcome = (input) => decide(todo, { tool: "inn/list_tasks", input }).outcome;
  expect(outcome({ assignee: null })).toBe("pass");
  expect(outcome({ cursor: null })).toBe("rewrite");
  expect(outcome({ assignee: null, cursor: null })).toBe("rewrite");
});
