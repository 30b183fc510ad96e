import type { Invocation } from "../calls/invocation.ts";
import { isLabel } from "../lexicon/spelling.ts";
import { squash } from "../lexicon/words.ts";
import { perObject, sortedSet } from "../memo.ts";
import { readArguments } from "../runtime/arguments.ts";
import { findCommand } from "../runtime/commands.ts";
import type { Contract } from "../runtime/contract.ts";
import { acceptedAs } from "../runtime/forgive/accepted.ts";
import { faultsOf } from "../runtime/forgive/operation.ts";
import { checkArguments } from "../runtime/violations/argv.ts";
import { standardOf } from "../runtime/violations/values.ts";
import type { Fault } from "../runtime/violations/violation.ts";
import type { ToolEvidence } from "./evidence.ts";
import { listedIn, outlineOfInvocation } from "./outline.ts";

function faultsIn(invocation: Invocation, contract: Contract): { command: string; faults: Fault[] } {
  if ("argv" in invocation !== (contract.form === "argv")) return { command: "", faults: [] };
  if (!("argv" in invocation))
    return {
      command: findCommand(contract, invocation.name)?.path ?? "",
      faults: faultsOf(invocation, contract),
    };
  const read = readArguments(invocation.argv, contract);
  return { command: read.path, faults: checkArguments(read, invocation.expanding, standardOf(contract)) };
}

const CHOSEN = ["invalid_value", "unknown_command"];

/** A bundle holds no caller's text, and only a short word could have been taken for a listed one. */
const isQuotable = ({ kind, token }: Fault): boolean =>
  !CHOSEN.includes(kind) || token === "" || isLabel(token ?? "");

/** A server drops a key that it does not know without a word, so success alone does not vouch for a respelled one. */
const isRespelled = ({ keys, known }: Fault): boolean =>
  known?.some((name) => squash(name) === squash(keys?.at(-1) ?? "")) ?? false;

/** What the contract refuses and the logs show working, as a bundle lists it: `forgive` leaves these alone. */
export const acceptedBy = perObject(({ contract, working, mistakes }: ToolEvidence): string[] => {
  if (!contract) return [];
  const named = (invocation: Invocation, keep: (fault: Fault) => boolean): string[] => {
    const { command, faults } = faultsIn(invocation, contract);
    return faults
      .filter((fault) => isQuotable(fault) && keep(fault))
      .map((fault) => acceptedAs(fault, command));
  };
  const keysOf = (some: typeof mistakes): string[] =>
    some.flatMap(({ invocation, token }) =>
      named(
        invocation,
        (fault) => fault.kind === "unknown_param" && fault.token === token && !isRespelled(fault),
      ),
    );
  const refuted = new Set(keysOf(mistakes.filter(({ silent, fix }) => !silent || fix)));
  return sortedSet([
    ...working.flatMap(({ invocation }) => named(invocation, () => true)),
    ...keysOf(mistakes.filter(({ silent }) => silent)).filter((key) => !refuted.has(key)),
  ]);
});

/** Whether calls that were tallied as one may differ in a word that the contract chooses from a list, such as `v12`. */
export function hidesChoices({ contract, working }: ToolEvidence): boolean {
  if (!contract) return false;
  const choices = new Set([
    ...listedIn(contract),
    ...contract.commands.flatMap(({ path }) => path.split(" ")),
  ]);
  return working.some(({ invocation, count }) => {
    if (count === 1) return false;
    const hidden: string[] = [];
    outlineOfInvocation(invocation, ({ text }) => String(hidden.push(...text.split(/,\s*/))));
    const refused = faultsIn(invocation, contract).faults.flatMap(({ kind, token }) =>
      CHOSEN.includes(kind) ? [token] : [],
    );
    return hidden.some((text) => choices.has(text) || refused.includes(text));
  });
}
