import { readFileSync } from "node:fs";
import type { Bundle } from "../../runtime/bundle.ts";
import { textOf } from "../../text.ts";
import { isUrl } from "../../url.ts";
import { startErrand } from "../errands.ts";
import { type Accepted, type Attempt, lastAttempt, lastGood, newest, noteAttempt, READER } from "./cache.ts";
import { probe } from "./probe.ts";
import { asksEveryCall, printable, refreshMs, type Source, staleMs } from "./source.ts";

const DOWNLOAD_MS = 3000;
const OVERDUE_MS = 1500;

/** What a source has now. `problem` continues the sentence "The bundle …". */
export interface Offer {
  accepted?: Accepted;
  problem: string | null;
  /** What to use in place of a release that is too old. */
  newer?: Accepted;
}

export interface Loaded {
  bundle: Bundle | null;
  /** With no bundle, the one warning says why. */
  warnings: string[];
}

async function fromFile(source: Source, known: Accepted | null): Promise<Offer> {
  let bytes: Buffer;
  try {
    bytes = readFileSync(source.location);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    return { problem: code === "ENOENT" ? "does not exist" : `cannot be read (${code})` };
  }
  // The schema and the signature are checked once, when the text changes.
  if (known && (bytes.equals(Buffer.from(known.text)) || known.text === textOf(bytes)))
    return { accepted: known, problem: null };
  return (await import("./admit.ts")).admit(source, textOf(bytes), null);
}

async function fromUrl(source: Source, known: Accepted | null, fresh: boolean): Promise<Offer> {
  const download = async (ms: number): Promise<Offer & Attempt> =>
    (await import("./download.ts")).download(source, ms);
  // Being offline is no news while a good bundle serves.
  const quietly = (offer: Offer & Attempt): Offer => (known && offer.cause ? { problem: null } : offer);
  const attempt = lastAttempt(source);
  // No call waits again for a server that hangs.
  const mayWait = attempt.cause !== "timeout";
  if (fresh || (mayWait && !known)) return download(DOWNLOAD_MS);
  if (mayWait && asksEveryCall(source.location)) {
    const found = known?.etag ? await probe(source.location, known.etag) : "changed";
    if (found === "changed") return quietly(await download(DOWNLOAD_MS));
    if (found === "timeout") noteAttempt(source, { problem: "did not arrive in time", cause: found });
    return { problem: null };
  }
  if (mayWait && attempt.ageMs >= staleMs()) return quietly(await download(OVERDUE_MS));
  if (attempt.ageMs >= refreshMs()) {
    noteAttempt(source, attempt);
    startErrand({ refresh: source });
  }
  return quietly(attempt);
}

/** The last good bundle, if this version of Sancho and the pinned key still stand by it. */
async function stillGood(source: Source): Promise<Accepted | null> {
  const known = lastGood(source);
  if (!known) return null;
  const highest = newest(source, known.bundle.catalog);
  const best = highest && highest.bundle.release > known.bundle.release ? { ...highest, etag: null } : known;
  if (best.reader === READER) return best;
  return (await import("./admit.ts")).admit(source, best.text, best.etag).accepted ?? null;
}

export function skippedWarnings({ skipped = [] }: Bundle): string[] {
  if (skipped.length === 0) return [];
  const rules = skipped.length === 1 ? "1 rule" : `${skipped.length} rules`;
  const examples = skipped.slice(0, 3).map(({ id, reason }) => `${id} (${reason})`);
  return [`Skipped ${rules} that this version does not understand: ${examples.join(", ")}.`];
}

/** Never throws. With `fresh` it asks a URL now; else the cache serves for as long as it is recent. */
export async function loadBundle(source: Source, { fresh = false } = {}): Promise<Loaded> {
  const known = await stillGood(source);
  const offer = isUrl(source.location) ? await fromUrl(source, known, fresh) : await fromFile(source, known);
  const used = offer.accepted ?? offer.newer ?? known;
  const problem = `The bundle ${printable(source.location)} ${offer.problem ?? "has not arrived yet"}`;
  if (!used) return { bundle: null, warnings: [problem] };
  const fallback = offer.problem
    ? [`${problem}; using release ${used.bundle.release}, the last good one.`]
    : [];
  return { bundle: used.bundle, warnings: [...fallback, ...skippedWarnings(used.bundle)] };
}

/** The warnings of an adapter that lets calls through when it has no bundle. */
export function passingWarnings({ bundle, warnings }: Loaded): string[] {
  return bundle ? warnings : warnings.map((problem) => `${problem}; calls pass through unchecked.`);
}
