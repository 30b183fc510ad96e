import { readFileSync } from "node:fs";
import fc from "fast-check";
import { buildSchema, graphqlSync } from "graphql";
import { describe, expect, test } from "vitest";
import { readGraphql } from "../../contracts/graphql.ts";
import { bundleFor } from "../../testing/bundles.ts";
import { hasShared, sharedPath } from "../../testing/shared.ts";
import { decideGraphql } from "./decide.ts";
import { findGraphqlViolations } from "./violations.ts";

const sdl = `
  enum Order { createdAt updatedAt }
  input Text { contains: String }
  input Filter { title: Text, priority: Int, or: [Filter!] }
  type Echo { args: String }
  type Query { issues(first: Int, orderBy: Order, filter: Filter): Echo }`;
const schema = buildSchema(sdl);
const bundle = bundleFor(
  [
    { type: "alias", of: "command", from: "query tickets", to: "query issues" },
    { type: "alias", of: "param", from: "limit", to: "first" },
    { type: "normalize", param: "orderBy", values: { updated: "updatedAt" } },
    { type: "normalize", param: "filter.priority", values: { urgent: 1 } },
    {
      type: "reshape",
      from: { input: { search: "{q}" } },
      to: { input: { filter: { title: { contains: "%{q}%" } } } },
    },
    { type: "ignore", param: "verbose" },
  ],
  readGraphql(sdl),
);

const decided = (known, query, variables) =>
  decideGraphql(known, { tool: "t/graphql", input: { query, variables } }, {}, { strict: true });

/** The arguments that a real server receives, by response key. */
function serve(query, variables) {
  const { input } = decided(bundle, query, variables);
  const rootValue = { issues: (args) => ({ args: JSON.stringify(args) }) };
  const { data, errors } = graphqlSync({
    schema,
    rootValue,
    source: input.query,
    variableValues: input.variables,
  });
  expect(errors).toBeUndefined();
  return Object.fromEntries(Object.entries(data).map(([key, { args }]) => [key, JSON.parse(args)]));
}

test.each([
  ["{ tickets(limit: 2, orderBy: updated) { args } }", {}, { tickets: { first: 2, orderBy: "updatedAt" } }],
  [
    "query($n: Int, $v: Boolean) { issues(limit: $n, verbose: $v) { args } }",
    { n: 2, v: true },
    { issues: { first: 2 } },
  ],
  [
    "query($f: Filter) { ...F } fragment F on Query { issues(filter: $f) { args } }",
    { f: { priority: "Urgent" } },
    { issues: { filter: { priority: 1 } } },
  ],
  [
    "query($p: String) { issues(filter: {priority: $p}) { args } }",
    { p: "urgent" },
    { issues: { filter: { priority: 1 } } },
  ],
  [
    "query($p: String) { a: issues(filter: {priority: $p}) { args } b: issues(filter: {title: {contains: $p}}) { args } }",
    { p: "urgent" },
    { a: { filter: { priority: 1 } }, b: { filter: { title: { contains: "urgent" } } } },
  ],
])("a server accepts the corrected %s", (query, variables, expected) => {
  expect(serve(query, variables)).toEqual(expected);
});

test("promise 4: a caller's text never becomes GraphQL syntax", () => {
  const text = fc.string({ unit: fc.constantFrom(...'"\\{}()$#\n:a😀', '"""') });
  const property = fc.property(text, (q) => {
    expect(serve("query($q: String) { issues(search: $q) { args } }", { q })).toEqual({
      issues: { filter: { title: { contains: `%${q}%` } } },
    });
  });
  fc.assert(property, { seed: 20260301, numRuns: 100 });
});

test("an unknown selected field is refused, and a query that does not parse is left to the server", () => {
  expect(decided(bundle, "{ issues { arg } }").message).toBe(
    "arg is not a field of issues. Valid choices: args.",
  );
  expect(decided(bundle, "{ issues(limit: 'x') {").outcome).toBe("pass");
});

test("every violation of a request is found, under its root field", () => {
  const input = {
    query: "query($f: Filter) { issues(limit: 1, filter: $f) { id } tickets { id } }",
    variables: { f: { priority: "x" } },
  };
  expect(
    findGraphqlViolations(input, readGraphql(sdl)).map(({ command, kind, token }) => [command, kind, token]),
  ).toEqual([
    ["query issues", "unknown_param", "limit"],
    ["query issues", "wrong_type", "filter.priority"],
    ["query issues", "unknown_param", "id"],
    ["query", "unknown_command", "tickets"],
  ]);
});

describe.skipIf(!hasShared)("with Linear's schema from ../shared", () => {
  const linear =
    hasShared &&
    bundleFor([], readGraphql(readFileSync(sharedPath("contracts/linear-graphql/schema.graphql"), "utf8")));
  const order = "orderBy cannot be priority. Valid choices: createdAt, updatedAt.";
  const or = "filter.state.id.or is not a parameter. Valid choices: eq, in, neq, nin.";

  test.each([
    ["{ issues(orderBy: priority) { nodes { id } } }", {}, order],
    ["query($o: PaginationOrderBy) { issues(orderBy: $o) { nodes { id } } }", { o: "priority" }, order],
    ['{ issues(filter: {state: {id: {or: ["a"]}}}) { nodes { id } } }', {}, or],
    [
      "query($f: IssueFilter) { issues(filter: $f) { nodes { id } } }",
      { f: { state: { id: { or: ["a"] } } } },
      or,
    ],
    [
      '{ issues(first: 5, filter: {state: {id: {in: "a"}}}) { nodes { __typename state { name } labels(first: 1) { nodes { id } } } } }',
      {},
      null,
    ],
  ])("%s", (query, variables, message) => {
    expect(decided(linear, query, variables).message).toBe(message);
  });
});
