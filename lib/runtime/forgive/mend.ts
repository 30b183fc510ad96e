import { destroys, mayDestroy } from "../../lexicon/destructive.ts";
import { WHOLE_WORDS } from "../../lexicon/shortenings.ts";
import { revises, type Verb, VIEWS, verbOf, verbOfCommand } from "../../lexicon/verbs.ts";
import { singular, stemsIn, wordsIn } from "../../lexicon/words.ts";
import type { CommandContract, Contract } from "../contract.ts";
import { keyOf } from "../filing.ts";
import type { Applied } from "../rest.ts";
import { MENDS, type MendKind } from "../rule.ts";
import { type EntryOf, findRules, type Scene } from "../run.ts";
import type { Fault } from "../violations/violation.ts";
import type { Respelling } from "./spelling.ts";

/**
 * A `guess` is not made in a call that destroys. A `rival` is never made: it is something else that the caller
 * may have meant, and where it makes the call valid, no other reading is the only one.
 */
export const CERTAINTIES = ["sure", "guess", "rival"] as const;
export type Certainty = (typeof CERTAINTIES)[number];

export const leastOf = (...all: Certainty[]): Certainty =>
  CERTAINTIES.findLast((certainty) => all.includes(certainty)) ?? "sure";

/** Writing a word that destroys is a guess, however well the caller's own word fits it. */
export const writing = (word: string, certainty: Certainty): Certainty =>
  leastOf(certainty, destroys(word) ? "guess" : "sure");

/** `evaluate` is `eval`, but `deployment` is not `deploy`, nor `logout` `log`. */
const ANOTHER_WORD = /^(\W.*|e?s|ments?|[a-z]{0,2}ions?|.?ings?|.?e?d|.?e?rs?|als?|in|out|up|)$/;

/** For a command that runs, another ending can make another operation: `backups` lists, and `backup` makes one. */
export function asOperation(
  typed: string,
  real: string,
  { certainty, sameLetters }: Omit<Respelling<unknown>, "choice">,
): Certainty {
  const words = wordsIn(real);
  const [verb, last = ""] = [words.find(verbOf), words.at(-1)];
  const isSame = verb
    ? verbOf(verb) === "read" || wordsIn(typed).some((word) => verb.startsWith(word))
    : typed.length < real.length
      ? singular(last) === last && !verbOf(typed)
      : !ANOTHER_WORD.test(typed.slice(real.length)) && !WHOLE_WORDS.has(typed.slice(real.length));
  return sameLetters || isSame ? leastOf(certainty, "guess") : "rival";
}

/** One way to read one fault. */
export interface Mend<S> {
  next: S;
  layer: "parse" | "normalize";
  note: string;
  certainty: Certainty;
}

/** A call, as the `forgive` rule in force sees it. */
export interface Leniency<S> {
  entry: EntryOf<"forgive">;
  faults: Fault[];
  /** Equal for two calls that say the same. */
  key(): string;
  destroys(): boolean;
  /** Its flags or keys, as they are written. */
  names(): string[];
  /** Why this call is refused, which the rules have made of one with the names `typed`. */
  refusal(typed: string[], applied: Applied[]): string | null;
  /** Every fault at once, with the usage; null for a valid call. */
  answer(): string | null;
  /** The ways to read the first fault that has any. */
  mends(): Mend<S>[];
}

/** What every mend needs to know of the command. */
export interface Policy {
  allows(kind: MendKind): boolean;
  contract: Contract;
  /** The words of the command's path, in the singular. */
  about: string[];
  verb(): Verb | undefined;
  revises(): boolean;
  /** By its verb, or as it is named for what it shows: `stats`, `consumers`. */
  shows(): boolean;
}

const FORGIVE = [keyOf("forgive")];

export function forgiveRule(
  scene: Scene,
): { entry: EntryOf<"forgive">; accepted: ReadonlySet<string> } | null {
  const [entry] = findRules(scene, "forgive", FORGIVE);
  const tool = entry && scene.run.book.tools.get(entry.rule.tool);
  return entry && tool ? { entry, accepted: tool.accepted } : null;
}

export function policyOf({ rule }: EntryOf<"forgive">, contract: Contract, path: string): Policy {
  return {
    allows: (kind) => (rule.mend ?? MENDS).includes(kind),
    contract,
    about: stemsIn(path),
    verb: () => verbOfCommand(path),
    revises: () => revises(path),
    shows() {
      const last = wordsIn(path).at(-1) ?? "";
      return (verbOfCommand(path) ?? (VIEWS.has(last) || singular(last) !== last ? "read" : "")) === "read";
    },
  };
}

/** `chosen` are the flags, keys and listed values of the call, of which `--force` or `action: delete` may tell. */
export function isDestructive(command: CommandContract | null, chosen: readonly string[]): boolean {
  return (command !== null && mayDestroy(command)) || chosen.some(destroys);
}

export function firstMends<S>(faults: readonly Fault[], mendsOf: (fault: Fault) => Mend<S>[]): Mend<S>[] {
  for (const fault of faults) {
    const mends = mendsOf(fault);
    if (mends.length > 0) return mends;
  }
  return [];
}
