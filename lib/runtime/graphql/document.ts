import {
  type ArgumentNode,
  type DocumentNode,
  type FieldNode,
  Kind,
  type ObjectFieldNode,
  type OperationDefinitionNode,
  parse,
  type SelectionSetNode,
  type ValueNode,
} from "graphql";
import { isObject, type Json, type JsonObject, parseJson } from "../../calls/json.ts";
import { getAt } from "../serialize/input.ts";

/** A GraphQL request, with the one operation that will run. */
export interface Request {
  document: DocumentNode;
  operation: OperationDefinitionNode;
  variables: JsonObject;
}

export type Member = ArgumentNode | ObjectFieldNode;

const MAX_TOKENS = 50_000;

/** Null for a request that the server will refuse unread; its own error is the better one. */
export function readRequest({ query, variables, operationName }: JsonObject): Request | null {
  let document: DocumentNode;
  try {
    document = parse(String(query), { noLocation: true, maxTokens: MAX_TOKENS });
  } catch {
    return null;
  }
  const [operation, ...others] = document.definitions
    .filter((node) => node.kind === Kind.OPERATION_DEFINITION)
    .filter((node) => !operationName || node.name?.value === operationName);
  const given = (typeof variables === "string" ? parseJson(variables || "{}") : variables) ?? {};
  return operation && others.length === 0 && isObject(given)
    ? { document, operation, variables: given }
    : null;
}

/** A selection's fields, through its fragments, each with the type that its fragment names. */
export function fieldsOf(
  request: Request,
  selections: SelectionSetNode,
  on?: string,
  seen = new Set<string>(),
): { field: FieldNode; on: string | undefined }[] {
  return selections.selections.flatMap((node) => {
    if (node.kind === Kind.FIELD) return node.name.value.startsWith("__") ? [] : [{ field: node, on }];
    if (node.kind === Kind.INLINE_FRAGMENT) {
      return fieldsOf(request, node.selectionSet, node.typeCondition?.name.value ?? on, seen);
    }
    const name = node.name.value;
    if (seen.has(name)) return [];
    seen.add(name);
    return request.document.definitions.flatMap((fragment) =>
      fragment.kind === Kind.FRAGMENT_DEFINITION && fragment.name.value === name
        ? fieldsOf(request, fragment.selectionSet, fragment.typeCondition.name.value, seen)
        : [],
    );
  });
}

/** Undefined for a variable that has no value, which GraphQL reads as "not given". */
export function jsonOf(node: ValueNode, request: Request): Json | undefined {
  switch (node.kind) {
    case Kind.VARIABLE: {
      const given = getAt(request.variables, [node.name.value]);
      const declared = request.operation.variableDefinitions?.find(
        ({ variable }) => variable.name.value === node.name.value,
      );
      return given !== undefined ? given : declared?.defaultValue && jsonOf(declared.defaultValue, request);
    }
    case Kind.OBJECT:
      return membersAsJson(node.fields, request);
    case Kind.LIST:
      return node.values.map((item) => jsonOf(item, request) ?? null);
    case Kind.INT:
    case Kind.FLOAT:
      return Number(node.value);
    case Kind.NULL:
      return null;
    default:
      return node.value;
  }
}

export function membersAsJson(members: readonly Member[], request: Request): JsonObject {
  return Object.fromEntries(
    members.flatMap(({ name, value }) => {
      const json = jsonOf(value, request);
      return json === undefined ? [] : [[name.value, json]];
    }),
  );
}
