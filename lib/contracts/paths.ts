import type { Param } from "../runtime/contract.ts";

/** A parameter as a rule names it: `--state`, or `#1` for the first positional argument. */
export const keyOf = (param: Param): string =>
  param.position === undefined ? param.name : `#${param.position + 1}`;
