import { compareText, type Scalar } from "../calls/json.ts";
import { isWithin, resolveShape } from "../runtime/commands.ts";
import type { Contract, Shape } from "../runtime/contract.ts";
import { keyOf } from "./paths.ts";

export interface ParamCompletion {
  /** As a rule writes it: `--state`, `#1`, `files.*.path`. */
  param: string;
  values: Scalar[];
}

const MAX_DEPTH = 4;
const MAX_PARAMS = 2000;

export function commandCompletions(contract: Contract): string[] {
  return contract.commands
    .map(({ path }) => path)
    .filter(Boolean)
    .sort(compareText);
}

/** The parameters that a rule scoped to `command` can name, the shallowest first. */
export function paramCompletions(contract: Contract, command = ""): ParamCompletion[] {
  const pending = contract.commands
    .flatMap(({ path, params = [] }) =>
      params.filter((param) => isWithin(path, command) || (param.inherited && isWithin(command, path))),
    )
    .map((param): [string, Shape, number] => [keyOf(param), param, 1]);
  const found = new Map<string, ParamCompletion>();
  for (const [param, written, depth] of pending) {
    const { values = [], items, fields = [] } = resolveShape(written, contract);
    const known = found.get(param);
    if (known) known.values = [...new Set([...known.values, ...values])];
    else found.set(param, { param, values });
    if (depth >= MAX_DEPTH || pending.length > MAX_PARAMS) continue;
    if (items) pending.push([`${param}.*`, items, depth + 1]);
    for (const field of fields) pending.push([`${param}.${field.name}`, field, depth + 1]);
  }
  return [...found.values()];
}
