import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { contractSchema } from "../runtime/schema.ts";
import { findViolations } from "../runtime/violations.ts";
import { hasShared, sharedPath } from "../testing/shared.ts";
import { paramCompletions } from "./completions.ts";
import { diffContracts, mergeContracts } from "./merge.ts";
import { readContract } from "./read.ts";
import { contractFor } from "./subset.ts";

const read = (value) =>
  readContract("t", [{ name: "f.txt", text: typeof value === "string" ? value : JSON.stringify(value) }]);
const faults = (contract, name, input) => findViolations({ name, input }, contract).map(({ kind }) => kind);
const object = (properties, more = {}) => ({ type: "object", properties, ...more });
const text = { type: "string" };

test("an MCP list: closed objects, marks, pages", () => {
  const tools = [
    { name: "list", inputSchema: object({ state: { enum: ["open"] } }), annotations: { readOnlyHint: true } },
    { name: "put", inputSchema: object({ a: text }, { additionalProperties: true }) },
  ];
  const contract = read({ jsonrpc: "2.0", result: { tools } });
  expect(faults(contract, "list", { status: "open" })).toEqual(["unknown_param"]);
  expect(faults(contract, "put", { b: 1 })).toEqual([]);
  expect(faults(contract, "other", {})).toEqual(["unknown_tool"]);
  expect(faults(read({ tools, nextCursor: "2" }), "other", {})).toEqual([]);
  expect(contract.commands[1]).toMatchObject({ effect: "harmless", safeToRepeat: true });
});

test("OpenAPI in YAML: alternatives, recursion and remote references never condemn a valid call", () => {
  const ref = { $ref: "#/components/schemas/Node" };
  const post = (schema) => ({
    post: { requestBody: { required: true, content: { "application/json": { schema } } } },
  });
  const contract = read(
    stringify({
      openapi: "3.1.0",
      paths: {
        "/either/{id}": post({
          oneOf: [object({ a: text }, { required: ["a"] }), object({ b: ref }, { required: ["b"] })],
        }),
        "/remote": post({ allOf: [{ $ref: "other.yaml#/A" }, object({ a: text })] }),
      },
      components: { schemas: { Node: object({ next: ref, n: { type: "integer" } }) } },
    }),
  );
  expect(faults(contract, "POST /either/1", { b: { next: { next: { n: 1 } } } })).toEqual([]);
  expect(faults(contract, "POST /either/1", { b: { next: { next: { m: 1 } } } })).toEqual(["unknown_param"]);
  expect(faults(contract, "POST /remote", { z: 1 })).toEqual([]);
});

const SDL = `type Query { jars(filter: Filter, order: Order): [Jar!]! lids(size: Size): Int }
input Filter { and: [Filter!] name: String }
enum Order { new old }
enum Size { big }
type Jar { name: String }`;

test("GraphQL, its completions and its subset", () => {
  const contract = read(SDL);
  const subset = contractFor(contract, [
    { type: "reject", tool: "t", command: "query jars", strict: true, message: "No." },
  ]);
  expect(Object.keys(subset.types)).toEqual(["Filter", "Jar", "Order"]);
  for (const known of [contract, subset]) {
    expect(faults(known, "query jars", { order: "big", filter: { and: [{ or: 1 }] } }).sort()).toEqual([
      "invalid_value",
      "unknown_param",
    ]);
  }
  const params = paramCompletions(contract, "query jars");
  expect(params.map(({ param }) => param)).toContain("filter.and.*.name");
  expect(params.find(({ param }) => param === "order").values).toEqual(["new", "old"]);
});

test("a merge keeps marks, adds partial knowledge and drops only what a complete list lacks", () => {
  const draft = (...commands) => read({ form: "argv", commands });
  const older = draft(
    { path: "a", params: [{ name: "--x" }], complete: true, effect: "destructive" },
    { path: "b" },
  );
  const changes = (newer) => diffContracts(older, mergeContracts(older, newer)).map((change) => change.text);
  expect(changes(draft({ path: "a", params: [{ name: "--y" }], effect: "harmless" }))).toEqual([
    "Added a --y",
  ]);
  expect(
    changes(draft({ path: "", subcommandsComplete: true }, { path: "a", params: [], complete: true })),
  ).toEqual(["Added the tool", "Removed a --x", "Removed b"]);
});

test.each([
  ["", "it is empty"],
  ["Dear diary", "it is not help text"],
  ['{"tools": [', "JSON"],
  ["type Query { a: }", "Syntax Error"],
  ["form: sideways\ncommands: []", "form"],
])("%j is refused with the file and the cause", (input, cause) => {
  expect(() => read(input)).toThrow(new RegExp(`^f\\.txt cannot be read as a contract: .*${cause}`));
});

test.skipIf(!hasShared).each([
  ["mcp-github/tools-list.json", "json", "list_issues"],
  ["mcp-memory/tools-list.json", "json", "create_entities"],
  ["bfcl-functions/math_api.jsonl", "json", "absolute_value"],
  ["notion-openapi/openapi.json", "http", "POST /v1/pages"],
  ["linear-graphql/schema.graphql", "graphql", "mutation issueCreate"],
])("shared %s", (name, form, path) => {
  const contract = read(readFileSync(sharedPath("contracts", name), "utf8"));
  expect(contractSchema.parse(contract).form).toBe(form);
  expect(contract.commands.find((command) => command.path === path).params.length).toBeGreaterThan(0);
});
