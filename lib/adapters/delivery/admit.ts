import { messageOf } from "../../errors.ts";
import type { Bundle } from "../../runtime/bundle.ts";
import { readBundle } from "../../runtime/schema.ts";
import { verifyBundle } from "../signature.ts";
import { newest, READER, remember } from "./cache.ts";
import type { Offer } from "./load.ts";
import type { Source } from "./source.ts";

function signatureProblem(bundle: Bundle, text: string, key: string): string | null {
  if (!bundle.signature) return "is unsigned, and a key is pinned";
  if (verifyBundle(JSON.parse(text.trim()), key)) return null;
  return bundle.signature.key === key
    ? "was altered after it was signed"
    : "has a signature that is not the pinned key's";
}

/** Checks a bundle that has just arrived, and only if it passes makes it the last good one. */
export function admit(source: Source, text: string, etag: string | null): Offer {
  let bundle: Bundle;
  try {
    bundle = readBundle(text);
  } catch (error) {
    const reason = messageOf(error).replace(/\.$/, "");
    return { problem: reason.replace(/^(The bundle|This) /, "") };
  }
  const problem = source.key ? signatureProblem(bundle, text, source.key) : null;
  if (problem) return { problem };
  const newer = newest(source, bundle.catalog);
  if (newer && newer.bundle.release > bundle.release) {
    return {
      problem: `is release ${bundle.release}, older than release ${newer.bundle.release} of its catalog`,
      newer,
    };
  }
  const accepted = { bundle, etag, reader: READER, text };
  remember(source, accepted);
  return { accepted, problem: null };
}
