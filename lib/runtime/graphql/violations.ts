import type { FieldNode } from "graphql";
import type { JsonObject } from "../../calls/json.ts";
import { findCommand, findField, resolveShape } from "../commands.ts";
import type { Contract, Shape } from "../contract.ts";
import { checkValue } from "../violations/values.ts";
import { type Fault, fault, type Violation } from "../violations/violation.ts";
import { findViolations } from "../violations.ts";
import { fieldsOf, membersAsJson, type Request, readRequest } from "./document.ts";

function namedType(shape: Shape, contract: Contract): Shape {
  return shape.items ? namedType(shape.items, contract) : resolveShape(shape, contract);
}

/** `checked` keeps a fragment that spreads itself, or is spread many times, from being read again. */
function checkSelection(
  request: Request,
  parent: FieldNode,
  type: Shape,
  contract: Contract,
  checked: Set<FieldNode>,
): Fault[] {
  if (!parent.selectionSet) return [];
  return fieldsOf(request, parent.selectionSet).flatMap(({ field, on }) => {
    if (checked.has(field)) return [];
    checked.add(field);
    const name = field.name.value;
    const owner = namedType(on ? { ref: on } : type, contract);
    const known = findField(owner, name);
    if (!known) {
      const message = `${name} is not a field of ${parent.name.value}.`;
      return owner.complete
        ? [fault("unknown_param", name, message, { known: owner.fields?.map((other) => other.name) })]
        : [];
    }
    const shape = { fields: known.args, complete: true };
    const args = checkValue(membersAsJson(field.arguments ?? [], request), shape, [], {
      contract,
      closed: false,
    });
    return [...args, ...checkSelection(request, field, known, contract, checked)];
  });
}

/** What is wrong with a root field's selected fields and their arguments. */
export function selectionFaults(
  request: Request,
  field: FieldNode,
  name: string,
  contract: Contract,
): Fault[] {
  const ref = findCommand(contract, name)?.returns;
  return ref ? checkSelection(request, field, { ref }, contract, new Set()) : [];
}

/** `findViolations` for a whole request: `{query, variables}`. */
export function findGraphqlViolations(input: JsonObject, contract: Contract): Violation[] {
  const request = readRequest(input);
  if (!request) return [];
  return fieldsOf(request, request.operation.selectionSet).flatMap(({ field }) => {
    const name = `${request.operation.operation} ${field.name.value}`;
    const own = findViolations({ name, input: membersAsJson(field.arguments ?? [], request) }, contract);
    return [
      ...own,
      ...selectionFaults(request, field, name, contract).map((found) => ({ ...found, command: name })),
    ];
  });
}
