import type { Json } from "../calls/json.ts";
import { operationLeniency, refuseStrayKeys } from "./forgive/operation.ts";
import { completeInput, normalizeInput } from "./normalize/input.ts";
import { lifted } from "./parse/input.ts";
import { mendKeys } from "./parse/keys.ts";
import { mendOperation, type Operation, readOperation } from "./parse/operation.ts";
import type { ToolRules } from "./rulebook.ts";
import type { Run } from "./run.ts";
import { settle } from "./settle.ts";
import { type Paste, validateOperation } from "./validate/input.ts";

const pasteJson: Paste = (value) => {
  const text = JSON.stringify(value);
  return text.length > 400 ? null : text;
};

export function settleOperation(run: Run, tool: ToolRules, start: Operation, paste = pasteJson): Operation {
  const first = readOperation(run, tool, start);
  const end = settle(run, start, (state) => {
    // Most rules leave the name alone, and with it the command and its shelves.
    const operation =
      state.name === start.name ? { ...first, value: state.input } : readOperation(run, tool, state);
    const named = (input: Json): Operation => ({ name: state.name, input });
    return {
      parse: () => [...mendOperation(operation), ...lifted(mendKeys(operation), named)],
      normalize: () => lifted(normalizeInput(operation), named),
      complete: () => lifted(completeInput(operation), named),
      forgive: () => operationLeniency(operation),
      validate: () => validateOperation(operation, paste),
    };
  });
  if (end.name !== start.name && run.refusal === null) refuseStrayKeys(readOperation(run, tool, end));
  return end;
}
