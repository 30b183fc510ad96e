import { canonicalJson, type Json } from "../../calls/json.ts";
import { choosesOperation } from "../../lexicon/roles.ts";
import { findCommand, findField, inputShape, shapeAt } from "../commands.ts";
import type { Contract, Shape } from "../contract.ts";
import type { Operation, OperationInput } from "../parse/operation.ts";
import { refuse } from "../run.ts";
import { entriesOf, getAt, renameAt } from "../serialize/input.ts";
import { checkValue, standardOf } from "../violations/values.ts";
import type { Fault } from "../violations/violation.ts";
import { findViolations } from "../violations.ts";
import { unaccepted } from "./accepted.ts";
import { completeAnswer, offersFor } from "./answer.ts";
import { inputMends } from "./input.ts";
import {
  asOperation,
  forgiveRule,
  isDestructive,
  type Leniency,
  type Mend,
  type Policy,
  policyOf,
} from "./mend.ts";
import { overwriting } from "./overwrite.ts";
import { respellings } from "./spelling.ts";
import { inputUsage } from "./usage.ts";

export function faultsOf({ name, input }: Operation, contract: Contract): Fault[] {
  const command = findCommand(contract, name);
  return command
    ? checkValue(input ?? {}, inputShape(command), [], standardOf(contract))
    : findViolations({ name, input }, contract);
}

function nameMends({ name, value }: OperationInput, { allowed }: Fault, policy: Policy): Mend<Operation>[] {
  if (!policy.allows("spelling")) return [];
  return respellings(name, allowed ?? [], (real) => [real]).map(({ choice, ...likeness }) => ({
    next: { name: choice, input: value },
    layer: "parse",
    note: `${name} → ${choice}`,
    certainty: asOperation(name, choice, likeness),
  }));
}

/** The call with a wrong name taken for the one that it likely means; null where there is no such one. */
function supposing({ name, input }: Operation, fault: Fault): Operation | null {
  const [offer, other] =
    fault.kind === "unknown_tool" || fault.kind === "unknown_param" ? offersFor(fault) : [];
  if (offer === undefined || other !== undefined) return null;
  if (!fault.keys) return { name: offer, input };
  const taken = getAt(input, fault.keys.with(-1, offer)) !== undefined;
  return taken ? null : { name, input: renameAt(input, fault.keys, offer) };
}

const MAX_SUPPOSED = 8;

/** A wrong name hides the faults behind it, so each that has one likely meaning is taken to have it, and the rest read again. */
function answerTo(start: Operation, contract: Contract, accepted: ReadonlySet<string>): string | null {
  const supposed: Fault[] = [];
  for (let operation = start; ; ) {
    const command = findCommand(contract, operation.name);
    const faults = unaccepted(faultsOf(operation, contract), command?.path ?? "", accepted);
    const next = faults.slice(0, MAX_SUPPOSED).find((fault) => supposing(operation, fault));
    if (!next || supposed.length >= MAX_SUPPOSED) {
      const usage = command?.params ? `${command.path} ${inputUsage(inputShape(command), contract)}` : null;
      return completeAnswer([...supposed, ...faults], usage);
    }
    supposed.push(next);
    operation = supposing(operation, next) ?? operation;
  }
}

function chosenIn(value: Json, shape: Shape, contract: Contract): string[] {
  return entriesOf(value).flatMap(([key, item]) => {
    const own = shapeAt(shape, [key], contract) ?? {};
    if (item === true) return [key];
    if (typeof item === "string") return own.values || choosesOperation(key) ? [item] : [];
    return chosenIn(item, own, contract);
  });
}

/** An operation under its tool's `forgive` rule; null where none is in force, or there is no contract. */
export function operationLeniency(operation: OperationInput): Leniency<Operation> | null {
  const { contract, command, name, path, value, shape } = operation;
  const found = contract && forgiveRule(operation);
  // A whole GraphQL request is no operation: each of its root fields is.
  if (!contract || !found || (contract.form === "graphql" && !path.includes(" "))) return null;
  const { entry, accepted } = found;
  const faults = unaccepted(faultsOf({ name, input: value }, contract), command?.path ?? "", accepted);
  return {
    entry,
    faults,
    key: () => canonicalJson([path, value]),
    destroys: () => isDestructive(command, chosenIn(value, shape, contract)),
    names: () => entriesOf(value).map(([key]) => key),
    refusal(typed, applied) {
      const params = entriesOf(value).flatMap(([key]) => findField(shape, key) ?? []);
      return overwriting(typed, { path, params }, applied);
    },
    answer: () => (faults.length > 0 ? answerTo({ name, input: value }, contract, accepted) : null),
    mends() {
      const policy = policyOf(entry, contract, path);
      if (faults[0]?.kind === "unknown_tool") return nameMends(operation, faults[0], policy);
      if (!command?.complete) return [];
      return inputMends({ root: value ?? {}, shape, policy }, faults).map((mend) => ({
        ...mend,
        next: { name, input: mend.next },
      }));
    },
  };
}

/**
 * For a call that rules have sent to another operation. As written it would have failed; now a server might
 * drop the keys that it does not know, and answer another question.
 */
export function refuseStrayKeys(operation: OperationInput): void {
  const leniency = operationLeniency(operation);
  const answer = leniency?.faults.some(({ kind }) => kind === "unknown_param") && leniency.answer();
  if (leniency && answer)
    refuse(operation.run, leniency.entry.rule, `Call ${operation.name} instead. ${answer}`);
}
