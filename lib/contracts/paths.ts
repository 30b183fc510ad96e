import type { Param } from "../runtime/contract.ts";

/** Whether a command is `scope` or lies beneath it. */
export function isWithin(path: string, scope: string | undefined): boolean {
  return !scope || path === scope || path.startsWith(`${scope} `);
}

/** A parameter as a rule names it: `--state`, or `#1` for the first positional argument. */
export const keyOf = (param: Param): string =>
  param.position === undefined ? param.name : `#${param.position + 1}`;
