import { expect, test } from "vitest";
import { readArguments } from "./arguments.ts";
import { findViolations } from "./violations.ts";

const contract = {
  form: "argv",
  commands: [
    { path: "", params: [{ name: "-C", type: "string" }], complete: true, subcommandsComplete: true },
    {
      path: "log",
      aliases: ["l"],
      complete: true,
      params: [
        { name: "--all", aliases: ["-a"], type: "switch" },
        { name: "--limit", aliases: ["-n"], type: "integer", maximum: 100 },
        { name: "-race", type: "switch" },
        { name: "--color", optionalValue: true, values: ["always", "never"] },
        { name: "--where", type: "object", complete: true, fields: [{ name: "id", type: "integer" }] },
        { name: "REF", position: 0, required: true },
      ],
    },
    { path: "push", params: [] },
    {
      path: "run",
      complete: true,
      params: [
        { name: "IMAGE", position: 0 },
        { name: "COMMAND", position: 1 },
        { name: "ARG", position: 2, repeats: true },
      ],
    },
  ],
};

function read(line, known) {
  const { path, flags, positionals } = readArguments(line.split(" "), known);
  return [
    path,
    flags.map(({ name, value }) => (value === null ? name : `${name}:${value}`)).join(" "),
    positionals.map(({ value }) => value).join(" "),
  ];
}

test.each([
  ["t -C log l -an5 -race main", contract, ["log", "-C:log -a -n:5 -race", "main"]],
  ["t log --limit -1 --color main -- --all", contract, ["log", "--limit:-1 --color", "main --all"]],
  ["t --quiet log --where=a=b", contract, ["log", "--quiet --where:a=b", ""]],
  ["t run alpine ls -l", contract, ["run", "", "alpine ls -l"]],
  ["t log -n5 -name x --a --b=c -3", undefined, ["", "-n:5 -name:x --a --b:c", "log -3"]],
])("reads %s", (line, known, expected) => {
  expect(read(line, known)).toEqual(expected);
});

const summary = (violations) => violations.map(({ kind, token }) => `${kind} ${token}`);

test.each([
  ["t lgo --x", ["unknown_command lgo"]],
  [
    "t log a b --al -n all --color=red",
    ["unexpected_argument b", "unknown_flag --al", "wrong_type -n", "invalid_value red"],
  ],
  ["t log -n 101 --where", ["invalid_value 101", "missing_required --where", "missing_required REF"]],
  ['t log a --where {"id":"x","or":1}', ["wrong_type id", "unknown_param or"]],
  ["t log a --where {id}", ["escaping null"]],
  ["t log --help", []],
  ["t log a --race --no-color", []],
  ["t push --anything at all", []],
])("%s breaks the contract by %j", (line, expected) => {
  expect(summary(findViolations({ argv: line.split(" ") }, contract))).toEqual(expected);
});

test("an expansion is never judged", () => {
  expect(
    findViolations({ argv: ["t", "log", "-n", "$N", "$REST", "x"], expanding: [3, 4] }, contract),
  ).toEqual([]);
});

test("JSON input is checked through lists and recursive types", () => {
  const server = {
    form: "json",
    commands: [
      { path: "", subcommandsComplete: true },
      { path: "find", complete: true, params: [{ name: "where", ref: "Filter" }] },
    ],
    types: {
      Filter: {
        type: "object",
        complete: true,
        fields: [
          { name: "or", type: "array", items: { ref: "Filter" } },
          { name: "state", values: ["open"], required: true },
        ],
      },
    },
  };
  const input = { where: { state: "OPEN", or: [{ toString: 1 }, "x"] } };
  expect(summary(findViolations({ name: "find", input }, server))).toEqual([
    "invalid_value OPEN",
    "unknown_param where.or.0.toString",
    "missing_required where.or.0.state",
    "wrong_type where.or.1",
  ]);
  expect(findViolations({ name: "fnid", input }, server)).toMatchObject([
    { kind: "unknown_tool", allowed: ["find"] },
  ]);
});
