import type { Invocation } from "../../calls/invocation.ts";
import { isHarmless } from "../../lexicon/verbs.ts";
import type { Finding } from "../finding.ts";

const same = (a: readonly string[], b: readonly string[]): boolean =>
  a.length === b.length && a.every((word, at) => word === b[at]);

/**
 * Whether `later` is the same line with nothing changed but what was refused: a verb too many dropped, or a flag
 * dropped or moved before the subcommand.
 */
export function isLeastEdit({ kind, token, invocation }: Finding, later: Invocation): boolean {
  if (!("argv" in invocation) || !("argv" in later)) return false;
  const { argv } = invocation;
  const lacksVerb = (words: string[]): boolean =>
    words.some(
      (word, at) => at > 1 && at < 4 && isHarmless(word) && same(words.toSpliced(at, 1), later.argv),
    );
  if (kind === "unexpected_argument") return lacksVerb(argv);
  if (kind !== "unknown_flag") return false;
  const at = argv.findIndex((word) => word === token || word.startsWith(`${token}=`));
  if (at < 1) return false;
  const mayHaveValue = argv[at] === token && /^[^-]/.test(argv[at + 1] ?? "");
  return (mayHaveValue ? [1, 2] : [1]).some((length) => {
    const rest = argv.toSpliced(at, length);
    const moved = rest.toSpliced(1, 0, ...argv.slice(at, at + length));
    // A bare command is called for many reasons, so dropping the only argument shows nothing.
    const dropped = same(rest, later.argv) && rest.some((word) => word.startsWith("-"));
    return (
      dropped ||
      (mayHaveValue && length === 1 && lacksVerb(rest)) ||
      (at > 1 && !argv[1]?.startsWith("-") && same(moved, later.argv))
    );
  });
}
