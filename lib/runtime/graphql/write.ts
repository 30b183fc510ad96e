import {
  type ASTNode,
  type FieldNode,
  Kind,
  type NameNode,
  type ObjectFieldNode,
  print,
  type ValueNode,
  visit,
} from "graphql";
import { canonicalJson, isObject, type Json, type JsonObject } from "../../calls/json.ts";
import { shapeAt } from "../commands.ts";
import type { Contract, Shape } from "../contract.ts";
import { jsonOf, type Member, type Request } from "./document.ts";

/** Carries corrected arguments back into a request's syntax tree and variables. */
export interface Writer {
  request: Request;
  contract: Contract | undefined;
  fields: Map<FieldNode, FieldNode>;
  variables: Map<string, Json>;
  /** A key was no GraphQL name, so the request cannot be written. */
  failed: boolean;
}

const NAME = /^[_A-Za-z]\w*$/;

export function nameNode(writer: Writer, value: string): NameNode {
  writer.failed ||= !NAME.test(value);
  return { kind: Kind.NAME, value };
}

function countUses(root: ASTNode, name: string): number {
  let uses = 0;
  visit(root, {
    VariableDefinition: () => false,
    Variable(node) {
      if (node.name.value === name) uses++;
    },
  });
  return uses;
}

const SCALAR_TYPES = new Map(
  Object.entries({ String: "string", Int: "number", Float: "number", Boolean: "boolean" }),
);

/** A variable can take the new value when nothing else reads it and its declared type admits it. */
function canHold({ request }: Writer, name: string, value: Json): boolean {
  const declared = request.operation.variableDefinitions?.find(
    ({ variable }) => variable.name.value === name,
  )?.type;
  const type = declared?.kind === Kind.NON_NULL_TYPE ? declared.type : declared;
  const scalar = type?.kind === Kind.NAMED_TYPE ? SCALAR_TYPES.get(type.name.value) : undefined;
  const fits =
    type?.kind === Kind.LIST_TYPE || (!Array.isArray(value) && (!scalar || typeof value === scalar));
  return fits && countUses(request.document, name) === 1;
}

function valueNode(
  writer: Writer,
  old: ValueNode | undefined,
  value: Json,
  shape: Shape | undefined,
): ValueNode {
  if (old && canonicalJson(jsonOf(old, writer.request)) === canonicalJson(value)) return old;
  if (old?.kind === Kind.VARIABLE && canHold(writer, old.name.value, value)) {
    writer.variables.set(old.name.value, value);
    return old;
  }
  if (Array.isArray(value)) {
    const item = shape && shapeAt(shape, ["0"], writer.contract);
    const olds = old?.kind === Kind.LIST ? old.values : [];
    return { kind: Kind.LIST, values: value.map((each, at) => valueNode(writer, olds[at], each, item)) };
  }
  if (isObject(value)) {
    return {
      kind: Kind.OBJECT,
      fields: memberNodes(writer, old?.kind === Kind.OBJECT ? old.fields : [], value, shape),
    };
  }
  if (value === null) return { kind: Kind.NULL };
  if (typeof value === "boolean") return { kind: Kind.BOOLEAN, value };
  if (typeof value === "number")
    return { kind: Number.isSafeInteger(value) ? Kind.INT : Kind.FLOAT, value: String(value) };
  const item = (shape && shapeAt(shape, ["0"], writer.contract)) ?? shape;
  const isEnum = item ? item.values !== undefined : old?.kind === Kind.ENUM;
  return {
    kind: isEnum && NAME.test(value) && !/^(true|false|null)$/.test(value) ? Kind.ENUM : Kind.STRING,
    value,
  };
}

export function memberNodes(
  writer: Writer,
  olds: readonly Member[],
  value: JsonObject,
  shape: Shape | undefined,
): ObjectFieldNode[] {
  const before = (member: Member): Json | undefined => jsonOf(member.value, writer.request);
  const gone = olds.filter(({ name }) => !Object.hasOwn(value, name.value));
  const given = Object.entries(value).map(([key, item]): [string, ValueNode] => {
    // A renamed member keeps its node, and so its variable.
    const old =
      olds.find(({ name }) => name.value === key) ??
      gone.find((member) => canonicalJson(before(member)) === canonicalJson(item));
    return [key, valueNode(writer, old?.value, item, shape && shapeAt(shape, [key], writer.contract))];
  });
  const unset = gone
    .filter((member) => before(member) === undefined)
    .map(({ name, value }) => [name.value, value] as const);
  return [...given, ...unset].map(([key, node]) => ({
    kind: Kind.OBJECT_FIELD,
    name: nameNode(writer, key),
    value: node,
  }));
}

/** The request's new `query` and `variables`. A query whose tree is unchanged keeps its text. */
export function writeRequest({ request, fields, variables }: Writer, input: JsonObject): JsonObject {
  const edited = visit(request.document, { Field: (node) => fields.get(node) });
  const orphaned = (name: string): boolean =>
    countUses(edited, name) === 0 && countUses(request.document, name) > 0;
  const pruned = visit(edited, {
    VariableDefinition: (node) => (orphaned(node.variable.name.value) ? null : undefined),
  });
  const query = print(pruned);
  const values = Object.fromEntries(
    [...Object.entries(request.variables), ...variables].filter(([name]) => !orphaned(name)),
  );
  return {
    ...input,
    ...(query !== print(request.document) && { query }),
    ...(canonicalJson(values) !== canonicalJson(request.variables) && {
      variables: typeof input.variables === "string" ? JSON.stringify(values) : values,
    }),
  };
}
