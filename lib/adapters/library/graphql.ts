import {
  type ExecutionResult,
  type GraphQLArgs,
  GraphQLError,
  type GraphQLSchema,
  graphql,
  printSchema,
} from "graphql";
import { isObject, type Json } from "../../calls/json.ts";
import { readGraphql } from "../../contracts/graphql.ts";
import type { Bundle } from "../../runtime/bundle.ts";
import type { JsonCall } from "../../runtime/decision.ts";
import { decideGraphql } from "../../runtime/graphql/decide.ts";
import { JUDGE } from "../judge.ts";
import { type Judge, Ruling } from "../ruling.ts";
import { contexts } from "./context.ts";
import type { Guard } from "./types.ts";

const STRICT: Judge<JsonCall> = {
  ...JUDGE,
  decide: (bundle, call, environment) => decideGraphql(bundle, call, environment, { strict: true }),
};

const prepared = new WeakMap<GraphQLSchema, { from: Bundle; tool: string; bundle: Bundle }>();

/** The server's own schema is newer and fuller than the contract that the release froze. */
function withSchema(from: Bundle | null, tool: string, schema: GraphQLSchema): Bundle | null {
  if (!from) return null;
  const known = prepared.get(schema);
  if (known?.from === from && known.tool === tool) return known.bundle;
  const own = from.tools.find(
    ({ name, names }) => name === tool || names?.some((other) => other.name === tool),
  );
  const contract = readGraphql(printSchema(schema));
  const bundle = {
    ...from,
    tools: [...from.tools.filter((other) => other !== own), { name: tool, ...own, contract }],
  };
  prepared.set(schema, { from, tool, bundle });
  return bundle;
}

/**
 * `graphql()` with the rules before it. What the schema does not allow is refused with the valid
 * choices. What was assumed, and any hint, is in the result's `extensions.sancho`.
 */
export async function guardedGraphql(
  guard: Guard,
  tool: string,
  args: GraphQLArgs,
): Promise<ExecutionResult> {
  const context = contexts.get(guard);
  if (!context) throw new TypeError("The first argument must be a guard from loadGuard.");
  await context.inTurn(() => {});
  const { source, variableValues, operationName } = args;
  const input = {
    query: typeof source === "string" ? source : source.body,
    variables: variableValues ?? undefined,
    operationName: operationName ?? undefined,
  };
  const call = { tool: `${tool}/graphql`, input: JSON.parse(JSON.stringify(input)) as Json };
  const ruling = Ruling.open(call, STRICT, {
    ...context,
    bundle: withSchema(context.bundle(), tool, args.schema),
    adapter: "library",
  });
  if (!ruling) return graphql(args);

  const { outcome, input: mended } = ruling.decision;
  if (outcome === "reject") {
    ruling.close();
    return { errors: [new GraphQLError(ruling.note ?? "")] };
  }
  const changes = outcome === "rewrite" &&
    isObject(mended) && {
      source: String(mended.query),
      variableValues: withOriginals(mended.variables, variableValues),
    };
  const result = await graphql({ ...args, ...changes });
  const output = result.errors?.map((error) => error.message).join("\n");
  const remark = [ruling.note, ruling.close(output ? { status: "failed", output } : { status: "ok" })]
    .filter(Boolean)
    .join("\n");
  return remark ? { ...result, extensions: { ...result.extensions, sancho: remark } } : result;
}

/** A variable that no rule touched stays the very value it was, which may be an upload or a date. */
function withOriginals(
  mended: Json | undefined,
  given: GraphQLArgs["variableValues"],
): GraphQLArgs["variableValues"] {
  if (!isObject(mended)) return given;
  const kept = (name: string, value: Json): unknown =>
    JSON.stringify(given?.[name]) === JSON.stringify(value) ? given?.[name] : value;
  return Object.fromEntries(Object.entries(mended).map(([name, value]) => [name, kept(name, value)]));
}
