import { expect, test } from "vitest";
import { deskContract } from "../testing/evidence.ts";
import { checkRules } from "./check.ts";

const alias = (from, to, rest) => ({ type: "alias", of: "param", command: "ticket", from, to, ...rest });
const map = (values, rest) => ({ type: "normalize", command: "ticket", param: "--state", values, ...rest });
const reshape = (from, to) => ({ type: "reshape", command: "ticket", from, to });
const check = (bodies, contract, standing) =>
  checkRules(
    bodies.map((body, at) => ({ tool: "desk", id: `r${at}`, revision: 1, ...body })),
    () => contract,
    standing,
  );
const kinds = (...args) => check(...args).map(({ kind }) => kind);

test.each([
  ["two targets for a flag", [alias("--a", "--b"), alias("--a", "--c")], ["conflict"]],
  [
    "a flag renamed and dropped",
    [alias("--a", "--b"), { type: "ignore", command: "ticket", param: "--a" }],
    ["conflict"],
  ],
  ["two targets for a word, in any case", [map({ Done: "x" }), map({ done: "y" })], ["conflict"]],
  [
    "templates that differ in their holes' names",
    [reshape("go {a}", "x {a}"), reshape("go {b}", "y {b}")],
    ["conflict"],
  ],
  ["different words of one parameter", [map({ done: "x" }), map({ todo: "y" })], []],
  ["a narrower scope", [alias("--a", "--b"), alias("--a", "--c", { command: "ticket list" })], []],
  [
    "machines that differ",
    [alias("--a", "--b", { when: { os: ["linux"] } }), alias("--a", "--c", { when: { os: ["darwin"] } })],
    [],
  ],
  [
    "a ring of flags",
    [alias("--a", "--b"), alias("--b", "--c"), alias("--c", "--a", { command: undefined })],
    ["cycle"],
  ],
  ["opposite rules on commands apart", [alias("--a", "--b"), alias("--b", "--a", { command: "job" })], []],
  ["a swap of values", [map({ a: "b", b: "a" })], ["cycle"]],
  ["a mapping of letter case", [map({ open: "OPEN" })], []],
  ["a template that matches its result", [reshape("{a} {b}", "{b} {a}")], ["cycle"]],
  [
    "a default that is dropped again",
    [
      { type: "default", param: "--a", value: true },
      { type: "ignore", param: "--a" },
    ],
    ["cycle"],
  ],
  ["a hole with no source", [reshape("go {a}", "x {b}")], ["invalid"]],
  ["a retry with no mark", [{ type: "retry", command: "ticket list", contains: "busy" }], ["invalid"]],
])("with no contract: %s", (_, rules, expected) => {
  expect(kinds(rules)).toEqual(expected);
});

test("a real name is a shadow in a new rule, and makes a standing one stale", () => {
  const rules = [alias("--status", "--state", { command: undefined })];
  expect(check(rules, deskContract, new Set())).toMatchObject([
    { kind: "shadow", reason: expect.stringContaining("desk job list") },
  ]);
  expect(kinds(rules, deskContract, new Set(["r0"]))).toEqual(["stale"]);
  expect(kinds([map({ Open: "started" })], deskContract, new Set())).toEqual(["shadow"]);
  expect(kinds([alias("ticket archive", "ticket list", { of: "command" })], deskContract, new Set())).toEqual(
    ["shadow"],
  );
});

test("a target is gone only from a complete contract", () => {
  const rules = [
    alias("--a", "--b"),
    map({ done: "finished" }),
    alias("ticket go", "ticket run", { of: "command" }),
  ];
  expect(kinds(rules, deskContract)).toEqual(["stale", "stale", "stale"]);
  const partial = {
    form: "argv",
    commands: deskContract.commands.map(({ path, params }) => ({ path, params })),
  };
  expect(kinds(rules, partial)).toEqual([]);
});

test("a retry stands on a command marked safe to repeat", () => {
  const contract = { form: "argv", commands: [{ path: "sync", safeToRepeat: true }] };
  expect(kinds([{ type: "retry", command: "sync", contains: "busy" }], contract)).toEqual([]);
});
