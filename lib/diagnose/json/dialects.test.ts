import { buildSchema, graphqlSync } from "graphql";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { z as z3 } from "zod/v3";
import { diagnose, json, shell, verdict } from "../../testing/diagnosis.ts";
import { JSON_ERRORS } from "../../testing/errors.ts";

const said = (input, output, status) => verdict(json("plant", input, output, status));

describe.for([
  ["zod 4, as JSON", z, (error) => error.message],
  ["zod 4, prettified", z, (error) => z.prettifyError(error)],
  [
    "zod 3, in an MCP error",
    z3,
    (error) => `MCP error -32602: Invalid arguments for tool plant: ${error.message}`,
  ],
])("%s", ([, zod, print]) => {
  const bed = zod.object({ row: zod.number().max(9) }).strict();
  const schema = zod
    .object({ seedName: zod.string(), sun: zod.enum(["full", "part"]), beds: zod.array(bed).optional() })
    .strict();
  test.for([
    [{ seedName: "kale", sun: "lots" }, "invalid_value lots sun"],
    [{ seedName: "kale" }, "missing_required sun"],
    [{ name: "kale", sun: "full" }, "unknown_param name"],
    [{ crop: "kale", sun: "full" }, "unknown_param crop"],
    [{ seedName: "kale", sun: "full", beds: "[]" }, "wrong_type beds"],
    [{ seedName: "kale", sun: "full", beds: [{ row: 12 }] }, "invalid_value 12 beds.0.row"],
    [
      {
        seedName: "kale",
        sun: "full",
        beds: [
          { row: 1, x: 1 },
          { row: 2, x: 1 },
        ],
      },
      "unknown_param beds.0.x",
    ],
    [{ seedName: 1, sun: "Full" }, "wrong_type seedName, invalid_value Full sun"],
  ])("%j", ([input, expected]) => {
    expect(said(input, print(schema.safeParse(input).error))).toBe(expected);
  });
});

const schema = buildSchema(`enum Sun { FULL } input Where { sun: Sun, rows: [Int], name: String! }
  type Bed { id: ID } type Query { beds(where: Where): [Bed] }`);

test.for([
  ["{ beds { size } }", {}, "unknown_param size"],
  ['{ beds(where: {name: "a", sun: full}) { id } }', {}, "invalid_value full where.sun"],
  ['{ beds(where: {name: "a", rows: [1, "2"]}) { id } }', {}, "wrong_type where.rows.1"],
  ["{ beds(where: {sun: FULL}) { id } }", {}, "missing_required where.name"],
  ["query($w: Where) { beds(where: $w) { id } }", { w: { name: "a", soil: 1 } }, "unknown_param where.soil"],
  ["{ beds { id }", {}, "other"],
])("graphql-js: %s", ([query, variables, expected]) => {
  const answer = JSON.stringify(graphqlSync({ schema, source: query, variableValues: variables }));
  expect(said({ query, variables }, answer, "ok")).toBe(expected);
});

test.for(JSON_ERRORS)("%j: %s", ([input, output, expected]) => {
  expect(said(input, output)).toBe(expected);
});

test("a file that holds an error is no mistake", () => {
  expect(verdict(json("Read", { path: "a.log" }, "Error: missing required parameter: seed", "ok"))).toBe("");
});

test("reads an API's answer that came through a command line", () => {
  const answer = '{"message":"body/row must be integer","statusCode":400}';
  expect(verdict(shell(`curl -s "$API/beds" -d '{"row":"x"}'`, answer, 0))).toBe("wrong_type row");
});

test("an error that the log does not mark is believed, unless the tool returns others' text", () => {
  const error = "Error: Input validation error: 'title' is a required property";
  const names = ["create_task", "update_thread", "list_catalog", "readFile", "get_job_logs", "Task"];
  const found = names.filter((name) => diagnose([json(name, {}, error, "ok")])[0].mistakes.length > 0);
  expect(found).toEqual(["create_task", "update_thread", "list_catalog"]);
});
