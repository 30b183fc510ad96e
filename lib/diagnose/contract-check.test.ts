import { expect, test } from "vitest";
import { diagnose, json, shell, verdict } from "../testing/diagnosis.ts";
import { patternKey } from "./fingerprint.ts";

const knowing = (contract) => ({ contractOf: () => contract });

test("a word for a number is one pattern, whoever finds it", () => {
  const params = [{ name: "--cone", values: ["1", "2"] }];
  const kiln = knowing({ form: "argv", commands: [{ path: "", complete: true, params }] });
  const mistakes = [
    shell("kiln --cone high", "kiln: error: argument --cone: invalid int value: 'high'"),
    shell("kiln --cone High", "kiln: error: argument --cone: invalid choice: 'High' (choose from 1, 2)"),
    shell("kiln --hot --cone high", "kiln: error: unknown option '--hot'"),
  ].map((call) => diagnose([call], kiln)[0].mistakes.at(-1));
  expect(mistakes.map(({ kind }) => kind)).toEqual(["wrong_type", "invalid_value", "wrong_type"]);
  expect(new Set(mistakes.map(({ fingerprint }) => patternKey(fingerprint))).size).toBe(1);
});

const shop = knowing({
  form: "graphql",
  commands: [
    { path: "query pots", complete: true, returns: "Pot", params: [{ name: "first", type: "integer" }] },
    { path: "query search", complete: true, params: [{ name: "query", type: "string" }] },
  ],
  types: { Pot: { type: "object", complete: true, fields: [{ name: "id" }] } },
});

test.each([
  ["{ pots(first: 1) { id } }", "", ""],
  ["{ pots(limit: 1) { id hue } }", "Bad Request", "unknown_param limit, unknown_param hue"],
  [
    '{ pots(first: "1") { hue } }',
    '{"errors":[{"message":"Cannot query field \\"hue\\" on type \\"Pot\\"."}]}',
    "unknown_param hue, wrong_type first",
  ],
])("GraphQL is checked against its schema: %s", (query, output, expected) => {
  expect(verdict(json("graphql", { query }, output), shop)).toBe(expected);
});

test("a root field's own `query` is no request", () => {
  expect(verdict(json("query search", { query: "{ pots { hue } }" }), shop)).toBe("");
});

test("a wrong subcommand that yargs lists among unknown words is the one mistake", () => {
  const kiln = knowing({
    form: "argv",
    commands: [
      { path: "batch", subcommandsComplete: true },
      { path: "batch fire", params: [] },
    ],
  });
  expect(verdict(shell("kiln batch start B7 --cone 6", "Unknown arguments: cone, start, B7"))).toBe(
    "unknown_command start",
  );
  expect(verdict(shell("kiln batch bake B7 --cone 6", "Unknown arguments: cone, bake, B7"), kiln)).toBe(
    "unknown_command bake",
  );
  // The command may be newer than the contract.
  expect(verdict(shell("kiln batch bake B7 --cone 6", "Unknown argument: cone"), kiln)).toBe(
    "unknown_flag --cone",
  );
});
