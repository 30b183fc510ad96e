import { type FieldDefinitionNode, type InputValueDefinitionNode, Kind, parse, type TypeNode } from "graphql";
import type { CommandContract, Contract, Param, Shape } from "../runtime/contract.ts";
import { summaryOf } from "./help/lines.ts";

const SCALARS = new Map<string, Shape>([
  ["String", { type: "string" }],
  ["Int", { type: "integer" }],
  ["Float", { type: "number" }],
  ["Boolean", { type: "boolean" }],
  // An ID may be written as text or as a number.
  ["ID", {}],
]);

const namedType = (type: TypeNode): string =>
  type.kind === Kind.NAMED_TYPE ? type.name.value : namedType(type.type);

function shapeOf(type: TypeNode, nullable = true): Shape {
  if (type.kind === Kind.NON_NULL_TYPE) return shapeOf(type.type, false);
  if (type.kind === Kind.LIST_TYPE) return { type: "array", items: shapeOf(type.type), nullable };
  return { ...(SCALARS.get(type.name.value) ?? { ref: type.name.value }), nullable };
}

function paramOf(node: InputValueDefinitionNode | FieldDefinitionNode): Param {
  const param = { ...shapeOf(node.type), name: node.name.value };
  if (node.kind === Kind.FIELD_DEFINITION) {
    return { ...param, args: node.arguments?.length ? node.arguments.map(paramOf) : undefined };
  }
  return { ...param, required: node.type.kind === Kind.NON_NULL_TYPE && !node.defaultValue };
}

/** Reads SDL. Throws GraphQL's own error on bad syntax. */
export function readGraphql(text: string): Contract {
  const types = new Map<string, Shape>();
  const members = new Map<string, (InputValueDefinitionNode | FieldDefinitionNode)[]>();
  const roots = new Map(
    Object.entries({ query: "Query", mutation: "Mutation", subscription: "Subscription" }),
  );
  const defined = new Set<string>();
  for (const node of parse(text, { noLocation: true }).definitions) {
    if ("operationTypes" in node) {
      for (const { operation, type } of node.operationTypes ?? []) roots.set(operation, type.name.value);
    } else if ("values" in node) {
      const values = [
        ...(types.get(node.name.value)?.values ?? []),
        ...(node.values ?? []).map((v) => v.name.value),
      ];
      types.set(node.name.value, { type: "string", values });
    } else if ("fields" in node) {
      members.set(node.name.value, [...(members.get(node.name.value) ?? []), ...(node.fields ?? [])]);
      if (node.kind.endsWith("Definition")) defined.add(node.name.value);
    } else if (node.kind === Kind.SCALAR_TYPE_DEFINITION || node.kind === Kind.UNION_TYPE_DEFINITION) {
      types.set(node.name.value, {});
    }
  }
  for (const [name, nodes] of members) {
    types.set(name, { type: "object", fields: nodes.map(paramOf), complete: defined.has(name) });
  }
  const commands = [...roots].flatMap(([operation, root]): CommandContract[] => {
    const fields = (members.get(root) ?? []).filter((node) => node.kind === Kind.FIELD_DEFINITION);
    const own = fields.map(
      (field): CommandContract => ({
        path: `${operation} ${field.name.value}`,
        summary: summaryOf(field.description?.value),
        params: (field.arguments ?? []).map(paramOf),
        complete: true,
        returns: namedType(field.type),
        ...(operation === "query" && { effect: "harmless", safeToRepeat: true }),
      }),
    );
    return own.length > 0 ? [{ path: operation, subcommandsComplete: defined.has(root) }, ...own] : [];
  });
  return { form: "graphql", commands, types: Object.fromEntries(types) };
}
