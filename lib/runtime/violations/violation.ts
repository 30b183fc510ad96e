import { abridge } from "../../abridge.ts";
import type { Json } from "../../calls/json.ts";

export interface Violation {
  kind:
    | "unknown_flag"
    | "unknown_param"
    | "unknown_command"
    | "unknown_tool"
    | "invalid_value"
    | "wrong_type"
    | "missing_required"
    | "unexpected_argument"
    | "escaping";
  /** The name or value at fault, as typed; the parameter for `wrong_type`; null for `escaping`. */
  token: string | null;
  /** The flag or path that a bad value was given to. */
  param: string | null;
  /** Values or subcommands, never flags or keys. */
  allowed: string[] | null;
  /** The command path that was valid up to here. */
  command: string;
  message: string;
  /** The real flags or keys, beside an unknown one. */
  known?: string[];
  /** The value at fault. */
  value?: Json;
  /** The word of argv at fault. */
  index?: number;
  /** Where it lies in JSON input, or inside the JSON value of the flag `param`. */
  keys?: string[];
}

/** A violation before its command is known. */
export type Fault = Omit<Violation, "command">;

const MAX_SHOWN = 60;

/** A caller's value, short and on one line. */
export function show(value: Json): string {
  if (typeof value === "string" && /^[\w@#*/.,:+=-]{1,60}$/.test(value)) return value;
  return abridge(JSON.stringify(value), MAX_SHOWN);
}

export function fault(
  kind: Violation["kind"],
  token: string | null,
  message: string,
  rest: Partial<Fault> = {},
): Fault {
  return { kind, token, param: null, allowed: null, message, ...rest };
}
