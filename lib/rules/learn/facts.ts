import { maskIndices } from "../../diagnose/json/paths.ts";
import { perObject, sortedSet } from "../../memo.ts";
import { isWithin } from "../../runtime/commands.ts";
import type { Contract } from "../../runtime/contract.ts";
import type { ToolEvidence } from "../evidence.ts";
import { commandsUnder, hasCommand, listedValues, namesBeside, paramOf } from "../interface.ts";
import { joinPath } from "../paths.ts";
import { isAboutCommand, locateFault } from "./fault.ts";
import { textOf } from "./reading.ts";

/** The tool's interface: its contract, and where that is silent, the choices that its own errors list. */
export interface Facts {
  contract: Contract;
  hasCommand(path: string): boolean;
  commands(scope?: string): string[];
  hasParam(command: string, name: string): boolean;
  values(command: string, name: string): string[] | undefined;
  /** The contract's complete list lacks the name, or the tool has refused it. */
  refusesParam(command: string, name: string): boolean;
  refusesValue(command: string, name: string, value: string): boolean;
  requires(command: string, name: string): boolean;
}

interface Told {
  commands: Set<string>;
  /** The rest are keyed by `place`. */
  params: Set<string>;
  values: Map<string, Set<string>>;
  refused: Set<string>;
  required: Set<string>;
}

const place = (...parts: string[]): string => parts.join("\n");

function toldByErrors(evidence: ToolEvidence): Told {
  const told: Told = {
    commands: new Set(),
    params: new Set(),
    values: new Map(),
    refused: new Set(),
    required: new Set(),
  };
  for (const mistake of evidence.mistakes) {
    const { command, arg } = locateFault(mistake, evidence);
    const allowed = mistake.allowed ?? [];
    if (isAboutCommand(mistake)) {
      const parent = "argv" in mistake.invocation ? command : "";
      for (const word of allowed) told.commands.add(joinPath(parent, word));
      continue;
    }
    told.commands.add(command);
    if (mistake.kind === "missing_required")
      told.required.add(place(command, maskIndices(mistake.token ?? "")));
    if (!arg) continue;
    const key = place(command, arg.param);
    const aboutName = mistake.kind.startsWith("unknown_") || arg.param.endsWith(`.${mistake.token}`);
    if (aboutName) {
      told.refused.add(key);
      const prefix = mistake.param?.startsWith("-") && mistake.param !== arg.param ? `${mistake.param}.` : "";
      for (const name of allowed) told.params.add(place(command, prefix + name));
    } else if (mistake.kind === "invalid_value" || mistake.kind === "wrong_type") {
      const value = mistake.kind === "wrong_type" ? textOf(arg.value) : (mistake.token ?? "");
      told.params.add(key);
      // The number 105 refused for its type says nothing against the text "105".
      if (mistake.kind === "invalid_value" || typeof arg.value === "string")
        told.refused.add(place(key, value.toLowerCase()));
      if (allowed.length > 0) told.values.set(key, new Set([...(told.values.get(key) ?? []), ...allowed]));
    }
  }
  return told;
}

export const factsOf = perObject((evidence: ToolEvidence): Facts => {
  const isProgram = evidence.mistakes.every(({ invocation }) => "argv" in invocation);
  const contract = evidence.contract ?? { form: isProgram ? "argv" : "json", commands: [] };
  const told = toldByErrors(evidence);
  const all = sortedSet([
    ...commandsUnder(contract, ""),
    ...[...told.commands].filter((path) => !hasCommand(contract, path)),
  ]);
  const hasParam: Facts["hasParam"] = (command, name) =>
    paramOf(contract, command, name) !== undefined || told.params.has(place(command, name));
  const values: Facts["values"] = (command, name) => {
    const fromErrors = told.values.get(place(command, name));
    return listedValues(contract, command, name) ?? (fromErrors && sortedSet(fromErrors));
  };
  return {
    contract,
    hasCommand: (path) => hasCommand(contract, path) || told.commands.has(path),
    commands: (scope) => all.filter((path) => isWithin(path, scope)),
    hasParam,
    values,
    requires: (command, name) =>
      paramOf(contract, command, name)?.required === true || told.required.has(place(command, name)),
    refusesParam: (command, name) =>
      !hasParam(command, name) &&
      (namesBeside(contract, command, name).complete || told.refused.has(place(command, name))),
    refusesValue: (command, name, value) =>
      values(command, name)?.every((listed) => listed !== value) ??
      told.refused.has(place(command, name, value.toLowerCase())),
  };
});
