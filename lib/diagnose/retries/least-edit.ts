import type { Invocation } from "../../calls/invocation.ts";
import type { Finding } from "../finding.ts";

const same = (a: readonly string[], b: readonly string[]): boolean =>
  a.length === b.length && a.every((word, at) => word === b[at]);

/** Whether `later` is the same line with nothing changed but the refused flag: dropped, or moved before the subcommand. */
export function isLeastEdit({ kind, token, invocation }: Finding, later: Invocation): boolean {
  if (kind !== "unknown_flag" || !("argv" in invocation) || !("argv" in later)) return false;
  const { argv } = invocation;
  const at = argv.findIndex((word) => word === token || word.startsWith(`${token}=`));
  if (at < 1) return false;
  const mayHaveValue = argv[at] === token && /^[^-]/.test(argv[at + 1] ?? "");
  return (mayHaveValue ? [1, 2] : [1]).some((length) => {
    const rest = argv.toSpliced(at, length);
    const moved = rest.toSpliced(1, 0, ...argv.slice(at, at + length));
    // A bare command is called for many reasons, so dropping the only argument shows nothing.
    const dropped = same(rest, later.argv) && rest.some((word) => word.startsWith("-"));
    return dropped || (at > 1 && !argv[1]?.startsWith("-") && same(moved, later.argv));
  });
}
