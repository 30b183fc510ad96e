import type { Fault } from "../violations/violation.ts";

/** A path with `*` for each index, as rules write it. */
export const maskedPath = (keys: readonly string[]): string =>
  keys.map((key) => (/^\d+$/.test(key) ? "*" : key)).join(".");

function detailOf({ kind, token, param, keys, value }: Fault, command: string): (string | null)[] {
  const place = keys ? maskedPath(keys) : null;
  switch (kind) {
    case "invalid_value":
      return [place ?? param, token];
    case "wrong_type":
      return [place ?? param, value === "" ? "empty" : value === null ? "null" : typeof value];
    case "unexpected_argument":
      return [command];
    case "unknown_command":
    case "missing_required":
      return [command, place ?? token];
    default:
      return [place ?? token];
  }
}

/** How a bundle's `accepted` list names a fault: `unknown_flag --form`, `invalid_value --state Done`. */
export const acceptedAs = (fault: Fault, command: string): string =>
  [fault.kind, ...detailOf(fault, command)].filter(Boolean).join(" ");

/** A contract can be out of date: what the tool is known to take is no fault. */
export function unaccepted(faults: Fault[], command: string, accepted: ReadonlySet<string>): Fault[] {
  return accepted.size === 0 ? faults : faults.filter((fault) => !accepted.has(acceptedAs(fault, command)));
}
