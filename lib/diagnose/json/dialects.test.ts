import { buildSchema, graphqlSync } from "graphql";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { z as z3 } from "zod/v3";
import { json, shell, verdict } from "../../testing/diagnosis.ts";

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

// biome-ignore format: a table
test.for([
  [{ rows: "x" }, '{"detail":[{"type":"int_parsing","loc":["body","rows"],"msg":"Input should be a valid integer, unable to parse string as an integer","input":"x"}]}', "wrong_type rows"],
  [{}, '{"detail":[{"loc":["query","seed"],"msg":"field required","type":"value_error.missing"}]}', "missing_required seed"],
  [{ sun: "x" }, "1 validation error for A\nsun\n  value is not a valid enumeration member; permitted: 'full', 'part' (type=type_error.enum)", "invalid_value x sun"],
  [{ soil: 1 }, '{"soil": ["Unknown field."]}', "unknown_param soil"],
  [{ soil: 1 }, "{'soil': ['Unknown field.']}", "unknown_param soil"],
  [{ soil: 1 }, "TypeError: plant() got an unexpected keyword argument 'soil'", "unknown_param soil"],
  [{}, "plant() missing 2 required positional arguments: 'seed' and 'row'", "missing_required seed, missing_required row"],
  [{ depth: "4" }, "Error during execution: '<' not supported between instances of 'str' and 'int'", "wrong_type depth"],
  [{ soil: 1 }, "unknown field `soil`, expected one of `seed`, `row` at line 1 column 7", "unknown_param soil"],
  [{ row: "x" }, 'invalid type: string "x", expected u32 at line 1 column 10', "wrong_type row"],
  [{ sun: "lots" }, "unknown variant `lots`, expected `full` or `part`", "invalid_value lots sun"],
  [{ row: "x" }, "json: cannot unmarshal string into Go struct field Args.row of type int", "wrong_type row"],
  [{ soil: 1 }, 'json: unknown field "soil"', "unknown_param soil"],
  [{ soil: 1 }, 'ValidationError: "soil" is not allowed', "unknown_param soil"],
  [{ bed: { sun: "x" } }, '"bed.sun" must be one of [full, part]', "invalid_value x bed.sun"],
  [{ bed: {} }, '"bed.row" is required', "missing_required bed.row"],
  [{ row: "x" }, 'row must be a `number` type, but the final value was: `NaN` (cast from the value `"x"`).', "wrong_type row"],
  [{ soil: 1 }, '{"statusCode":400,"message":["property soil should not exist"],"error":"Bad Request"}', "unknown_param soil"],
  [{ row: "x" }, '{ readonly row: number }\n└─ ["row"]\n   └─ Expected number, actual "x"', "wrong_type row"],
  [{ row: "x" }, "/row: Expected number", "wrong_type row"],
  [{ row: "x" }, 'Validation failed for tool "plant":\n  - row: must be number\n\nReceived arguments:\n{\n  "row": "x"\n}', "wrong_type row"],
  [{ row: 1 }, "body must have required property 'seed'", "missing_required seed"],
  [{ body: "text" }, "body must have required property 'seed'", "missing_required seed"],
  [{ body: {} }, "body must have required property 'seed'", "missing_required body.seed"],
  [{}, "params must have required property 'seed'", "missing_required seed"],
  [{ path: "a" }, "<tool_use_error>InputValidationError: plant failed due to the following issues:\nThe required parameter `file_path` is missing\nAn unexpected parameter `path` was provided</tool_use_error>", "unknown_param path"],
  [{}, 'Tool "plant" not found in registry. Did you mean one of: "plants"?', "unknown_tool plant"],
  [{}, "<tool_use_error>Error: No such tool available: mcp__garden__plant</tool_use_error>", "unknown_tool plant"],
  [{ row: "x" }, "Expected `int`, got `str` - at `$.row`", "wrong_type row"],
  [{ soil: 1 }, "extra keys not allowed @ data['soil']", "unknown_param soil"],
  [{ row: "x" }, 'At path: row -- Expected a number, but received: "x"', "wrong_type row"],
  [{ row: "x" }, 'Invalid type: Expected number but received "x"', "wrong_type row"],
  [{}, "seed must be a string (was missing)", "missing_required seed"],
  [{ sun: "Full" }, "validation_error sun=invalid_enum", "invalid_value Full sun"],
  [{ soil: 1 }, "Sorry, soil is not a known parameter", "unknown_param soil"],
  [{ sun: "lots" }, "unknown sun: lots", "invalid_value lots sun"],
  ['{"seed": "ka', "Error: could not read the arguments", "escaping"],
  [{ id: "B7" }, "Error: bed B7 not found", ""],
  [{ id: "B7" }, "Error: Invalid id: B7", ""],
  [{ seed: "kale" }, "Error: Authentication is required", ""],
  [{ seed: "kale" }, "Error: API key is required", ""],
  [{ seed: "kale" }, "Invalid arguments for tool water: Required at litres", ""],
])("%j: %s", ([input, output, expected]) => {
  expect(said(input, output)).toBe(expected);
});

test("a file that holds an error is no mistake", () => {
  expect(verdict(json("Read", { path: "a.log" }, "Error: missing required parameter: seed", "ok"))).toBe("");
});

test("reads an API's answer that came through a command line", () => {
  const answer = '{"message":"body/row must be integer","statusCode":400}';
  expect(verdict(shell(`curl -s "$API/beds" -d '{"row":"x"}'`, answer, 0))).toBe("wrong_type row");
});
