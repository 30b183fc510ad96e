import { type FieldNode, Kind } from "graphql";
import { isObject, type JsonObject } from "../../calls/json.ts";
import type { Bundle } from "../bundle.ts";
import { pathWords } from "../commands.ts";
import type { Decision, Environment, JsonCall } from "../decision.ts";
import { keyOf } from "../filing.ts";
import { mendJson } from "../invocation.ts";
import { settleOperation } from "../operation.ts";
import { type Operation, readOperation } from "../parse/operation.ts";
import { findServer } from "../routed.ts";
import { namesCommand, type ToolRules } from "../rulebook.ts";
import { findRules, giveUp, judge, type Run, refuse } from "../run.ts";
import { violationMessage } from "../validate/input.ts";
import { findViolations } from "../violations.ts";
import { fieldsOf, membersAsJson, readRequest } from "./document.ts";
import { selectionFaults } from "./violations.ts";
import { memberNodes, nameNode, type Writer, writeRequest } from "./write.ts";

// The arguments as JSON are not what the caller would paste.
const noPaste = (): null => null;

function validate(
  run: Run,
  tool: ToolRules,
  writer: Writer,
  field: FieldNode,
  end: Operation,
  strict: boolean,
): void {
  const operation = readOperation(run, tool, end);
  const rule = findRules(operation, "reject", [keyOf("reject")]).find((entry) => entry.rule.strict)?.rule;
  const { contract, request } = writer;
  if (!contract || !(strict || rule)) return;
  const [fault] = [...findViolations(end, contract), ...selectionFaults(request, field, end.name, contract)];
  if (!fault) return;
  refuse(
    run,
    rule ?? null,
    violationMessage(operation, { ...fault, command: end.name }, rule?.message ?? "", noPaste),
  );
}

function mendField(run: Run, tool: ToolRules, writer: Writer, field: FieldNode, strict: boolean): void {
  const { request } = writer;
  const olds = field.arguments ?? [];
  const start = {
    name: `${request.operation.operation} ${field.name.value}`,
    input: membersAsJson(olds, request),
  };
  const end = settleOperation(run, tool, start, noPaste);
  if (run.refusal === null) validate(run, tool, writer, field, end, strict);
  if (end === start || !isObject(end.input)) return;
  const [operation, name = ""] = pathWords(end.name);
  writer.failed ||= operation !== request.operation.operation;
  const members = memberNodes(writer, olds, end.input, readOperation(run, tool, end).shape);
  writer.fields.set(field, {
    ...field,
    // The response keeps the key that the caller asked for.
    alias: field.alias ?? (name === field.name.value ? undefined : field.name),
    name: nameNode(writer, name),
    arguments: members.map((member) => ({ ...member, kind: Kind.ARGUMENT })),
  });
}

function mendRequest(run: Run, tool: ToolRules, input: JsonObject, strict: boolean): JsonObject | null {
  const request = readRequest(input);
  if (!request) return null;
  const writer: Writer = {
    request,
    contract: tool.contract,
    fields: new Map(),
    variables: new Map(),
    failed: false,
  };
  for (const { field } of fieldsOf(request, request.operation.selectionSet)) {
    if (run.refusal === null) mendField(run, tool, writer, field, strict);
  }
  if (run.refusal !== null || writer.fields.size === 0) return null;
  if (!writer.failed) return writeRequest(writer, input);
  giveUp(run, 0, "The corrected arguments cannot be written as GraphQL, so they are left as they are.");
  return null;
}

function speaksGraphql(tool: ToolRules): boolean {
  return tool.contract
    ? tool.contract.form === "graphql"
    : namesCommand(tool, ["query"]) || namesCommand(tool, ["mutation"]);
}

/** Mends JSON input, reading `{query, variables}` as GraphQL where the tool speaks it. */
export function mendGraphql(run: Run, call: JsonCall, strict = false): JsonCall | null {
  const found = findServer(run, call.tool);
  const { input } = call;
  // `query search` with an argument called `query` is a root field that has been unwrapped already.
  const isRequest = isObject(input) && typeof input.query === "string" && input.query.includes("{");
  if (!found || !isRequest || !speaksGraphql(found.tool) || /^(query|mutation) /.test(found.name))
    return mendJson(run, call);
  const mended = mendRequest(run, found.tool, input, strict);
  return mended && { tool: call.tool, input: mended };
}

/** `decide` for a GraphQL request. With `strict`, what the schema does not allow is refused though no rule says so. */
export function decideGraphql<C extends JsonCall>(
  bundle: Bundle,
  call: C,
  environment: Environment = {},
  { strict = false }: { strict?: boolean } = {},
): Decision<C> {
  return judge(bundle, call, environment, (run) => mendGraphql(run, call, strict) as Partial<C> | null);
}
