import { plural } from "../../plural.ts";
import type { ForgiveRule } from "../../runtime/rule.ts";
import type { ToolEvidence } from "../evidence.ts";
import { commandsUnder, nodeOf } from "../interface.ts";
import { joinPath } from "../paths.ts";

/** A `forgive` rule rests on the contract alone. */
export function forgivingGrounds(
  rule: ForgiveRule,
  { contract }: ToolEvidence,
): { grounds: string[]; gaps: string[] } {
  const commands = contract ? commandsUnder(contract, rule.command) : [];
  const complete = commands.filter((path) => contract && nodeOf(contract, path)?.command?.complete);
  const scope = joinPath(rule.tool, rule.command);
  if (complete.length === 0)
    return {
      grounds: [],
      gaps: [`No contract lists all that ${scope} takes, so nothing would be forgiven.`],
    };
  const ground = `The contract of ${scope} lists every parameter of ${plural(complete.length, "command")}.`;
  return { grounds: [`${ground} A call is mended only where that leaves one valid reading.`], gaps: [] };
}
