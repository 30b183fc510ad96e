import { programName } from "../calls/quote.ts";
import type { Environment } from "../runtime/decision.ts";

export function workingFolder(): string | undefined {
  try {
    return process.cwd();
  } catch {
    // It has been deleted, which the program may not mind.
    return undefined;
  }
}

/** The facts that a rule's `when` is matched against, the same in every adapter. */
export function localEnvironment(folder = workingFolder()): Environment {
  const { SHELL, SANCHO_PROJECT, SANCHO_TOOL_VERSION } = process.env;
  return {
    os: process.platform,
    shell: SHELL ? programName(SHELL) : undefined,
    project: SANCHO_PROJECT || folder,
    toolVersion: SANCHO_TOOL_VERSION || undefined,
  };
}
